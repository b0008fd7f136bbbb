"""What people do to an automatic run: start, pause, resume, cancel, and answer its questions."""

from collections.abc import Collection
from decimal import Decimal

from django.utils import timezone
from django.utils.translation import get_language

from accounts.authorisations import require_tester
from accounts.models import Role, User
from audit.batches import Rows
from common.errors import Phrase, Refusal, joined
from common.errors import gettext as _
from devices import limits
from devices.adapters import adapter_class
from devices.adapters.contract import Finish
from devices.engine import outcomes
from devices.engine.scheduling import (
    STREAK_LIMIT,
    LockedRun,
    advance,
    lock_run,
    send,
    why_cannot_run,
)
from devices.models import UNDER_WAY, AutomaticRun, Device, Lease, QueuedCase
from evaluations import self_service, voicing
from evaluations.commissions import changing
from evaluations.models import Commission, PlanItem
from evaluations.models.commissions import RUN_STAGES
from evaluations.outline import CaseOutline
from evaluations.packs.script import Presence, Speak, presence
from scoring import automatic, deferred
from scoring.history import Evaluation
from scoring.progress import progress_of
from web.tags import say

OPERATORS = (Role.TESTER, Role.MANAGER)


def require_operator(actor: User, device: Device) -> None:
    """The lab's operators, or the client whose own endpoint it is."""
    if not (device.client_id and device.client_id == actor.organisation_id):
        actor.require(*OPERATORS)


def require_confirmed(evaluation: Evaluation, checklist: Collection[str]) -> None:
    """The checklist is a tester's word to the lab, so a client's own run has none."""
    asked = () if evaluation.commission.is_self_service else evaluation.standard.checklist
    if set(checklist) != set(asked):
        raise Refusal(_("Confirm every item of the checklist."))


def runnable(evaluation: Evaluation, build: str = "") -> list[CaseOutline]:
    """The plan's cases that have a script and are open on the build."""
    progress = progress_of(evaluation)
    is_new = evaluation.run is None or (build and build != evaluation.run.build)
    return [c for c in progress.cases if c.scripted and (is_new or progress.state(c) == "open")]


def unattended(evaluation: Evaluation, build: str = "") -> list[str]:
    """The runnable cases that need nobody at the bench."""
    cases = runnable(evaluation, build)
    needs = _presences(evaluation, cases)
    return [case.item for case in cases if needs.get(case.item) != "present"]


def _presences(evaluation: Evaluation, cases: list[CaseOutline]) -> dict[str, Presence]:
    """By plan item, with the clips that the plan froze. Empty if the method has no scripts."""
    if not (script_of := evaluation.method.running.script):
        return {}
    found = {}
    for item in PlanItem.objects.filter(id__in=[c.item for c in cases]).select_related("version"):
        script, plan = script_of(item.version.parsed), evaluation.plan
        speaks = any(isinstance(step, Speak) for step in script)
        clips = voicing.clips_for(plan, item, 1) if plan and speaks else {}
        found[str(item.id)] = presence(script, clips)
    return found


def _hands_first(evaluation: Evaluation, cases: list[CaseOutline]) -> tuple[list[CaseOutline], int]:
    """The order in which a run takes them, and how many at its start need a person."""
    needs = _presences(evaluation, cases)
    hands = [case for case in cases if needs.get(case.item) == "present"]
    others = [case for case in cases if needs.get(case.item) != "present"]
    if hands:
        # The side that is prepared goes on, which saves switching the network once.
        others.sort(key=lambda case: case.side != hands[-1].side)
    return hands + others, len(hands)


def start(
    *,
    actor: User,
    commission: Commission,
    device: Device,
    build: str,
    checklist: Collection[str] = (),
    items: Collection[str] | None = None,
) -> AutomaticRun:
    """Take the chosen cases, or every runnable one, to the device."""
    self_service.require_testing(actor, commission)
    with changing(commission, actor, "run.started", RUN_STAGES) as change:
        device.refresh_from_db()
        evaluation = Evaluation.of(commission)
        if device.retired or device.sample.commission_id != commission.id:
            raise Refusal(_("Choose a device that is registered as a sample of this commission."))
        if device.auto_runs.filter(state__in=UNDER_WAY).exists():
            raise Refusal(_("%s already has a run. Finish or cancel that first.") % device)
        if fault := limits.why_cannot_use(device, evaluation.plan):
            raise Refusal(fault)
        require_confirmed(evaluation, checklist)
        chosen = None if items is None else set(items)
        cases = [c for c in runnable(evaluation, build) if chosen is None or c.item in chosen]
        if not evaluation.method.running.script:
            cases = list(filter(adapter_class(device.kind).takes, cases))
        if not cases or len(cases) < len(chosen or ()):
            message = _("Choose open cases of the frozen plan that have a script.")
            if deferred.waiting(commission).exists():
                waits = _("A case whose recording waits to be judged is not open.")
                message = joined(message, waits)
            raise Refusal(message)
        run = automatic.open_run(
            change, evaluation, build, actor=actor, sample=device.sample, simulated=device.simulated
        )
        profile = device.profile.content if device.profile else {}
        auto_run = AutomaticRun.objects.create(
            run=run, device=device, profile=profile, language=get_language()
        )
        cases, hands = _hands_first(evaluation, cases)
        queue = {"item_id": [case.item for case in cases], "place": range(len(cases))}
        Rows(QueuedCase(auto_run=auto_run), queue).insert()
        change.note(
            device=device.id,
            profile=device.profile_id,
            checklist=sorted(checklist),
            cases=len(cases),
        )
        # The device's snapshot stays, so a person is asked to put it back after this run instead.
        device.leases.filter(job=Lease.Job.RESTORE, state=Lease.State.WAITING).delete()
        locked = LockedRun(auto_run, change)
        locked.log(
            _("Started on %(device)s with %(count)d cases.")
            % {"device": device, "count": len(cases)}
        )
        if 0 < hands < len(cases):
            last = {"count": hands, "key": cases[hands - 1].key}
            locked.log(_("Cases that need a person come first: %(count)d, up to %(key)s.") % last)
        advance(locked)
    return auto_run


def pause(*, actor: User, auto_run: AutomaticRun) -> None:
    """The case under way is finished first; on a hung device it is interrupted."""
    require_operator(actor, auto_run.device)
    with lock_run(auto_run, actor, "run.paused") as locked:
        _require_under_way(locked)
        locked.pause(by=actor)


def resume(*, actor: User, auto_run: AutomaticRun) -> None:
    require_operator(actor, auto_run.device)
    with lock_run(auto_run, actor, "run.resumed") as locked:
        _require_under_way(locked)
        if reason := why_cannot_run(locked):
            raise Refusal(reason)
        if locked.auto_run.state == AutomaticRun.State.PAUSED:
            # Anyone may have handled the device meanwhile, so it is prepared again.
            locked.save(streak=0, preparation=None)
            locked.move(AutomaticRun.State.RUNNING, by=actor)
            advance(locked)


def cancel(*, actor: User, auto_run: AutomaticRun, reason: str = "") -> None:
    """Ends the run at once, without waiting for the worker or the device."""
    require_operator(actor, auto_run.device)
    with lock_run(auto_run, actor, "run.cancelled") as locked:
        if locked.auto_run.state == AutomaticRun.State.CANCELLED:
            return
        _require_under_way(locked)
        locked.move(AutomaticRun.State.CANCELLED, reason, by=actor)
        given = locked.auto_run.reason
        for lease in locked.auto_run.leases.all():
            if lease.attempt_id or lease.job == Lease.Job.BATCH:
                outcomes.abort(locked, lease, _("The run was cancelled."))
            if lease.state == Lease.State.WORKING:
                locked.delay_next_job()
            lease.delete()
        locked.save(streak=0, reason=given)
        advance(locked)


def answer(
    *, actor: User, auto_run: AutomaticRun, lease: object, fence: int, yes: bool, note: str = ""
) -> None:
    """`fence` names the question, so that a double click cannot answer the next one too."""
    require_tester(actor, auto_run.run.commission.standard)
    with lock_run(auto_run, actor, "question.answered") as locked:
        waiting = locked.auto_run.leases.filter(
            id=str(lease), fence=fence, state=Lease.State.WAITING
        )
        if (held := waiting.first()) is None or held.question is None:
            raise Refusal(_("This question has already been answered."))
        question, is_judgement = held.question, held.question["kind"] == "judge"
        if held.attempt:
            automatic.record_answer(locked.change, held.attempt, actor, question["text"], yes, note)
        else:
            locked.change.note(job=held.job, yes=yes)
        if is_judgement or not held.attempt:
            held.judge = actor
        if yes:
            held.state, held.fence, held.question = Lease.State.QUEUED, fence + 1, None
            held.beat = held.answered = timezone.now()
            held.resent = 0
            held.save()
            what = Phrase(lambda: say(question["text"]))
            locked.log(_("%(who)s confirmed: %(what)s") % {"who": actor, "what": what})
            send(held)
            return
        if not held.attempt:
            return _leave_undone(locked, held, note)
        finish = Finish(
            outcome="fail" if is_judgement else "interrupted",
            cause="" if is_judgement else "lab-fault",
            seconds=Decimal(f"{held.device_seconds:.3f}"),
            note=note,
            output=question["output"],
            measures=question.get("measures", {}),
        )
        found = {"number": held.position, "found": _("The tester did not see the expected result.")}
        printed = joined(_("Step %(number)d: %(found)s") % found, note) if is_judgement else note
        outcomes.finish_attempt(locked, held, finish, printed, judge=actor)
        if not is_judgement:
            # Trying again would only ask the same thing; the case is left for the bench.
            locked.auto_run.queued_cases.filter(item=held.item_id).delete()
        outcomes.release(locked, held)


def _leave_undone(locked: LockedRun, held: Lease, note: str) -> None:
    """A person could not prepare or restore the device. Asking again at once would not help."""
    reason = joined(_("The tester could not do it."), note)
    if held.job == Lease.Job.PREPARE:
        locked.pause(joined(Lease.Job.PREPARE.label, reason, by=": "))
    else:
        locked.save(streak=STREAK_LIMIT - 1)
        locked.count_interruption(reason)
    outcomes.release(locked, held)


def _require_under_way(locked: LockedRun) -> None:
    if locked.auto_run.is_over:
        raise Refusal(_("The run is over. Start a new one for the cases that are left."))
