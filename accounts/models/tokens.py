from django.db import models
from django.utils import timezone

from accounts.models.people import Role, User
from audit.models import ScopedModel


class Token(ScopedModel):
    """Lets a program act for a person, in one of their roles."""

    person = models.ForeignKey(User, models.PROTECT, related_name="tokens")
    name = models.CharField(max_length=100)
    role = models.CharField(max_length=20, choices=Role)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)
    revoked = models.DateTimeField(null=True)


class KeyedRequest(ScopedModel):
    """A POST to the API and its first answer, kept for a while under its idempotency key."""

    token = models.ForeignKey(Token, models.CASCADE, related_name="+")
    key = models.CharField(max_length=200)
    # SHA-256 of its path and body.
    fingerprint = models.CharField(max_length=64)
    received = models.DateTimeField(default=timezone.now, db_index=True)
    # Empty until it is answered.
    status = models.PositiveSmallIntegerField(null=True)
    answer = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["token", "key"], name="one_request_a_key")]
