from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import SigningKey, User
from audit.models import FileRecord, Record, ScopedModel, new_salt
from common import canonical
from evaluations.models import Commission
from scoring.models import Run


class Report(ScopedModel):
    """One pass through review and sign-off."""

    class State(models.TextChoices):
        REVIEW = "review", _("In review")
        SENT_BACK = "sent-back", _("Sent back")
        OVERTAKEN = "overtaken", _("Withdrawn: the target was lowered")
        OUTDATED = "outdated", _("Withdrawn: the grade's inputs changed")
        ABANDONED = "abandoned", _("Withdrawn: the amendment was abandoned")
        APPROVED = "approved", _("Approved")
        ISSUED = "issued", _("Issued")

    UNDER_WAY = (State.REVIEW, State.APPROVED)

    commission = models.ForeignKey(Commission, models.PROTECT, related_name="reports")
    runs = models.ManyToManyField(Run)
    state = models.CharField(max_length=20, choices=State, default=State.REVIEW)
    submitted = models.DateTimeField(default=timezone.now)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    deviations = models.TextField(blank=True)
    external_results = models.TextField(blank=True)
    reviewer = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    reviewed = models.DateTimeField(null=True)
    # The reviewer's.
    comment = models.TextField(blank=True)
    # Sent back other than by its review: by the signatory, or over a finding.
    returned_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    returned = models.DateTimeField(null=True)
    return_reason = models.TextField(blank=True)
    # The digest of the grade's inputs as submitted, to which review and signature are bound.
    inputs = models.CharField(max_length=64, blank=True)
    # Its inputs are those of its own builds and plans, and not the whole commission's.
    narrowed = models.BooleanField(default=False, db_default=False)
    # A cache for the pages on which a large report is decided.
    overview = models.JSONField(null=True)
    # Why its PDFs could not be made, until they have been.
    render_error = models.TextField(blank=True)
    # That cause may pass by itself, so they are tried again each minute.
    waiting = models.BooleanField(default=False, db_default=False)

    class Meta:
        ordering = ["submitted"]

    @property
    def under_way(self) -> bool:
        return self.state in self.UNDER_WAY


class IssuedReport(Record):
    """A report as issued."""

    report = models.OneToOneField(Report, models.PROTECT, related_name="issue")
    number = models.CharField(max_length=60, unique=True)
    supersedes = models.OneToOneField("self", models.PROTECT, null=True, related_name="successor")
    # Why and how it differs from the one it supersedes: a text in "zh" and "en", fit to publish.
    change = models.JSONField(null=True)
    level = models.PositiveSmallIntegerField()
    key = models.ForeignKey(SigningKey, models.PROTECT, related_name="+")
    # The signed envelope that `reports.manifests` makes.
    manifest = models.JSONField()
    # Everything that its PDFs print, in each language.
    content = models.JSONField()
    signatory = models.ForeignKey(User, models.PROTECT, related_name="+")

    KIND = "issue"
    SEALED = (
        "report_id",
        "number",
        "supersedes_id",
        "change",
        "level",
        "key_id",
        "manifest",
        "signatory_id",
    )

    class Meta:
        db_table = "reports_issue"

    def sealed(self) -> dict[str, Any]:
        return {**super().sealed(), "content": canonical.digest("content", self.content)}

    def stored_files(self) -> list[str]:
        room = self.manifest["body"].get("conditions")
        return [room["sha256"]] if room else []


class Certificate(Record):
    issue = models.OneToOneField(IssuedReport, models.PROTECT, related_name="certificate")
    number = models.CharField(max_length=60, unique=True)
    build = models.CharField(max_length=100)
    level = models.PositiveSmallIntegerField()
    granted = models.DateField()
    expires = models.DateField()

    # The unguessable part of its public page's address.
    token = models.CharField(max_length=32, unique=True, default=new_salt)

    KIND = "certificate"
    SEALED = ("issue_id", "number", "build", "level", "granted", "expires", "token")

    def get_absolute_url(self) -> str:
        return f"/verify/{self.token}/"


class Document(FileRecord):
    """A rendered PDF."""

    class Kind(models.TextChoices):
        DRAFT = "draft", _("Draft report")
        REPORT = "report", _("Report")
        CERTIFICATE = "certificate", _("Certificate")

    report = models.ForeignKey(Report, models.PROTECT, related_name="documents")
    kind = models.CharField(max_length=20, choices=Kind)
    language = models.CharField(max_length=10)
    # The client that may download it; a draft has none.
    client = models.ForeignKey("accounts.Organisation", models.PROTECT, null=True)

    KIND = "document"
    SEALED = ("report_id", "kind", "language", "client_id")
    CLIENT = "client"

    class Meta:
        ordering = ["-kind", "-language"]
        constraints = [
            models.UniqueConstraint(fields=["report", "kind", "language"], name="one_document")
        ]
