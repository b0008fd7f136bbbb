"""The grader of standards with levels: requirements add up to a level, on each side if any."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from evaluations.outline import PlanOutline
from methods.levels.rules import coverage, generation
from methods.levels.rules.schema import LevelsRequirement, LevelsStandard
from scoring.graders.attempts import CaseResult, CaseState
from scoring.graders.grade import Grade, RequirementResult
from scoring.graders.records import Observations, Status
from scoring.graders.rules import case_results


@dataclass(slots=True)
class LevelsResult(RequirementResult):
    requirement: LevelsRequirement
    kinds_passed: list[str] = field(default_factory=list)
    kinds_needed: int = 0
    tasks: list[generation.TaskResult] = field(default_factory=list)


@dataclass(slots=True)
class LevelsGrade(Grade):
    requirements: dict[str, LevelsResult]
    # Clause 6 for each level up to the plan's target; empty where coverage was not checked.
    gaps: dict[int, list[coverage.Gap]] = field(default_factory=dict)

    @property
    def level(self) -> int:
        return self.outcome

    @property
    def sides(self) -> dict[str, int]:
        return self.parts

    @property
    def tasks(self) -> list[generation.TaskResult]:
        return [task for result in self.requirements.values() for task in result.tasks]

    def missing(self, level: int) -> list[LevelsResult]:
        return [result for result in self.up_to(level) if result.status != Status.MET]


def grade(
    standard: LevelsStandard,
    plan: PlanOutline,
    observations: Observations,
    *,
    check_coverage: bool = True,
) -> LevelsGrade:
    cases = case_results(standard, plan, observations)
    outlines = plan.by_requirement()
    requirements = {
        requirement.id: _decide(
            requirement, plan, [cases[case.item] for case in outlines.get(requirement.id, [])]
        )
        for requirement in standard.up_to(plan.target)
    }
    levels = range(1, plan.target + 1)
    gaps = {n: coverage.gaps(standard, plan, n) for n in levels} if check_coverage else {}

    def level_of(results: Iterable[LevelsResult]) -> int:
        # 5.1: a level includes all lower ones.
        blocked = [r.requirement.level for r in results if r.status != Status.MET]
        blocked += [level for level, its_gaps in gaps.items() if its_gaps]
        return min(blocked, default=plan.target + 1) - 1

    sides: dict[str, int] = {
        side: level_of(r for r in requirements.values() if r.requirement.side == side)
        for side in sorted(standard.sides, reverse=True)
    }
    level = min(sides.values()) if sides else level_of(requirements.values())
    return LevelsGrade(level, requirements, cases, parts=sides, gaps=gaps)


def _decide(
    requirement: LevelsRequirement, plan: PlanOutline, cases: list[CaseResult]
) -> LevelsResult:
    result = LevelsResult(requirement, cases)
    for case in cases:
        if case.state == CaseState.PASSED:
            result.passed.append(case)
        elif not case.case.can_fail(requirement):
            continue
        elif not case.finished:
            result.unfinished.append(case)
        elif case.failed_on(requirement.id):
            result.failed.append(case)
    if requirement.measure:
        result.tasks = generation.task_results(requirement.measure, plan.conventions, cases)
        result.status = generation.requirement_status(result.tasks)
    elif requirement.count:
        kinds = {case.case.kind for case in result.passed}
        result.kinds_passed = [kind for kind in requirement.count.kinds if kind in kinds]
        result.kinds_needed = coverage.kinds_needed(plan, requirement)
        if len(result.kinds_passed) >= result.kinds_needed:
            result.status = Status.MET
        elif (result.passed or result.failed) and all(case.finished for case in cases):
            result.status = Status.NOT_MET
    elif result.failed:
        result.status = Status.NOT_MET
    elif result.passed and not result.unfinished:
        result.status = Status.MET
    return result
