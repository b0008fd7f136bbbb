"""Cells that hold more than one word, as teams type them."""

import ast
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from common.tables import Row
from methods.voice.rules.checks import fold

NAMES = re.compile(r"[;；,，、|+\n]")
PHRASES = re.compile(r"[;；|\n]")
LINES = re.compile(r"\|\||\n")
# A comma parts two slots only where a name follows it: `time=8:30, text=a, b`.
_BETWEEN_SLOTS = re.compile(r"[;；|\n]|[,，、](?=\s*[^\W\d][\w .-]{0,60}[=＝:：])")
_SLOT = re.compile(r"([^=＝:：]+)[=＝:：](.*)", re.DOTALL)
_NOTHING = {"", "-", "—", "/", "无", "空", "none", "null", "n/a"}
_YES = {"1", "true", "yes", "y", "是", "√", "✓", "拒识", "reject", "rejected"}
_NO = {"0", "false", "no", "n", "否", "×", "非拒识", "不拒识", *_NOTHING}
_REJECTIONS = {"reject", "rejected", "rejection", "拒识"}
_LONGEST_STRUCTURE = 20_000


def word(row: Row, column: str) -> str:
    text = row.text(column)
    return "" if fold(text) in _NOTHING else text


def items(row: Row, column: str, between: re.Pattern[str]) -> list[str]:
    texts = row.texts(column)
    if len(texts) == 1:
        listed = _structure(texts[0]) if texts[0].startswith("[") else None
        texts = list(map(str, listed)) if isinstance(listed, list) else between.split(texts[0])
    return [text for part in texts if (text := part.strip())]


def names(row: Row, column: str, between: re.Pattern[str] = NAMES) -> list[str]:
    return [name for name in items(row, column, between) if fold(name) not in _NOTHING]


def written(parts: Sequence[str], between: re.Pattern[str], joint: str) -> str:
    """A cell that `items` reads back as `parts`."""
    if any(between.search(part) or part.startswith("[") or "|" in part for part in parts):
        return json.dumps(list(parts), ensure_ascii=False)
    return joint.join(parts)


def intents(row: Row) -> tuple[list[str], bool]:
    """The intents, and whether the cell says “reject” instead."""
    found = names(row, "intent")
    kept = [name for name in found if fold(name) not in _REJECTIONS]
    return kept, len(kept) < len(found)


def flag(row: Row, column: str) -> bool:
    said = fold(row.text(column))
    if said not in _YES and said not in _NO:
        raise row.refusal(column, _("Write yes or no."))
    return said in _YES


def slots(row: Row) -> dict[str, str]:
    text = word(row, "slots")
    pairs: list[Any] = []
    if text.startswith(("{", "[")):
        found = _structure(text)
        if isinstance(found, list) and all(isinstance(slot, dict) for slot in found):
            pairs = [(slot.get("name"), slot.get("value")) for slot in found]
        else:
            pairs = list(found.items()) if isinstance(found, dict) else [None]
    elif text:
        parts = filter(str.strip, _BETWEEN_SLOTS.split(text))
        pairs = [match.groups() if (match := _SLOT.fullmatch(p)) else None for p in parts]
    if not all(pair and isinstance(pair[0], str) and pair[0].strip() for pair in pairs):
        raise row.refusal("slots", _("Write slots as name=value; name=value, or as a JSON object."))
    read: dict[str, str] = {}
    for name, value in pairs:
        if name.strip() in read:
            raise row.refusal("slots", _("The slot “%s” is given twice.") % name[:40])
        read[name.strip()] = _as_text(value)
    return {name: value for name, value in read.items() if value}


def _structure(text: str) -> Any:
    """JSON, or Python's spelling of it, which is what pandas writes into a cell."""
    for parse in (json.loads, ast.literal_eval) if len(text) <= _LONGEST_STRUCTURE else ():
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            value = parse(text)
            if parse is json.loads and "\\" not in text:
                return value
            # An escape may spell what no database keeps, and a literal what JSON lacks.
            if rb"\u0000" not in json.dumps(value, ensure_ascii=False).encode():
                return value
    return None


def _as_text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return (value or "").strip()
    return json.dumps(value, ensure_ascii=False, sort_keys=True)
