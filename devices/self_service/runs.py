"""From a client's case set and endpoint to a running test, in one step."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Lab, User
from audit import batch_writing
from common.errors import Refusal
from common.errors import gettext as _
from devices import limits, registry
from devices.engine import control
from devices.models import UNDER_WAY, AutomaticRun, Device, Schedule
from evaluations import freezing, planning, self_service
from evaluations.models import CaseSet, Commission, Plan
from scoring.history import Evaluation
from web.pages import cleaned


def save_endpoint(
    *, actor: User, case_set: CaseSet, device: Device | None = None, **fields: Any
) -> Device:
    """`fields` are those of `registry.save_device`."""
    with _testing(actor, case_set) as commission:
        sample = commission.samples.get()
        return registry.save_device(actor=actor, device=device, sample=sample, **fields)


def start(
    *,
    actor: User,
    case_set: CaseSet,
    endpoint: Device | Mapping[str, Any],
    build: str = "",
    samples: int | None = None,
) -> AutomaticRun:
    """Run the set's latest version on a known endpoint, or on a new one.

    All or nothing, except that a large set's new plan stays.
    """
    plan_if_large(actor=actor, case_set=case_set, samples=samples)
    with _testing(actor, case_set) as commission:
        if not isinstance(endpoint, Device):
            endpoint = save_endpoint(actor=actor, case_set=case_set, **endpoint)
        plan(actor=actor, case_set=case_set, samples=samples)
        build = build or f"{timezone.localtime(timezone=Lab.current().zone):%Y-%m-%d %H:%M:%S}"
        evaluation = Evaluation.of(commission)
        earlier = commission.runs.filter(build=build)
        if earlier.exclude(plan=evaluation.plan) or not control.runnable(evaluation, build):
            raise Refusal(_("The build “%s” has been tested. Give a new name.") % build)
        return control.start(actor=actor, commission=commission, device=endpoint, build=build)


def start_scheduled(schedule: Schedule, build: str) -> None:
    case_set = case_set_of(schedule.device)
    with _testing(schedule.actor, case_set) as commission:
        start(actor=schedule.actor, case_set=case_set, endpoint=schedule.device, build=build)
        # Last, since the allowance is locked after the chains. A refusal undoes the start.
        limits.require_room_for_schedule(commission.client_id, schedule)


def case_set_of(endpoint: Device) -> CaseSet:
    return CaseSet.objects.get(id=str(endpoint.sample.commission.case_set_id))


def plan(*, actor: User, case_set: CaseSet, samples: int | None = None) -> Commission:
    """Put the set's latest version in force. Without `samples`, each case keeps its number."""
    with _testing(actor, case_set) as commission:
        offer = self_service.require_offered(case_set)
        allowance = self_service.allowance_of(case_set.owner_id)
        if (version := case_set.versions.last()) is None:
            raise Refusal(_("This set has no cases yet. Import a spreadsheet."))
        _make_way(actor, commission)
        current = planning.current_plan(commission)
        samples = min(samples or samples_of(current), offer.most_samples)
        if fault := self_service.size_fault(allowance, version.counts["cases"] * samples):
            raise Refusal(fault)
        judges = [id for id in offer.judges() if id in allowance.judges]
        if current and (str(version.id), samples, set(judges)) == (
            current.outline.source["id"],
            samples_of(current),
            set(offer.judges_of(current.outline)),
        ):
            return commission
    form_class = freezing.form_class(commission.pack)
    blank = form_class(commission)
    data = {field.name: field.value() for field in blank}
    data |= {**offer.choices(blank, version, samples, judges), "source": version.id}
    cleaned(form := form_class(commission, data=data))
    freezing.freeze(actor=actor, form=form, reason=str(version))
    return commission


def plan_if_large(*, actor: User, case_set: CaseSet, samples: int | None = None) -> None:
    """Call it outside any transaction, so that others can write between the plan's batches."""
    commission, version = self_service.commission_of(case_set), case_set.versions.last()
    samples = samples or samples_of(planning.current_plan(commission) if commission else None)
    if version and version.counts["cases"] * samples > batch_writing.STEP:
        plan(actor=actor, case_set=case_set, samples=samples)


def samples_of(frozen: Plan | None) -> int:
    cases = frozen.outline.cases if frozen else ()
    return len(cases) // len({case.key for case in cases}) if cases else 1


@contextmanager
def _testing(actor: User, case_set: CaseSet) -> Iterator[Commission]:
    """One transaction, which holds the lock that `opened` takes."""
    with transaction.atomic():
        yield self_service.opened(actor=actor, case_set=case_set)


def _make_way(actor: User, commission: Commission) -> None:
    """A run that an outage paused last night must not hold up tonight's."""
    for other in AutomaticRun.objects.filter(run__commission=commission, state__in=UNDER_WAY):
        if other.state == AutomaticRun.State.RUNNING:
            raise Refusal(
                _("%s already has a run. Finish or cancel that first.") % commission.product
            )
        control.cancel(actor=actor, auto_run=other)
