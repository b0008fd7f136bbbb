from django.conf import settings
from django.db import models
from django.urls import reverse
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


class Operation(ScopedModel):
    """Long work that a person asked for and a worker does. It is deleted after a day."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # In `language`, as `error` is.
    title = models.TextField()
    language = models.CharField(max_length=10)
    # The dotted name of a function that takes the operation and returns its `result`.
    function = models.CharField(max_length=200)
    arguments = models.JSONField()
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    cancel_asked = models.BooleanField(default=False)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    result = models.JSONField(null=True)
    error = models.TextField(blank=True)
    asked = models.DateTimeField(default=timezone.now)
    # Where the person goes if it fails or is cancelled.
    back = models.TextField()

    @property
    def is_busy(self) -> bool:
        return self.state in (self.State.WAITING, self.State.RUNNING)

    def get_absolute_url(self) -> str:
        return reverse("operation", args=[self.id])
