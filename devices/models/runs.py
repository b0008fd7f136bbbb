from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from audit.models import Scoped, ScopedModel
from common.caching import cached_property
from devices.models.registry import Device
from evaluations.models import PlanItem
from scoring.models import Attempt, Preparation, Run


class AutomaticRun(models.Model):
    """The changing state of a run that a device carries out."""

    class State(models.TextChoices):
        RUNNING = "running", _("Running")
        PAUSED = "paused", _("Paused")
        CANCELLED = "cancelled", _("Cancelled")
        FINISHED = "finished", _("Finished")

    run = models.OneToOneField(Run, models.PROTECT, primary_key=True, related_name="auto_run")
    device = models.ForeignKey(Device, models.PROTECT, related_name="auto_runs")
    # The profile as the run started, so that an edit cannot change a run under way.
    profile = models.JSONField(default=dict)
    state = models.CharField(max_length=20, choices=State, default=State.RUNNING)
    reason = models.TextField(blank=True)
    # The language of its messages: that of whoever started it.
    language = models.CharField(max_length=10)
    # Empty until the device is prepared, and again after a pause.
    preparation = models.ForeignKey(Preparation, models.PROTECT, null=True, related_name="+")
    # Interruptions and faults since the last attempt that counted.
    streak = models.PositiveIntegerField(default=0)

    objects = Scoped.as_manager()

    CLIENT = "device__client"

    class Meta:
        db_table = "devices_drive"
        constraints = [
            models.UniqueConstraint(
                fields=["device"],
                condition=models.Q(state__in=["running", "paused"]),
                name="one_drive_a_device",
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("drive", args=[self.pk])

    @cached_property
    def number(self) -> int:
        """Among its commission's automatic runs. `numbered` gives it for a whole list."""
        return numbered(AutomaticRun.objects.filter(pk=self.pk)).get().number

    @property
    def is_over(self) -> bool:
        return self.state not in UNDER_WAY


UNDER_WAY = (AutomaticRun.State.RUNNING, AutomaticRun.State.PAUSED)


def numbered(auto_runs: models.QuerySet[AutomaticRun]) -> models.QuerySet[AutomaticRun]:
    so_far = Run.objects.filter(
        commission=models.OuterRef("run__commission"),
        number__lte=models.OuterRef("run__number"),
        driven=True,
    )
    counted = so_far.order_by().values("commission").annotate(count=models.Count("id"))
    return auto_runs.annotate(number=models.Subquery(counted.values("count")))  # type: ignore[no-redef]


class QueuedCase(models.Model):
    """A case that a run is to take, and its place in the order."""

    auto_run = models.ForeignKey(
        AutomaticRun, models.CASCADE, related_name="queued_cases", db_column="drive_id"
    )
    item = models.ForeignKey(PlanItem, models.PROTECT, related_name="+")
    place = models.PositiveIntegerField()

    class Meta:
        db_table = "devices_turn"
        constraints = [
            models.UniqueConstraint(fields=["auto_run", "place"], name="one_turn_a_place")
        ]


class Lease(ScopedModel):
    """One of a device's slots, held for one job. The row exists only while it is held."""

    class Job(models.TextChoices):
        PREPARE = "prepare", _("Preparing the device")
        CASE = "case", _("Running a case")
        BATCH = "batch", _("Running cases in batches")
        RESTORE = "restore", _("Restoring the device")

    class State(models.TextChoices):
        QUEUED = "queued"
        WORKING = "working"
        WAITING = "waiting"

    device = models.ForeignKey(Device, models.PROTECT, related_name="leases")
    slot = models.PositiveSmallIntegerField()
    auto_run = models.ForeignKey(
        AutomaticRun, models.PROTECT, related_name="leases", db_column="drive_id"
    )
    job = models.CharField(max_length=10, choices=Job)
    side = models.CharField(max_length=20, blank=True)
    item = models.OneToOneField(PlanItem, models.PROTECT, null=True, related_name="lease")
    attempt = models.OneToOneField(Attempt, models.PROTECT, null=True, related_name="+")
    # Raised each time the job is handed on. A write under an older number is refused.
    fence = models.PositiveIntegerField(default=1)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    # When it was last sent to the queue or its worker last reported.
    beat = models.DateTimeField(default=timezone.now)
    resent = models.PositiveIntegerField(default=0)
    # How long the adapter had been silent at that report, and the device's time so far.
    silent_seconds = models.FloatField(default=0)
    device_seconds = models.FloatField(default=0)
    position = models.PositiveSmallIntegerField(default=0)
    memory = models.JSONField(default=dict)
    # When a person last said yes.
    answered = models.DateTimeField(null=True)
    # While it waits: {"kind", "text", "output"}.
    question = models.JSONField(null=True)
    # The last person who judged a step of the attempt.
    judge = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["slot"]
        constraints = [models.UniqueConstraint(fields=["device", "slot"], name="one_lease_a_slot")]


class Picture(models.Model):
    """A run's latest screenshot. It is overwritten, and is not evidence."""

    auto_run = models.OneToOneField(
        AutomaticRun, models.CASCADE, primary_key=True, related_name="picture", db_column="drive_id"
    )
    png = models.BinaryField()
    taken = models.DateTimeField()


class Event(models.Model):
    """A line of a run's log. Live pages follow this table, so they can always catch up."""

    auto_run = models.ForeignKey(
        AutomaticRun, models.CASCADE, related_name="events", db_column="drive_id"
    )
    time = models.DateTimeField(default=timezone.now)
    # An attempt's or the run's new state, for its colour; may be empty.
    state = models.CharField(max_length=20, blank=True)
    text = models.TextField()

    class Meta:
        ordering = ["id"]


class Schedule(ScopedModel):
    """Runs that start by themselves, each on a build named for its day."""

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

    CLIENT = "device__client"

    class Meta:
        ordering = ["due"]
