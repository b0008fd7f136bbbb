from django.db import models

from accounts.models import User
from audit.models import Record, ScopedModel


class Room(ScopedModel):
    """A place of testing."""

    name = models.CharField(max_length=100, unique=True)
    # Quantity to the id of the instrument with which it was last read by hand.
    usual_instruments = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.name


class Instrument(ScopedModel):
    name = models.CharField(max_length=100, unique=True)
    serial = models.CharField(max_length=100, blank=True)

    def __str__(self) -> str:
        return f"{self.name} ({self.serial})" if self.serial else self.name


class Calibration(Record):
    instrument = models.ForeignKey(Instrument, models.PROTECT, related_name="calibrations")
    # Both days are included, and are days of `zone`, the lab's when this was recorded.
    calibrated = models.DateField()
    due = models.DateField()
    zone = models.CharField(max_length=64)
    certificate = models.CharField(max_length=100, blank=True)
    supersedes = models.OneToOneField("self", models.PROTECT, null=True, related_name="+")
    reason = models.TextField(blank=True)
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")

    KIND = "calibration"
    SEALED = (
        "instrument_id",
        "calibrated",
        "due",
        "zone",
        "certificate",
        "supersedes_id",
        "reason",
        "actor_id",
    )

    class Meta:
        ordering = ["recorded"]


class ServiceChange(Record):
    """An instrument taken out of service, or returned to it."""

    instrument = models.ForeignKey(Instrument, models.PROTECT, related_name="service_changes")
    in_service = models.BooleanField()
    since = models.DateTimeField()
    reason = models.TextField()
    # None where a sensor reported its own fault, or recovered from it.
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    KIND = "servicechange"
    SEALED = ("instrument_id", "in_service", "since", "reason", "actor_id")

    class Meta:
        ordering = ["recorded"]

    @property
    def is_own_fault(self) -> bool:
        return self.actor_id is None and not self.in_service


class Reading(Record):
    room = models.ForeignKey(Room, models.PROTECT, related_name="readings", db_index=False)
    instrument = models.ForeignKey(
        Instrument, models.PROTECT, null=True, related_name="readings", db_index=False
    )
    time = models.DateTimeField()
    # Quantity to a decimal string, in the pack's unit.
    values = models.JSONField()
    outdoor = models.BooleanField(default=False)
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)

    BATCH_FIELD = "id"
    KIND = "reading"
    SEALED = ("room_id", "instrument_id", "time", "values", "outdoor", "actor_id")

    class Meta:
        # An instrument has one reading a time, but for withdrawn ones. The lab's lock sees to it.
        indexes = [
            models.Index(fields=["room", "time"]),
            models.Index(fields=["instrument", "time"]),
        ]
