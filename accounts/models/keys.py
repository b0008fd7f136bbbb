from django.db import models

from accounts.models.people import User
from audit.models import Record


class SigningKey(Record):
    """The public half of one of the lab's keys. The highest number signs; none is ever removed."""

    number = models.PositiveIntegerField(unique=True)
    fingerprint = models.CharField(max_length=64)
    # PEM: the lab's certificate, then those of its issuers.
    certificates = models.TextField()
    self_signed = models.BooleanField()
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    KIND = "signingkey"
    SEALED = ("number", "fingerprint", "certificates", "self_signed", "actor_id")

    class Meta:
        ordering = ["number"]
