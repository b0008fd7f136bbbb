"""The cases behind a figure: a cell of a table, a list of a comparison, or a cause."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from analysis.builds import PASS_RATE, Build, State
from analysis.comparison import Gap
from analysis.dimensions import Where
from analysis.summary import GAPS, Summary, figure
from audit import batches
from common.caching import cached_property
from evaluations.outline import CaseOutline
from scoring import labels
from scoring.explanations import Explanation, explain
from web.pages import Words

ALL = "all"


class Line(NamedTuple):
    case: CaseOutline
    # Each side's state, and the words for its value.
    results: list[tuple[str, Words]]
    failing: bool
    explained: Explanation


@dataclass
class Listing:
    build: Build
    measure: str
    where: Where
    show: str
    # Set where the build is compared with another.
    summary: Summary | None = None

    @property
    def choices(self) -> dict[str, str]:
        """The lists that can be shown."""
        if self.summary is None:
            states = State if self.pass_or_fail else (State.LOST, State.OPEN)
            return {ALL: _("All"), **{state: str(labels.STATES[state]) for state in states}}
        moved = {name: label for name, label, _count in self.summary.moved}
        return {**moved, ALL: _("Cases compared"), **{gap: str(GAPS[gap]) for gap in Gap}}

    @cached_property
    def cases(self) -> list[CaseOutline]:
        if self.summary is None:
            cases = self.build.cases
            if self.show != ALL:
                cases = [case for case in cases if self._result(-1, case)[0] == self.show]
        elif self.show in list(Gap):
            cases = self.summary.comparison.left_out[Gap(self.show)]
        else:
            found = self.summary.comparison
            pairs = {"fell": found.fell, "rose": found.rose, ALL: found.pairs}[self.show]
            cases = [pair.case for pair in pairs]
        return list(self.build.dimensions.within(cases, self.where)) if self.where else cases

    @cached_property
    def pass_or_fail(self) -> bool:
        return self.build.passes_or_fails(self.measure)

    @property
    def failure_measure(self) -> str:
        """What a case must fail to be part of a finding."""
        return self.measure if self.pass_or_fail else PASS_RATE

    def is_failing(self, case: CaseOutline) -> bool:
        if self.pass_or_fail and self.measure != PASS_RATE:
            return self._sides[-1][1].get(case.item) == 0
        return self.build.state(case) == State.FAILED

    def lines(self, cases: Sequence[CaseOutline], viewer: User) -> list[Line]:
        """For one page of the cases."""
        sides, explained = range(len(self._sides)), self.explained(cases, viewer)
        return [
            Line(c, [self._result(s, c) for s in sides], self.is_failing(c), explained[c.item])
            for c in cases
        ]

    def explained(self, cases: Sequence[CaseOutline], viewer: User) -> dict[str, Explanation]:
        """By each case's item, on the latest side that has the case."""
        found = {case.item: Explanation() for case in cases}
        left = {(case.key, case.variant): case.item for case in cases}
        for build, _values in reversed(self._sides):
            own = {build.by_name[n].item: left.pop(n) for n in left.keys() & build.by_name.keys()}
            for items in batches.split(list(own)):
                results = list(build.evaluation.results(items).values())
                explained = explain(build.evaluation, results, viewer)
                found |= {own[item]: each for item, each in explained.items()}
        return found

    def values(self, case: CaseOutline) -> list[float | str]:
        """Each side's number, or why it has none."""
        found: list[float | str] = []
        for side, (build, values) in enumerate(self._sides):
            own = build.by_name.get((case.key, case.variant))
            value = values.get(own.item) if own else None
            found.append(str(self._result(side, case)[1]) if value is None else value)
        return found

    @cached_property
    def _sides(self) -> list[tuple[Build, dict[str, float]]]:
        found = self.summary and self.summary.comparison
        builds = [found.before, found.after] if found else [self.build]
        return [(build, build.values(self.measure)) for build in builds]

    def _result(self, side: int, case: CaseOutline) -> tuple[str, Words]:
        build, values = self._sides[side]
        own = build.by_name.get((case.key, case.variant))
        if own is None:
            return "", "—"
        if (value := values.get(own.item)) is None:
            state = State.LOST if build.state(own) == State.LOST else State.OPEN
        elif self.pass_or_fail:
            state = State.PASSED if value else State.FAILED
        else:
            return "", figure(value, rate=False)
        return state, labels.STATES[state]
