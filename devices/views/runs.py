"""Starting an automatic run, and its live page."""

from collections.abc import Callable

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Role
from accounts.models.people import STAFF
from devices import forms
from devices.engine import control
from devices.models import AutomaticRun, Device, Picture, Schedule
from devices.models.runs import numbered
from devices.status import status_of
from evaluations.views.commissions import commission_form
from evaluations.views.plans import plan_url
from scoring import deferred
from scoring.views.attempts import evaluation_or_404
from web.pages import bind, cleaned, find, paginate, refusals, viewer


def listing(request: HttpRequest, id: str) -> HttpResponse:
    evaluation = evaluation_or_404(request, id)
    if not (commission := evaluation.commission).is_self_service:
        viewer(request, *STAFF)
    auto_runs = AutomaticRun.objects.filter(run__commission=commission).order_by("-run__number")
    schedules = Schedule.objects.filter(device__sample__commission=commission)
    context = {
        "commission": commission,
        "plan": evaluation.plan,
        "devices": Device.objects.filter(sample__commission=commission, retired=False),
        "schedules": schedules.filter(device__retired=False)
        if commission.is_self_service
        else schedules,
        "page": paginate(request, numbered(auto_runs).select_related("device", "run__actor")),
    }
    return render(request, "devices/runs.html", context)


def start(request: HttpRequest, id: str) -> HttpResponse:
    evaluation = evaluation_or_404(request, id)
    build = evaluation.run.build if evaluation.run else evaluation.commission.software_version
    initial = {"build": request.GET.get("build", build), "items": request.GET.getlist("items")}
    return commission_form(
        request,
        evaluation.commission,
        forms.AutoRunForm(evaluation, **bind(request), initial=initial),
        control.start,
        (Role.TESTER,),
        title=_("Start an automatic run"),
        submit=_("Start"),
        links=[(plan_url(evaluation.commission) + "#setup", _("Set-up list"))]
        if evaluation.method.running.script and any(evaluation.setups)
        else [],
        back=reverse("drives", args=[id]),
        then=lambda auto_run: auto_run,
    )


def live(request: HttpRequest, id: str, template: str = "devices/run.html") -> HttpResponse:
    """Or only its panel, which the page fetches again whenever the websocket reports a change."""
    auto_run = _auto_run(request, id)
    pictures = Picture.objects.filter(auto_run=auto_run)
    context = {
        "commission": auto_run.run.commission,
        "auto_run": auto_run,
        "status": status_of(auto_run),
        "to_judge": auto_run.is_over
        and deferred.waiting(auto_run.run.commission).filter(run=auto_run.run).exists(),
        "events": paginate(request, auto_run.events.order_by("-id"), 100),
        "pictured": pictures.values_list("taken", flat=True).first(),
    }
    return render(request, template, context)


def picture(request: HttpRequest, id: str) -> HttpResponse:
    latest = get_object_or_404(Picture, auto_run=_auto_run(request, id))
    return HttpResponse(latest.png, content_type="image/png", headers={"Cache-Control": "private"})


@require_POST
def act(
    request: HttpRequest, id: str, service: Callable[..., None], form: type[Form] = Form
) -> HttpResponse:
    auto_run = _auto_run(request, id)
    with refusals(request):
        service(actor=viewer(request), auto_run=auto_run, **cleaned(form(request.POST)))
    return redirect(auto_run)


def _auto_run(request: HttpRequest, id: str) -> AutomaticRun:
    return find(request, AutomaticRun.objects.select_related("run__commission", "device__room"), id)
