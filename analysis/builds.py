"""One build's cases with their cached results: what every analysis starts from."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Self
from uuid import UUID

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from accounts.batches import uncollected
from accounts.models import Chain
from evaluations.models import Commission, Plan, Retest
from evaluations.outline import CaseOutline
from scoring.graders.attempts import AttemptState, CaseState
from scoring.history import Work, as_text, dashed
from scoring.models import Result, Run

PASS_RATE = "pass-rate"
# What makes a case the same one in another plan: its id and its variant.
Name = tuple[str, str]


class State(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    # Tried, but interrupted or void: an outage, a fault of the lab.
    LOST = "interrupted"
    OPEN = "open"


_SCORES = {State.PASSED: 1.0, State.FAILED: 0.0}


@dataclass
class Build:
    """`work` has the plan under which the build was tested, which may no longer be in force."""

    work: Work
    # By plan item. An untouched case has none.
    states: dict[str, State]

    @classmethod
    @uncollected()
    def of(cls, run: Run) -> Self:
        latest = Work.of(run.commission)
        work = latest.on_build(run.build)
        results = Result.objects.filter(run=work.started())
        rows = results.values_list(as_text("item"), "state", "active").iterator()
        states = {dashed(item): _state(state, active) for item, state, active in rows}
        plans = _plans(work, in_force_first=work.run == latest.run)
        work = replace(work, plan=_best_fit(plans, states))
        if work.outline.conventions.attempts > 1:
            # A case that has failed once and may try again is not lost.
            stopped = [i for i, state in states.items() if state == State.LOST and i in work.cases]
            for item, result in work.results(stopped).items():
                last = result.attempts[-1].state if result.attempts else None
                if last not in (AttemptState.INTERRUPTED, AttemptState.VOID):
                    states[item] = State.OPEN
        return cls(work, states)

    @property
    def run(self) -> Run:
        return self.work.started()

    @property
    def commission(self) -> Commission:
        return self.work.commission

    @cached_property
    def cases(self) -> list[CaseOutline]:
        """Without a phone's text samples, which neither pass nor fail."""
        return [case for case in self.work.outline.cases if not case.sample_task]

    @cached_property
    def by_name(self) -> dict[Name, CaseOutline]:
        return {(case.key, case.variant): case for case in self.cases}

    def state(self, case: CaseOutline) -> State:
        return self.states.get(case.item, State.OPEN)

    def passes_or_fails(self, measure: str) -> bool:
        return measure == PASS_RATE or measure in self.work.method.pass_measures

    def values(self, measure: str) -> dict[str, float]:
        """By plan item, for those that have one. A pass is 1 and a failure 0."""
        if measure == PASS_RATE:
            return {item: _SCORES[state] for item, state in self.states.items() if state in _SCORES}
        assert self.work.plan, "a run has a plan"
        measured = _measured(self.run.id, self.work.plan.id, measure, head_of(self.commission.id))
        lost = State.LOST
        return {i: float(value) for i, value in measured.items() if self.states.get(i) != lost}

    def column(self, cases: Iterable[CaseOutline], measure: str) -> list[float | None]:
        """Each case's value, if it has one."""
        if measure == PASS_RATE:
            return [_SCORES.get(self.state(case)) for case in cases]
        values = self.values(measure)
        return [values.get(case.item) for case in cases]


def bench_runs(commissions: QuerySet[Commission]) -> QuerySet[Run]:
    """The runs that name builds, and under which results are cached."""
    runs = Run.objects.filter(commission__in=commissions, driven=False)
    return runs.select_related("commission")


def builds_of(commission: Commission) -> list[Run]:
    """The latest run of each build, in the order in which each was last taken up."""
    return builds_by_commission([commission.id])[commission.id]


def builds_by_commission(ids: Collection[UUID]) -> dict[UUID, list[Run]]:
    runs = bench_runs(Commission.objects.filter(id__in=ids))
    latest = {(run.commission_id, run.build): run for run in runs}
    builds: dict[UUID, list[Run]] = {id: [] for id in ids}
    for run in sorted(latest.values(), key=lambda run: run.number):
        builds[run.commission_id].append(run)
    return builds


def previous(run: Run) -> Run | None:
    """The build before this one that has any result. A retest's first follows its earlier round."""
    earlier = [
        r for r in builds_of(run.commission) if r.number < run.number and r.build != run.build
    ]
    if retest := Retest.objects.filter(commission=run.commission).first():
        earlier = builds_of(retest.earlier) + earlier
    return next(
        (r for r in reversed(earlier) if r.results.filter(state__in=_FINISHED).exists()), None
    )


def measures_of(work: Work) -> dict[str, str]:
    own = {name: str(label) for name, (label, _read) in work.method.measures.items()}
    return {PASS_RATE: _("Pass rate"), **own}


def head_of(commission: UUID) -> str:
    """Changes whenever anything is recorded for the commission."""
    return Chain.objects.values_list("head", flat=True).get(key=str(commission))


def _state(cached: str, active: bool) -> State:
    if cached == CaseState.OPEN:
        return State.OPEN if active else State.LOST
    return _FINISHED.get(cached, State.OPEN)


_FINISHED: dict[str, State] = {CaseState.PASSED: State.PASSED, CaseState.FAILED: State.FAILED}


def _plans(work: Work, *, in_force_first: bool) -> list[Plan]:
    """The plans that may have been in force while the build was tested."""
    runs, run = work.commission.runs, work.started()
    first = runs.filter(build=run.build).aggregate(last=Max("plan__revision"))["last"]
    plans = work.commission.plans.filter(revision__gte=first).defer("content")
    if following := runs.filter(driven=False, number__gt=run.number).first():
        plans = plans.filter(recorded__lte=following.recorded)
    return list(plans.reverse() if in_force_first else plans)


def _best_fit(plans: list[Plan], items: Collection[str]) -> Plan:
    """The first plan that lacks the fewest of the items."""
    if len(plans) == 1:
        return plans[0]
    lacking = {}
    for plan in plans:
        planned = plan.outline.by_item
        lacking[plan] = sum(item not in planned for item in items)
        if not lacking[plan]:
            break
    return min(lacking, key=lacking.__getitem__)


@lru_cache(maxsize=32)
def _measured(run_id: UUID, plan_id: UUID, measure: str, _head: str) -> Mapping[str, float]:
    """A method's measure may read the whole history, so it is kept until something changes."""
    run = Run.objects.select_related("commission").get(id=run_id)
    work = Work(run.commission, Plan.objects.defer("content").get(id=plan_id), run)
    return work.method.measures[measure][1](work)
