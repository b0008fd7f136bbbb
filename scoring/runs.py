"""Starting a run, preparing the device, and carrying results to a new build."""

from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import datetime, time
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from accounts.authorisations import require_tester
from accounts.models import Lab, Role, User
from audit import chains
from audit.batch_writing import BatchWriter
from audit.batches import split
from audit.plain_rows import as_text, dashed
from common.errors import Refusal
from common.grouping import grouped
from common.memory import gc_paused
from evaluations import self_service
from evaluations.commissions import OPEN_STAGES, Stage, changing, require_not_ended, update
from evaluations.models import Commission, Sample
from evaluations.models.commissions import SELF_SERVICE
from scoring import deferred
from scoring.graders.attempts import CaseResult
from scoring.history import Evaluation, require_independent
from scoring.imports import withdrawals
from scoring.models import CarryOver, Preparation, Run
from scoring.rooms import readings


def start_run(
    *, actor: User, commission: Commission, sample: Sample, build: str, simulated: bool = False
) -> Run:
    require_tester(actor, commission.standard)
    with changing(commission, actor, "run.started", [Stage.TESTING]) as change:
        evaluation = Evaluation.of(commission)
        last = evaluation.run
        if last and (last.sample, last.build, last.simulated) == (sample, build, simulated):
            return last
        run = Run(actor=actor, sample=sample, build=build, simulated=simulated)
        return add_run(change, evaluation, run)


def add_run(change: chains.Change, evaluation: Evaluation, run: Run) -> Run:
    """Number a new run and save it under the plan in force. A bench run becomes the current one."""
    admit(evaluation, run)
    change.add(run)
    if run.simulated:
        update(evaluation.commission, change, simulated=True)
    if not run.driven:
        evaluation.run = run
        if evaluation.attempts().exists():
            evaluation.refresh()
    return run


def admit(evaluation: Evaluation, run: Run) -> None:
    """Refuse the unsaved run, or give it its commission, plan and number."""
    commission = evaluation.commission
    if not run.driven:
        require_settled(evaluation, recordings_can_wait=True)
    require_not_ended(commission)
    if evaluation.plan is None:
        raise Refusal(_("Freeze a plan first."))
    require_held(commission, run)
    require_allowed(evaluation, run)
    run.purpose = Run.purpose_in(commission)
    run.commission, run.plan, run.number = commission, evaluation.plan, commission.runs.count() + 1


def require_held(commission: Commission, run: Run) -> None:
    if not commission.samples.filter(id=run.sample_id, returned=None).exists():
        raise Refusal(_("Choose a sample of this commission that the lab still holds."))


def used_today(client: UUID, besides: tuple[UUID, str] | None = None) -> int:
    """A client's own automatic runs, and the builds that it imported, in the lab's day."""
    lab = Lab.current()
    own = Run.objects.filter(commission__client=client, purpose=SELF_SERVICE)
    today = own.filter(recorded__gte=datetime.combine(lab.today(), time.min, lab.zone))
    driven = list(today.filter(driven=True).values_list("commission", "build"))
    return len(driven) + len(set(today.values_list("commission", "build")) - {*driven, besides})


@transaction.atomic
def require_allowed(evaluation: Evaluation, run: Run) -> None:
    """A client's own run or import is within its allowance."""
    if not (commission := evaluation.commission).is_self_service:
        return
    allowance = self_service.locked_allowance(commission.client_id)
    if fault := self_service.plan_fault(allowance, evaluation.plan):
        raise Refusal(fault)
    if used_today(commission.client_id, (commission.id, run.build)) >= allowance.runs_a_day:
        raise Refusal(_("Today's runs are used up: the lab allows %d.") % allowance.runs_a_day)


def require_settled(evaluation: Evaluation, *, recordings_can_wait: bool = False) -> None:
    """No attempt is on the bench, and no judgement or withdrawal waits for a reviewer."""
    if evaluation.run is None:
        return
    withdrawals.require_decided(evaluation.commission)
    unsettled = evaluation.run.results.exclude(active=False, pending=False)
    if evaluation.method.judging.verdicts_can_wait:
        running = evaluation.attempts().filter(ending=None)
        unsettled = unsettled.filter(Q(pending=True) | Q(item__in=running.values("item")))
    to_judge = deferred.attempts().filter(item=OuterRef("item"), run__build=evaluation.run.build)
    if recordings_can_wait:
        unsettled = unsettled.filter(Q(pending=True) | ~Exists(to_judge))
    for result in unsettled[:1]:
        key = evaluation.case(result.item_id).key
        if unsettled.filter(Exists(to_judge), id=result.id, pending=False):
            raise Refusal(_("The recording of %s waits to be judged.") % key)
        if result.active:
            raise Refusal(_("An attempt at %s is still open. Finish or explain it first.") % key)
        raise Refusal(_("A judgement on %s still waits for a reviewer.") % key)


def prepare(
    *, actor: User, commission: Commission, side: str, room: str, checklist: Collection[str]
) -> Preparation:
    require_tester(actor, commission.standard)
    with changing(commission, actor, "run.prepared", [Stage.TESTING]) as change:
        require_not_ended(commission)
        evaluation = Evaluation.of(commission)
        if side not in (evaluation.setups or [""]) or set(checklist) != set(
            evaluation.standard.checklist
        ):
            raise Refusal(_("Confirm every item of the checklist."))
        place = readings.room_named(actor, room)
        preparation = Preparation(
            run=evaluation.started(),
            side=side,
            room=place,
            checklist=sorted(checklist),
            actor=actor,
        )
        change.add(preparation)
    return preparation


def carriable(evaluation: Evaluation) -> dict[str, tuple[str, CaseResult]]:
    """Cases untouched on this build, with the latest earlier build that has a result of its own."""
    if evaluation.run is None:
        return {}
    tried = evaluation.attempts().values_list(as_text("item"), flat=True)
    untouched = evaluation.cases.keys() - set(map(dashed, tried))
    found: dict[str, tuple[str, CaseResult]] = {}
    earlier = evaluation.commission.runs.exclude(build=evaluation.run.build).reverse()
    for run, *_before in grouped(earlier, lambda run: run.build).values():
        inherited = CarryOver.objects.filter(
            item__commission=evaluation.commission, to_build=run.build
        )
        own = untouched - found.keys() - set(map(str, inherited.values_list("item", flat=True)))
        for some in split(list(own)):
            results = replace(evaluation, run=run).results(some)
            found |= {item: (run.build, each) for item, each in results.items() if each.finished}
    return {item: found[item] for item in evaluation.cases if item in found}


@gc_paused()
def carry_over(*, actor: User, commission: Commission, items: Collection[str], reason: str) -> None:
    chosen = sorted(set(items))

    def prepare() -> tuple[BatchWriter, Callable[[], None]]:
        require_independent(actor, Role.REVIEWER, commission)
        offered = carriable(evaluation := Evaluation.of(commission))
        if not offered.keys() >= set(chosen):
            raise Refusal(_("A chosen case already has attempts on this build. Reload the page."))
        batch = BatchWriter(commission.id)
        decision = CarryOver(to_build=evaluation.started().build, actor=actor, reason=reason)
        sources = [offered[item][0] for item in chosen]
        columns = {"id": batch.ids(len(chosen)), "item_id": chosen, "from_build": sources}
        batch.add(decision, columns)
        # An untouched case counts the very attempts that it had on the earlier build.
        return batch, evaluation.remembering({item: offered[item][1] for item in chosen})

    prepared = chains.prepared(commission.id, prepare)
    with changing(commission, actor, "results.carried", OPEN_STAGES) as change:
        batch, remember = prepared()
        batch.close(change)
        remember()
        change.note(results=len(chosen), reason=reason)
