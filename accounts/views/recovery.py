"""The manager's pages for the key that opens the lab's backups."""

from base64 import b64encode

from django import forms
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts import identity, recovery
from accounts.identity_forms import ConfirmationForm
from accounts.models import Role
from audit import chains
from web.pages import bind, form_page, viewer

_MAX_BYTES = 2**12


class StoredForm(forms.Form):
    key_file = forms.FileField(label=_("The file that you saved"))


@never_cache
def show(request: HttpRequest) -> HttpResponse:
    actor = viewer(request, Role.MANAGER)

    def reveal(**proof: str) -> HttpResponse:
        identity.confirm(actor, **proof)
        with chains.change(chains.LAB, actor, "recovery.shown") as change:
            key = recovery.prepare()
            change.note(public_key=str(key.to_public()))
        file = b64encode(recovery.as_file(key).encode()).decode()
        context = {"key": str(key), "file": file, "form": StoredForm()}
        return render(request, "accounts/recovery_key_shown.html", context)

    in_use, waiting = recovery.public_key(), recovery.waiting()
    return form_page(
        request,
        ConfirmationForm(actor, **bind(request)),
        reveal,
        title=_("Recovery key for backups"),
        submit=_("Make a new key") if in_use and not waiting else _("Show the key"),
        back=reverse("lab"),
        template="accounts/recovery_key.html",
        in_use=in_use,
        waiting=bool(waiting),
    )


def stored(request: HttpRequest) -> HttpResponse:
    actor = viewer(request, Role.MANAGER)

    def hand_over(key_file: UploadedFile) -> None:
        text = key_file.read(_MAX_BYTES).decode("utf-8-sig", "replace")
        recovery.hand_over(actor=actor, key=recovery.parse(text))
        messages.success(request, _("Your copy is right. The server has deleted its own."))

    return form_page(
        request,
        StoredForm(**bind(request)),
        hand_over,
        title=_("Recovery key for backups"),
        submit=_("Check my copy"),
        back=reverse("recovery-key"),
    )
