"""Cells as teams type them: with more than one word, or with their own spelling of a label."""

import ast
import json
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from common.errors import Refusal
from common.tables import Row, heading_key
from methods.voice.rules.checks import fold
from methods.voice.rules.schema import LEVELS, Label

# In place of slots that the case leaves open.
ANY_SLOTS = "*"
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
# As in `空调/风量`, `climate > fan` or `空调-风量`.
_BETWEEN_LEVELS = re.compile(r"\s*[/／>＞\-—_.:：]\s*")


def word(row: Row, column: str) -> str:
    text = row.text(column)
    return "" if not text or fold(text) in _NOTHING else text


def items(row: Row, column: str, between: re.Pattern[str]) -> list[str]:
    texts = row.texts(column)
    if len(texts) == 1:
        listed = structure(texts[0]) if texts[0].startswith("[") else None
        texts = list(map(str, listed)) if isinstance(listed, list) else between.split(texts[0])
    return texts and [text for part in texts if (text := part.strip())]


def names(row: Row, column: str, between: re.Pattern[str] = NAMES) -> list[str]:
    found = items(row, column, between)
    return found and [name for name in found if fold(name) not in _NOTHING]


def written(parts: Sequence[str], between: re.Pattern[str], joint: str) -> str:
    """A cell that `items` reads back as `parts`."""
    if any(between.search(part) or part.startswith("[") or "|" in part for part in parts):
        return json.dumps(list(parts), ensure_ascii=False)
    return joint.join(parts)


def intents(row: Row, column: str = "intent") -> tuple[list[str], bool]:
    """The intents, and whether the cell says “reject” instead."""
    found = names(row, column)
    kept = [sys.intern(name) for name in found if fold(name) not in _REJECTIONS]
    return kept, len(kept) < len(found)


def flag(row: Row, column: str) -> bool:
    said = fold(row.text(column))
    if said not in _YES and said not in _NO:
        raise row.refusal(column, _("Write yes or no."))
    return said in _YES


def slots(row: Row, column: str = "slots") -> dict[str, str]:
    text = word(row, column)
    try:
        return slots_in(text)
    except Refusal as refusal:
        raise row.refusal(column, str(refusal)) from None


def written_slots(slots: Mapping[str, str] | None) -> str:
    return ANY_SLOTS if slots is None else json.dumps(slots, ensure_ascii=False)


def slots_in(text: str) -> dict[str, str]:
    pairs: list[Any] = []
    if text.startswith(("{", "[")):
        found = structure(text)
        if isinstance(found, list) and all(isinstance(slot, dict) for slot in found):
            pairs = [(slot.get("name"), slot.get("value")) for slot in found]
        else:
            pairs = list(found.items()) if isinstance(found, dict) else [None]
    elif text:
        parts = filter(str.strip, _BETWEEN_SLOTS.split(text))
        pairs = [match.groups() if (match := _SLOT.fullmatch(p)) else None for p in parts]
    if not all(pair and isinstance(pair[0], str) and pair[0].strip() for pair in pairs):
        raise Refusal(_("Write slots as name=value; name=value, or as a JSON object."))
    read: dict[str, str] = {}
    for name, value in pairs:
        if name.strip() in read:
            raise Refusal(_("The slot “%s” is given twice.") % name[:40])
        read[name.strip()] = _as_text(value)
    return {sys.intern(name): value for name, value in read.items() if value}


def structure(text: str) -> Any:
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


class Spellings:
    def __init__(self, labels: Mapping[str, Label]) -> None:
        self._names: dict[str, list[str]] = {}
        self._group_names = {
            heading_key(spelling)
            for name, label in labels.items()
            for spelling in (name, label.zh, label.en)
            if LEVELS not in name
        }
        for name, label in labels.items():
            for spelling in {name.rpartition(LEVELS)[2], label.zh, label.en, *label.also}:
                known = self._names.setdefault(heading_key(spelling), [])
                known += [] if name in known else [name]

    def find(self, words: str) -> list[str]:
        return self._names.get(heading_key(words), [])

    def path(self, group: str, name: str) -> str:
        """Both levels. What the pack does not know keeps the team's own name."""
        for first, second in [(group, name)] if group and name else _cuts(group or name):
            for top in self._groups(first):
                if below := [each for each in self.find(second) if each.startswith(top + LEVELS)]:
                    return below[0]
        if group and name:
            # The team's group may be its own, around an item that is the pack's.
            return next(iter(self._groups(group)), _own(group)) + LEVELS + _own(name)
        # 提醒 is a skill, and also another word for its group.
        items = [] if group else [each for each in self.find(name) if LEVELS in each]
        if len(items) == 1 and heading_key(name) not in self._group_names:
            return items[0]
        found = self._groups(group or name) or self.find(group or name)
        if len(found) == 1:
            return found[0]
        first, _slash, second = (group or name).partition(LEVELS)
        return self.path(first.strip(), second.strip()) if first and second else _own(group or name)

    def _groups(self, words: str) -> list[str]:
        return [name for name in self.find(words) if LEVELS not in name]


def _cuts(words: str) -> Iterator[tuple[str, str]]:
    for cut in _BETWEEN_LEVELS.finditer(words[:200]):
        yield words[: cut.start()], words[cut.end() :]


def _own(words: str) -> str:
    return " ".join(words.replace(LEVELS, "／").split())
