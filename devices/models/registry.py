import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from audit.models import Scoped
from evaluations.models import Sample
from scoring.models import Room


class Profile(models.Model):
    """How to work one maker's assistant, so that cases stay the same across phones."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(_("Name"), max_length=100, unique=True)
    content = models.JSONField()

    objects = Scoped.as_manager()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Device(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(_("Name"), max_length=100, unique=True)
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

    objects = Scoped.as_manager()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("device", args=[self.id])

    @property
    def queue(self) -> str | None:
        return bench_queue(self.bench) if self.bench else None


def bench_queue(bench: str) -> str:
    return f"bench.{bench}"


class Probe(models.Model):
    """A look at a device through its bench's worker: a connection test, with its screen."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    device = models.ForeignKey(Device, models.CASCADE, related_name="probes")
    asked = models.DateTimeField(default=timezone.now)
    # Empty until the worker has answered.
    ok = models.BooleanField(null=True)
    message = models.TextField(blank=True)
    picture = models.BinaryField(null=True)
    tree = models.TextField(blank=True)
    app = models.CharField(max_length=300, blank=True)

    objects = Scoped.as_manager()

    class Meta:
        ordering = ["asked"]
