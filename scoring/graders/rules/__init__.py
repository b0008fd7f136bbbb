"""Which attempts count, how judgements decide an attempt, and how attempts decide a case.

A commission keeps the version that its first plan names. A released version never changes.
"""

from evaluations.outline import PlanOutline
from evaluations.packs.schema import Standard
from scoring.graders.attempts import CaseResult
from scoring.graders.records import Observations
from scoring.graders.rules import v1, v2

VERSIONS = {1: v1.Rules, 2: v2.Rules}


def rules_of(standard: Standard, plan: PlanOutline) -> v1.Rules:
    return VERSIONS[plan.rules](standard, plan.conventions)


def case_results(
    standard: Standard, plan: PlanOutline, observations: Observations
) -> dict[str, CaseResult]:
    """By plan item. Every grader starts from these."""
    rules = rules_of(standard, plan)
    return {c.item: rules.case_result(c, observations.get(c.item, ())) for c in plan.cases}
