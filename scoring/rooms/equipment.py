"""Keeping the lab's rooms and instruments."""

from datetime import date, datetime
from typing import Any, TypeVar

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Lab, Role, User
from audit import chains
from common.errors import Refusal
from scoring.models import Calibration, Instrument, Room, ServiceChange
from scoring.rooms import deviations, instruments

KEEPERS = (Role.MANAGER, Role.TESTER)
Kept = TypeVar("Kept", Room, Instrument)


def save_room(*, actor: User, name: str, room: Room | None = None) -> Room:
    actor.require(*KEEPERS)
    with chains.change(chains.LAB, actor, "room.saved") as change:
        return _save(change, room or Room(), name=name)


def save_instrument(
    *, actor: User, name: str, serial: str, instrument: Instrument | None = None, **calibration: Any
) -> Instrument:
    """A new one may bring its first calibration, in the arguments of `calibrate`."""
    actor.require(*KEEPERS)
    with chains.change(chains.LAB, actor, "instrument.saved") as change:
        if instrument:
            instrument.refresh_from_db()
            if instrument.serial not in ("", serial) and instrument.readings.exists():
                raise Refusal(_("Readings name this serial number. Add a new instrument instead."))
        instrument = _save(change, instrument or Instrument(), name=name, serial=serial)
        if calibration:
            change.add(_calibration(actor, instrument, **calibration))
    return instrument


def calibrate(
    *,
    actor: User,
    instrument: Instrument,
    calibrated: date,
    due: date,
    certificate: str = "",
    supersedes: Calibration | None = None,
    reason: str = "",
) -> Calibration:
    """Add a calibration, or correct the one that it `supersedes`."""
    actor.require(*KEEPERS)
    with chains.change(chains.LAB, actor, "instrument.calibrated") as change:
        if supersedes:
            standing = instruments.standing_calibrations(
                instruments.with_history([instrument.id])[0]
            )
            if supersedes not in standing:
                raise Refusal(_("That calibration has already been corrected."))
            if not reason:
                raise Refusal(_("Give a reason for the correction."))
        calibration = _calibration(actor, instrument, calibrated, due, certificate)
        calibration.supersedes, calibration.reason = supersedes, reason
        change.add(calibration)
        deviations.check_instrument(instrument)
    return calibration


def set_service(
    *,
    actor: User,
    instrument: Instrument,
    in_service: bool,
    reason: str,
    since: datetime | None = None,
) -> None:
    """A fault may be backdated, which puts later attempts up for review. A return may not."""
    actor.require(*KEEPERS)
    with chains.change(chains.LAB, actor, "instrument.service") as change:
        now = timezone.now()
        if since and since > now:
            raise Refusal(_("The time is in the future."))
        since = now if in_service or not since else since
        change.add(
            ServiceChange(
                instrument=instrument,
                in_service=in_service,
                since=since,
                reason=reason,
                actor=actor,
            )
        )
        deviations.check_instrument(instrument)


def report_fault(instrument: Instrument, reason: str) -> None:
    """A sensor that reports a fault is out of service from now on."""
    with chains.change(chains.LAB, None, "instrument.service") as change:
        last = instrument.service_changes.last()
        if last is None or last.in_service:
            fields = {"in_service": False, "since": timezone.now(), "reason": reason}
            change.add(ServiceChange(instrument=instrument, **fields))


def clear_fault(instrument: Instrument, since: datetime) -> None:
    """A good reading ends a fault that the sensor reported, but never a person's decision."""
    with chains.change(chains.LAB, None, "instrument.service") as change:
        last = instrument.service_changes.last()
        if last and last.is_own_fault and last.since <= since:
            change.add(ServiceChange(instrument=instrument, in_service=True, since=since))


def _save(change: chains.Change, row: Kept, **fields: str) -> Kept:
    if type(row).objects.filter(name=fields["name"]).exclude(id=row.id).exists():
        raise Refusal(_("“%s” exists already. Choose another name.") % fields["name"])
    for name, value in fields.items():
        setattr(row, name, value)
    row.save()
    change.note(**{str(row._meta.model_name): row.id}, **fields)
    return row


def _calibration(
    actor: User, instrument: Instrument, calibrated: date, due: date, certificate: str = ""
) -> Calibration:
    lab = Lab.current()
    if calibrated > lab.today():
        raise Refusal(_("The date of calibration is in the future."))
    if due < calibrated:
        raise Refusal(_("A calibration cannot run out before it was made."))
    dates = {"calibrated": calibrated, "due": due, "zone": lab.time_zone}
    return Calibration(instrument=instrument, certificate=certificate, actor=actor, **dates)
