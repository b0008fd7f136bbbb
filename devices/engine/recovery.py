"""Going on after a lost worker, a hung device or a lost message. Any worker may sweep."""

from contextlib import closing
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone

from common.errors import gettext as _
from devices import credentials
from devices.adapters import adapter_class
from devices.engine import outcomes
from devices.engine.scheduling import lock_run, send
from devices.models import AutomaticRun, Device, Lease
from jobs import outbox


def sweep() -> None:
    for seen in Lease.objects.exclude(state=Lease.State.WAITING).select_related("auto_run__run"):
        if not (_overdue(seen) or _hung(seen)):
            continue
        with lock_run(seen.auto_run, None, "attempt.interrupted") as locked:
            # Locked, so that a heartbeat cannot land between this look and the decision.
            lease = Lease.objects.select_for_update().filter(id=seen.id).first()
            if lease is None or lease.state == Lease.State.WAITING:
                continue
            if lease.state == Lease.State.QUEUED and _overdue(lease):
                lease.beat, lease.resent = timezone.now(), lease.resent + 1
                lease.save(update_fields=["beat", "resent"])
                send(lease)
            elif _overdue(lease) or _hung(lease):
                lost = _("The worker stopped answering.")
                outcomes.abort(locked, lease, lost if _overdue(lease) else _("The device hung."))
                outcomes.release(locked, lease)
                if lease.attempt_id and hasattr(adapter_class(locked.auto_run.device.kind), "halt"):
                    device = locked.auto_run.device
                    outbox.wake("devices.tasks.halt", str(device.id), queue=device.queue)


def halt(device_id: str) -> None:
    """Stop a device that may still be moving, in case its worker's whole machine was lost."""
    device = Device.objects.get(id=device_id)
    if not device.leases.filter(job=Lease.Job.CASE, state=Lease.State.WORKING).exists():
        adapter: Any = credentials.connect(device, {})
        with closing(adapter):
            adapter.halt()


def _overdue(lease: Lease) -> bool:
    queued = lease.state == Lease.State.QUEUED
    wait = outbox.resend_wait(lease.resent) if queued else timedelta(seconds=settings.LEASE_SECONDS)
    return timezone.now() - lease.beat > wait


def _hung(lease: Lease) -> bool:
    # Someone who has paused the run is not kept waiting for long.
    paused = lease.auto_run.state == AutomaticRun.State.PAUSED
    limit = settings.LEASE_SECONDS if paused else settings.HUNG_SECONDS
    return lease.state == Lease.State.WORKING and lease.silent_seconds > limit
