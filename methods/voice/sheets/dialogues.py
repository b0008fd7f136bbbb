"""A dialogue that a team wrote over several rows, one for each turn."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _

from common.tables import Row, label_key
from methods.voice.sheets import cells, turns

# These belong to their row's turn. A case's other cells may be on any row.
EXPECTED = ("intent", "slots", "reject", "action", "contains", "reference", "match")
TURN_HEADINGS = ("turn number", "turn no", "round", "轮次", "对话轮次", "轮数", "第几轮")
_TURN = re.compile(r"(?:第|turn|round|t|r)? *(\d{1,3}|[一二三四五六七八九十])(?:\.0)? *轮?")
_TURN_OF_ID = re.compile(r"[-_.#]t?\d+$")


def grouped(rows: Sequence[Row]) -> Iterator[list[Row]]:
    """A later turn goes with the rows above it, under the same id, or one such as d1-2, or none."""
    group: list[Row] = []
    for row in rows:
        if group and not _continues(group[0], row):
            yield group
            group = []
        group.append(row)
    yield group


def joined(rows: Sequence[Row]) -> Row:
    """The dialogue as the one row that it could have been."""
    for expected, row in enumerate(rows, 1):
        if row.text("turn") and turn_of(row) != expected:
            message = _("This should be turn %d. A dialogue's rows count from 1, under one id.")
            raise row.refusal("turn", message % expected)
        if len(rows) > 1 and not row.text("utterance"):
            raise row.refusal("utterance", _("This is needed."))
    first, last = rows[0], rows[-1]
    if first is last:
        return first
    if not any(last.texts(column) for column in EXPECTED):
        message = _("A dialogue's last turn needs expectations. Write them in this row.")
        raise last.refusal("intent", message)
    merged: dict[str, object] = {
        column: texts
        for row in rows
        for column in row.columns
        if column not in EXPECTED and (texts := row.texts(column))
    }
    said: list[str] = []
    earlier: list[Mapping[str, Any]] = []
    for row in rows:
        said += cells.items(row, "utterance", cells.LINES)
        if row is not last and any((own := turns.expected(row)).values()):
            earlier.append({"turn": len(said), **own})
    if earlier or turns.EARLIER not in merged:
        merged[turns.EARLIER] = turns.as_cell(earlier)
    return last.with_cells({**merged, "id": first.text("id"), "utterance": said})


def _continues(first: Row, row: Row) -> bool:
    is_later = (turn_of(row) or 1) > 1 and row.table is first.table
    return is_later and _stem(row) in ("", _stem(first))


def _stem(row: Row) -> str:
    return _TURN_OF_ID.sub("", label_key(" ".join(row.texts("id"))))


def turn_of(row: Row) -> int | None:
    return _number(" ".join(row.texts("turn")))


@lru_cache(maxsize=64)
def _number(turn: str) -> int | None:
    found = _TURN.fullmatch(label_key(turn))
    if found is None:
        return None
    return int(found[1] if found[1].isdecimal() else unicodedata.numeric(found[1]))
