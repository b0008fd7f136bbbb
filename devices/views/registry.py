"""The device registry and its connection test."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from common.errors import Refusal
from devices import probes, registry
from devices.engine.control import OPERATORS
from devices.forms import DeviceForm, kind_label
from devices.models import UNDER_WAY, Device, Probe, Profile
from evaluations.models import Commission, Sample
from evaluations.models.commissions import OPEN_STAGES
from scoring.models import Room
from web.pages import Row, as_id, bind, find, paginate, refusals, viewer


def listing(request: HttpRequest) -> HttpResponse:
    viewer(request, *OPERATORS)
    devices = Device.objects.filter(client=None).order_by("retired", "name")
    devices = devices.select_related("sample", "room", "profile")
    if (bench := request.GET.get("bench")) is not None:
        devices = devices.filter(bench=bench.replace("\0", ""), retired=False)
    context = {
        "page": paginate(request, devices),
        "held": set(devices.filter(auto_runs__state__in=UNDER_WAY).values_list("id", flat=True)),
        "profiles": Profile.objects.all(),
    }
    return render(request, "devices/devices.html", context)


def detail(request: HttpRequest, id: str) -> HttpResponse:
    device = device_or_404(request, id)
    context = {
        **probe_context(device),
        "kind": kind_label(device.kind),
        "capabilities": device.options.items(),
        "auto_run": device.auto_runs.filter(state__in=UNDER_WAY).first(),
    }
    return render(request, "devices/device.html", context)


@sensitive_post_parameters()
def new(request: HttpRequest) -> HttpResponse:
    viewer(request, *OPERATORS)
    samples = Sample.objects.filter(commission__stage__in=OPEN_STAGES, returned=None)
    back = reverse("devices")
    if commission := named_in_query(request, Commission.objects.all(), "commission"):
        samples = samples.filter(commission=commission)
        back = reverse("drives", args=[commission.id])
    return _editor(request, samples, None, title=_("Register a device"), back=back)


@sensitive_post_parameters()
def edit(request: HttpRequest, id: str) -> HttpResponse:
    device = device_or_404(request, id)
    samples = Sample.objects.filter(commission=device.sample.commission_id)
    title = _("Edit %s") % device
    return _editor(request, samples, device, title=title, back=device.get_absolute_url())


@require_POST
def retire(request: HttpRequest, id: str) -> HttpResponse:
    device, retired = device_or_404(request, id), "restore" not in request.POST
    with refusals(request):
        registry.set_retired(actor=viewer(request), device=device, retired=retired)
    return redirect(device)


def probe(request: HttpRequest, id: str) -> HttpResponse:
    """The connection test's panel, which polls itself. POST starts a test."""
    return render(request, "devices/probe.html", probe_panel(request, device_or_404(request, id)))


def picture(request: HttpRequest, id: str) -> HttpResponse:
    latest = get_object_or_404(Probe, device=device_or_404(request, id), picture__isnull=False)
    headers = {"Cache-Control": "private, no-cache"}
    return HttpResponse(latest.picture, content_type="image/png", headers=headers)


def device_or_404(request: HttpRequest, id: object) -> Device:
    devices = Device.objects.filter(client=None).select_related("sample__commission", "room")
    return find(request, devices, id, *OPERATORS)


def named_in_query(request: HttpRequest, rows: QuerySet[Row], parameter: str) -> Row | None:
    named = request.GET.get(parameter, "").strip()
    return find(request, rows, as_id(named)) if named else None


def probe_panel(request: HttpRequest, device: Device) -> dict[str, Any]:
    refused = ""
    if request.method == "POST":
        try:
            probes.ask(actor=viewer(request), device=device)
        except Refusal as refusal:
            refused = str(refusal)
    return {**probe_context(device), "refused": refused}


def probe_context(device: Device) -> dict[str, Any]:
    latest = device.probes.last()
    return {"device": device, "probe": latest, "verdict": latest and probes.verdict(latest)}


def submitted(form: DeviceForm, act: Callable[..., Any]) -> Any:
    """What `act` returns. Or None, and the form shows why, without its secrets."""
    if form.is_valid():
        try:
            return act(**form.cleaned_data)
        except Refusal as refusal:
            form.add_error(getattr(refusal, "field", None), str(refusal))
    if form.is_bound:
        form.withhold_secrets()
    return None


def _editor(
    request: HttpRequest, samples: QuerySet[Sample], device: Device | None, **context: Any
) -> HttpResponse:
    form = DeviceForm(samples, device, **bind(request))
    had_credentials = device and device.credentials
    if saved := submitted(
        form, partial(registry.save_device, actor=viewer(request), device=device)
    ):
        if had_credentials and not saved.credentials:
            messages.warning(request, _("The stored credentials were removed."))
        return redirect(saved)
    if not samples.exists():
        context["intro"] = _("No sample is in the lab. Receive one on its commission's page first.")
    rooms = Room.objects.order_by("name").values_list("name", flat=True)
    return render(
        request, "form.html", {"form": form, "wide": True, "suggestions": rooms, **context}
    )
