"""A voice case and its answer as plain text."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from evaluations.hooks import Explaining
from methods.voice.labels import slots
from methods.voice.rules import checks
from methods.voice.rules.checks import AssistantAnswer
from methods.voice.rules.schema import EarlierTurn, VoiceCase
from scoring.graders.attempts import CaseResult
from web.tags import colon, commas


def _failed_checks(_evaluation: object, result: CaseResult) -> str:
    calls = result.deciding.record.calls.get(checks.DIMENSION) if result.deciding else None
    if not calls:
        return ""
    value = calls[-1].value
    if "turns" not in value:
        return _failed(value)
    failures = ((int(number), _failed(its)) for number, its in value["turns"].items())
    return " ".join(f"{_turn(number)}{colon()}{said}" for number, said in sorted(failures) if said)


def _failed(value: Mapping[str, Any]) -> str:
    said = {
        "s1": _("S1: the slots are not the expected ones."),
        "s2": _("S2: the intent is not the expected one."),
        "s3": _("S3: the task was not completed."),
    }
    return " ".join(text for score, text in said.items() if value[score] is False)


def _case(case: VoiceCase) -> tuple[str, str]:
    last = _lines(
        *_expected(case),
        (_("Reference answers"), " | ".join(case.answers)),
        (_("Right candidate"), case.match),
    )
    earlier = {each.turn: _lines(*_expected(each)) for each in case.earlier}
    return " → ".join(case.turns), _by_turn(earlier | {len(case.turns): last})


def _expected(turn: VoiceCase | EarlierTurn) -> list[tuple[str, object]]:
    return [
        (_("Expected result"), turn.reject and _("The assistant ignores these words.")),
        (_("Intent"), commas(turn.intents)),
        (_("Slots"), slots(turn.slots or {})),
        (_("Expected action"), turn.action),
        (_("The reply must hold"), commas(turn.contains)),
    ]


def _actual(output: str) -> str:
    answer = AssistantAnswer.from_output(output)
    return _by_turn(dict(enumerate(map(_answered, [*answer.before_last(), answer]), 1)))


def _answered(answer: AssistantAnswer) -> str:
    return _lines(
        (_("Fault"), answer.fault),
        (_("Rejection"), answer.rejected and _("It ignored the words.")),
        (_("Intent"), commas(answer.intents)),
        (_("Slots"), slots(answer.slots or {})),
        (_("Action taken"), answer.action),
        (_("Assistant's reply"), answer.reply),
    )


def _by_turn(texts: Mapping[int, str]) -> str:
    if len(texts) == 1:
        return "".join(texts.values())
    return "\n\n".join(f"{_turn(number)}\n{text or '—'}" for number, text in texts.items())


def _turn(number: int) -> str:
    return _("Turn {}").format(number)


def _lines(*rows: tuple[str, object]) -> str:
    return "\n".join(f"{label}{colon()}{value}" for label, value in rows if value)


EXPLAINING = Explaining(failed_checks=_failed_checks, case=_case, actual=_actual)
