import uuid

from django.db import models
from django.utils import timezone

from accounts import encryption
from accounts.models.people import Invitation, User


class Letter(models.Model):
    """One email in the outbox. It is deleted once the mail server has taken it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    address = models.EmailField()
    subject = models.TextField()
    # Encrypted, since it may hold a link that opens an account. Empty once given up.
    encrypted_body = models.TextField()
    # A link that has been withdrawn is not sent.
    invitation = models.ForeignKey(Invitation, models.CASCADE, null=True, related_name="+")
    written = models.DateTimeField(default=timezone.now)
    # When to try next; empty once it has been given up.
    due = models.DateTimeField(default=timezone.now, null=True, db_index=True)
    tries = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        ordering = ["written"]

    @property
    def body(self) -> str:
        return self.encrypted_body and encryption.decrypt("mail", self.encrypted_body)

    @body.setter
    def body(self, text: str) -> None:
        self.encrypted_body = encryption.encrypt("mail", text)


class WorkQueueItem(models.Model):
    """A job that is in a person's queue now, and whether they have been told of it."""

    person = models.ForeignKey(User, models.CASCADE, related_name="+")
    job = models.CharField(max_length=64)
    seen = models.DateTimeField(default=timezone.now)
    mailed = models.BooleanField(default=False)

    class Meta:
        db_table = "accounts_notice"
        constraints = [models.UniqueConstraint(fields=["person", "job"], name="one_notice_a_job")]
