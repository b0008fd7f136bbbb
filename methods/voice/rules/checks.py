"""The machine check: what can be said of an answer without a person. None is undetermined."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import zip_longest
from typing import Any, Literal, Self

import orjson

from common import text_metrics
from common.stats.arithmetic import rounded
from methods.voice.rules.classification import Tally
from methods.voice.rules.schema import SCORES, EarlierTurn, VoiceCase

DIMENSION = "voice-check"
# Raise the version with any change that alters a value.
SCORER = {"name": DIMENSION, "version": "2"}
SCORER_1 = {"name": DIMENSION, "version": "1"}
_TRAILING_ZEROS = re.compile(r"^(-?\d+)\.0+$")
_UNDERSTOOD = ("intents", "slots", "action", "rejected")


@dataclass(slots=True, kw_only=True)
class AssistantAnswer:
    """What the assistant made of the last turn. None is a field that it does not report."""

    reply: str | None = None
    intents: list[str] | None = None
    slots: dict[str, str] | None = None
    action: str | None = None
    rejected: bool | None = None
    candidates: list[str] | None = None
    # Why there is no usable answer, such as a crash.
    fault: str | None = None
    # Its replies to the earlier turns, for the raters.
    earlier: list[str] | None = None
    # What else it reported of each of them: `intents`, `slots`, `action` and `rejected`.
    understood: list[dict[str, Any]] | None = None
    # What a recogniser made of a spoken reply, for the raters. It never fails a check.
    transcript: str | None = None

    @classmethod
    def of_turns(cls, turns: Sequence[Self]) -> Self:
        """A dialogue's answer, from one for each turn."""
        *before, last = turns
        understood = [
            {name: value for name in _UNDERSTOOD if (value := getattr(each, name)) is not None}
            for each in before
        ]
        replies = [each.reply for each in before if each.reply is not None]
        return replace(
            last,
            earlier=replies if replies and len(replies) == len(before) else None,
            understood=understood if any(understood) else None,
            fault=next((each.fault for each in turns if each.fault), None),
        )

    def before_last(self) -> list[Self]:
        """An answer for each earlier turn that was recorded."""
        if not (self.earlier or self.understood):
            return []
        turns = zip_longest(self.earlier or (), self.understood or ())
        return [type(self)(reply=reply, **fields or {}) for reply, fields in turns]

    def as_output(self) -> str:
        """Equal answers give equal texts."""
        fields = {n: value for n in self.__slots__ if (value := getattr(self, n)) is not None}
        return orjson.dumps(fields, option=orjson.OPT_SORT_KEYS).decode()

    @classmethod
    def from_output(cls, output: str) -> Self:
        """A tester at the bench types the reply alone."""
        try:
            return cls(**json.loads(output))
        except (ValueError, TypeError, RecursionError):
            return cls(reply=output)


def check(case: VoiceCase, answer: AssistantAnswer) -> dict[str, Any]:
    """Scores and counts only: a client's bundle holds this, so it never quotes the case."""
    value = _check_last(case, answer)
    before = answer.before_last()
    if before and len(before) != len(case.turns) - 1 and not answer.fault:
        # With a turn too few or too many, no answer can be matched to its turn.
        return dict.fromkeys(SCORES)
    if not case.earlier or answer.fault:
        return value
    before = before or [AssistantAnswer()] * len(case.turns)
    turns = {str(each.turn): _scores(each, before[each.turn - 1]) for each in case.earlier}
    if answer.transcript is not None:
        # What a recogniser heard is for people to fail.
        turns = {n: {s: its[s] or None for s in SCORES} for n, its in turns.items()}
    turns[str(len(case.turns))] = value
    turns = {number: {score: its[score] for score in SCORES} for number, its in turns.items()}
    outcomes = set(map(outcome, turns.values()))
    for score in SCORES:
        undone = score == "s3" and value[score] and "fail" in outcomes
        if undone or any(its[score] is False for its in turns.values()):
            value[score] = False
        elif "unjudged" in outcomes:
            # A turn that could not be checked is no pass.
            value[score] = None
    return value | {"turns": turns}


def _scores(expected: VoiceCase | EarlierTurn, answer: AssistantAnswer) -> dict[str, Any]:
    rejected = answer.rejected
    if rejected is None and answer.intents is not None:
        rejected = not answer.intents
    value: dict[str, Any] = dict.fromkeys(SCORES, rejected if expected.reject else None)
    if isinstance(expected, EarlierTurn) and not expected.intents:
        # An assistant that asks back may report no intent.
        answer, rejected = replace(answer, intents=None), answer.rejected and not answer.reply
        answer.rejected = rejected
    if answer.intents is not None:
        given = set() if rejected else _folded(answer.intents)
        intents = Tally.of(_folded(expected.intents), given)
        value["intents"] = list(intents)
        if not expected.reject:
            value["s2"] = not (intents.fp or intents.fn)
    if expected.reject:
        return value
    if answer.rejected:
        value["s2"] = value["s3"] = False
    if expected.slots is not None and answer.slots is not None:
        slots = Tally.of(_pairs(expected.slots), _pairs(answer.slots))
        value["slots"], value["s1"] = list(slots), not (slots.fp or slots.fn or rejected)
    if signs := _signs_of_completion(expected, answer):
        value["s3"] = all(signs) and not rejected and False not in (value["s1"], value["s2"])
    return value


def _check_last(case: VoiceCase, answer: AssistantAnswer) -> dict[str, Any]:
    """All of version 1, whose scores must still verify."""
    if answer.fault:
        empty = AssistantAnswer(reply="", intents=[], slots={})
        return _check_last(case, empty) | dict.fromkeys(SCORES, False)
    value = _scores(case, answer)
    if case.reject:
        return value
    if answer.candidates is not None and case.intents:
        offered, right = list(map(fold, answer.candidates)), fold(case.match or case.intents[0])
        value["rank"] = offered.index(right) + 1 if right in offered else 0
    if answer.reply is not None and (answers := [a for a in case.answers if fold(a)]):
        value["bleu"] = str(
            rounded(text_metrics.score("translation", "char", answer.reply, answers))
        )
    return value


def recheck(
    _standard: object, _conventions: object, case: VoiceCase, output: str
) -> tuple[dict[str, Any], dict[str, str]]:
    return check(case, AssistantAnswer.from_output(output)), SCORER


def recheck_1(
    _standard: object, _conventions: object, case: VoiceCase, output: str
) -> tuple[dict[str, Any], dict[str, str]]:
    return _check_last(case, AssistantAnswer.from_output(output)), SCORER_1


def outcome(value: Mapping[str, Any]) -> Literal["pass", "fail", "unjudged"]:
    """The provisional verdict, on the scores that are known."""
    known = [value[score] for score in SCORES if value[score] is not None]
    return "unjudged" if not known else "pass" if all(known) else "fail"


@lru_cache(maxsize=4096)
def fold(words: str) -> str:
    """Without differences of width, case and spacing, and with 22.0 as 22."""
    return _TRAILING_ZEROS.sub(r"\1", "".join(text_metrics.normalise(words).casefold().split()))


def _signs_of_completion(case: VoiceCase | EarlierTurn, answer: AssistantAnswer) -> list[bool]:
    signs = []
    if case.action and answer.action is not None:
        signs.append(fold(case.action) == fold(answer.action))
    if answer.reply is not None:
        signs += [fold(words) in fold(answer.reply) for words in case.contains]
    return signs


def _folded(names: Iterable[str]) -> set[str]:
    return set(map(fold, names))


def _pairs(slots: Mapping[str, str]) -> set[tuple[str, str]]:
    return {(fold(name), fold(value)) for name, value in slots.items() if value}
