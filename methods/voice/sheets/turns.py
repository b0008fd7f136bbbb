"""What a table says of single turns: columns such as `turn 2 intent`, or one cell for them all."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext as _

from common.tables import Row
from methods.voice.sheets import cells

# The column that holds the earlier turns' expectations as JSON, as an export writes them.
EARLIER = "earlier turns"
NUMBERS = range(1, 6)


def column(number: int, name: str) -> str:
    return f"turn {number} {name}"


def headings(number: int, aliases: list[str]) -> list[str]:
    """Such as 第二轮期望意图, 期望意图2 and intent 2."""
    turns = (f"turn {number}", f"第{number}轮", f"第{'一二三四五'[number - 1]}轮")
    before = [f"{turn} {alias}" for turn in turns for alias in aliases]
    return before + [f"{alias} {turn}" for turn in (*turns, number) for alias in aliases]


def expected(row: Row) -> dict[str, Any]:
    """What the row's plain columns expect of a turn."""
    return {**row.memoized(_expected, CHECKED)}


def _expected(row: Row, prefix: str = "") -> dict[str, Any]:
    intents, reject = cells.intents(row, f"{prefix}intent")
    slots = f"{prefix}slots"
    has_slots = slots in row.table.headings and row.text(slots) != cells.ANY_SLOTS
    return {
        "reject": reject or cells.flag(row, f"{prefix}reject"),
        "intents": intents,
        "slots": cells.slots(row, slots) if has_slots else None,
        "action": cells.word(row, f"{prefix}action"),
        "contains": cells.names(row, f"{prefix}contains", cells.PHRASES),
    }


def in_columns(row: Row) -> Iterator[dict[str, Any]]:
    """Each turn for which its own columns expect something."""
    for number in NUMBERS if _has_own_columns(row) else ():
        if any((found := _expected(row, column(number, ""))).values()):
            yield {"turn": number, **found}


def in_cell(row: Row) -> list[Any]:
    if not (text := cells.word(row, EARLIER)):
        return []
    found = cells.structure(text)
    if not (isinstance(found, list) and all(isinstance(turn, dict) for turn in found)):
        example = '[{"turn": 1, "intents": ["dial"]}]'
        raise row.refusal(EARLIER, _("Write a JSON list, such as %s.") % example)
    return found


def as_cell(turns: list[Mapping[str, Any]]) -> str:
    return json.dumps(turns, ensure_ascii=False) if turns else ""


CHECKED = ("intent", "slots", "reject", "action", "contains")
_OWN = {column(number, name) for number in NUMBERS for name in CHECKED}


def are_given(row: Row) -> bool:
    """Whether the file has its own say on the earlier turns."""
    return row.has(EARLIER) or _has_own_columns(row)


def _has_own_columns(row: Row) -> bool:
    return not _OWN.isdisjoint(row.table.headings)
