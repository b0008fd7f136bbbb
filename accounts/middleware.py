"""What every request gets, such as the lab, its time zone and a content security policy."""

from collections.abc import Callable

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Lab
from audit.compiled import compiled
from common.errors import Refusal
from jobs import connections

Handler = Callable[[HttpRequest], HttpResponse]
# The session's key for what `provider_accounts.new_proof` gave.
PROOF = "oidc_proof"
# Plotly adds an empty <style> and fills it through the CSSOM. This is the digest of nothing.
_EMPTY_STYLE = "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='"
_POLICY = (
    f"default-src 'none'; script-src 'self'; style-src 'self' {_EMPTY_STYLE}; "
    "img-src 'self' data:; media-src 'self'; connect-src 'self'; "
    "form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
)


@compiled
def _lab() -> QuerySet[Lab]:
    return Lab.objects.all()


def lab_context(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        lab = request.lab = _lab.first()  # type: ignore[attr-defined]
        with timezone.override(lab.time_zone if lab else None):
            response = get_response(request)
        response.setdefault("Content-Security-Policy", _POLICY)
        return response

    return middleware


def provider_proof(get_response: Handler) -> Handler:
    """Tells `ConfirmationForm`, which knows only the person, what this browser has proved."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.OIDC and request.user.is_authenticated:
            request.user.at_page = request.get_full_path()
            request.user.provider_proof = request.session.get(PROOF, "")
        return get_response(request)

    return middleware


def brief_connection(get_response: Handler) -> Handler:
    """Django would keep the connection until the last byte of a slow download."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        connections.give_back()
        return response

    return middleware


def receipt(get_response: Handler) -> Handler:
    """Tells app.js where a form leads. A script cannot read a redirect without following it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 302 and "GradeLab-Receipt" in request.headers:
            response.status_code = 204
        return response

    return middleware


class RefusalPage(MiddlewareMixin):
    """Shows a refusal that no form or message caught, such as one from a stale link."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return render(request, "refused.html", {"message": str(error)}, status=409)
        return None
