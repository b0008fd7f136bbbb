"""Going on after a lost worker, a hung device or a lost message. Any worker may sweep."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import errands
from devices.engine import outcomes
from devices.engine.scheduling import send, steering
from devices.models import Drive, Lease


def sweep() -> None:
    for seen in Lease.objects.exclude(state=Lease.State.WAITING).select_related("drive__run"):
        if not (_overdue(seen) or _hung(seen)):
            continue
        with steering(seen.drive, None, "attempt.interrupted") as steer:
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
                outcomes.abort(steer, lease, lost if _overdue(lease) else _("The device hung."))
                outcomes.release(steer, lease)


def _overdue(lease: Lease) -> bool:
    queued = lease.state == Lease.State.QUEUED
    wait = errands.resend_wait(lease.resent) if queued else settings.LEASE_SECONDS
    return timezone.now() - lease.beat > timedelta(seconds=wait)


def _hung(lease: Lease) -> bool:
    # Someone who has paused the run is not kept waiting for long.
    paused = lease.drive.state == Drive.State.PAUSED
    limit = settings.LEASE_SECONDS if paused else settings.HUNG_SECONDS
    return lease.state == Lease.State.WORKING and lease.silent_seconds > limit
