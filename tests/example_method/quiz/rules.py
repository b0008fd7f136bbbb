"""The schema, the scorer and the grader: all that `gradelab verify` needs. No Django."""

from typing import Any, Literal

from evaluations.outline import PlanOutline
from evaluations.packs.schema import CaseBase, Conventions, Passage, Standard
from scoring.graders.attempts import CaseState
from scoring.graders.grade import Grade
from scoring.graders.records import Observations
from scoring.graders.rules import case_results

SCORER = {"name": "quiz-answer", "version": "1"}


class QuizConventions(Conventions):
    pass_percent: int


class QuizStandard(Standard):
    conventions: QuizConventions


class QuizCase(CaseBase):
    method: Literal["quiz"] = "quiz"
    question: Passage
    answer: Passage

    def facts(self) -> dict[str, Any]:
        return {**super().facts(), "scripted": True}


def score(case: QuizCase, output: str) -> dict[str, bool]:
    return {"right": output.strip().casefold() == case.answer.casefold()}


def rescore(standard: Any, conventions: Any, case: QuizCase, output: str) -> tuple[Any, Any]:
    return score(case, output), SCORER


def grade(standard: QuizStandard, plan: PlanOutline, observations: Observations) -> Grade:
    conventions: Any = plan.conventions
    cases = case_results(standard, plan, observations)
    right = sum(result.state == CaseState.PASSED for result in cases.values())
    finished = bool(cases) and all(result.finished for result in cases.values())
    earned = finished and 100 * right >= conventions.pass_percent * len(cases)
    figures = {"questions": len(cases), "right": right}
    return Grade(outcome=int(earned), requirements={}, cases=cases, figures=figures)
