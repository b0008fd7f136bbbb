"""A report from submission to signature, with its PDFs and its evidence bundle."""

from typing import Any

from django.db.models import Prefetch, QuerySet
from django.http import HttpResponseBase
from rest_framework import serializers

from accounts.models import Role, User
from accounts.models.people import STAFF
from evaluations.models import Commission
from jobs.models import Operation
from labsite.api.attempts import EvidenceFile
from labsite.api.bodies import Input, LimsNumber, Moment, Reason, Remark
from labsite.api.commissions import OfCommission
from labsite.api.endpoints import Endpoint, Output, gets, posts, serves
from labsite.api.forms import filled
from labsite.api.operations import OperationDetail
from reports import drafts, forms, long_signoff, scopes, signoff
from reports.models import Document, IssuedReport, Report
from reports.settings_forms import LANGUAGES
from reports.views import signoff as pages
from web.languages import for_reader


class _Worded(serializers.CharField):
    def to_representation(self, value: str) -> str:
        return for_reader(value)


class DocumentFile(EvidenceFile):
    kind = serializers.CharField(help_text=", ".join(Document.Kind.values))
    language = serializers.CharField()


class Issued(Output):
    number = serializers.CharField()
    time = serializers.DateTimeField(source="recorded")
    level = serializers.IntegerField()
    certificate = serializers.UUIDField(source="certificate.id", allow_null=True)
    superseded_by = serializers.UUIDField(source="successor.report_id", allow_null=True)


class ReportDetail(Output):
    id = serializers.UUIDField()
    commission = serializers.UUIDField(source="commission_id")
    simulated = serializers.BooleanField(source="commission.simulated")
    state = serializers.CharField(help_text=", ".join(Report.State.values))
    submitted = serializers.DateTimeField()
    deviations = serializers.CharField()
    external_results = serializers.CharField()
    issue = Issued(allow_null=True)
    documents = DocumentFile(many=True, help_text="A worker adds them, in both languages.")
    inputs = serializers.CharField(required=False, help_text="The digest that a signature names.")
    comment = serializers.CharField(required=False, help_text="The reviewer's.")
    return_reason = serializers.CharField(required=False, help_text="If sent back by another.")
    render_error = _Worded(required=False, help_text="Why PDFs are missing.")

    LAB_ONLY = ("inputs", "comment", "return_reason", "render_error")


class _Step(Input):
    background = serializers.BooleanField(
        default=False, help_text="Answer 202 at once with an operation, and leave it to a worker."
    )


class Submission(_Step):
    deviations = Remark(help_text="Additions, deviations and exclusions. Printed.")
    external_results = Remark(help_text="Results from outside the lab. Printed.")


class ReviewDecision(_Step):
    approved = serializers.BooleanField()
    reason = Remark(help_text="Needed to send it back.")


class Signature(_Step):
    inputs = serializers.CharField(help_text="Those of the report that the signatory has read.")
    password = serializers.CharField(trim_whitespace=False, style={"input_type": "password"})
    code = serializers.CharField(required=False, help_text="Of an authenticator, if there is one.")
    number = LimsNumber()
    certificate_number = LimsNumber()


class ReportFilter(serializers.Serializer):
    commission = serializers.UUIDField(required=False)
    client = serializers.UUIDField(source="commission__client", required=False)
    standard = serializers.CharField(source="commission__standard", required=False)
    state = serializers.ChoiceField(Report.State.values, required=False)
    number = serializers.CharField(source="issue__number", required=False)
    since = Moment(source="submitted__gte", required=False)
    until = Moment(source="submitted__lte", required=False)


class Edition(serializers.Serializer):
    assessor = serializers.BooleanField(default=False, help_text="With secrets; for staff.")


class Language(serializers.Serializer):
    language = serializers.ChoiceField(LANGUAGES, default=LANGUAGES[0])


class OfReport(Endpoint):
    def get_queryset(self) -> QuerySet[Report]:
        return _loaded(self.actor)

    def visible(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        rows = rows.filter(commission__in=super().visible(Commission.objects.all()))
        return rows if self.actor.in_lab else rows.filter(state=Report.State.ISSUED)


class Reports(OfReport):
    @gets("list_reports", ReportDetail, many=True, query=ReportFilter)
    def get(self, **where: Any) -> list[Report]:
        """Newest first, by submission. A client gets only those that were issued."""
        rows = self.visible(self.get_queryset()).filter(**where)
        return self.page(rows.order_by("-submitted", "id"))


class OneReport(OfReport):
    @gets("get_report", ReportDetail)
    def get(self, report: Report) -> Report:
        """One report, as the list gives it."""
        return report


def _step(name: str, body: type[Input], *roles: Role, status: int = 200, slow: bool = False) -> Any:
    """A `slow` or large one runs outside the key's transaction, which would hold the database."""

    def is_large(named: Commission | Report) -> bool:
        return scopes.is_large(named.commission if isinstance(named, Report) else named)

    options: dict[str, Any] = {"repeatable": slow or is_large, "accepted": OperationDetail}
    return posts(name, body, ReportDetail, *roles, status=status, refusal_commits=True, **options)


class Submit(OfCommission):
    @_step("submit_report", Submission, *signoff.SUBMITTERS, status=201)
    def post(self, commission: Commission, background: bool, **fields: Any) -> Report | Operation:
        """Hand the results to review, which closes the bench."""
        if background:
            return long_signoff.submit(actor=self.actor, commission=commission, **fields)
        report = signoff.submit(actor=self.actor, commission=commission, **fields)
        return _loaded(self.actor).get(id=report.id)


class Review(OfReport):
    @_step("review_report", ReviewDecision, Role.REVIEWER)
    def post(self, report: Report, background: bool, **decision: Any) -> Report | Operation:
        """Approve it, or send it back to the bench."""
        if background:
            return long_signoff.review(actor=self.actor, report=report, **decision)
        signoff.review(actor=self.actor, report=report, **decision)
        return self.named(report.id)


class Decline(OfReport):
    @posts("decline_report", Reason, ReportDetail, Role.SIGNATORY)
    def post(self, report: Report, reason: str) -> Report:
        """Send an approved report back to the bench."""
        signoff.decline(actor=self.actor, report=report, reason=reason)
        return self.named(report.id)


class Sign(OfReport):
    @_step("sign_report", Signature, Role.SIGNATORY, slow=True)
    def post(self, report: Report, background: bool, **signature: Any) -> Report | Operation:
        """Issue it for good. Wrong passwords and codes count together with those on the pages."""
        # A retry, whose first try signed and then failed before its answer was kept.
        own = IssuedReport.objects.filter(signatory=self.actor, recorded__gte=self.keyed.received)
        if own.filter(report=report).exists():
            return report
        given = filled(forms.SignatureForm(self.actor), signature, ("number", "certificate_number"))
        if background:
            return long_signoff.issue(actor=self.actor, report=report, **given)
        signoff.issue(actor=self.actor, report=report, **given)
        return self.named(report.id)


class Render(OfReport):
    @posts("render_report", None, ReportDetail, *STAFF)
    def post(self, report: Report) -> Report:
        """Ask a worker again for the PDFs that are missing."""
        drafts.render_later(report)
        return self.named(report.id)


class Bundle(OfReport):
    @serves("download_bundle", "application/octet-stream", query=Edition)
    def get(self, report: Report, assessor: bool) -> HttpResponseBase:
        """An issued report's evidence as a ZIP, once its PDFs are made."""
        return pages.bundle(self.request._request, str(report.id), assessor)


class WordCopy(OfReport):
    @serves("download_word_copy", "application/octet-stream", *STAFF, query=Language)
    def get(self, report: Report, language: str) -> HttpResponseBase:
        """An editable, unsigned DOCX of a report that is issued or under way."""
        return pages.word_copy(self.request._request, str(report.id), language)


class Download(Endpoint):
    queryset = Document.objects.all()

    @serves("download_document", "application/octet-stream")
    def get(self, document: Document) -> HttpResponseBase:
        """The PDF of a draft, a report or a certificate."""
        return pages.document(self.request._request, str(document.id))


def _loaded(viewer: User) -> QuerySet[Report]:
    rows = Report.objects.select_related("commission", "issue__certificate", "issue__successor")
    large = [f"issue__{of}{name}" for of in ("", "successor__") for name in ("content", "manifest")]
    documents = Prefetch("documents", Document.objects.all().visible_to(viewer))
    return rows.defer(*large).prefetch_related(documents)
