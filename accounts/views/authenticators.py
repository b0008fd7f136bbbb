"""The pages on which a person sets up, replaces or removes their authenticator."""

from base64 import b32encode
from functools import partial
from textwrap import wrap

import segno
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts import authenticators, identity
from accounts.identity_forms import ConfirmationForm, code_field
from web.pages import bind, form_page, viewer


class EnrolmentForm(ConfirmationForm):
    # Carried by the form, so that each visit shows a new key and none is kept unconfirmed.
    key = forms.RegexField(r"\A[0-9a-f]{40}\Z", widget=forms.HiddenInput)
    new_code = code_field(label=_("Code that the app shows for this key"))
    field_order = ["new_code"]


@never_cache
def enrol(request: HttpRequest) -> HttpResponse:
    person = viewer(request)
    # Never saved: it makes the key and the address that an app reads.
    device = TOTPDevice(user=person)
    form = EnrolmentForm(person, **bind(request), initial={"key": device.key})
    if form.is_bound and "key" not in form.errors:
        device.key = form.cleaned_data["key"]
    return form_page(
        request,
        form,
        partial(authenticators.enrol, actor=person),
        title=_("Authenticator"),
        back=reverse("home"),
        then=lambda codes: render(request, "accounts/recovery_codes.html", {"codes": codes}),
        template="accounts/authenticator.html",
        picture=segno.make_qr(device.config_url).svg_data_uri(scale=4, light="white"),
        secret=" ".join(wrap(b32encode(device.bin_key).decode(), 4)),
        enrolled=identity.has_authenticator(person),
        required=identity.needs_authenticator(person),
        codes_left=authenticators.recovery_codes_left(person),
    )


def remove(request: HttpRequest) -> HttpResponse:
    return form_page(
        request,
        ConfirmationForm(viewer(request), **bind(request)),
        partial(authenticators.remove, actor=viewer(request)),
        title=_("Remove the authenticator"),
        back=reverse("authenticator"),
        then=lambda _result: "home",
        done=_("Saved."),
    )
