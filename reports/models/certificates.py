from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from audit.models import Record
from evaluations.models import Commission


class StatusChange(Record):
    """A decision on a certificate or, without an actor, the note that its status changed."""

    class Status(models.TextChoices):
        VALID = "valid", _("Valid")
        UNDER_REVIEW = "under-review", _("Under review")
        SUSPENDED = "suspended", _("Suspended")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        EXPIRED = "expired", _("Expired")
        SUPERSEDED = "superseded", _("Superseded")

    certificate = models.ForeignKey("reports.Certificate", models.PROTECT, related_name="changes")
    seq = models.PositiveIntegerField()
    status = models.CharField(max_length=20, choices=Status)
    reason = models.TextField(blank=True)
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    KIND = "statuschange"
    SEALED = ("certificate_id", "seq", "status", "reason", "actor_id")

    class Meta:
        ordering = ["seq"]
        constraints = [
            models.UniqueConstraint(fields=["certificate", "seq"], name="one_status_a_place")
        ]


class Listing(Record):
    """The client's word on the public register. The latest stands, also for amendments."""

    commission = models.ForeignKey(Commission, models.PROTECT, related_name="listings")
    seq = models.PositiveIntegerField()
    listed = models.BooleanField()
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")

    KIND = "listing"
    SEALED = ("commission_id", "seq", "listed", "actor_id")

    class Meta:
        ordering = ["seq"]
        constraints = [
            models.UniqueConstraint(fields=["commission", "seq"], name="one_listing_a_place")
        ]


class Delivery(models.Model):
    """The client has fetched a PDF of this report, which so leaves its queue."""

    report = models.OneToOneField("reports.Report", models.PROTECT, related_name="delivery")
    time = models.DateTimeField(default=timezone.now)
