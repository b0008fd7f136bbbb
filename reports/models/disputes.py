from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from audit.models import Record
from evaluations.models import Commission
from scoring.models import Attempt, Judgement


class Dispute(Record):
    """A client's objection to an attempt's verdict. It is open until it has a `ruling`."""

    commission = models.ForeignKey(Commission, models.PROTECT, related_name="disputes")
    attempt = models.ForeignKey(Attempt, models.PROTECT, related_name="disputes")
    # The attempt's last verdict at the time. One that ran past its limit may have none.
    verdict = models.ForeignKey(Judgement, models.PROTECT, null=True, related_name="+")
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    reason = models.TextField()

    KIND = "dispute"
    SEALED = ("commission_id", "attempt_id", "verdict_id", "actor_id", "reason")
    CLIENT = "commission__client"

    class Meta:
        ordering = ["recorded"]

    @property
    def bars_another(self) -> bool:
        """It is open, or the verdict that it was raised against still stands."""
        last = self.attempt.judgements.filter(dimension="verdict").last()
        return not hasattr(self, "ruling") or self.verdict_id == (last and last.id)


class Ruling(Record):
    class Outcome(models.TextChoices):
        REJECTED = "rejected", _("Rejected: the verdict stands")
        PASSED = "passed", _("Upheld: the attempt passed")
        SET_ASIDE = "void", _("Upheld: the attempt is set aside")

    dispute = models.OneToOneField(Dispute, models.PROTECT, related_name="ruling")
    outcome = models.CharField(max_length=20, choices=Outcome)
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    reason = models.TextField()

    KIND = "ruling"
    SEALED = ("dispute_id", "outcome", "actor_id", "reason")
