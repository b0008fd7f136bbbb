import os
import socket
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import keyless
from accounts.models import Organisation
from audit.models import ScopedModel
from evaluations.models import Sample
from scoring.models import Instrument, Room


class Profile(ScopedModel):
    """How to work one maker's assistant, so that cases stay the same across phones."""

    name = models.CharField(_("Name"), max_length=100, unique=True)
    content = models.JSONField()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Device(ScopedModel):
    name = models.CharField(_("Name"), max_length=100)
    # The client whose endpoint it is in self-service. Empty for the lab's devices.
    client = models.ForeignKey(Organisation, models.PROTECT, null=True, related_name="endpoints")
    kind = models.CharField(_("Kind of connection"), max_length=30)
    url = models.CharField(_("Server address"), max_length=300)
    options = models.JSONField(default=dict, blank=True)
    # Encrypted by `devices.credentials`.
    credentials = models.TextField(blank=True)
    profile = models.ForeignKey(Profile, models.PROTECT, null=True, blank=True)
    sample = models.ForeignKey(Sample, models.PROTECT, related_name="devices")
    # Empty for the server's own worker.
    bench = models.SlugField(_("Bench name"), max_length=40, blank=True)
    # Empty where the standard sets no conditions for the room.
    room = models.ForeignKey(Room, models.PROTECT, null=True)
    capacity = models.PositiveSmallIntegerField(_("Attempts at once"), default=1)
    simulated = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    # Its state before a run changed it, kept until it has been put back.
    snapshot = models.JSONField(null=True)

    CLIENT = "client"

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                fields=["name"], condition=models.Q(client=None), name="one_lab_device_a_name"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("endpoint" if self.client_id else "device", args=[self.id])

    @property
    def queue(self) -> str | None:
        if self.client_id:
            return keyless.QUEUE
        return bench_queue(self.bench) if self.bench else None


def bench_queue(bench: str) -> str:
    return f"bench.{bench}"


class Probe(ScopedModel):
    """A look at a device through its bench's worker: a connection test, with its screen."""

    device = models.ForeignKey(Device, models.CASCADE, related_name="probes")
    asked = models.DateTimeField(default=timezone.now)
    # Empty until the worker has answered.
    ok = models.BooleanField(null=True)
    message = models.TextField(blank=True)
    picture = models.BinaryField(null=True)
    tree = models.TextField(blank=True)
    app = models.CharField(max_length=300, blank=True)

    class Meta:
        ordering = ["asked"]


class Sensor(ScopedModel):
    """How to poll one instrument over Modbus, and how the last poll went."""

    room = models.ForeignKey(Room, models.PROTECT, related_name="sensors")
    instrument = models.OneToOneField(Instrument, models.PROTECT, related_name="sensor")
    host = models.CharField(max_length=253)
    port = models.PositiveIntegerField()
    device_id = models.PositiveSmallIntegerField()
    rtu = models.BooleanField(default=False)
    # A list of devices.adapters.modbus.Channel.
    channels = models.JSONField()
    seconds = models.PositiveIntegerField()
    outdoor = models.BooleanField(default=False)
    enabled = models.BooleanField(default=True)

    next_poll = models.DateTimeField(default=timezone.now)
    last_read = models.DateTimeField(null=True)
    # Why the latest poll gave no reading, until one does.
    failure = models.TextField(blank=True)


class Worker(models.Model):
    """A worker's heartbeat. Celery's own ping needs a broker that can broadcast."""

    name = models.CharField(primary_key=True, max_length=300)
    host = models.CharField(max_length=255)
    bench = models.SlugField(max_length=40, blank=True)
    self_service = models.BooleanField(default=False, db_default=False)
    seen = models.DateTimeField()

    @classmethod
    def report(cls, bench: str, self_service: bool = False) -> None:
        now, host = timezone.now(), socket.gethostname()
        found = {"host": host, "bench": bench, "self_service": self_service, "seen": now}
        # A self-service worker has process ids of its own.
        name = f"{host}:{os.getpid()}{':self-service' if self_service else ''}"
        cls.objects.update_or_create(name=name, defaults=found)
        cls.objects.filter(seen__lt=now - timedelta(days=1)).delete()

    @classmethod
    def alive(cls, *, self_service: bool = False) -> models.QuerySet["Worker"]:
        silence = timedelta(seconds=max(settings.LEASE_SECONDS, 20))
        return cls.objects.filter(seen__gt=timezone.now() - silence, self_service=self_service)
