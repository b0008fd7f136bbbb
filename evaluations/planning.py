"""The plan in force, and what stays the same for all of a commission's plans."""

from uuid import UUID

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from accounts.models import Role
from audit.compiled import compiled
from evaluations.models import Commission, Plan
from evaluations.outline import CURRENT_RULES
from evaluations.packs.schema import Standard

PLANNERS = (Role.MANAGER, Role.TESTER)


def current_plan(commission: Commission) -> Plan | None:
    return _latest_plan.first(commission.id)


@compiled
def _latest_plan(commission: UUID) -> QuerySet[Plan]:
    return Plan.objects.filter(commission=commission).defer("content").reverse()[:1]


def standard_of(commission: Commission, plan: Plan | None) -> Standard:
    """Once a plan is frozen, the commission stays with the pack that the plan used."""
    return plan.standard if plan else commission.pack


def rules_version(plan: Plan | None) -> int:
    """Fixed for the commission, so that a revision cannot regrade its attempts."""
    return plan.outline.rules if plan else CURRENT_RULES


def seed_of(commission: Commission, plan: Plan | None) -> int:
    """Fixed for the commission, so that planning again cannot draw easier tasks."""
    return plan.seed if plan else int(salted_hmac("plan", str(commission.id)).hexdigest()[:8], 16)
