"""Reading a build's observations from the database, and grading them."""

import json
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain
from typing import Any, NamedTuple, Self
from uuid import UUID

from django.db import connection
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Lab, Role, User
from audit.batches import Rows
from audit.compiled import LONGEST_LIST, compiled
from audit.plain_rows import as_json, as_text, dashed
from common.caching import cached_property
from common.errors import Refusal
from common.memory import drained, gc_paused
from evaluations import planning
from evaluations.hooks import Method, Setup, method_of
from evaluations.models import Commission, Plan
from evaluations.outline import CaseOutline, PlanOutline
from evaluations.packs.schema import Standard
from scoring.graders import grader_named
from scoring.graders.attempts import CaseResult, CaseState
from scoring.graders.grade import Grade
from scoring.graders.records import Conditions, JudgementRecord, Observations
from scoring.graders.rules import VERSIONS, rules_of
from scoring.graders.rules.v1 import Rules
from scoring.models import (
    Attempt,
    CarryOver,
    Evidence,
    Judgement,
    Preparation,
    Reading,
    Result,
    Run,
)

_MANY_CASES = 2000
_ONE_RESULT = ("run_id", "item_id")


@dataclass
class Evaluation:
    """A commission with its plan in force and its latest run at the bench."""

    commission: Commission
    plan: Plan | None
    run: Run | None

    @classmethod
    def of(cls, commission: Commission) -> Self:
        return cls(commission, planning.current_plan(commission), _latest_run.first(commission.id))

    @property
    def standard(self) -> Standard:
        return planning.standard_of(self.commission, self.plan)

    @cached_property
    def method(self) -> Method:
        return method_of(self.standard)

    @property
    def rules(self) -> Rules:
        return rules_of(self.standard, self.outline)

    @property
    def setups(self) -> Mapping[str, Setup]:
        return self.method.running.setups(self.standard)

    @property
    def context(self) -> dict[str, Any]:
        """What a template of the commission's pages starts from."""
        return {"commission": self.commission, "evaluation": self, "standard": self.standard}

    def on_build(self, build: str) -> Self:
        """The same plan, with the results of another build."""
        runs = Run.objects.filter(commission=self.commission, driven=False, build=build)
        return replace(self, run=runs.last())

    def builds(self) -> list[str]:
        runs = Run.objects.filter(commission=self.commission, driven=False)
        return [build.latest.build for build in in_build_order(runs)]

    @cached_property
    def outline(self) -> PlanOutline:
        if self.plan:
            return self.plan.outline
        conventions = self.standard.conventions
        return PlanOutline(target=self.commission.target, conventions=conventions, cases=[])

    @property
    def cases(self) -> dict[str, CaseOutline]:
        return self.outline.by_item

    def case(self, item: object) -> CaseOutline:
        if case := self.cases.get(str(item)):
            return case
        raise Refusal(_("This case is not in the plan in force."))

    def started(self) -> Run:
        if self.run is None:
            raise Refusal(_("Start a run first."))
        return self.run

    def attempts(self) -> QuerySet[Attempt]:
        """Those that count for the run's build."""
        if self.run is None:
            return Attempt.objects.none()
        # SQLite has no statistics, and might then find a case's attempts through their run.
        named = connection.vendor == "postgresql" and len(self.outline.cases) > _MANY_CASES
        return _counted(*self._build(), None, self._near_runs() if named else None)

    def carried(self) -> dict[str, str]:
        """The plan's cases whose results are an earlier build's, each with that build."""
        if self.run is None:
            return {}
        rows = CarryOver.objects.filter(item__commission=self.commission, to_build=self.run.build)
        if not rows.exists():
            return {}
        # Once a carried result is withdrawn, its case can be tested after all.
        own = Attempt.objects.filter(item=OuterRef("item"), run__build=self.run.build)
        rows = rows.filter(~Exists(own))
        found = {dashed(i): build for i, build in rows.values_list(as_text("item"), "from_build")}
        return {item: build for item, build in found.items() if item in self.cases}

    def _near_runs(self) -> list[UUID]:
        """Unless it is given the ids, PostgreSQL expects half of all builds and scans them all."""
        runs = Run.objects.filter(_near(self.started().build), commission=self.commission)
        return list(runs.values_list("id", flat=True))

    def _build(self) -> tuple[UUID, str, str, type[Rules]]:
        """The arguments of `_counted`."""
        run, rules = self.started(), VERSIONS[self.outline.rules]
        return run.commission_id, run.build, Run.purpose_in(self.commission), rules

    def observe(self, items: Collection[str] | None = None) -> Observations:
        if self.run is None:
            return {}
        chosen = (None, self._near_runs()) if items is None else (list(items), None)
        rows = _attempt_rows(*self._build(), *chosen)
        # A few ids cost less than finding the attempts a second time.
        few = len(rows) <= LONGEST_LIST
        found = [row[0] for row in rows] if few else _counted(*self._build(), *chosen)
        return _observe(rows, found, VERSIONS[self.outline.rules])

    @gc_paused()
    def grade(self) -> Grade:
        return grader_named(self.standard.grader)(self.standard, self.outline, self.observe())

    @gc_paused()
    def results(
        self, items: Collection[str] | None = None, voiding: Collection[str] = ()
    ) -> dict[str, CaseResult]:
        """As they will be once the attempts with the ids `voiding` are void."""
        observations, rules = self.observe(items), self.rules
        for record in chain.from_iterable(observations.values()) if voiding else ():
            record.voided |= record.id in voiding
        return {
            item: rules.case_result(self.case(item), observations.get(item, ()))
            for item in (self.cases if items is None else items)
        }

    def result(self, item: object) -> CaseResult:
        return self.results([str(item)])[str(item)]

    def pending_calls(self, result: CaseResult) -> list[JudgementRecord]:
        """The case's judgements that wait for a reviewer."""
        calls = [attempt.pending for attempt in result.attempts]
        if result.deciding:
            for name, (_label, fold) in self.method.judging.dimensions.items():
                calls.append(fold(result.deciding.record.calls.get(name, ()))[1])
        return [call for call in calls if call]

    def refresh(self, items: Collection[str] | None = None) -> dict[str, CaseResult]:
        """Bring the cached results up to date, in the transaction that changed them."""
        return self.remember(self.results(items))

    def mark_active(self, *items: str) -> None:
        """Only an open case takes an attempt, and starting one changes nothing else about it."""
        active = Result(run=self.started(), state=CaseState.OPEN.value, active=True)
        Rows(active, {"item_id": items}).insert(replacing=_ONE_RESULT)

    def remember(self, results: dict[str, CaseResult]) -> dict[str, CaseResult]:
        if any(result.attempts for result in results.values()):
            self.remembering(results)()
        return results

    def remembering(self, results: Mapping[str, CaseResult]) -> Callable[[], None]:
        """Makes the rows now, and leaves only their insertion for the transaction."""
        rows = Rows(Result(run=self.started()), self.cached(results))
        return partial(rows.insert, replacing=_ONE_RESULT)

    def cached(self, results: Mapping[str, CaseResult]) -> dict[str, list[Any]]:
        """The columns of the `Result` rows of those that have attempts."""
        tried = {item: result for item, result in results.items() if result.attempts}
        return {
            "item_id": list(tried),
            "state": [result.state.value for result in tried.values()],
            "active": [result.active is not None for result in tried.values()],
            "pending": [bool(self.pending_calls(result)) for result in tried.values()],
        }


class BuildRuns(NamedTuple):
    first: Run
    # Its results are cached under this one.
    latest: Run


def in_build_order(runs: Iterable[Run]) -> list[BuildRuns]:
    """One commission's builds, by their first runs. Going back to a build does not move it."""
    builds: dict[str, BuildRuns] = {}
    for run in sorted(runs, key=lambda run: run.number):
        builds[run.build] = BuildRuns(builds[run.build].first if run.build in builds else run, run)
    return list(builds.values())


@compiled
def _latest_run(commission: UUID) -> QuerySet[Run]:
    runs = Run.objects.filter(commission=commission, driven=False)
    return runs.select_related("sample").reverse()[:1]


def _counted(
    commission: UUID,
    build: str,
    purpose: str,
    rules: type[Rules],
    items: list[str] | None = None,
    runs: list[UUID] | None = None,
) -> QuerySet[Attempt]:
    counts = rules.counts(build, partial(_run_has, purpose), _carried_to)
    rows = Attempt.objects.filter(_near(build, "run__"), counts, run__commission=commission)
    rows = rows if items is None else rows.filter(item__in=items)
    return rows if runs is None else rows.filter(run__in=runs)


def _near(build: str, path: str = "") -> Q:
    """Decided on the run alone, so that no attempt of another build is read."""
    carried = CarryOver.objects.filter(to_build=build).values("from_build")
    return Q((f"{path}build", build)) | Q((f"{path}build__in", carried))


def _carried_to(build: str) -> Exists:
    own = {"item": OuterRef("item"), "from_build": OuterRef("run__build")}
    return Exists(CarryOver.objects.filter(**own, to_build=build))


def _run_has(counted: str, /, **fields: str) -> Q:
    """The rules count formal runs only. A client's own runs are scored as if they were."""
    if "purpose" in fields:
        fields["purpose"] = counted
    return Q(*((f"run__{name}", value) for name, value in fields.items()))


@compiled
def _attempt_rows(*counted: Any) -> QuerySet[Attempt, Any]:
    attempts = _counted(*counted).order_by("seq")
    return attempts.values_list(
        as_text("id"),
        as_text("item"),
        as_json("readings"),
        as_json("ending__measures"),
        as_text("voiding"),
    )


@compiled
def _judgement_rows(attempts: list[str] | QuerySet[Attempt]) -> QuerySet[Judgement, Any]:
    judgements = Judgement.objects.filter(attempt__in=attempts).order_by("seq")
    return judgements.values_list(
        as_text("attempt"),
        "dimension",
        as_text("id"),
        as_json("value"),
        "approval__approved",
        as_text("judge"),
        "round",
        as_text("inherited_from"),
    )


def _observe(
    rows: list[Any], attempts: list[str] | QuerySet[Attempt], rules: type[Rules]
) -> Observations:
    """Two more queries at most, however many attempts there are. Empties `rows`."""
    if not rows:
        return {}
    # Most values recur, so each text is parsed once and its value shared. Graders only read.
    parsed = cache(lambda text: text and json.loads(text))
    ids = {row[0]: dashed(row[0]) for row in rows}
    calls = _judgement_rows(attempts)
    sources = {text: tuple(parsed(text).items()) for text in {row[2] for row in rows}}
    rooms = read_conditions(set(sources.values()))
    return rules.observe(
        (
            (ids[id], dashed(item), parsed(measures), rooms[sources[readings]], voiding is not None)
            for id, item, readings, measures, voiding in drained(rows)
        ),
        (
            (
                ids.get(attempt, ""),
                sys.intern(dimension),
                JudgementRecord(
                    dashed(id),
                    parsed(value),
                    approved,
                    judge and dashed(judge),
                    round,
                    bool(source),
                ),
            )
            for attempt, dimension, id, value, approved, judge, round, source in drained(calls)
        ),
    )


def testers(commission: Commission, builds: Collection[str] | None) -> QuerySet[User]:
    """Everyone who set up a run, or made, judged or documented an attempt, on these builds."""
    runs = commission.runs.all() if builds is None else commission.runs.filter(build__in=builds)
    # By their ids and not person by person, or PostgreSQL would scan every build.
    people = [
        person
        for rows, by in _test_records(list(runs.values_list("id", flat=True)))
        for person in rows.exclude(**{by: None}).order_by().values_list(by, flat=True).distinct()
    ]
    return User.objects.filter(id__in=people).order_by("name")


def not_tested_by(user: User, commissions: QuerySet[Commission]) -> QuerySet[Commission]:
    runs = Run.objects.filter(commission=OuterRef(OuterRef("pk")))
    own = (rows.filter(**{by: user}) for rows, by in _test_records(runs))
    return commissions.filter(*(~Exists(rows) for rows in own))


def _test_records(runs: QuerySet[Run] | list[UUID]) -> list[tuple[QuerySet[Any], str]]:
    """What testers leave on the runs, each with the field that names the person."""
    # These judgements are a reviewer's work.
    reviewed = Q(value__has_any_keys=["dispute", "set_aside"]) | Q(dimension="overruled")
    return [
        (Run.objects.filter(id__in=runs), "actor"),
        (Preparation.objects.filter(run__in=runs), "actor"),
        (Attempt.objects.filter(run__in=runs), "actor"),
        (Judgement.objects.exclude(reviewed).filter(attempt__run__in=runs), "judge"),
        (Evidence.objects.filter(attempt__run__in=runs), "actor"),
    ]


def require_independent(actor: User, role: Role, commission: Commission) -> None:
    """The person did not test, unless the lab lets one person hold several roles in a test."""
    actor.require(role)
    if not Lab.current().shared_roles:
        require_no_tester(actor, commission)


def require_no_tester(actor: User, commission: Commission) -> None:
    if not not_tested_by(actor, Commission.objects.filter(id=commission.id)).exists():
        raise Refusal(_("You took part in this test, so someone else must decide."))


Sources = tuple[tuple[str, str], ...]


@compiled
def _readings(ids: list[str]) -> QuerySet[Reading]:
    return Reading.objects.filter(id__in=ids)


def read_conditions(combinations: Iterable[Sources]) -> dict[Sources, Conditions]:
    ids = {id for sources in combinations for _quantity, id in sources}
    readings = {str(reading.id): reading for reading in (_readings(list(ids)) if ids else ())}
    return {
        sources: conditions_of({quantity: readings[id] for quantity, id in sources})
        for sources in combinations
    }


def conditions_of(readings: Mapping[str, Reading]) -> Conditions:
    return Conditions.of({quantity: vars(reading) for quantity, reading in readings.items()})
