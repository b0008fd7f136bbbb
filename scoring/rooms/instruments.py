"""An instrument's stored history, under the rules of `scoring.graders.instruments`."""

from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet

from audit.compiled import related, set_prefetched
from common.errors import gettext as _
from scoring.graders.instruments import History
from scoring.models import Calibration, Instrument

_HISTORY = ("calibrations", "service_changes")


def with_history(ids: Iterable[UUID | None] | None = None) -> QuerySet[Instrument]:
    rows = Instrument.objects.prefetch_related(*_HISTORY).order_by("name")
    return rows if ids is None else rows.filter(id__in=set(filter(None, ids)))


def load_history(instrument: Instrument) -> Instrument:
    """As `with_history`, for one that is already read."""
    for name in _HISTORY:
        set_prefetched([instrument], name, related(instrument, name))
    return instrument


def history(instrument: Instrument) -> History:
    return History(list(instrument.calibrations.all()), list(instrument.service_changes.all()))


def standing_calibrations(instrument: Instrument) -> list[Calibration]:
    return history(instrument).standing()


def calibration_at(instrument: Instrument, time: datetime) -> Calibration | None:
    return history(instrument).calibration_at(time)


def in_service(instrument: Instrument, time: datetime) -> bool:
    return history(instrument).taken_out_at(time) is None


def fault(instrument: Instrument | None, *times: datetime) -> str:
    """Why it could not support a result at one of those times; empty if it could."""
    if instrument is None:
        return _("The reading names no instrument.")
    if (unfit := history(instrument).unfit(*times)) is None:
        return ""
    if unfit.taken_out:
        if unfit.taken_out.is_own_fault:
            return _("%s reports a fault, so its readings no longer count.") % instrument
        return _("%s is out of service.") % instrument
    if unfit.run_out is None:
        return _("%s has no calibration for that day.") % instrument
    names = {"instrument": instrument, "due": unfit.run_out.due.isoformat()}
    return _("The calibration of %(instrument)s ran out on %(due)s.") % names
