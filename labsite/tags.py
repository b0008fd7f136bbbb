"""Template tags for finding one's way, which draw on every layer below."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from devices.models import Worker
from evaluations.models import Commission
from labsite import guides, lab_settings, tabs
from labsite.next_step import next_step, stepper
from web import exports
from web.pages import viewer

register = template.Library()
register.simple_tag(lab_settings.groups, name="setting_groups")


@register.inclusion_tag("parts/commission_tabs.html")
def commission_tabs(request: HttpRequest, commission: Commission) -> dict[str, Any]:
    groups, here = tabs.groups(request, commission), request.path
    # The bench leads to its list when it has no case to offer.
    if _route(request) == "bench-cases":
        here = reverse("bench", args=[commission.id])
    context: dict[str, Any] = {"groups": groups, "here": here}
    # A form or a case at the bench is a step already, and stays free of these queries.
    is_tab = any(tab.url == here for group in groups for tab in group.tabs)
    # An export renders the page many times, and takes only its list.
    if is_tab and not (commission.is_self_service or exports.page_wanted(request)):
        context["steps"] = stepper(commission)
        context["next"] = next_step(viewer(request), commission, here)
    return context


@register.simple_tag
def self_service_worker() -> bool:
    return Worker.alive(self_service=True).exists()


@register.simple_tag
def guide_address(request: HttpRequest) -> str:
    return guides.address(viewer(request), _route(request))


def _route(request: HttpRequest) -> str | None:
    return request.resolver_match.url_name if request.resolver_match else None
