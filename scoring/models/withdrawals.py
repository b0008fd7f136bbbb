"""Taking back an import that was wrong. What it recorded stays, and no longer counts."""

from django.db import models
from django.urls import reverse

from accounts.models import User
from audit.joins import Mark
from audit.models import Record
from evaluations.models import Commission
from scoring.models.rooms import Reading, Room


class Withdrawal(Record):
    """A tester's statement that an import of results was wrong."""

    commission = models.ForeignKey(Commission, models.PROTECT, related_name="withdrawals")
    # That of the import's attempts.
    request_key = models.CharField(max_length=100)
    # The file's, where it is known.
    name = models.CharField(max_length=255, blank=True)
    # It gives the product another try, so it waits for a reviewer.
    needs_review = models.BooleanField()
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    reason = models.TextField()

    KIND = "withdrawal"
    SEALED = ("commission_id", "request_key", "name", "needs_review", "actor_id", "reason")

    class Meta:
        ordering = ["recorded"]

    def get_absolute_url(self) -> str:
        return reverse("withdrawal-review", args=[self.id])


class WithdrawalReview(Record):
    withdrawal = models.OneToOneField(Withdrawal, models.PROTECT, related_name="review")
    approved = models.BooleanField()
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    reason = models.TextField()

    KIND = "withdrawalreview"
    SEALED = ("withdrawal_id", "approved", "actor_id", "reason")


class LogWithdrawal(Record):
    """A statement that a logger's file was imported wrongly."""

    room = models.ForeignKey(Room, models.PROTECT, related_name="withdrawals")
    # The import's place in the lab's audit trail.
    entry_seq = models.PositiveIntegerField(unique=True)
    name = models.CharField(max_length=255)
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    reason = models.TextField()

    BATCH_FIELD = "id"
    KIND = "logwithdrawal"
    SEALED = ("room_id", "entry_seq", "name", "actor_id", "reason")


class WithdrawnReading(Record):
    reading = Mark(Reading, models.PROTECT, related_name="withdrawn")
    withdrawal = models.ForeignKey(LogWithdrawal, models.PROTECT, related_name="readings")

    BATCH_FIELD = "id"
    KIND = "withdrawnreading"
    SEALED = ("reading_id", "withdrawal_id")
