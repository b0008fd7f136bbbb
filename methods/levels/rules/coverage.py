"""Whether a plan gives the coverage that clause 6 asks for a level. No Django."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from evaluations.outline import CaseOutline, PlanOutline
from methods.levels.rules.schema import LevelsRequirement, LevelsStandard


@dataclass(frozen=True, slots=True)
class Gap:
    """`rule` is scenarios, tasks, case, step, kinds, samples or proposal."""

    rule: str
    requirement: str = ""
    subject: str = ""
    have: int = 0
    need: int = 0


@dataclass(frozen=True, slots=True)
class TaskShare:
    difficulty: int
    selected: list[str]
    left_out: list[str]
    needed: int

    @property
    def total(self) -> int:
        return len(self.selected) + len(self.left_out)


def tasks_needed(total: int, share: Decimal) -> int:
    return math.ceil(total * share)


def kinds_needed(plan: PlanOutline, requirement: LevelsRequirement) -> int:
    return plan.reduced.get(requirement.id, requirement.count.needed if requirement.count else 0)


def scenarios(plan: PlanOutline, level: int) -> list[str]:
    return sorted({case.scenario for case in plan.cases if case.scenario and case.level <= level})


def task_shares(plan: PlanOutline, level: int) -> list[TaskShare]:
    if not plan.catalogue:
        return []
    planned = {case.task_id for case in plan.cases}
    shares = []
    for difficulty in range(1, level + 1):
        tasks = sorted(task for task, its in plan.catalogue.items() if its == difficulty)
        shares.append(
            TaskShare(
                difficulty,
                selected=[task for task in tasks if task in planned],
                left_out=[task for task in tasks if task not in planned],
                needed=tasks_needed(len(tasks), plan.conventions.task_share),
            )
        )
    return shares


def gaps(standard: LevelsStandard, plan: PlanOutline, level: int) -> list[Gap]:
    found = []
    if (have := len(scenarios(plan, level))) < plan.conventions.scenarios:
        found.append(Gap("scenarios", have=have, need=plan.conventions.scenarios))
    found += [
        Gap("tasks", subject=str(share.difficulty), have=len(share.selected), need=share.needed)
        for share in task_shares(plan, level)
        if len(share.selected) < share.needed
    ]
    cases = plan.by_requirement()
    has_proposal = any(case.proposed for case in plan.cases)
    for requirement in standard.up_to(level):
        its_cases = cases.get(requirement.id, [])
        found += requirement_gaps(plan, requirement, its_cases)
        # Clause 6: a client's own scenarios must themselves cover every requirement.
        if has_proposal and not any(c.proposed and c.can_fail(requirement) for c in its_cases):
            found.append(Gap("proposal", requirement.id))
    return found


def requirement_gaps(
    plan: PlanOutline, requirement: LevelsRequirement, cases: list[CaseOutline]
) -> Iterator[Gap]:
    # A harder case cannot fail the requirement, so it cannot be its only test either.
    cases = [case for case in cases if case.can_fail(requirement)]
    if not cases:
        yield Gap("case", requirement.id)
        return
    exercised = {step for case in cases for step in case.steps}
    yield from (Gap("step", requirement.id, s) for s in requirement.steps if s not in exercised)
    if requirement.count:
        have, need = len({case.kind for case in cases}), kinds_needed(plan, requirement)
        if have < need:
            yield Gap("kinds", requirement.id, have=have, need=need)
    if requirement.measure:
        for task, have in sorted(Counter(case.sample_task for case in cases).items()):
            if have < plan.conventions.samples:
                yield Gap("samples", requirement.id, task, have, plan.conventions.samples)
