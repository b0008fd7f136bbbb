"""A person's own address, and the emails that could not be sent."""

from functools import partial

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import addresses, identity
from accounts.identity_forms import ConfirmationForm
from accounts.models import Role
from jobs.models import OutgoingEmail
from web.pages import bind, form_page, viewer


class AddressForm(ConfirmationForm):
    """Asks for the password, since whoever sets the address can reset that by mail."""

    email = forms.EmailField(
        label=_("Email"),
        max_length=254,
        required=False,
        help_text=_("You are told here when work waits for you. Leave it empty to get no mail."),
    )
    field_order = ["email"]


def address(request: HttpRequest) -> HttpResponse:
    user = viewer(request)

    def change(email: str, **proof: str) -> None:
        identity.confirm(user, **proof)
        if email in ("", user.email):
            addresses.change(actor=user, email=email)
            messages.success(request, _("Saved."))
            return
        addresses.propose(actor=user, email=email)
        message = _("A link is being mailed to %s. Open it to confirm the address.")
        messages.success(request, message % email)

    unsent = OutgoingEmail.objects.exclude(error="").defer("encrypted_body").reverse()[:20]
    return form_page(
        request,
        AddressForm(user, **bind(request), initial={"email": user.email}),
        change,
        title=_("Your email address"),
        intro="" if settings.MAIL_ENABLED else _("The lab has not set up email, so none is sent."),
        back=reverse("home"),
        template="accounts/address.html",
        unsent=unsent if user.has_role(Role.MANAGER) else (),
    )


def confirm(request: HttpRequest) -> HttpResponse:
    return form_page(
        request,
        forms.Form(**bind(request)),
        partial(addresses.confirm, actor=viewer(request), token=request.GET.get("token", "")),
        done=_("Saved."),
        title=_("Confirm your email address"),
        submit=_("Confirm"),
        back=reverse("home"),
    )
