"""Keeping rooms, instruments, calibrations, sensors and loggers' files."""

from typing import Any

from django.core.files.base import ContentFile
from django.urls import path
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from accounts.models import Role
from accounts.models.people import STAFF
from audit import files
from audit.models import Scoped
from common.tables import MAX_BYTES
from devices.models import Sensor
from devices.sensors.views import SensorForm
from evaluations.models import Commission
from labsite.api.endpoints import Endpoint, Output, gets, posts
from labsite.api.form_fields import Further, body_of
from labsite.api.forms import filled
from labsite.api.pages import presses, submits
from labsite.api.routes import Said, lists, route, row_of
from reports.views.findings import ActionForm
from scoring.imports import withdrawals
from scoring.loggers import headings_of
from scoring.models import Calibration, Instrument, Room, RoomDeviation
from scoring.rooms import forms, readings
from scoring.rooms.equipment import KEEPERS
from scoring.rooms.views.logs import read_checked
from web.pages import ReasonForm

MANAGER = (Role.MANAGER,)
NewLog = body_of(
    "import_log",
    forms.LogUploadForm,
    forms.LogOptionsForm,
    {
        "outdoor": serializers.BooleanField(required=False),
        "columns": Further(
            "Where headings are not recognised: the place from 1 of `time`, `date` or a quantity "
            "(`none` leaves it out), and its unit, as in `pressure_unit`."
        ),
    },
)


class Log(Output):
    entry = serializers.IntegerField(source="seq")
    file = serializers.CharField()
    time = serializers.DateTimeField()
    withdrawn = serializers.SerializerMethodField()

    def get_withdrawn(self, log: withdrawals.ImportedLog) -> bool:
        return log.withdrawal is not None


class LogImported(Output):
    added = serializers.IntegerField(help_text="Without readings that were already on record.")
    notes = serializers.ListField(child=serializers.CharField(), help_text="What was not read.")


class Logs(Endpoint):
    queryset = Scoped(Room)
    parser_classes = [MultiPartParser]

    @gets("list_logs", Log, *STAFF, many=True)
    def get(self, room: Room) -> list[Any]:
        """The loggers' files that were imported, newest first."""
        return self.page(withdrawals.logs_of(room))

    @posts("import_log", NewLog, LogImported, *KEEPERS, status=201, repeatable=True)
    def post(self, room: Room, **values: Any) -> dict[str, Any]:
        """A logger's file: all of its readings or none."""
        named = {n: values.pop(n) for n in forms.LogUploadForm.base_fields if n in values}
        upload = filled(forms.LogUploadForm(), named)
        source = upload["file"].read(MAX_BYTES + 1), upload["file"].name
        encoding = upload["encoding"] or None
        headings = headings_of(*source, encoding=encoding)
        options = filled(forms.LogOptionsForm(readings.lab_standard(), headings), values)
        outdoor = options.pop("outdoor")
        log, checked = read_checked(*source, encoding=encoding, **options)
        added = readings.store_readings(
            actor=self.actor,
            room=room,
            file=files.store(ContentFile(*source)),
            instrument=upload["instrument"],
            readings=checked,
            outdoor=outdoor,
        )
        return {"added": len(added), "notes": log.notes}


urlpatterns = [
    route(
        "rooms/<uuid:id>/",
        "room",
        Room,
        post=submits(
            "rename_room", "room-edit", "Its readings stay with it.", KEEPERS, forms.RoomForm
        ),
    ),
    path("rooms/<uuid:id>/logs/", Logs.as_view(), name="logs"),
    route(
        "rooms/<uuid:id>/logs/withdraw/",
        "log-withdraw",
        Room,
        post=submits(
            "withdraw_log",
            "room-log-withdraw",
            "Its readings cover nothing from now on.",
            KEEPERS,
            {"entry": serializers.IntegerField()},
            ReasonForm,
            in_query=["entry"],
            slow=True,
        ),
    ),
    route(
        "instruments/<uuid:id>/",
        "instrument",
        Instrument,
        post=submits(
            "change_instrument",
            "instrument-edit",
            "What is left out stays.",
            KEEPERS,
            forms.InstrumentForm,
            needs=(),
        ),
    ),
    route(
        "instruments/<uuid:id>/calibrations/",
        "calibrations",
        Instrument,
        get=lists(
            "list_calibrations",
            "Oldest first, with those that were corrected.",
            STAFF,
            row_of(Calibration, "id calibrated due certificate supersedes reason"),
            lambda _viewer, instrument: Calibration.objects.filter(instrument=instrument),
        ),
        post=submits(
            "calibrate_instrument",
            "instrument-calibrate",
            "Record a calibration.",
            KEEPERS,
            forms.CalibrationForm,
            status=201,
        ),
    ),
    route(
        "calibrations/<uuid:id>/correct/",
        "calibration-correct",
        Calibration,
        post=submits(
            "correct_calibration",
            "calibration-correct",
            "A new entry, which keeps what is left out.",
            KEEPERS,
            forms.CalibrationCorrectionForm,
            needs=["reason"],
            status=201,
        ),
    ),
    route(
        "instruments/<uuid:id>/withdraw/",
        "instrument-withdraw",
        Instrument,
        post=submits(
            "withdraw_instrument",
            "instrument-withdraw",
            "Take it out of service.",
            KEEPERS,
            forms.OutOfServiceForm,
        ),
    ),
    route(
        "instruments/<uuid:id>/return/",
        "instrument-return",
        Instrument,
        post=submits(
            "return_instrument", "instrument-return", "Return it to service.", KEEPERS, ReasonForm
        ),
    ),
    route(
        "sensors/",
        "sensors",
        get=lists(
            "list_sensors",
            "The Modbus sensors of all rooms.",
            STAFF,
            row_of(
                Sensor,
                "id room instrument host port device_id rtu channels seconds outdoor "
                "enabled last_read",
                failure=Said(),
            ),
            lambda _viewer: Sensor.objects.order_by("host", "id"),
        ),
        post=submits(
            "add_sensor", "sensor-new", "A Modbus sensor.", MANAGER, SensorForm, status=201
        ),
    ),
    route(
        "sensors/<uuid:id>/",
        "sensor",
        Sensor,
        post=submits(
            "change_sensor", "sensor-edit", "What is left out stays.", MANAGER, SensorForm, needs=()
        ),
    ),
    route(
        "sensors/<uuid:id>/poll/",
        "sensor-poll",
        Sensor,
        post=presses(
            "poll_sensor",
            "sensor-poll",
            "Read it now. `sensors/` then gives any `failure`.",
            KEEPERS,
            slow=True,
        ),
    ),
    route(
        "commissions/<uuid:id>/findings/",
        "findings",
        Commission,
        get=lists(
            "list_findings",
            "Doubts about its rooms and instruments, oldest first.",
            STAFF,
            row_of(RoomDeviation, "id recorded cause instrument quantity"),
            lambda _viewer, commission: commission.findings.all(),
        ),
    ),
    route(
        "findings/<uuid:id>/acknowledge/",
        "finding-acknowledge",
        RoomDeviation,
        post=submits(
            "acknowledge_finding",
            "finding",
            "Say what the lab does about one on an issued report.",
            MANAGER,
            ActionForm,
        ),
    ),
]
