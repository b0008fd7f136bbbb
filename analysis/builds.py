"""One build's cases with their cached results: what every analysis starts from."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile
from typing import Self
from uuid import UUID

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from analysis.dimensions import Dimensions
from analysis.further import Further, of_plan
from audit.plain_rows import as_text, dashed
from common.caching import cached_property
from common.grouping import grouped
from common.memory import gc_paused
from evaluations.models import Commission, Plan, Retest
from evaluations.outline import CaseOutline
from scoring import derived, verdicts
from scoring.graders.attempts import AttemptState, CaseResult, CaseState
from scoring.history import BuildRuns, Evaluation, in_build_order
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
    """Evaluated under the plan with which it was tested, which may no longer be in force."""

    evaluation: Evaluation
    # By plan item. An untouched case has none.
    machine_states: dict[str, State]
    # A valid panel's verdicts, which replace the machine's.
    rated: Mapping[str, bool]
    # Otherwise it shows only what its client may read, as a report does.
    for_lab: bool = False

    @classmethod
    @gc_paused()
    def of(cls, run: Run, viewer: User | None = None) -> Self:
        latest = Evaluation.of(run.commission)
        evaluation = latest.on_build(run.build)
        states: dict[str, State] = dict(derived.in_memory(_states, evaluation))
        plans = _plans(evaluation, in_force_first=evaluation.run == latest.run)
        evaluation = replace(evaluation, plan=_best_fit(plans, states))

        def having(wanted: State) -> dict[str, CaseResult]:
            items = (item for item, state in states.items() if state == wanted)
            return evaluation.results([item for item in items if item in evaluation.cases])

        if evaluation.outline.conventions.attempts > 1:
            # A case that has failed once and may try again is not lost.
            for item, result in having(State.LOST).items():
                last = result.attempts[-1].state if result.attempts else None
                if last not in (AttemptState.INTERRUPTED, AttemptState.VOID):
                    states[item] = State.OPEN
        if has_failed := evaluation.method.judging.has_failed:
            for item, result in having(State.OPEN).items():
                if result.active and has_failed(result.active.record):
                    states[item] = State.FAILED
        return cls(
            evaluation, states, verdicts.by_panel(evaluation), bool(viewer and viewer.in_lab)
        )

    @cached_property
    def states(self) -> dict[str, State]:
        rated = {i: State.PASSED if passed else State.FAILED for i, passed in self.rated.items()}
        return self.machine_states | rated if rated else self.machine_states

    @property
    def run(self) -> Run:
        return self.evaluation.started()

    @property
    def commission(self) -> Commission:
        return self.evaluation.commission

    @property
    def source(self) -> str:
        """Whether its verdicts are the machine's or the panel's, where they can be either."""
        return verdicts.source(self.evaluation.method, self.rated)

    @cached_property
    def dimensions(self) -> Dimensions:
        return Dimensions(self.evaluation.standard, self.further.readable)

    @cached_property
    def further(self) -> Further:
        assert self.evaluation.plan, "a run has a plan"
        return of_plan(self.evaluation.plan, None if self.for_lab else self.commission.client_id)

    def label(self, measure: str = PASS_RATE) -> str:
        return build_label(self.run, self.source, measure)

    @cached_property
    def cases(self) -> list[CaseOutline]:
        """Without the pooled ones, which neither pass nor fail."""
        return [case for case in self.evaluation.outline.cases if not case.pooled]

    @cached_property
    def by_name(self) -> dict[Name, CaseOutline]:
        return {(case.key, case.variant): case for case in self.cases}

    def state(self, case: CaseOutline) -> State:
        return self.states.get(case.item, State.OPEN)

    def passes_or_fails(self, measure: str) -> bool:
        return measure == PASS_RATE or measure in self.evaluation.method.analysis.pass_measures

    def values(self, measure: str) -> dict[str, float]:
        """By plan item, for those that have one. A pass is 1 and a failure 0."""
        if measure == PASS_RATE:
            return {item: _SCORES[state] for item, state in self.states.items() if state in _SCORES}
        measured, lost = derived.current(_measured, self.evaluation, measure), State.LOST
        return {i: value for i, value in measured.items() if self.states.get(i) != lost}

    def column(self, cases: Iterable[CaseOutline], measure: str) -> list[float | None]:
        """Each case's value, if it has one."""
        if measure == PASS_RATE:
            return [_SCORES.get(self.state(case)) for case in cases]
        values = self.values(measure)
        return [values.get(case.item) for case in cases]


def build_label(run: Run, source: str, measure: str) -> str:
    """With whose verdicts it shows. A method's own measure says that in its name."""
    whose = verdicts.SOURCES.get(source) if measure == PASS_RATE else None
    return f"{run.build} ({whose})" if whose else run.build


def bench_runs(commissions: QuerySet[Commission]) -> QuerySet[Run]:
    """The runs that name builds, and under which results are cached."""
    runs = Run.objects.filter(commission__in=commissions, driven=False)
    return runs.select_related("commission")


def builds_of(commission: Commission) -> list[Run]:
    """The latest run of each build."""
    return [build.latest for build in builds_by_commission([commission.id])[commission.id]]


def builds_by_commission(ids: Collection[UUID]) -> dict[UUID, list[BuildRuns]]:
    runs = grouped(bench_runs(Commission.objects.filter(id__in=ids)), lambda run: run.commission_id)
    return {id: in_build_order(runs.get(id, ())) for id in ids}


def builds_before(run: Run) -> list[Run]:
    return list(takewhile(lambda other: other.build != run.build, builds_of(run.commission)))


def previous(run: Run) -> Run | None:
    """The build before this one that has any result. A retest's first follows its earlier round."""
    earlier = builds_before(run)
    if retest := Retest.objects.filter(commission=run.commission).first():
        earlier = builds_of(retest.earlier) + earlier
    return next(
        (r for r in reversed(earlier) if r.results.filter(state__in=_FINISHED).exists()), None
    )


def measures_of(evaluation: Evaluation) -> dict[str, str]:
    own = {name: str(label) for name, (label, _read) in evaluation.method.analysis.measures.items()}
    return {PASS_RATE: _("Pass rate"), **own}


def _states(evaluation: Evaluation) -> dict[str, State]:
    results = Result.objects.filter(run=evaluation.started())
    rows = results.values_list(as_text("item"), "state", "active").iterator()
    return {dashed(item): _state(state, active) for item, state, active in rows}


def _state(cached: str, active: bool) -> State:
    if cached == CaseState.OPEN:
        return State.OPEN if active else State.LOST
    return _FINISHED.get(cached, State.OPEN)


_FINISHED: dict[str, State] = {CaseState.PASSED: State.PASSED, CaseState.FAILED: State.FAILED}


def _plans(evaluation: Evaluation, *, in_force_first: bool) -> list[Plan]:
    """The plans that may have been in force while the build was tested."""
    runs, run = evaluation.commission.runs, evaluation.started()
    first = runs.filter(build=run.build).aggregate(last=Max("plan__revision"))["last"]
    plans = evaluation.commission.plans.filter(revision__gte=first).defer("content")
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


def _measured(evaluation: Evaluation, measure: str) -> Mapping[str, float]:
    values = evaluation.method.analysis.measures[measure][1](evaluation)
    return {item: float(value) for item, value in values.items()}
