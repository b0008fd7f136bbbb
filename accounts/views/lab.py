"""The lab's settings, logo and seal."""

from collections.abc import Callable
from functools import partial

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import forms, lab_settings
from accounts.models import Lab, Role
from accounts.models.people import STAFF
from audit import files
from web.pages import bind, form_page, viewer


def edit(request: HttpRequest, standards: Callable[[], dict[str, str]]) -> HttpResponse:
    actor = viewer(request, Role.MANAGER)
    return form_page(
        request,
        forms.LabForm(standards(), **bind(request), instance=Lab.current()),
        partial(lab_settings.change_lab, actor=actor),
        title=_("Lab settings"),
        back=reverse("home"),
        then=lambda _result: "lab",
        done=_("Saved."),
        template="accounts/lab.html",
    )


@login_not_required
def logo(request: HttpRequest) -> HttpResponseBase:
    return _picture(request, "logo")


def seal(request: HttpRequest) -> HttpResponseBase:
    viewer(request, *STAFF)
    return _picture(request, "seal")


def _picture(request: HttpRequest, name: str) -> HttpResponseBase:
    if sha256 := Lab.objects.values_list(name, flat=True).first():
        return files.serve(request, sha256, f"{name}.png")
    raise Http404
