"""The manager's page for the lab's signing keys."""

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts import keyring
from accounts.models import Lab, Role, SigningKey
from audit import files
from web.pages import bind, form_page, viewer

_MAX_BYTES = 2**20


class KeyForm(forms.Form):
    file = forms.FileField(
        label=_("Certificate with its private key"),
        help_text=_("A .p12 or .pfx file, RSA or ECDSA."),
    )
    passphrase = forms.CharField(
        label=_("The file's password"),
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "off"}),
    )


def keys(request: HttpRequest) -> HttpResponse:
    actor = viewer(request, Role.MANAGER)

    def upload(file: UploadedFile, passphrase: str) -> None:
        keyring.upload(actor=actor, content=file.read(_MAX_BYTES), passphrase=passphrase)

    return form_page(
        request,
        KeyForm(**bind(request)),
        upload,
        title=_("Use the lab's own certificate"),
        intro=_("It signs from now on. Documents signed with an earlier key still verify."),
        submit=_("Upload"),
        back=reverse("lab"),
        then=lambda _result: "keys",
        template="accounts/keys.html",
        keys=[
            (key, keyring.certificates(key)[0]) for key in SigningKey.objects.order_by("-number")
        ],
    )


@require_POST
def generate(request: HttpRequest) -> HttpResponse:
    keyring.generate(actor=viewer(request))
    return redirect("keys")


@login_not_required
def certificates(request: HttpRequest) -> HttpResponseBase:
    """For `verify --trust`, also of a report that came without a certificate."""
    if not Lab.objects.exists():
        raise Http404
    keyring.current()
    return files.download(request, keyring.all_certificates().encode(), "lab.pem")
