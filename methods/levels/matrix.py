"""The coverage matrix: requirements against scenarios, with each gap in words."""

from collections import Counter, defaultdict
from typing import Any

from evaluations.outline import PlanOutline
from methods.levels import plan_labels
from methods.levels.rules import coverage
from methods.levels.rules.schema import LevelsStandard


def coverage_matrix(standard: LevelsStandard, plan: PlanOutline) -> dict[str, Any]:
    # A lower level can have a gap of its own, such as too few scenarios among its cases.
    gaps = dict.fromkeys(
        gap for level in range(plan.target, 0, -1) for gap in coverage.gaps(standard, plan, level)
    )
    said: dict[str, list[str]] = defaultdict(list)
    for gap in gaps:
        said[gap.requirement].append(plan_labels.gap(standard, gap))
    own = sorted({case.scenario for case in plan.cases if case.proposed} - set(standard.scenarios))
    columns = [*standard.scenarios, *own, ""]
    cases = plan.by_requirement()
    rows = []
    for requirement in standard.up_to(plan.target):
        counts = Counter(
            c.scenario for c in cases.get(requirement.id, []) if c.can_fail(requirement)
        )
        rows.append(
            (requirement, [counts[name] or "" for name in columns], said.get(requirement.id))
        )
    return {
        "gaps": [text for texts in said.values() for text in texts],
        "columns": [plan_labels.scenario(standard, name) for name in columns],
        "rows": rows,
        "standard": standard,
        "draws": bool(standard.tasks or standard.has_text_tasks),
        "cases": len(plan.cases),
        "scenarios": len(coverage.scenarios(plan, plan.target)),
        "scenarios_needed": plan.conventions.scenarios,
        "shares": coverage.task_shares(plan, plan.target),
    }
