"""What later builds show of a finding. Worked out from the results, so never out of date."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeVar
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from accounts.models import Chain, User
from analysis.builds import PASS_RATE, Build, Name, builds_by_commission
from analysis.models import Defect
from evaluations.models import Commission, PlanItem, Retest
from scoring.graders.attempts import CaseState
from scoring.history import as_text, dashed
from scoring.models import Result, Run

FIXED, BACK, NOT_FIXED = "fixed", "back", "not-fixed"
State = Defect.State
WORDS = {
    BACK: _("Back again"),
    NOT_FIXED: _("Still failing"),
    FIXED: _("Fixed"),
    **dict(State.choices),
}
# As `accounts.tags.tone` knows them.
_TONES = {
    BACK: "failed",
    NOT_FIXED: "failed",
    FIXED: "passed",
    State.WORKING: "running",
    State.RESOLVED: "waiting",
}
_BATCH = 5000
_BUILDS_AT_ONCE = 50
_MOST_KEPT = 100_000
T = TypeVar("T")
# The builds of each round of testing, and the head of its chain.
Rounds = list[tuple[list[Run], str]]
# A finding, a build's run, and the chain's head while that build's results can change.
Key = tuple[UUID, UUID, str]
# Passed, failed and missing cases.
Counts = tuple[int, int, int]
_kept: dict[Key, Counts] = {}


class Showing(NamedTuple):
    """A finding's cases on one build."""

    run: Run
    passed: int
    failed: int
    missing: int

    @property
    def decides(self) -> bool:
        """One failure is enough, but a fix needs a pass of every case."""
        return bool(self.failed or not self.missing)


@dataclass
class Standing:
    defect: Defect
    # From the build on which it was raised.
    builds: list[Showing]

    @property
    def state(self) -> str:
        said, since = self.defect.state, self.defect.state_since
        deciding = [build for build in self.builds if build.decides]
        if not deciding:
            return said
        if not deciding[-1].failed:
            return said if said == State.CLOSED else FIXED
        if (relapse := self.relapse) and relapse.recorded > since:
            return BACK
        return NOT_FIXED if said == State.RESOLVED and deciding[-1].run.recorded > since else said

    @property
    def relapse(self) -> Run | None:
        """The first build that failed after the last one that passed."""
        found, was_fixed = None, False
        for build in self.builds:
            if build.decides and not build.failed:
                found, was_fixed = None, True
            elif build.failed and was_fixed:
                found = found or build.run
        return found

    @property
    def label(self) -> str:
        return str(WORDS[self.state])

    @property
    def tone(self) -> str:
        return _TONES.get(self.state, "")

    @property
    def latest(self) -> Showing | None:
        return next((b for b in reversed(self.builds) if b.passed or b.failed), None)


def standings(commission: Commission, defects: list[Defect]) -> list[Standing]:
    """Of findings of the commission, the gravest first. They follow it into its retests."""
    return _standings({commission: defects}) if defects else []


def _standings(by_commission: dict[Commission, list[Defect]]) -> list[Standing]:
    rounds = _rounds(by_commission)
    builds = {
        defect: dict(_builds(defect, rounds[commission.id]))
        for commission, defects in by_commission.items()
        for defect in sorted(defects, key=lambda each: Defect.Severity.values.index(each.severity))
    }
    counts = _counts({key: run for runs in builds.values() for key, run in runs.items()})
    return [
        Standing(defect, [Showing(run, *counts[key]) for key, run in runs.items()])
        for defect, runs in builds.items()
    ]


def _builds(defect: Defect, rounds: Rounds) -> Iterator[tuple[Key, Run]]:
    for runs, head in rounds:
        for run in runs:
            if run.commission_id != defect.commission_id or run.number >= defect.run.number:
                # Only the latest build's cached results change, but a panel may rate any.
                settled = run != runs[-1] and defect.measure == PASS_RATE
                yield (defect.id, run.id, "" if settled else head), run


def standing(defect: Defect) -> Standing:
    return standings(defect.commission, [defect])[0]


def waiting_for(owner: User) -> Iterator[Standing]:
    """The person's findings that are open, being fixed, still failing or back."""
    own = Defect.objects.filter(owner=owner).visible_to(owner).defer("cases")
    by_commission: dict[Commission, list[Defect]] = {}
    for defect in own.select_related("commission", "run").order_by("raised"):
        by_commission.setdefault(defect.commission, []).append(defect)
    for each in _standings(by_commission):
        if each.state not in (FIXED, State.RESOLVED, State.CLOSED):
            yield each


def _outcomes(pairs: list[tuple[Defect, Run]]) -> Iterator[dict[Name, bool]]:
    """For each finding and build, whether each of its cases that has a result there passed."""
    passes = _passes([pair for pair in pairs if pair[0].measure == PASS_RATE])
    for defect, run in pairs:
        found = passes[run.id] if defect.measure == PASS_RATE else _by_measure(defect.measure, run)
        yield {name: found[name] for name in _names(defect) if name in found}


def _names(defect: Defect) -> list[Name]:
    return [(key, variant) for key, variant in defect.cases]


def _by_measure(measure: str, run: Run) -> dict[Name, bool]:
    build = Build.of(run)
    values = build.values(measure) if measure in build.work.method.measures else {}
    return {name: values[c.item] == 1 for name, c in build.by_name.items() if c.item in values}


def _passes(pairs: list[tuple[Defect, Run]]) -> dict[UUID, dict[Name, bool]]:
    """By run. The findings' items are looked up first, so that no other result is read."""
    wanted: dict[str, set[Name]] = defaultdict(set)
    for defect, run in pairs:
        wanted[str(run.commission_id)].update(_names(defect))
    items: dict[str, Name] = {}
    for keys in _batches(sorted({key for names in wanted.values() for key, _variant in names})):
        rows = PlanItem.objects.filter(commission__in=wanted, version__case__key__in=keys)
        for item, commission, key, variant in rows.order_by("recorded").values_list(
            as_text("id"), as_text("commission"), "version__case__key", "variant"
        ):
            if (key, variant) in wanted[dashed(commission)]:
                items[item] = key, variant
    runs = {str(run.id): run.id for _defect, run in pairs}
    finished = Result.objects.filter(run__in=runs, state__in=(CaseState.PASSED, CaseState.FAILED))
    states = defaultdict(list)
    for some in _batches(list(items)):
        results = finished.filter(item__in=some)
        for item, run_id, state in results.values_list(as_text("item"), as_text("run"), "state"):
            states[item].append((runs[dashed(run_id)], state))
    found: dict[UUID, dict[Name, bool]] = {id: {} for id in runs.values()}
    # Of two versions of a case on one build, the later counts.
    for item, name in items.items():
        for id, state in states[item]:
            found[id][name] = state == CaseState.PASSED
    return found


def _counts(runs: dict[Key, Run]) -> dict[Key, Counts]:
    """Those not yet kept are counted many at a time."""
    found = {key: counts for key in runs if (counts := _kept.get(key))}
    for keys in _batches([key for key in runs if key not in found], _BUILDS_AT_ONCE):
        defects = Defect.objects.only("measure", "cases").in_bulk({key[0] for key in keys})
        pairs = [(defects[key[0]], runs[key]) for key in keys]
        if len(_kept) > _MOST_KEPT:
            _kept.clear()
        for key, results in zip(keys, _outcomes(pairs), strict=True):
            passed, missing = sum(results.values()), len(defects[key[0]].cases) - len(results)
            found[key] = _kept[key] = passed, len(results) - passed, missing
    return found


def _batches(values: list[T], size: int = _BATCH) -> Iterator[list[T]]:
    return (values[start : start + size] for start in range(0, len(values), size))


def _rounds(commissions: Iterable[Commission]) -> dict[UUID, Rounds]:
    """Of each commission and then of its retests, in as many queries for any number of them."""
    lines = {each.id: [each.id] for each in commissions}
    ends = dict(lines)
    while ends:
        retests = Retest.objects.filter(earlier__in=ends).values_list("earlier", "commission")
        ends = {later: ends[earlier] for earlier, later in retests}
        for later, line in ends.items():
            line.append(later)
    ids = {id for line in lines.values() for id in line}
    heads = dict(Chain.objects.filter(key__in=list(map(str, ids))).values_list("key", "head"))
    builds = builds_by_commission(ids)
    return {first: [(builds[id], heads[str(id)]) for id in line] for first, line in lines.items()}
