import uuid

from django.db import models
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from audit.models import Scoped
from devices.models.registry import Device


class Schedule(models.Model):
    """Runs that start by themselves, each on a build named for its day."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    device = models.ForeignKey(Device, models.PROTECT, related_name="schedules")
    # Empty for every day.
    weekday = models.PositiveSmallIntegerField(_("Day"), choices=WEEKDAYS, null=True, blank=True)
    time = models.TimeField(_("Time of day"))
    build = models.CharField(_("Software build"), max_length=90)
    checklist = models.JSONField(default=list)
    enabled = models.BooleanField(_("Enabled"), default=True)
    # Its runs are this tester's.
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    language = models.CharField(max_length=10)
    due = models.DateTimeField()
    # Why its last run did not start.
    failure = models.TextField(blank=True)

    objects = Scoped.as_manager()

    class Meta:
        ordering = ["due"]
