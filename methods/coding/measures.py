"""What analysis can slice and compare, besides the pass rate."""

from collections.abc import Callable
from decimal import Decimal

from django.utils.translation import gettext_lazy as _

from methods.coding.rules import answers
from methods.coding.rules.answers import CodeAnswer
from methods.coding.services import marking
from scoring.history import Evaluation
from web.pages import Words


def _of_each(
    read: Callable[[CodeAnswer], Decimal | str | bool | None],
) -> Callable[[Evaluation], dict[str, float]]:
    def measure(evaluation: Evaluation) -> dict[str, float]:
        standard, conventions = marking.standard_of(evaluation), marking.conventions_of(evaluation)
        found = {
            i: read(answers.read(standard, conventions, r)) for i, r in evaluation.results().items()
        }
        return {item: float(value) for item, value in found.items() if value is not None}

    return measure


def _timed(name: str) -> Callable[[CodeAnswer], str | None]:
    def read(answer: CodeAnswer) -> str | None:
        is_timed = answer.checks and not answer.is_imported
        return answer.attempt.record.measures.get(name) if answer.attempt and is_timed else None

    return read


MEASURES: dict[str, tuple[Words, Callable[[Evaluation], dict[str, float]]]] = {
    "score": (_("Total of an answer"), _of_each(lambda a: a.total.score if a.total else None)),
    "roes": ("RoES", _of_each(lambda a: a.roes)),
    "rubric": (_("Rubric's score"), _of_each(lambda a: a.total.rubric if a.total else None)),
    "tests": (
        _("Tests passed"),
        _of_each(lambda a: a.checks["passed"].get("tests") if a.checks else None),
    ),
    "first-token": (_("First token (s)"), _of_each(_timed("first_token"))),
    "seconds": (_("Total time (s)"), _of_each(_timed("seconds"))),
}
