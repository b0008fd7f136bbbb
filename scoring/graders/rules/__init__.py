"""How judgements fold into an attempt's state, and attempts into a case's.

A commission keeps the version that its first plan names. A released version never changes.
"""

from evaluations.outline import PlanOutline
from evaluations.packs.schema import Standard
from scoring.graders.rules import v1, v2

VERSIONS = {1: v1.Rules, 2: v2.Rules}


def rules_of(standard: Standard, plan: PlanOutline) -> v1.Rules:
    return VERSIONS[plan.rules](standard, plan.conventions)
