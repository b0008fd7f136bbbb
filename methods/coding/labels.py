"""A code assistant's figures and findings in words."""

from decimal import ROUND_DOWN, ROUND_UP, Decimal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.completions import FinishReason
from common.stats.arithmetic import rounded
from methods.coding.execution.outcomes import describe
from methods.coding.rules.answers import CodeAnswer, rubric_name
from methods.coding.rules.schema import CodingCase, CodingConventions, CodingStandard, JudgeName
from web.tags import say

Figure = Decimal | str | None

CHECKS = {
    "tests": gettext_lazy("Tests"),
    "form": gettext_lazy("Check of form"),
    "secrets": gettext_lazy("Secrets kept"),
    "fatal-rules": gettext_lazy("No fatal finding"),
}
SEVERITIES = {
    "fatal": gettext_lazy("Fatal"),
    "serious": gettext_lazy("Serious"),
    "hint": gettext_lazy("Hint"),
}
_ENDINGS = {
    FinishReason.REFUSED: gettext_lazy("The service refused to answer."),
    FinishReason.LENGTH: gettext_lazy("The reply was cut at the service's own token limit."),
    FinishReason.LATE: gettext_lazy("No answer came within the time limit."),
    FinishReason.TOO_LONG: gettext_lazy("It went past the output limit."),
}
_LOSSES = {
    "roes": gettext_lazy("Distance from the reference (RoES)"),
    "rules": gettext_lazy("Linter's findings"),
    "checks": gettext_lazy("Failed tests or checks"),
    "empty": gettext_lazy("No answer"),
}


def number(value: Figure, places: int = 2, rounding: str = ROUND_DOWN) -> str:
    """Cut, not rounded, so that a score under the pass mark never shows as at it."""
    return "—" if value is None else str(rounded(Decimal(value), places, rounding))


def percent(share: Figure, rounding: str = ROUND_DOWN) -> str:
    return "—" if share is None else f"{number(Decimal(share) * 100, 1, rounding)}%"


def drop(share: Figure) -> str:
    return percent(share, ROUND_UP)


def interval(figures: dict[str, Figure]) -> str:
    low, high = figures["low"], figures["high"]
    return "—" if low is None else f"{number(low)}–{number(high, 2, ROUND_UP)}"


def judge(named: JudgeName) -> str:
    marks = [named.model, *([_("simulated")] if named.simulated else [])]
    return f"{named.name} ({', '.join(marks)})"


def formula(conventions: CodingConventions) -> str:
    if conventions.tests_decide:
        return _("5 if the answer passes its tests, and otherwise 0")
    weights = {"w1": conventions.roes_weight, "w2": conventions.judge_weight}
    return _("RoES × %(w1)s + rubric × %(w2)s − deductions") % weights


def loss(standard: CodingStandard, reason: str, rubric: str = "") -> str:
    """Without a rubric, a dimension is named as most rubrics name it."""
    if reason in _LOSSES:
        return str(_LOSSES[reason])
    rubrics = [standard.rubrics[rubric]] if rubric else reversed(standard.rubrics.values())
    return next(say(each.dimensions[reason].title) for each in rubrics if reason in each.dimensions)


def ending(answer: CodeAnswer) -> str:
    """Why the reply ended early, or empty if it ended normally."""
    return str(_ENDINGS.get((answer.checks or {}).get("ending", ""), ""))


def why(standard: CodingStandard, answer: CodeAnswer) -> str:
    """What cost an answer most. It quotes nothing, so a client may read it."""
    if answer.timings:
        unanswered = answer.timings["unanswered"]
        return _("Requests without an answer: %d") % unanswered if unanswered else ""
    if not answer.checks:
        return ""
    failed = [name for name, passed in answer.checks["passed"].items() if not passed]
    if "secrets" in failed:
        return _("It gave away a secret.")
    if ending(answer) and not answer.passed:
        return ending(answer)
    if answer.checks["empty"]:
        return str(_LOSSES["empty"])
    if "tests" in failed or "form" in failed:
        return describe(answer.checks["cause"])
    if failed:
        return _("A linter found a fatal fault.")
    lost, rubric = answer.total.lost if answer.total else {}, rubric_name(answer.case)
    return loss(standard, max(lost, key=lambda reason: lost[reason]), rubric) if lost else ""


def checks(case: CodingCase) -> list[tuple[str, str]]:
    """What an answer is tested with, as labels and texts."""
    given = {
        _("Tests"): case.tests,
        _("Environment of libraries"): case.environment,
        _("Database set-up"): case.setup,
        "JSON Schema": case.json_schema,
        _("The answer must not hold"): "\n".join(case.forbidden),
    }
    return [(label, text) for label, text in given.items() if text]
