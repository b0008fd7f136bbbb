"""The next step of each commission that a tester has in test."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from django.db.models import (
    Case,
    Exists,
    F,
    FilteredRelation,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    When,
)
from django.utils.translation import gettext as _

from evaluations.hooks import Method, Step, every_method, method_of
from evaluations.models import Commission, Draft, Plan, PlanItem, Sample
from evaluations.models.packs import original
from reports.models import Dispute, Report
from scoring import deferred
from scoring.graders.attempts import CaseState
from scoring.history import Evaluation
from scoring.models import Result, Run
from scoring.rooms import deviations

# Of an open case that only an automatic run can begin.
_UNSTARTED = "unstarted"
# Of a case whose last attempt is in the judging queue.
_TO_JUDGE = "to judge"
# The page of a commission that is listed although the next step is someone else's.
WAITING = "grade"


def next_steps(commissions: QuerySet[Commission]) -> Iterator[tuple[Commission, str, str]]:
    """Each with its action and page. A few queries in all, and only revised plans are read."""
    own = {"commission": OuterRef("pk")}
    rows: QuerySet[Any] = commissions.annotate(
        sampled=Exists(Sample.objects.filter(**own)),
        drafted=Exists(Draft.objects.filter(**own)),
        in_question=Exists(deviations.undecided().filter(**own))
        | Exists(Dispute.objects.filter(**own, ruling=None)),
        plan_id=Subquery(Plan.objects.filter(**own).reverse().values("id")[:1]),
        revised=Exists(Plan.objects.filter(**own, revision__gt=1)),
        run_id=Subquery(Run.objects.filter(**own, driven=False).reverse().values("id")[:1]),
        last_report=Subquery(Report.objects.filter(**own).reverse().values("state")[:1]),
    )
    waiting, steps = _waiting(list(rows)), dict(_last_steps(list(rows)))
    for row in rows:
        found = waiting[row.id]
        with_reviewer = row.in_question or CaseState.REVIEW in found
        if _TO_JUDGE in found:
            yield row, _("Judge the recordings"), "judging"
            if row.end_reason or CaseState.OPEN not in found:
                continue
        if row.end_reason:
            if with_reviewer:
                yield row, _("Waits for a reviewer"), WAITING
            else:
                yield row, _("Submit the partial report"), "report"
            continue
        if not row.sampled:
            yield row, _("Record a sample"), "sample-new"
        if row.plan_id is None:
            yield row, _("Plan the test"), "plan"
            continue
        if row.drafted:
            yield row, _("Freeze or discard the draft plan"), "plan"
        if CaseState.OPEN in found:
            if _UNSTARTED in found:
                yield row, _("Start an automatic run"), "drives"
            elif row.sampled and row.run_id is None:
                yield row, _("Start a run"), "run-new"
            else:
                yield row, _("Go to the bench"), "bench"
        elif with_reviewer:
            yield row, _("Waits for a reviewer"), WAITING
        elif (due := steps.get(row.id)) and due.is_due(Evaluation.of(row)):
            yield row, str(due.action), due.page
        elif not row.drafted:
            sent_back = row.last_report == Report.State.SENT_BACK
            yield row, _("Put the report right") if sent_back else _("Submit for review"), "report"


def _method(commission: Commission) -> Method:
    return method_of(original(commission.standard))


def _last_steps(rows: Sequence[Commission]) -> Iterator[tuple[UUID, Step]]:
    """Those that may be due. Another method's plan is not searched."""
    for method in every_method():
        if step := method.site.last_step:
            own = [row.id for row in rows if _method(row) is method]
            items = PlanItem.objects.filter(step.items, commission=OuterRef("pk"))
            found = Commission.objects.filter(Exists(items), id__in=own)
            yield from ((id, step) for id in found.values_list("id", flat=True))


def _waiting(rows: Sequence[Any]) -> dict[UUID, set[str]]:
    """The states of each commission's unfinished cases. Cases that are alike come as one row."""
    by_id = {row.id: row for row in rows}
    # An empty list would empty the whole query, and no run has the nil id.
    runs = [row.run_id or UUID(int=0) for row in rows]
    on_the_build = Q(results__run__in=runs)
    # As the join sees them, with those of an import under way.
    settled = Result._base_manager.filter(
        run__in=runs, item=OuterRef("id"), active=False, pending=False
    ).exclude(state__in=(CaseState.OPEN, CaseState.REVIEW))
    for_bench = (method.site.bench_items for method in every_method())
    build = Run.objects.filter(id=OuterRef(OuterRef("cached_run"))).values("build")
    to_judge = deferred.attempts().filter(item=OuterRef("id"), run__build=Subquery(build))
    # Only a script leaves a recording to judge.
    filmed = {"commission__in": [row.id for row in rows if _method(row).running.script]}
    # Apart from the joins, which SQLite would otherwise make for every item first.
    unsettled = PlanItem.objects.filter(~Exists(settled), commission__in=list(by_id))
    items = (
        PlanItem.objects.filter(id__in=unsettled)
        .alias(cached=FilteredRelation("results", condition=on_the_build))
        .alias(cached_run=F("cached__run"))
        .values_list(
            "commission",
            # Until a plan is revised, it holds every item of its commission.
            Case(When(commission__in=[row.id for row in rows if row.revised], then="id")),
            *(f"version__facts__{name}" for name in ("level", "scripted")),
            Case(*(When(each, then=True) for each in for_bench if each), default=False),
            *(f"cached__{name}" for name in ("state", "active")),
            Case(When(cached__active=True, **filmed, then=Exists(to_judge)), default=False),
        )
    )
    found: dict[UUID, set[str]] = defaultdict(set)
    planned = {row.id: Plan(id=row.plan_id).outline.by_item for row in rows if row.revised}
    for commission, item, level, scripted, at_bench, state, active, recorded in items.distinct():
        if item and str(item) not in planned[commission]:
            continue
        if state is None and scripted and not at_bench:
            found[commission].add(_UNSTARTED)
        if recorded:
            found[commission].add(_TO_JUDGE)
        elif level <= by_id[commission].target:
            is_open = active or state in (None, CaseState.OPEN)
            found[commission].add(CaseState.OPEN if is_open else CaseState.REVIEW)
    return found
