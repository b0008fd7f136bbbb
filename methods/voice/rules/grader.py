"""From each case's check and ratings to the rates, and whether they earn the certificate."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from typing import Any

from common import canonical
from evaluations.outline import CaseOutline, PlanOutline
from methods.voice.rules import checks
from methods.voice.rules.schema import GROUPS, SCORES, UNLABELLED, VoiceConventions, VoiceStandard
from methods.voice.rules.sheets import Scores, Sheet, Value, model_figures, sheets_of
from scoring.graders import panels
from scoring.graders.attempts import AttemptState, CaseResult, CaseState
from scoring.graders.grade import Grade
from scoring.graders.records import Observations
from scoring.graders.rules import case_results

_LOST = (AttemptState.INTERRUPTED, AttemptState.VOID)
_UNKNOWN: Value = dict.fromkeys(SCORES)


@dataclass(slots=True)
class VoiceGrade(Grade):
    machine: dict[str, Sheet] = field(default_factory=dict)
    # Empty unless a panel's verdicts can be reported.
    rated: dict[str, Sheet] = field(default_factory=dict)
    panel: panels.Panel = field(default_factory=panels.Panel)
    checked: list[tuple[CaseOutline, Value]] = field(default_factory=list)


def grade(
    standard: VoiceStandard, plan: PlanOutline, observations: Observations, version: int = 2
) -> VoiceGrade:
    conventions: Any = plan.conventions
    cases = case_results(standard, plan, observations)
    answered = [result for result in cases.values() if panels.is_answered(result)]
    checked = [(result.case, check_of(result)) for result in answered]
    panel = panels.fold(answered)
    verdicts = [(cases[i].case, rated_scores(cases[i], m)) for i, m in panel.verdicts.items()]
    # Version 1 leaves unlabelled cases out, unless a panel would then have no rate at all.
    labels = {case.labels[name] for case, _scores in verdicts for name in GROUPS}
    unlabelled = version > 1 or labels == {UNLABELLED}
    machine = sheets_of(((result.case, machine_scores(result)) for result in answered), unlabelled)
    rated = sheets_of(verdicts, unlabelled) if verdicts else {}
    states = Counter(map(_standing, cases.values()))
    figures = {
        "cases": {name: states[name] for name in ("answered", "lost", "open")},
        "machine": {score: sheet.figures() for score, sheet in machine.items()},
        "models": model_figures([value for _case, value in checked], conventions.top),
        "panel": canonical.plain(panel.figures()),
        "rated": {score: sheet.figures() for score, sheet in rated.items()},
        "passed_by_all": sum(all(scores) for _case, scores in verdicts) if verdicts else None,
    }
    qualified = bool(rated) and len(verdicts) == len(cases) and not misses(conventions, figures)
    return VoiceGrade(
        outcome=int(qualified),
        requirements={},
        cases=cases,
        figures=figures,
        machine=machine,
        rated=rated,
        panel=panel,
        checked=checked,
    )


grade_1 = partial(grade, version=1)


def misses(conventions: VoiceConventions, figures: dict[str, Any]) -> list[str]:
    """The scores whose rated result is below its pass mark."""
    marks = {"s3": conventions.completion_at_least, "s2": conventions.intent_at_least}
    return [score for score, mark in marks.items() if headline(figures["rated"][score]) < mark]


def headline(figures: dict[str, Any]) -> Decimal:
    """The rolled-up rate. Cases without any labels have only the pooled one."""
    return Decimal(figures["mean"] or figures["pooled"])


def check_of(result: CaseResult) -> Value:
    calls = result.attempts[-1].record.calls.get(checks.DIMENSION)
    return calls[-1].value if calls else _UNKNOWN


def machine_scores(result: CaseResult) -> Scores:
    """The check's, unless the clock or a person has overruled it."""
    value = check_of(result)
    scores = value["s1"], value["s2"], value["s3"]
    if False in scores:
        overruled = result.state == CaseState.PASSED
        return tuple(None if score is None else True for score in scores) if overruled else scores
    return (*scores[:2], False) if result.state == CaseState.FAILED else scores


def rated_scores(result: CaseResult, marks: panels.Marks) -> Scores:
    """Raters do not see the clock, and a late reply is a task not done."""
    return marks["s1"], marks["s2"], marks["s3"] and not result.attempts[-1].late


def _standing(result: CaseResult) -> str:
    if panels.is_answered(result):
        return "answered"
    return "lost" if result.attempts and result.attempts[-1].state in _LOST else "open"
