"""Which builds and plans a report rests on. docs/bundle.md has the rules, under Scope."""

from django.db.models import QuerySet

from evaluations.models import Commission
from reports.verification.layout import Scope
from scoring.history import Evaluation
from scoring.models import Attempt, CarryOver, Judgement

# Up to so many attempts and cases, sign-off takes about a second and a bundle holds every build.
SMALL = 2000


def is_large(commission: Commission) -> bool:
    both = (Attempt.objects.filter(run__commission=commission), commission.items.all())
    return any(rows[SMALL:].exists() for rows in both)


def of(evaluation: Evaluation, narrowed: bool) -> Scope | None:
    """None is the whole commission."""
    commission, plan, run = evaluation.commission, evaluation.plan, evaluation.run
    if not (narrowed and plan and run):
        return None
    carried = CarryOver.objects.filter(item__commission=commission, to_build=run.build)
    inheriting = Judgement.objects.filter(
        attempt__in=evaluation.attempts(), inherited_from__isnull=False
    )
    builds = {
        run.build,
        *carried.values_list("from_build", flat=True),
        *inheriting.values_list("inherited_from__attempt__run__build", flat=True),
    }
    if evaluation.standard.conditions:
        # How long a reading held depends on the plan of its time.
        plans = set(commission.plans.values_list("id", flat=True))
    else:
        plans = {plan.id, *commission.runs.filter(build__in=builds).values_list("plan", flat=True)}
    return {"builds": sorted(builds), "plans": sorted(map(str, plans))}


def attempts(commission: Commission, scope: Scope | None) -> QuerySet[Attempt]:
    rows = Attempt.objects.filter(run__commission=commission)
    return rows.filter(run__build__in=scope["builds"]) if scope else rows
