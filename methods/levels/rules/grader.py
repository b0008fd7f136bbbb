"""The grader of standards with levels: requirements add up to a level, on each side if any."""

from collections.abc import Iterable

from evaluations.outline import PlanOutline
from methods.levels.rules import coverage, generation
from methods.levels.rules.schema import LevelsRequirement, LevelsStandard
from scoring.graders.attempts import CaseResult, CaseState
from scoring.graders.grade import Grade, RequirementResult
from scoring.graders.records import Observations, Status
from scoring.graders.rules import rules_of


def grade(
    standard: LevelsStandard,
    plan: PlanOutline,
    observations: Observations,
    *,
    check_coverage: bool = True,
) -> Grade:
    rules = rules_of(standard, plan)
    cases = {c.item: rules.case_result(c, observations.get(c.item, ())) for c in plan.cases}
    outlines = plan.by_requirement()
    requirements = {
        requirement.id: _decide(
            requirement, plan, [cases[case.item] for case in outlines.get(requirement.id, [])]
        )
        for requirement in standard.up_to(plan.target)
    }
    levels = range(1, plan.target + 1)
    gaps = {n: coverage.gaps(standard, plan, n) for n in levels} if check_coverage else {}

    def level_of(results: Iterable[RequirementResult]) -> int:
        # 5.1: a level includes all lower ones.
        blocked = [r.requirement.level for r in results if r.status != Status.MET]
        blocked += [level for level, its_gaps in gaps.items() if its_gaps]
        return min(blocked, default=plan.target + 1) - 1

    sides: dict[str, int] = {
        side: level_of(r for r in requirements.values() if r.requirement.side == side)
        for side in sorted(standard.sides, reverse=True)
    }
    level = min(sides.values()) if sides else level_of(requirements.values())
    return Grade(level, sides, requirements, cases, gaps)


def _decide(
    requirement: LevelsRequirement, plan: PlanOutline, cases: list[CaseResult]
) -> RequirementResult:
    result = RequirementResult(requirement, cases)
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
