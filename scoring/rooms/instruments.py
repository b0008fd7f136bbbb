"""Whether an instrument could be trusted at a given time (ISO/IEC 17025, 6.4)."""

from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet

from common.errors import gettext as _
from scoring.models import Calibration, Instrument, ServiceChange


def with_history(ids: Iterable[UUID | None] | None = None) -> QuerySet[Instrument]:
    rows = Instrument.objects.prefetch_related("calibrations", "service_changes").order_by("name")
    return rows if ids is None else rows.filter(id__in=set(filter(None, ids)))


def standing_calibrations(instrument: Instrument) -> list[Calibration]:
    calibrations = instrument.calibrations.all()
    corrected = {calibration.supersedes_id for calibration in calibrations}
    return [calibration for calibration in calibrations if calibration.id not in corrected]


def calibration_at(instrument: Instrument, time: datetime) -> Calibration | None:
    """The latest one made by then, which may have run out."""
    made = [c for c in standing_calibrations(instrument) if c.calibrated <= c.day_of(time)]
    return max(made, key=lambda c: (c.calibrated, c.recorded), default=None)


def in_service(instrument: Instrument, time: datetime) -> bool:
    return _withdrawal(instrument, time) is None


def fault(instrument: Instrument | None, *times: datetime) -> str:
    """Why it could not support a result at one of those times; empty if it could."""
    if instrument is None:
        return _("The reading names no instrument.")
    for time in times:
        if withdrawal := _withdrawal(instrument, time):
            if withdrawal.is_own_fault:
                return _("%s reports a fault, so its readings no longer count.") % instrument
            return _("%s is out of service.") % instrument
        calibration = calibration_at(instrument, time)
        if calibration is None:
            return _("%s has no calibration for that day.") % instrument
        if calibration.due < calibration.day_of(time):
            names = {"instrument": instrument, "due": calibration.due.isoformat()}
            return _("The calibration of %(instrument)s ran out on %(due)s.") % names
    return ""


def _withdrawal(instrument: Instrument, time: datetime) -> ServiceChange | None:
    """The last entry that reaches back to that time decides."""
    changes = [change for change in instrument.service_changes.all() if change.since <= time]
    return changes[-1] if changes and not changes[-1].in_service else None
