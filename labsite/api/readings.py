"""Readings of a room, and the rooms and instruments that they name."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models.people import STAFF
from audit.models import Scoped
from common.errors import Refusal
from labsite.api.bodies import Input, Moment
from labsite.api.endpoints import Endpoint, Output, gets, posts
from labsite.api.pages import submits
from scoring.loggers.quantities import QUANTITIES, Measurement, Unit, folded
from scoring.models import Instrument, Reading, Room
from scoring.rooms import forms, instruments
from scoring.rooms import readings as rooms
from scoring.rooms.equipment import KEEPERS

MAX_BATCH = 5000
# Far above any reading in any unit, and small enough to convert.
_LARGEST = Decimal(10**9)


class RoomSummary(Output):
    id = serializers.UUIDField()
    name = serializers.CharField()


class InstrumentSummary(RoomSummary):
    serial = serializers.CharField()
    usable = serializers.BooleanField(help_text="In service and in calibration now.")


class RoomReading(Output):
    id = serializers.UUIDField()
    instrument = serializers.UUIDField(source="instrument_id", allow_null=True)
    time = serializers.DateTimeField()
    values = serializers.DictField(
        child=serializers.CharField(), help_text="Decimals, in °C, %, kPa, lx and dB."
    )
    outdoor = serializers.BooleanField()


class Recorded(Output):
    added = RoomReading(many=True, help_text="Without those that were already on record.")


def _values(**options: Any) -> serializers.DictField:
    number = serializers.DecimalField(None, None, min_value=-_LARGEST, max_value=_LARGEST)
    described = f"By quantity: {', '.join(QUANTITIES)}."
    return serializers.DictField(child=number, allow_empty=False, help_text=described, **options)


class TimedValues(Input):
    time = Moment()
    values = _values()


class NewReadings(Input):
    instrument = serializers.UUIDField()
    outdoor = serializers.BooleanField(default=False)
    units = serializers.DictField(
        child=serializers.CharField(max_length=30),
        required=False,
        help_text="By quantity. Left out: °C, %, kPa, lx and dB.",
    )
    time = Moment(required=False, help_text="Of `values`. Left out: now.")
    values = _values(required=False)
    readings = serializers.ListField(
        child=TimedValues(),
        required=False,
        allow_empty=False,
        max_length=MAX_BATCH,
        help_text="A batch, in place of `time` and `values`.",
    )

    def validate_units(self, units: Mapping[str, str]) -> dict[str, Unit]:
        return {quantity: _unit(quantity, text) for quantity, text in units.items()}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        single = {name: attrs.pop(name) for name in ("time", "values") if name in attrs}
        if single if "readings" in attrs else "values" not in single:
            raise serializers.ValidationError(_("Give either “values” or “readings”."))
        return {"units": {}, "readings": [single], **attrs}


class Period(serializers.Serializer):
    since = Moment(source="time__gte", required=False)
    until = Moment(source="time__lte", required=False)


class Rooms(Endpoint):
    @gets("list_rooms", RoomSummary, *STAFF, many=True)
    def get(self) -> list[Room]:
        """By name."""
        return self.page(Room.objects.order_by("name"))

    post = submits(
        "add_room", "room-new", "A room to test in.", KEEPERS, forms.RoomForm, status=201
    )


class Instruments(Endpoint):
    @gets("list_instruments", InstrumentSummary, *STAFF, many=True)
    def get(self) -> list[dict[str, Any]]:
        """By name."""
        now, rows = timezone.now(), self.page(instruments.with_history())
        return [vars(row) | {"usable": not instruments.fault(row, now)} for row in rows]

    post = submits(
        "add_instrument",
        "instrument-new",
        "With its calibration.",
        KEEPERS,
        forms.NewInstrumentForm,
        status=201,
    )


class Readings(Endpoint):
    def get_queryset(self) -> QuerySet[Room]:
        return Scoped(Room)

    @gets("list_readings", RoomReading, *STAFF, many=True, query=Period)
    def get(self, room: Room, **period: Any) -> list[Reading]:
        """Newest first. Both ends of the period are included."""
        return self.page(room.readings.filter(withdrawn=None, **period).order_by("-time", "id"))

    @posts("add_readings", NewReadings, Recorded, *KEEPERS, status=201, repeatable=True)
    def post(
        self,
        room: Room,
        instrument: UUID,
        outdoor: bool,
        units: Mapping[str, Unit],
        readings: Sequence[dict[str, Any]],
    ) -> dict[str, list[Reading]]:
        """Record one instrument's readings, all or none."""
        used = Instrument.objects.filter(id=instrument).first()
        if used is None:
            raise Refusal(_("There is no such instrument."))
        # A retry has the same time, and so adds nothing.
        now = self.keyed.received
        measured = [
            Measurement(r.get("time", now), _converted(r["values"], units)) for r in readings
        ]
        added = rooms.record_readings(
            actor=self.actor, room=room, instrument=used, readings=measured, outdoor=outdoor
        )
        return {"added": added}


def _converted(values: Mapping[str, Decimal], units: Mapping[str, Unit]) -> dict[str, Decimal]:
    return {q: units[q].convert(value) if q in units else value for q, value in values.items()}


def _unit(quantity: str, text: str) -> Unit:
    if quantity not in QUANTITIES:
        names = {"name": quantity[:40], "names": ", ".join(QUANTITIES)}
        message = _("There is no quantity “%(name)s”. Choose from: %(names)s.")
        raise serializers.ValidationError(message % names)
    known = QUANTITIES[quantity].units
    for unit in known:
        if unit.pattern.fullmatch(folded(text)):
            return unit
    names = {"name": text, "names": ", ".join(unit.symbol for unit in known)}
    raise serializers.ValidationError(
        _("There is no unit “%(name)s”. Choose from: %(names)s.") % names
    )
