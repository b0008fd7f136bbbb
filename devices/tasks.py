"""The tasks that run on a bench's worker, and the package's periodic work."""

from celery import shared_task
from django.conf import settings

from devices import probes, sensors
from devices.engine import jobs, recovery
from devices.schedules import timetable
from jobs import scheduler


@shared_task
def work(lease_id: str, fence: int) -> None:
    jobs.work(lease_id, fence)


@shared_task
def halt(device_id: str) -> None:
    recovery.halt(device_id)


@shared_task
def probe(probe_id: str, language: str) -> None:
    probes.answer(probe_id, language)


scheduler.every(settings.LEASE_SECONDS / 4, recovery.sweep, on="worker")
scheduler.every(3, sensors.poll_due, on="worker")
scheduler.every(settings.BEAT_SECONDS, timetable.start_due, on="beat")
