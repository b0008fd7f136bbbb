"""A manager's pages for sensors. Their state shows on the pages of the rooms."""

from functools import partial

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Role
from devices.models import Sensor
from devices.sensors import forms, polling, setup
from web.pages import bind, form_page, viewer


def edit(request: HttpRequest, id: str | None = None) -> HttpResponse:
    actor = viewer(request, Role.MANAGER)
    sensor = get_object_or_404(Sensor, id=id) if id else None
    initial = {"room": request.GET.get("room")}
    if sensor:
        initial = model_to_dict(sensor) | {"channels": forms.map_text(sensor.channels)}
    return form_page(
        request,
        forms.SensorForm(**bind(request), initial=initial),
        partial(setup.save_sensor, actor=actor, sensor=sensor),
        title=_("Modbus sensor"),
        back=reverse("rooms"),
        then=lambda saved: reverse("room", args=[saved.room_id]),
        wide=True,
    )


@require_POST
def poll(request: HttpRequest, id: str) -> HttpResponse:
    viewer(request, Role.MANAGER, Role.TESTER)
    sensor = get_object_or_404(Sensor, id=id)
    if sensor.enabled and polling.poll(sensor):
        messages.success(request, _("The sensor answered, and its reading is recorded."))
    return redirect("room", sensor.room_id)
