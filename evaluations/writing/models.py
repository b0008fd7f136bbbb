"""The tables keep the names under which they were first released."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from audit import audited_rows
from audit.models import ScopedModel


class Judge(ScopedModel):
    """A model that marks answers or writes cases. Only its key changes, so that votes stand."""

    name = models.CharField(max_length=100, unique=True)
    # One of `devices.adapters.ADAPTERS`.
    kind = models.CharField(max_length=20)
    url = models.CharField(max_length=300)
    model = models.CharField(max_length=200)
    options = models.JSONField(default=dict)
    # Encrypted.
    credentials = models.TextField(blank=True)
    simulated = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)

    class Meta:
        db_table = "coding_judge"
        ordering = ["retired", "name"]

    def __str__(self) -> str:
        return self.name


class Batch(ScopedModel):
    """One request for generated cases."""

    class Way(models.TextChoices):
        KEYWORDS = "keywords", _("From keywords")
        DOCUMENT = "document", _("From a document")
        REWRITE = "rewrite", _("By rewriting")

    standard = models.CharField(max_length=60)
    way = models.CharField(max_length=20, choices=Way)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    # The model that helps; none if the cases are written by rule.
    writer = models.ForeignKey(Judge, models.PROTECT, null=True, related_name="+")
    # The start of its cases' ids, and their title.
    prefix = models.CharField(max_length=40)
    title = models.CharField(max_length=100)
    # The arguments of its way's `pieces`.
    request = models.JSONField()
    # Pieces of work: a combination, a part of the document or a case.
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField()
    # Pieces that gave no new case.
    fruitless = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        db_table = "coding_batch"
        ordering = ["-created"]

    @property
    def is_writing(self) -> bool:
        return self.done < self.total and not self.error


class CaseDraft(ScopedModel):
    """A generated case. It is no `Case`, so no plan can hold it, until it is approved."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Awaiting review")
        APPROVED = "approved", _("Approved")
        REJECTED = "rejected", _("Rejected")

    batch = models.ForeignKey(Batch, models.PROTECT, related_name="drafts")
    key = models.CharField(max_length=60, unique=True)
    # A case's fields, of which some may still be missing.
    content = models.JSONField()
    # Of what it asks, so that nothing is drafted twice.
    question = models.CharField(max_length=64, db_index=True)
    # The keywords, or the case, that it came from.
    source = models.TextField(blank=True)
    # Who wrote it last.
    editor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # Counts edits, so that nobody approves a text that they have not seen.
    revision = models.PositiveIntegerField(default=1)
    state = models.CharField(max_length=20, choices=State, default=State.WAITING)
    reviewer = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    case = models.ForeignKey("evaluations.Case", models.PROTECT, null=True, related_name="+")

    class Meta:
        db_table = "coding_draft"
        ordering = ["key"]


audited_rows.register(Judge, "name kind url model options credentials simulated retired")
