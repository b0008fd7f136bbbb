"""Cases from sentence patterns and the combinations of their slot values."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from common.errors import Refusal
from evaluations.writing.hooks import Ask, Piece, Written
from evaluations.writing.keywords import Choice, choices, filled, placeholders, read_groups
from methods.voice.rules.checks import fold
from methods.voice.sheets import cells
from methods.voice.writing.rewording import by_model

_STYLE = "as a driver would naturally say it"


def pieces(
    *, keywords: str, pairwise: bool, patterns: str, slots: str, **fields: Any
) -> list[Piece]:
    """Each pattern takes the keywords that it names. Without `slots`, each of those is a slot."""
    groups, lines = read_groups(keywords), [line for line in patterns.splitlines() if line.strip()]
    for name in groups.keys() - placeholders(patterns):
        raise Refusal(_("No pattern uses {%s}.") % name)
    for name in placeholders(f"{patterns}\n{slots}") - groups.keys():
        raise Refusal(_("There are no keywords for {%s}.") % name)
    stated = cells.slots_in(slots) if slots.strip() else None
    found: list[Piece] = []
    for line in lines:
        used = {name: values for name, values in groups.items() if name in placeholders(line)}
        own = {name: f"{{{name}.value}}" for name in used} if stated is None else stated
        own = {name: value for name, value in own.items() if placeholders(value) <= used.keys()}
        found += [partial(_write, fields, line, own, choice) for choice in choices(used, pairwise)]
    return found


def _write(
    fields: Mapping[str, Any],
    pattern: str,
    slots: Mapping[str, str],
    choice: Choice,
    ask: Ask | None,
) -> list[Written]:
    turns = [turn for part in filled(pattern, choice).split("||") if (turn := part.strip())]
    if not turns:
        return []
    source = " → ".join(turns) if ask else pattern
    if ask:
        kept = [words for words, _value in choice.values() if fold(words) in fold(turns[-1])]
        turns[-1] = by_model(ask, turns[-1], _STYLE, kept)
    values = {name: filled(value, choice) for name, value in slots.items()}
    return [Written({**fields, "turns": turns, "slots": values}, source)] if turns[-1] else []
