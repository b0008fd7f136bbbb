"""Starting a run, preparing the device, and carrying results to a new build."""

from collections.abc import Collection
from dataclasses import replace

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Role, User
from audit import chains
from common.errors import Refusal
from evaluations.commissions import OPEN_STAGES, Stage, changing, require_not_ended, update
from evaluations.models import Commission, Sample
from scoring.graders.attempts import CaseResult
from scoring.history import Evaluation, require_independent
from scoring.imports import withdrawals
from scoring.models import Attempt, CarryOver, Preparation, Run
from scoring.rooms import readings


def start_run(
    *, actor: User, commission: Commission, sample: Sample, build: str, simulated: bool = False
) -> Run:
    actor.require(Role.TESTER)
    with changing(commission, actor, "run.started", [Stage.TESTING]) as change:
        work = Evaluation.of(commission)
        last = work.run
        if last and (last.sample, last.build, last.simulated) == (sample, build, simulated):
            return last
        run = Run(actor=actor, sample=sample, build=build, simulated=simulated)
        return add_run(change, work, run)


def add_run(change: chains.Change, work: Evaluation, run: Run) -> Run:
    """Number a new run and save it under the plan in force. A bench run becomes `work.run`."""
    commission = work.commission
    if not run.driven:
        require_settled(work)
    require_not_ended(commission)
    if work.plan is None:
        raise Refusal(_("Freeze a plan first."))
    if not commission.samples.filter(id=run.sample_id, returned=None).exists():
        raise Refusal(_("Choose a sample of this commission that the lab still holds."))
    run.commission, run.plan, run.number = commission, work.plan, commission.runs.count() + 1
    change.add(run)
    if run.simulated:
        update(commission, change, simulated=True)
    if not run.driven:
        work.run = run
        work.refresh()
    return run


def require_settled(work: Evaluation) -> None:
    """No attempt is on the bench, and no judgement or withdrawal waits for a reviewer."""
    if work.run is None:
        return
    withdrawals.require_decided(work.commission)
    unsettled = work.run.results.exclude(active=False, pending=False)
    if work.method.judging.verdicts_can_wait:
        running = Attempt.objects.filter(item__in=unsettled.values("item"), ending=None)
        unsettled = unsettled.filter(Q(pending=True) | Q(item__in=running.values("item")))
    for result in unsettled[:1]:
        key = work.case(result.item_id).key
        if result.active:
            raise Refusal(_("An attempt at %s is still open. Finish or explain it first.") % key)
        raise Refusal(_("A judgement on %s still waits for a reviewer.") % key)


def prepare(
    *, actor: User, commission: Commission, side: str, room: str, checklist: Collection[str]
) -> Preparation:
    actor.require(Role.TESTER)
    with changing(commission, actor, "run.prepared", [Stage.TESTING]) as change:
        require_not_ended(commission)
        work = Evaluation.of(commission)
        if side not in (work.setups or [""]) or set(checklist) != set(work.standard.checklist):
            raise Refusal(_("Confirm every item of the checklist."))
        place = readings.room_named(actor, room)
        preparation = Preparation(
            run=work.started(), side=side, room=place, checklist=sorted(checklist), actor=actor
        )
        change.add(preparation)
    return preparation


def carriable(work: Evaluation) -> dict[str, tuple[str, CaseResult]]:
    """Cases untouched on this build, with the latest earlier build that has a result of its own."""
    if work.run is None:
        return {}
    untouched = {item for item, result in work.results().items() if not result.attempts}
    found = {}
    for run in work.commission.runs.exclude(build=work.run.build):
        inherited = CarryOver.objects.filter(item__commission=work.commission, to_build=run.build)
        own = untouched - set(map(str, inherited.values_list("item", flat=True)))
        for item, result in replace(work, run=run).results().items():
            if item in own and result.finished:
                found[item] = run.build, result
    return found


def carry_over(*, actor: User, commission: Commission, items: Collection[str], reason: str) -> None:
    with changing(commission, actor, "results.carried", OPEN_STAGES) as change:
        require_independent(actor, Role.REVIEWER, commission)
        work = Evaluation.of(commission)
        offered = carriable(work)
        if not offered.keys() >= set(items):
            raise Refusal(_("A chosen case already has attempts on this build. Reload the page."))
        decision = {"to_build": work.started().build, "actor": actor, "reason": reason}
        change.add(*(CarryOver(item_id=i, from_build=offered[i][0], **decision) for i in items))
        work.refresh()
