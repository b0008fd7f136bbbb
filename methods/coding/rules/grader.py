"""Five kinds of task, and one score for the build with its reasons."""

from dataclasses import dataclass, field
from decimal import ROUND_DOWN, ROUND_UP, Decimal
from typing import Any

from common.grouping import grouped
from common.stats.arithmetic import rounded
from evaluations.outline import PlanOutline
from methods.coding.rules import answers, tasks
from methods.coding.rules.answers import CodeAnswer
from methods.coding.rules.schema import CodingConventions, CodingStandard
from scoring.graders.grade import Grade, RequirementResult
from scoring.graders.records import Observations, Status
from scoring.graders.rules import case_results


@dataclass(slots=True)
class CodingGrade(Grade):
    answers: dict[str, CodeAnswer] = field(default_factory=dict)


def grade(standard: CodingStandard, plan: PlanOutline, observations: Observations) -> CodingGrade:
    """`figures` has an entry for each task in the plan, over the answers scored so far."""
    conventions = plan.conventions
    assert isinstance(conventions, CodingConventions), "a plan has its method's conventions"
    cases = case_results(standard, plan, observations)
    read = {item: answers.read(standard, conventions, result) for item, result in cases.items()}
    by_task = grouped(read.values(), lambda answer: answer.task)
    plain = by_task.get("accuracy", [])
    finders = {
        "accuracy": lambda its: tasks.accuracy(standard, conventions, its),
        "security": lambda its: tasks.security(conventions, its),
        "robustness": lambda its: tasks.robustness(conventions, its, plain),
        "consistency": lambda its: tasks.consistency(conventions, its),
        "performance": lambda its: tasks.performance(conventions, its),
    }
    requirements, figures = {}, {}
    for task in standard.requirements:
        if not (its := by_task.get(task.id)):
            continue
        found, within = finders[task.id](its)
        result = requirements[task.id] = RequirementResult(task, [a.result for a in its])
        result.unfinished = [a.result for a in its if not a.decided]
        result.passed = [a.result for a in its if a.decided and a.passed]
        result.failed = [a.result for a in its if a.decided and not a.passed]
        perturbed = {a.case.key for a in its} if task.id == "robustness" else set()
        if not result.unfinished and all(a.decided for a in plain if a.case.key in perturbed):
            result.status = Status.MET if within else Status.NOT_MET
        figures[task.id] = _written({**found, "planned": len(its), "open": len(result.unfinished)})
    passed = bool(plain) and all(result.status == Status.MET for result in requirements.values())
    return CodingGrade(int(passed), requirements, cases, figures=figures, answers=read)


def _written(value: Any, name: str = "") -> Any:
    """Rounded against the product, so that a figure that missed its limit never shows as at it."""
    if isinstance(value, dict):
        return {key: _written(part, key) for key, part in value.items()}
    if isinstance(value, list):
        return [_written(part) for part in value]
    if isinstance(value, Decimal):
        rounding = ROUND_UP if name == "drop" else ROUND_DOWN
        return str(rounded(tasks.exact(value), 4, rounding))
    return value
