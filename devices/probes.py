"""Connection tests. The server asks, and the worker at the device's bench answers."""

import io
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation
from kombu.exceptions import OperationalError
from PIL import Image

from accounts.models import User
from audit import chains
from common.errors import Refusal, joined
from common.errors import gettext as _
from devices import credentials, profiles, registry
from devices.adapters.contract import DeviceError
from devices.engine.control import OPERATORS
from devices.models import Device, Probe
from jobs.operations import explained
from scoring.automatic import storable
from web.languages import for_reader, in_both


@dataclass(frozen=True)
class Verdict:
    # `testing`, `ok` or `failed`.
    state: str
    label: str
    message: str


def ask(*, actor: User, device: Device) -> Probe:
    """Replaces the device's last probe. One under way is kept: a phone takes one session."""
    actor.require(*OPERATORS)
    with registry.idle(device, actor, "device.tested"):
        if device.retired:
            raise Refusal(_("This device is retired. Restore it first."))
        if (last := device.probes.last()) and verdict(last).state == "testing":
            return last
        device.probes.all().delete()
        probe = Probe.objects.create(device=device)
        transaction.on_commit(lambda: _send(probe))
    return probe


def verdict(probe: Probe) -> Verdict:
    message = for_reader(probe.message)
    if probe.ok:
        return Verdict("ok", _("Connected"), message)
    if probe.ok is None:
        if not _is_overdue(probe):
            return Verdict("testing", _("Testing"), message or _("Waiting for the worker…"))
        bench = probe.device.bench
        command = f"gradelab worker --bench {bench}" if bench else "gradelab serve"
        message = (
            _("The worker took the test but never finished. Check the device and “%s”.")
            if message
            else _(
                "No worker answered. Check that “%s” is running, on the same database and queue."
            )
        ) % command
    return Verdict("failed", _("Test failed"), message)


def answer(probe_id: str, language: str) -> None:
    """A probe that is replaced, overdue or already taken leaves the device alone."""
    unanswered = Probe.objects.filter(id=probe_id, ok=None)
    probe = unanswered.select_related("device__profile").first()
    if probe is None or _is_overdue(probe):
        return
    with translation.override(language):
        # The first message is the worker's claim on it.
        if not unanswered.filter(message="").update(
            message=in_both(_("Connecting to the device…"))
        ):
            return
        seen: dict[str, Any] = {}
        try:
            ok, message = True, _look(probe, seen)
        except Exception as error:
            ok, message = False, explained(error)
        unanswered.update(ok=ok, message=storable(in_both(message)), **seen)


def picture_size(png: bytes) -> tuple[int, int]:
    try:
        with Image.open(io.BytesIO(png), formats=["PNG"]) as picture:
            return picture.size
    except (OSError, ValueError, Image.DecompressionBombError):
        raise DeviceError(_("The screenshot is not a usable PNG. Check the driver.")) from None


def _look(probe: Probe, seen: dict[str, Any]) -> str:
    """The screen goes into `seen` before the profile is checked, so a wrong one can be fixed."""
    device = probe.device
    registry.require_free(device)
    content = device.profile.content if device.profile else {}
    with closing(credentials.connect(device, content)) as adapter:
        if adapter.is_simulated():
            _mark_simulated(probe)
        if (screen := adapter.screen()) is None:
            return adapter.check()
        picture_size(screen.picture)
        found = profiles.found_on(content, screen.tree)
        seen.update(picture=screen.picture, tree=screen.tree, app=storable(screen.app)[:300])
        return joined(adapter.check(), *found, by="\n")


def _mark_simulated(probe: Probe) -> None:
    with chains.change(chains.LAB, None, "device.changed") as change:
        if Device.objects.filter(probes=probe, simulated=False).update(simulated=True):
            change.note(device=probe.device_id, simulated=True)


def _is_overdue(probe: Probe) -> bool:
    timeout = settings.HUNG_SECONDS if probe.message else settings.LEASE_SECONDS
    return (timezone.now() - probe.asked).total_seconds() > timeout


def _send(probe: Probe) -> None:
    arguments = [str(probe.id), translation.get_language()]
    try:
        current_app.send_task(
            "devices.tasks.probe", arguments, queue=probe.device.queue, retry=False
        )
    except OperationalError:
        message = _("The job queue cannot be reached. Check that Redis is running.")
        Probe.objects.filter(id=probe.id).update(ok=False, message=in_both(message))
