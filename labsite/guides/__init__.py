"""Each role's guide, from the YAML file of its name.

In a step, `[Save]` names a button by its English message, so that the guide says what the page
says in either language. `[People](people)` also links to that route. A section's `pages` are the
routes that it explains: their Help leads to it, and its buttons are found on them.
"""

import re
from dataclasses import dataclass
from functools import cache
from html import unescape
from importlib.resources import files

import yaml
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from accounts.models import Role, User
from web.pages import viewer
from web.tags import say

NAMED = re.compile(r"\[([^\]]+)\](?:\(([a-z-]+)\))?")


@dataclass(frozen=True)
class Section:
    id: str
    title: dict[str, str]
    pages: list[str]
    steps: list[dict[str, str]]


@cache
def sections(role: str) -> list[Section]:
    text = files(__name__).joinpath(f"{role}.yaml").read_text("utf-8")
    return [Section(**each) for each in yaml.load(text, Loader=yaml.CSafeLoader)]


def address(user: User, route: str | None) -> str:
    """The section on a page: in the person's own guides, or else in a colleague's."""
    own = [role for role in Role if role in user.roles]
    others = [role for role in Role if role != Role.CLIENT] if user.in_lab else []
    for roles in (own, others):
        found = [
            (each.pages.index(route), reverse("guide", args=[role]) + f"#{each.id}")
            for role in roles
            for each in sections(role)
            if route in each.pages
        ]
        if found:
            # The section that lists the page earliest is the one most about it.
            return min(found, key=lambda match: match[0])[1]
    return reverse("guide", args=[own[0] if own else Role.CLIENT])


def page(request: HttpRequest, role: str) -> HttpResponse:
    if role not in Role.values:
        raise Http404
    # Another role's pages would refuse the reader.
    linked = viewer(request).has_role(Role(role))
    shown = [(each, [_step(say(step), linked) for step in each.steps]) for each in sections(role)]
    return render(request, "guide.html", {"role": Role(role), "roles": list(Role), "shown": shown})


def _step(text: str, linked: bool) -> SafeString:
    def control(match: re.Match[str]) -> str:
        label, route = gettext(unescape(match[1])), match[2]
        if route and linked:
            return format_html('<a class="control" href="{}">{}</a>', reverse(route), label)
        return format_html('<b class="control">{}</b>', label)

    return mark_safe(NAMED.sub(control, escape(text)))
