from django.db import models
from django.utils import timezone

from audit import encryption
from audit.models import ScopedModel


class PendingTask(models.Model):
    """A task in the outbox. It is deleted once a worker has done it."""

    task = models.CharField(max_length=200)
    arguments = models.JSONField()
    # Empty for the server's own workers.
    queue = models.CharField(max_length=200, blank=True)
    # When its message or its worker is taken as lost.
    due = models.DateTimeField()
    holder = models.UUIDField(null=True)
    resent = models.PositiveIntegerField(default=0)
    starts = models.PositiveIntegerField(default=0)

    class Meta:
        db_table = "accounts_errand"


class OutgoingEmail(ScopedModel):
    """One email in the outbox. It is deleted once the mail server has taken it."""

    address = models.EmailField()
    subject = models.TextField()
    # Encrypted, since it may hold a link that opens an account. Empty once given up.
    encrypted_body = models.TextField()
    # A link that has been withdrawn is not sent.
    invitation = models.ForeignKey(
        "accounts.Invitation", models.CASCADE, null=True, related_name="+"
    )
    written = models.DateTimeField(default=timezone.now)
    # When to try next; empty once it has been given up.
    due = models.DateTimeField(default=timezone.now, null=True, db_index=True)
    tries = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        db_table = "accounts_letter"
        ordering = ["written"]

    @property
    def body(self) -> str:
        return self.encrypted_body and encryption.decrypt("mail", self.encrypted_body)

    @body.setter
    def body(self, text: str) -> None:
        self.encrypted_body = encryption.encrypt("mail", text)
