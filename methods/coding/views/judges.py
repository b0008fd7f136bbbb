"""The lab's judges, and how well they agree with people's marks."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Role
from accounts.models.people import STAFF
from evaluations.writing.models import Judge
from methods.coding.forms import JudgeForm, KeyForm
from methods.coding.services import judges
from scoring.models import Attempt
from scoring.views import lookups
from web.pages import bind, form_page, viewer


def overview(request: HttpRequest, name: str) -> HttpResponse:
    viewer(request, *STAFF)
    standard = lookups.standard(name, "coding")
    registered = {str(judge.id): judge for judge in Judge.objects.all()}
    found = judges.measure_trust(standard, Attempt.objects.filter(run__commission__standard=name))
    rows: list[dict[str, Any]] = [
        {"judge": registered[id], "prompt": prompt, "trust": its}
        for (id, prompt), its in found.items()
    ]
    context = {
        "standard": standard,
        "judges": registered.values(),
        "agreement": sorted(rows, key=lambda row: (row["judge"].name, row["prompt"])),
    }
    return render(request, "coding/judges.html", context)


def register(request: HttpRequest) -> HttpResponse:
    return form_page(
        request,
        JudgeForm(**bind(request)),
        partial(judges.register, actor=viewer(request, Role.MANAGER)),
        title=_("Register a judge"),
        intro=_(
            "A judge is sent the lab's questions and reference answers, so choose one that may "
            "see them. It is asked for one word now. Later only its key can change."
        ),
        back=_overview_url(),
    )


def change_key(request: HttpRequest, id: str) -> HttpResponse:
    actor, judge = viewer(request, Role.MANAGER), get_object_or_404(Judge, id=id)
    return form_page(
        request,
        KeyForm(**bind(request)),
        partial(judges.change_key, actor=actor, judge=judge),
        title=_("Change the key of %s") % judge,
        back=_overview_url(),
    )


@require_POST
def retire(request: HttpRequest, id: str) -> HttpResponse:
    actor, judge = viewer(request, Role.MANAGER), get_object_or_404(Judge, id=id)
    judges.retire(actor=actor, judge=judge, retired="restore" not in request.POST)
    return redirect(_overview_url())


def _overview_url() -> str:
    return reverse("coding-judges", args=[judges.PACK])
