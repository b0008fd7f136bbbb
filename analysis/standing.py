"""What later builds show of a finding. Worked out from the results, so never out of date."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from accounts.models import Chain, User
from analysis.builds import PASS_RATE, Build, Name, builds_by_commission
from analysis.models import Defect
from evaluations.models import Commission, Retest
from scoring.graders.attempts import CaseState
from scoring.models import Run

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
# The builds of each round of testing, and the head of its chain.
Rounds = list[tuple[list[Run], str]]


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
    return _standings(commission, defects, _rounds([commission])[commission.id]) if defects else []


def _standings(commission: Commission, defects: list[Defect], rounds: Rounds) -> list[Standing]:
    found = []
    for defect in sorted(defects, key=lambda each: Defect.Severity.values.index(each.severity)):
        builds = []
        for runs, head in rounds:
            for run in runs:
                if run.commission_id != commission.id or run.number >= defect.run.number:
                    # Only the latest build's cached results change, but a panel may rate any.
                    settled = run != runs[-1] and defect.measure == PASS_RATE
                    counts = _counts(defect.id, run.id, "" if settled else head)
                    builds.append(Showing(run, *counts))
        found.append(Standing(defect, builds))
    return found


def standing(defect: Defect) -> Standing:
    return standings(defect.commission, [defect])[0]


def waiting_for(owner: User) -> Iterator[Standing]:
    """The person's findings that are open, being fixed, still failing or back."""
    own = Defect.objects.filter(owner=owner).visible_to(owner).defer("cases")
    by_commission: dict[Commission, list[Defect]] = {}
    for defect in own.select_related("commission", "run").order_by("raised"):
        by_commission.setdefault(defect.commission, []).append(defect)
    rounds = _rounds(by_commission)
    for commission, defects in by_commission.items():
        for each in _standings(commission, defects, rounds[commission.id]):
            if each.state not in (FIXED, State.RESOLVED, State.CLOSED):
                yield each


def outcomes(defect: Defect, run: Run) -> dict[Name, bool]:
    """Whether each of the finding's cases that has a result on the build passed."""
    names: set[Name] = {(key, variant) for key, variant in defect.cases}
    if defect.measure != PASS_RATE:
        build = Build.of(run)
        known = defect.measure in build.work.method.measures
        values = build.values(defect.measure) if known else {}
        cases = ((name, build.by_name.get(name)) for name in names)
        return {name: values[c.item] == 1 for name, c in cases if c and c.item in values}
    keys, found = sorted({key for key, _variant in names}), {}
    finished = run.results.filter(state__in=(CaseState.PASSED, CaseState.FAILED))
    for start in range(0, len(keys), _BATCH):
        rows = finished.filter(item__version__case__key__in=keys[start : start + _BATCH])
        # Of two versions of a case on one build, the later counts.
        for key, variant, state in rows.order_by("item__recorded").values_list(
            "item__version__case__key", "item__variant", "state"
        ):
            if (key, variant) in names:
                found[key, variant] = state == CaseState.PASSED
    return found


@lru_cache(maxsize=100_000)
def _counts(defect_id: UUID, run_id: UUID, _head: str) -> tuple[int, int, int]:
    defect = Defect.objects.get(id=defect_id)
    results = outcomes(defect, Run.objects.select_related("commission").get(id=run_id))
    passed = sum(results.values())
    return passed, len(results) - passed, len(defect.cases) - len(results)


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
