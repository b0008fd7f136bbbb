"""Thin callers for the work that runs on a bench's worker."""

from celery import shared_task

from devices import probes
from devices.engine import jobs, recovery
from devices.schedules import timetable


@shared_task
def work(lease_id: str, fence: int) -> None:
    jobs.work(lease_id, fence)


@shared_task
def halt(device_id: str) -> None:
    recovery.halt(device_id)


@shared_task
def probe(probe_id: str, language: str) -> None:
    probes.answer(probe_id, language)


@shared_task
def start_scheduled_runs() -> None:
    timetable.start_due()
