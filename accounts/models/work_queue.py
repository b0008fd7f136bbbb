from django.db import models
from django.utils import timezone

from accounts.models.people import User


class WorkQueueItem(models.Model):
    """A job that is in a person's queue now, and whether they have been told of it."""

    person = models.ForeignKey(User, models.CASCADE, related_name="+")
    job = models.CharField(max_length=64)
    seen = models.DateTimeField(default=timezone.now)
    mailed = models.BooleanField(default=False)

    class Meta:
        db_table = "accounts_notice"
        constraints = [models.UniqueConstraint(fields=["person", "job"], name="one_notice_a_job")]
