"""The next step of each commission that a tester has in test."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from evaluations.models import Commission, Draft, Plan, Sample
from reports.models import Dispute, Report
from scoring import findings
from scoring.graders.attempts import CaseState
from scoring.history import as_text, dashed
from scoring.models import Result, Run


def next_steps(commissions: QuerySet[Commission]) -> Iterator[tuple[Commission, str, str]]:
    """Each with its action and page. Two queries, once the plans' outlines are cached."""
    own = {"commission": OuterRef("pk")}
    rows = commissions.annotate(
        sampled=Exists(Sample.objects.filter(**own)),
        drafted=Exists(Draft.objects.filter(**own)),
        in_question=Exists(findings.undecided().filter(**own))
        | Exists(Dispute.objects.filter(**own, ruling=None)),
        plan_id=Subquery(Plan.objects.filter(**own).reverse().values("id")[:1]),
        run_id=Subquery(Run.objects.filter(**own, driven=False).reverse().values("id")[:1]),
        last_report=Subquery(Report.objects.filter(**own).reverse().values("state")[:1]),
    )
    states: dict[object, dict[str, str]] = defaultdict(dict)
    results = Result.objects.filter(run__in=[row.run_id for row in rows])
    for run, item, state, active, pending in results.values_list(
        "run", as_text("item"), "state", "active", "pending"
    ):
        held = CaseState.REVIEW if pending and state != CaseState.OPEN else state
        states[run][dashed(item)] = CaseState.OPEN if active else held

    for row in rows:
        cases = Plan(id=row.plan_id).outline.cases if row.plan_id else []
        found = {
            states[row.run_id].get(c.item, CaseState.OPEN) for c in cases if c.level <= row.target
        }
        with_reviewer = row.in_question or CaseState.REVIEW in found
        if row.end_reason:
            if not with_reviewer:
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
            scripted = (c for c in cases if c.scripted and not c.side)
            if any(c.item not in states[row.run_id] for c in scripted):
                yield row, _("Start an automatic run"), "drives"
            else:
                yield row, _("Go to the bench"), "bench"
        elif not (with_reviewer or row.drafted):
            sent_back = row.last_report == Report.State.SENT_BACK
            yield row, _("Put the report right") if sent_back else _("Submit for review"), "report"
