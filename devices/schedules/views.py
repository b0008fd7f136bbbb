from functools import partial
from typing import Any, cast

from django import forms
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from devices.forms import DeviceRunForm
from devices.models import Schedule
from devices.schedules import timetable
from evaluations import self_service
from evaluations.models import Commission
from evaluations.views.commissions import commission_form, commission_or_404
from scoring.history import Evaluation
from web.pages import bind, find, viewer


class ScheduleForm(DeviceRunForm):
    weekday = forms.TypedChoiceField(
        label=_("Day"),
        choices=[("", _("Every day")), *WEEKDAYS.items()],
        coerce=int,
        empty_value=None,
        required=False,
    )
    time = forms.TimeField(
        label=_("Time of day"),
        initial="02:00",
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
        help_text=_("In the lab's time zone."),
    )
    enabled = forms.BooleanField(label=_("Enabled"), initial=True, required=False)

    def __init__(self, evaluation: Evaluation, **options: Any) -> None:
        super().__init__(evaluation, **options)
        build = cast(forms.CharField, self.fields["build"])
        if evaluation.commission.is_self_service:
            build.initial, build.help_text = (
                timetable.DATE,
                _("{date} stands for the day of the run."),
            )
            self.fields["device"].label = _("Endpoint")
            self.fields.pop("checklist", None)
            return
        build.initial = f"{evaluation.commission.software_version[:70]}+{timetable.DATE}"
        build.help_text = _(
            "{date} stands for the day of the run, which then takes every case. Name the build "
            "in test to run only its open cases, such as those judged to have failed."
        )


def new(request: HttpRequest, id: str) -> HttpResponse:
    return _editor(request, commission_or_404(request, id), None)


def edit(request: HttpRequest, id: str) -> HttpResponse:
    schedule = find(request, Schedule.objects.select_related("device__sample__commission"), id)
    return _editor(request, schedule.device.sample.commission, schedule)


@require_POST
def stop(request: HttpRequest, id: str) -> HttpResponse:
    schedule = find(request, Schedule.objects.select_related("device__sample"), id)
    timetable.stop(actor=viewer(request), schedule=schedule)
    return redirect("drives", schedule.device.sample.commission_id)


def _editor(request: HttpRequest, commission: Commission, old: Schedule | None) -> HttpResponse:
    initial = model_to_dict(old) if old else {}
    return commission_form(
        request,
        commission,
        ScheduleForm(Evaluation.of(commission), **bind(request), initial=initial),
        partial(timetable.save, schedule=old),
        tuple(self_service.roles_for(commission)),
        title=_("Schedule runs"),
        intro=_("Each run takes the set's latest version.")
        if commission.is_self_service
        else _("Each run takes every case of the plan that has a script."),
        back=reverse("drives", args=[commission.id]),
    )
