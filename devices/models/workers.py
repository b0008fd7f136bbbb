import os
import socket
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone


class Worker(models.Model):
    """A worker's sign of life. Celery's own ping needs a broker that can broadcast."""

    name = models.CharField(primary_key=True, max_length=300)
    host = models.CharField(max_length=255)
    bench = models.SlugField(max_length=40, blank=True)
    seen = models.DateTimeField()

    @classmethod
    def report(cls, bench: str) -> None:
        now, host = timezone.now(), socket.gethostname()
        found = {"host": host, "bench": bench, "seen": now}
        cls.objects.update_or_create(name=f"{host}:{os.getpid()}", defaults=found)
        cls.objects.filter(seen__lt=now - timedelta(days=1)).delete()

    @classmethod
    def alive(cls) -> models.QuerySet["Worker"]:
        silence = timedelta(seconds=max(settings.LEASE_SECONDS, 20))
        return cls.objects.filter(seen__gt=timezone.now() - silence)
