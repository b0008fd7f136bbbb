"""The page on which a person makes and revokes API tokens."""

from functools import partial
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import tokens
from accounts.models import Role, User
from web.pages import bind, form_page, paginate, viewer


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=100, help_text=_("The program or machine that will use it.")
    )
    role = forms.ChoiceField(
        label=_("Role"), help_text=_("The token acts in your name, in this role only.")
    )

    def __init__(self, person: User, **options: Any) -> None:
        super().__init__(**options)
        held = [(role.value, role.label) for role in Role if person.has_role(role)]
        cast(forms.ChoiceField, self.fields["role"]).choices = held


def listing(request: HttpRequest) -> HttpResponse:
    working = tokens.revocable_by(viewer(request)).filter(revoked=None)
    page = paginate(request, working.select_related("person").order_by("-created"))
    return render(request, "accounts/tokens.html", {"page": page})


@never_cache
def make(request: HttpRequest) -> HttpResponse:
    return form_page(
        request,
        TokenForm(viewer(request), **bind(request)),
        partial(tokens.make, actor=viewer(request)),
        title=_("Make a token"),
        submit=_("Create"),
        back=reverse("tokens"),
        then=lambda secret: render(request, "accounts/token_made.html", {"secret": secret}),
    )


@require_POST
def revoke(request: HttpRequest, id: str) -> HttpResponse:
    actor = viewer(request)
    tokens.revoke(actor=actor, token=get_object_or_404(tokens.revocable_by(actor), id=id))
    messages.success(request, _("The token is revoked."))
    return redirect("tokens")
