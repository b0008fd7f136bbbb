"""Rooms, and the conditions in them: a room's, a commission's, an attempt's."""

from datetime import datetime, time, timedelta
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Role
from accounts.models.people import STAFF
from evaluations.packs.schema import Standard
from scoring.history import Evaluation
from scoring.models import Attempt, Instrument, Room
from scoring.rooms import charts, conditions, equipment, forms, instruments, readings
from scoring.views.attempts import attempt_or_404, evaluation_or_404
from web import exports
from web.pages import bind, form_page, paginate, viewer


def overview(request: HttpRequest) -> HttpResponse:
    viewer(request, *STAFF)
    now = timezone.now()
    context = {
        "rooms": [
            (r, r.readings.filter(withdrawn=None).order_by("time").last())
            for r in Room.objects.order_by("name")
        ],
        "instruments": [
            (
                i,
                instruments.calibration_at(i, now),
                instruments.in_service(i, now),
                instruments.fault(i, now),
            )
            for i in instruments.with_history()
        ],
    }
    return render(request, "rooms/overview.html", context)


def edit(request: HttpRequest, id: str | None = None) -> HttpResponse:
    actor = viewer(request, *equipment.KEEPERS)
    room = get_object_or_404(Room, id=id) if id else None
    return form_page(
        request,
        forms.RoomForm(**bind(request), initial={"name": room.name if room else ""}),
        partial(equipment.save_room, actor=actor, room=room),
        title=_("Rename the room") if room else _("Add a room"),
        back=reverse("rooms"),
    )


def room(request: HttpRequest, id: str) -> HttpResponse:
    viewer(request, *STAFF)
    room, standard = get_object_or_404(Room, id=id), readings.lab_standard()
    latest = room.readings.filter(withdrawn=None).order_by("time").last()
    last_day = timezone.localdate(latest.time if latest else None)
    week = {"start": last_day - timedelta(days=6), "end": last_day}
    form = forms.PeriodForm(request.GET if "start" in request.GET else week)
    period = form.cleaned_data if form.is_valid() else week
    zone = timezone.get_current_timezone()
    start = datetime.combine(period["start"], time.min, zone)
    end = datetime.combine(period["end"], time.max, zone)
    page = paginate(
        request, room.readings.filter(time__range=(start, end), withdrawn=None).order_by("-time")
    )
    context = {
        "room": room,
        "form": form,
        "standard": standard,
        "page": page,
        "rows": conditions.reading_rows(standard, list(page)),
    }
    if not exports.page_wanted(request):
        context["charts"] = charts.of_room(standard, room, start, end, Attempt.objects.all())
    return render(request, "rooms/room.html", context)


def reading(request: HttpRequest, id: str) -> HttpResponse:
    viewer(request, Role.TESTER)
    room = get_object_or_404(Room, id=id)
    return reading_page(request, readings.lab_standard(), room, back=reverse("room", args=[id]))


def reading_page(
    request: HttpRequest, standard: Standard, room: Room, **context: Any
) -> HttpResponse:
    adding = reverse("instrument-new", query={"next": request.get_full_path()})
    return form_page(
        request,
        forms.ReadingForm(standard, room.usual_instruments, **bind(request)),
        partial(readings.record_reading, actor=viewer(request), room=room),
        title=_("Room reading: %s") % room,
        intro=_("Leave out what a sensor supplies.")
        if Instrument.objects.exists()
        else _("A reading names its instrument. Add one first."),
        links=[(adding, _("Add an instrument"))],
        wide=True,
        **context,
    )


def of_commission(request: HttpRequest, id: str) -> HttpResponse:
    evaluation = evaluation_or_404(request, id, *STAFF)
    attempts = Attempt.objects.filter(run__commission=evaluation.commission)
    found = evaluation.commission.findings.select_related("instrument", "ruling", "acknowledgement")
    context = {
        **evaluation.context,
        "findings": [(f, conditions.finding_title(evaluation.standard, f)) for f in found],
        "rooms": charts.of_commission(evaluation),
        "series": [
            (series, map(series.range_of, evaluation.standard.conditions))
            for series in conditions.series_of(conditions.covering(attempts))
        ],
    }
    return render(request, "rooms/commission.html", context)


def of_attempt(request: HttpRequest, id: str) -> HttpResponse:
    attempt = attempt_or_404(request, id)
    evaluation = Evaluation.of(attempt.run.commission)
    page = paginate(request, conditions.covering(Attempt.objects.filter(id=attempt.id)))
    context = {
        **evaluation.context,
        "attempt": attempt,
        "case": evaluation.case(attempt.item_id),
        "page": page,
        "rows": conditions.reading_rows(evaluation.standard, list(page)),
    }
    return render(request, "rooms/attempt.html", context)
