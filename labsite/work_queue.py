"""The page that everyone lands on: what waits for each of their roles."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import authorisations, recovery
from accounts.models import Authorisation, Lab, Role, User
from analysis import standing
from devices.models import AutomaticRun, Lease, Schedule
from evaluations import comments, standards
from evaluations.commissions import OPEN_STAGES, Stage
from evaluations.hooks import every_method
from evaluations.models import Commission, MethodVerification, standard_named
from evaluations.writing import approval
from labsite import lab_settings
from labsite.tester_jobs import WAITING, next_steps
from reports.models import Amendment, Dispute, IssuedReport, Report
from scoring.history import Evaluation, not_tested_by
from scoring.imports import withdrawals
from scoring.models import PanelRound, Result
from scoring.panels import rounds
from scoring.rooms import deviations
from web.pages import paginate, viewer

# Documents that nobody fetches stop being offered after this long.
_NEWS = timedelta(days=30)
# Gives the commissions in question that are at one of the stages.
AtStages = Callable[..., QuerySet[Commission]]


@dataclass
class QueueEntry:
    commission: Commission | None
    action: str
    url: str
    # Tells apart jobs that follow each other on one page, so that each is mailed.
    occasion: str = ""
    mailed: bool = True
    # Listed although the next step is someone else's.
    waiting: bool = False
    # What a job without a commission is about.
    subject: str = ""


def home(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    visible = Commission.orders().visible_to(user).select_related("client", "tester")
    context: dict[str, object] = {
        "jobs": paginate(request, jobs_of(user)),
        "recent": visible[:10],
    }
    if user.has_role(Role.MANAGER) and not IssuedReport.objects.exists():
        needs = lab_settings.needs()
        context["needs"] = [] if all(need.met for need in needs) else needs
    return render(request, "home.html", context)


def jobs_of(user: User) -> list[QueueEntry]:
    visible = Commission.objects.all().visible_to(user)
    by_urgency = visible.order_by(F("due").asc(nulls_first=True), "number")
    return [
        *_recovery_key(user),
        *_verifications(user),
        *_drafts(user),
        *_steps(user, lambda *stages: by_urgency.filter(stage__in=stages)),
        *_defects(user),
        *_comments(user),
        *(QueueEntry(None, *job) for method in every_method() for job in method.site.jobs(user)),
    ]


def jobs_on(user: User, commission: Commission) -> Iterator[QueueEntry]:
    """The person's jobs that move one commission on. Rules for other stages cost no query."""
    return _steps(user, _only(commission))


def may_decide(user: User, role: Role, commission: Commission) -> bool:
    """Whether the commission's report or dispute waits for the person in that role."""
    at = _only(commission)
    return any(_signing(user, at(Stage.APPROVED)) if role == Role.SIGNATORY else _rulings(user, at))


def _only(commission: Commission) -> AtStages:
    one = Commission.objects.filter(id=commission.id)
    return lambda *stages: one if commission.stage in stages else one.none()


def _steps(user: User, at: AtStages) -> Iterator[QueueEntry]:
    if user.has_role(Role.TESTER):
        yield from _stopped_runs(user, at(Stage.TESTING))
    if user.has_role(Role.CLIENT):
        yield from _each(at(Stage.RETURNED), _("Amend and submit again"), "commission")
        yield from _documents(at(*Stage))
    if user.has_role(Role.MANAGER):
        yield from _managing(at)
    if user.has_role(Role.MANAGER, Role.TESTER):
        returned = at(Stage.RETURNED).filter(booked=True)
        yield from _each(returned, _("Amend and submit again"), "commission")
        amended = at(Stage.TESTING).filter(amendments__in=Amendment.under_way())
        amended = amended if user.has_role(Role.MANAGER) else amended.filter(tester=user)
        yield from _each(amended, _("Finish the amendment"), "report")
    if user.has_role(Role.TESTER):
        yield from _testing(at(Stage.TESTING).filter(tester=user))
    if user.has_role(Role.REVIEWER):
        yield from _reviewing(user, at)
    if user.has_role(Role.SIGNATORY):
        yield from _signing(user, at(Stage.APPROVED))
    if user.in_lab:
        yield from _ratings(user, at(*OPEN_STAGES))


def _each(rows: QuerySet[Commission], action: str, page: str) -> Iterator[QueueEntry]:
    return (QueueEntry(row, action, reverse(page, args=[row.id])) for row in rows.distinct())


def _among(commissions: QuerySet[Commission], field: str = "commission") -> Exists:
    """Looks up each row's commission, where `__in` would scan them all for a few rows."""
    return Exists(commissions.filter(id=OuterRef(field)))


def _managing(at: AtStages) -> Iterator[QueueEntry]:
    yield from _each(at(Stage.SUBMITTED), _("Accept or return"), "commission")
    yield from _each(at(Stage.PAUSED), _("Resume or end"), "commission")
    orphaned = ~Q(tester__in=User.objects.with_role(Role.TESTER)) | _unauthorised()
    action = _("Assign another tester")
    yield from _each(at(*OPEN_STAGES).filter(orphaned), action, "commission-assign")
    action = _("The room's conditions put an issued report in doubt")
    yield from _findings(at(Stage.ISSUED), action, acknowledgement=None)


def _testing(own: QuerySet[Commission]) -> Iterator[QueueEntry]:
    under_way = Amendment.under_way().filter(_among(own))
    amending = set(under_way.values_list("commission", flat=True))
    for commission, action, page in next_steps(own):
        if page != "report" or commission.id not in amending:
            url, waiting = reverse(page, args=[commission.id]), page == WAITING
            yield QueueEntry(commission, action, url, mailed=not waiting, waiting=waiting)


def _decidable(user: User, at: AtStages) -> AtStages:
    return at if Lab.current().shared_roles else lambda *stages: not_tested_by(user, at(*stages))


def _reviewing(user: User, at: AtStages) -> Iterator[QueueEntry]:
    decidable = _decidable(user, at)
    in_test = decidable(*OPEN_STAGES)
    held = Result.objects.filter(pending=True).values("run__commission")
    yield from _judgements(in_test.filter(id__in=held))
    unissued = decidable(*(stage for stage in Stage if stage != Stage.ISSUED))
    yield from _findings(unissued, _("Review a finding on the room"))
    asked = withdrawals.waiting().filter(commission__in=in_test)
    for withdrawal in asked.select_related("commission"):
        action = _("Review the withdrawal of an import")
        yield QueueEntry(withdrawal.commission, action, withdrawal.get_absolute_url())
    proposed = at(Stage.SUBMITTED, *OPEN_STAGES).filter(proposals__state="waiting")
    yield from _each(proposed, _("Review the client's scenarios"), "commission")
    yield from _rulings(user, at)


def _rulings(user: User, at: AtStages) -> Iterator[QueueEntry]:
    disputed = not_tested_by(user, at(*Stage)).filter(disputes__isnull=False, disputes__ruling=None)
    yield from _each(disputed, _("Decide a dispute"), "report")
    yield from _each(_decidable(user, at)(Stage.REVIEW), _("Review the report"), "report")


def _signing(user: User, approved: QuerySet[Commission]) -> Iterator[QueueEntry]:
    terms = authorisations.terms_of(user, Role.SIGNATORY)
    signable = [name for name in terms if not authorisations.fault(terms, name)]
    approved = approved.filter(standard__in=signable)
    approved = approved.exclude(disputes__in=Dispute.objects.filter(ruling=None))
    if not Lab.current().shared_roles:
        reviewed = Report.objects.filter(state=Report.State.APPROVED, reviewer=user)
        approved = not_tested_by(user, approved).exclude(reports__in=reviewed)
    return _each(approved, _("Issue the report"), "report")


def _drafts(user: User) -> Iterator[QueueEntry]:
    for batch in approval.waiting_for(user):
        action = _("Review generated cases: %s") % batch.title
        yield QueueEntry(None, action, reverse("batch", args=[batch.id]))


def _verifications(user: User) -> Iterator[QueueEntry]:
    if user.has_role(Role.MANAGER):
        undecided = MethodVerification.objects.filter(decisions=None)
        for each in undecided.only("standard", "people", "device"):
            if str(user.id) not in each.people or Lab.current().shared_roles:
                url = reverse("verification-decide", args=[each.id])
                subject = f"{standard_named(each.standard).designation} · {each.device}"
                yield QueueEntry(None, _("Approve a method verification"), url, subject=subject)


def _unauthorised() -> Q:
    """Commissions whose tester may not test under their standard today."""
    found = Q(pk__in=[])
    rows = Authorisation.objects.filter(role=Role.TESTER).values_list("person", "terms")
    for person, stored in dict(rows).items():
        terms = authorisations.parsed(stored)
        barred = [name for name in standards.names() if authorisations.fault(terms, name)]
        found |= Q(tester=person, standard__in=barred)
    return found


def _recovery_key(user: User) -> Iterator[QueueEntry]:
    if user.has_role(Role.MANAGER) and recovery.waiting_path().exists():
        yield QueueEntry(None, _("Store the recovery key for backups"), reverse("recovery-key"))


def _documents(commissions: QuerySet[Commission]) -> Iterator[QueueEntry]:
    unfetched = IssuedReport.objects.filter(
        report__commission__in=commissions,
        report__delivery=None,
        successor=None,
        recorded__gt=timezone.now() - _NEWS,
    )
    rows = unfetched.select_related("report__commission").defer("content", "manifest")
    for issue in rows.order_by("-recorded"):
        url = reverse("report", args=[issue.report.commission_id])
        yield QueueEntry(issue.report.commission, _("Download the documents"), url, issue.number)


def _stopped_runs(user: User, in_test: QuerySet[Commission]) -> Iterator[QueueEntry]:
    """An automatic run waits for whoever started it, and for the commission's tester."""
    auto_runs = AutomaticRun.objects.filter(
        Q(run__actor=user) | Q(run__commission__tester=user), _among(in_test, "run__commission")
    ).select_related("run__commission")
    asking = Lease.objects.filter(auto_run__in=auto_runs, state=Lease.State.WAITING)
    asking = asking.select_related("auto_run__run__commission").order_by("auto_run", "-slot")
    first = {lease.auto_run_id: lease for lease in asking}
    for lease in first.values():
        action, url = _("Answer a run's question"), lease.auto_run.get_absolute_url()
        yield QueueEntry(lease.auto_run.run.commission, action, url, f"{lease.id} {lease.fence}")
    for auto_run in auto_runs.filter(state=AutomaticRun.State.PAUSED).order_by("pk"):
        yield QueueEntry(
            auto_run.run.commission, _("Resume or cancel a run"), auto_run.get_absolute_url()
        )
    schedules = Schedule.objects.filter(
        _among(in_test, "device__sample__commission"), actor=user, enabled=True
    )
    for schedule in schedules.exclude(failure="").select_related("device__sample__commission"):
        commission = schedule.device.sample.commission
        url = reverse("drives", args=[commission.id])
        yield QueueEntry(commission, _("A scheduled run did not start"), url, str(schedule.due))


def _ratings(user: User, commissions: QuerySet[Commission]) -> Iterator[QueueEntry]:
    own = PanelRound.objects.filter(_among(commissions), raters=user, revealed=None)
    for each in own.select_related("commission"):
        evaluation = rounds.evaluation_of(each)
        is_current = each == rounds.rounds_of(evaluation).last()
        if is_current and rounds.waiting_for(evaluation, each, user).exists():
            url = reverse("panel-rating", args=[each.id])
            yield QueueEntry(each.commission, _("Rate cases"), url)


def _defects(user: User) -> Iterator[QueueEntry]:
    for each in standing.waiting_for(user):
        names = {"number": each.defect.number, "state": each.label}
        action = _("See to finding #%(number)d: %(state)s") % names
        yield QueueEntry(each.defect.commission, action, each.defect.get_absolute_url())


def _comments(user: User) -> Iterator[QueueEntry]:
    for comment in comments.waiting_for(user).select_related("commission").order_by("recorded"):
        url = reverse("comments", args=[comment.commission_id])
        yield QueueEntry(comment.commission, _("Answer a comment"), url, mailed=False)


def _findings(commissions: QuerySet[Commission], action: str, **only: None) -> Iterator[QueueEntry]:
    waiting = deviations.undecided().filter(commission__in=commissions, **only)
    for finding in waiting.select_related("commission"):
        yield QueueEntry(finding.commission, action, reverse("finding", args=[finding.id]))


def _judgements(commissions: QuerySet[Commission]) -> Iterator[QueueEntry]:
    for commission in commissions.distinct():
        evaluation = Evaluation.of(commission)
        held = evaluation.started().results.filter(pending=True).values_list("item", flat=True)
        for result in evaluation.results([str(item) for item in held]).values():
            action = _("Review a judgement on %s") % result.case.key
            for call in evaluation.pending_calls(result):
                yield QueueEntry(commission, action, reverse("judgement-review", args=[call.id]))
