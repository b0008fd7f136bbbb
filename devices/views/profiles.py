"""The profile maker."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from devices import probes, profiles, registry
from devices.adapters.phones import tree
from devices.adapters.phones.systems import system_of
from devices.engine.control import OPERATORS
from devices.models import Device, Probe, Profile
from devices.practice.handset import ASSISTANT
from devices.practice.phone import profile_for
from devices.profile_forms import ProfileForm
from devices.views.registry import device_or_404, named_in_query, probe_context, probe_panel
from web.pages import bind, find, form_page, refusals, viewer

_MOST_ELEMENTS = 2000


def new(request: HttpRequest) -> HttpResponse:
    viewer(request, *OPERATORS)
    original = named_in_query(request, Profile.objects.all(), "copy")
    name, content = (_("Copy of %s") % original, original.content) if original else ("", {})
    device = named_in_query(request, Device.objects.all(), "device")
    system = (device and system_of(device.url, device.options)) or "android"
    if device and not original and device.probes.filter(app=ASSISTANT).exists():
        name, content = device.name, profile_for(system)
    form = ProfileForm(name[:100], content, **bind(request))
    if not original:
        form.initial["platform"] = system
    return _maker(request, form, None, _("New assistant profile"))


def edit(request: HttpRequest, id: str) -> HttpResponse:
    profile = find(request, Profile.objects.all(), id, *OPERATORS)
    form = ProfileForm(profile.name, profile.content, **bind(request))
    return _maker(request, form, profile, _("Edit %s") % profile)


def capture(request: HttpRequest, id: str) -> HttpResponse:
    """The maker's screen. It is replaced alone, so that picks made so far stay."""
    context = probe_panel(request, device_or_404(request, id))
    return render(request, "devices/capture.html", context | _screen(context["probe"]))


def _maker(
    request: HttpRequest, form: ProfileForm, profile: Profile | None, title: str
) -> HttpResponse:
    actor, device = viewer(request), named_in_query(request, Device.objects.all(), "device")
    back = device.get_absolute_url() if device else reverse("devices")

    def save(name: str, content: dict[str, Any]) -> Profile:
        saved = profiles.save_profile(actor=actor, profile=profile, name=name, content=content)
        if device and "try" in request.POST:
            with refusals(request):
                registry.set_profile(actor=actor, device=device, profile=saved)
                probes.ask(actor=actor, device=device)
        return saved

    context = probe_context(device) if device else {}
    return form_page(
        request,
        form,
        save,
        title=title,
        back=back,
        template="devices/profile.html",
        devices=Device.objects.filter(kind="appium", retired=False),
        users=profile.device_set.filter(retired=False) if profile else (),
        **context,
        **_screen(context.get("probe")),
    )


def _screen(probe: Probe | None) -> dict[str, Any]:
    if probe is None or probe.picture is None:
        return {}
    elements = tree.elements(probe.tree)
    shown, boxes = elements[:_MOST_ELEMENTS], []
    for index, element in enumerate(shown):
        left, top, right, bottom = element.bounds
        boxes.append((index, left, top, right - left, bottom - top))
    return {
        "size": probes.picture_size(bytes(probe.picture)),
        "elements": shown,
        "left_out": len(elements) - len(shown),
        # The smallest is drawn last, so it takes the click.
        "boxes": sorted(boxes, key=lambda box: -box[3] * box[4]),
    }
