"""An instrument's stored history, under the rules of `scoring.graders.instruments`."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from audit.compiled import compiled, set_prefetched
from common.errors import gettext as _
from scoring.graders.instruments import History
from scoring.models import Calibration, Instrument, ServiceChange


def with_history(ids: Iterable[UUID | None] | None = None) -> QuerySet[Instrument]:
    rows = Instrument.objects.prefetch_related("calibrations", "service_changes").order_by("name")
    return rows if ids is None else rows.filter(id__in=set(filter(None, ids)))


def load_history(instrument: Instrument) -> Instrument:
    """As `with_history`, for one that is already read."""
    set_prefetched([instrument], "calibrations", _rows_of(Calibration, instrument.id))
    set_prefetched([instrument], "service_changes", _rows_of(ServiceChange, instrument.id))
    return instrument


@compiled
def _rows_of(model: type[Calibration | ServiceChange], instrument: UUID) -> QuerySet[Any]:
    return model.objects.filter(instrument=instrument)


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
