"""A measure by rows and columns, with filters."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _

from analysis.builds import PASS_RATE, Build, State, builds_before
from analysis.dimensions import Dimensions, Where
from analysis.summary import figure
from common.errors import Refusal
from scoring import derived
from scoring.history import Evaluation

BUILD = "build"
FAILURES, CASES = "failed-cases", "counted-cases"
MOST_BUILDS = 30
MOST_CELLS = 10_000
# A row's or column's value; None for the total.
Key = str | None


@dataclass(slots=True)
class Cell:
    total: float = 0
    cases: int = 0


@dataclass
class Pivot:
    measure: str
    # A dimension, BUILD, or "" for none.
    rows: str
    columns: str
    dimensions: Dimensions
    is_rate: bool
    cells: dict[tuple[Key, Key], Cell] = field(default_factory=lambda: defaultdict(Cell))
    # The id of each build's run.
    runs: dict[str, str] = field(default_factory=dict)
    # Each build's name, with whose verdicts it shows.
    labels: dict[str, str] = field(default_factory=dict)
    # Cases that pass the filters and have no value.
    lost: int = 0
    unfinished: int = 0

    @property
    def counts(self) -> bool:
        return self.measure in (FAILURES, CASES)

    def value(self, row: Key, column: Key, measure: str = "") -> float | None:
        """The measure, or one of the two counts, over the cases that have a value."""
        if (cell := self.cells.get((row, column))) is None:
            return None
        counts = {CASES: cell.cases, FAILURES: cell.cases - round(cell.total)}
        return counts.get(measure or self.measure, cell.total / cell.cases)

    def shown(self, row: Key, column: Key) -> str:
        return figure(self.value(row, column), rate=self.is_rate)

    def axis(self, place: int) -> list[tuple[str, str]]:
        """The values of the rows (0) or columns (1), each with its words."""
        name = (self.rows, self.columns)[place]
        present = {value for key in self.cells if (value := key[place]) is not None}
        if name in ("", BUILD):
            return [(build, label) for build, label in self.labels.items() if build in present]
        return [(v, self.dimensions.word(name, v)) for v in self.dimensions.ordered(name, present)]

    def title(self, name: str) -> str:
        return _("Software build") if name == BUILD else self.dimensions.titles.get(name, "")

    def add(self, build: Build, where: Where) -> None:
        measure = PASS_RATE if self.counts else self.measure
        values, self.labels[build.run.build] = build.values(measure), build.label(measure)
        chosen = build.dimensions.within(build.cases, where)
        cases = [case for case in chosen if case.item in values]
        lost = sum(build.state(case) == State.LOST for case in chosen)
        self.lost += lost
        self.unfinished += len(chosen) - len(cases) - lost
        self.runs[build.run.build] = str(build.run.id)

        def keys(name: str) -> Sequence[Key]:
            if name in ("", BUILD):
                return [build.run.build if name else None] * len(cases)
            return build.dimensions.column(cases, name)

        groups: dict[tuple[Key, Key], list[float]] = defaultdict(list)
        for case, row, col in zip(cases, keys(self.rows), keys(self.columns), strict=True):
            groups[row, col].append(values[case.item])
        for (row, col), group in groups.items():
            for key in {(row, col), (row, None), (None, col), (None, None)}:
                self.cells[key].total += sum(group)
                self.cells[key].cases += len(group)


def pivot(build: Build, measure: str, rows: str, columns: str, where: Where) -> Pivot:
    """Of the build or, with BUILD on an axis, of the latest builds up to it."""
    return _within_limit(_filled(build, measure, rows, columns, where))


def for_page(build: Build, measure: str, rows: str, columns: str, where: Where) -> derived.Shown:
    """The same as its value. A worker reads many large builds."""
    if BUILD not in (rows, columns):
        return derived.Shown(pivot(build, measure, rows, columns, where))
    shown = derived.shown(_series, build.evaluation, build.for_lab, measure, rows, columns, where)
    if (series := shown.value) is None:
        return shown
    found = _empty(build, measure, rows, columns)
    found.cells = {(row, column): Cell(**cell) for (row, column), cell in series["cells"]}
    found.runs, found.labels = series["runs"], series["labels"]
    found.lost, found.unfinished = series["lost"], series["unfinished"]
    return replace(shown, value=_within_limit(found))


def _series(evaluation: Evaluation, for_lab: bool, *choices: Any) -> dict[str, Any]:
    found = _filled(replace(Build.of(evaluation.started()), for_lab=for_lab), *choices)
    plain = {name: getattr(found, name) for name in ("runs", "labels", "lost", "unfinished")}
    return {**plain, "cells": list(found.cells.items())}


def _empty(build: Build, measure: str, rows: str, columns: str) -> Pivot:
    return Pivot(measure, rows, columns, build.dimensions, build.passes_or_fails(measure))


def _filled(build: Build, measure: str, rows: str, columns: str, where: Where) -> Pivot:
    found = _empty(build, measure, rows, columns)
    if BUILD in (rows, columns):
        for run in builds_before(build.run)[1 - MOST_BUILDS :]:
            found.add(replace(Build.of(run), for_lab=build.for_lab), where)
    found.add(build, where)
    return found


def _within_limit(found: Pivot) -> Pivot:
    if len(found.axis(0) or "1") * len(found.axis(1) or "1") > MOST_CELLS:
        message = _("The table would have more than %d cells. Add a filter, or choose others.")
        raise Refusal(message % MOST_CELLS)
    return found
