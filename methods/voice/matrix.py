"""How many cases each skill has with each semantic item, and where they are too few."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from evaluations.packs.parts import Text
from methods.voice.labels import name_of
from methods.voice.rules.schema import LEVELS, UNLABELLED, VoiceStandard

# A team's own taxonomy can be of any size; the totals still cover all of it.
_MOST_ROWS, _MOST_COLUMNS = 400, 80


@dataclass
class Line:
    """A row or a column."""

    id: str
    group: str
    name: str
    total: int
    thin: bool
    # It is the team's, and not in the pack.
    own: bool


def matrix(standard: VoiceStandard, labels: Iterable[Mapping[str, str]]) -> dict[str, Any]:
    cells = Counter((each["skill"], each["semantic"]) for each in labels)
    least, dimensions = standard.conventions.thin_below, standard.dimensions()
    totals: tuple[Counter[str], Counter[str]] = Counter(), Counter()
    for (skill, semantic), count in cells.items():
        totals[0][skill] += count
        totals[1][semantic] += count
    skills = _lines(dimensions["skill"].values, totals[0], least)
    items = _lines(dimensions["semantic"].values, totals[1], least)
    columns = items[:_MOST_COLUMNS]
    # A team that has a case there has found a sense for it.
    senseless = {(s, item) for item, its in standard.inapplicable.items() for s in its} - set(cells)
    senseless = {(s, i) for s, i in senseless if s in standard.skills and i in standard.semantics}
    return {
        "cases": cells.total(),
        "least": least,
        "columns": columns,
        "rows": [
            (row, [None if (row.id, c.id) in senseless else cells[row.id, c.id] for c in columns])
            for row in skills[:_MOST_ROWS]
        ],
        "cut": len(skills) > _MOST_ROWS or len(items) > _MOST_COLUMNS,
        "filled": len(cells),
        "cells": len(skills) * len(items) - len(senseless),
        "senseless": len(senseless),
        "thin_skills": [line for line in skills if line.thin],
        "thin_items": [line for line in items if line.thin],
        "own": [line for line in skills + items if line.own],
    }


def _lines(known: Mapping[str, Text], totals: Counter[str], least: int) -> list[Line]:
    listed = [name for name in known if LEVELS in name or name in totals]
    return [
        Line(
            id=name,
            group=name_of(name.partition(LEVELS)[0], known) if LEVELS in name else "",
            name=name_of(name, known),
            total=totals[name],
            thin=totals[name] < least and name != UNLABELLED,
            own=name not in known,
        )
        for name in listed + sorted(totals.keys() - known.keys())
    ]
