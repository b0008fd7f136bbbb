"""A signed cookie marks a browser in which a person has signed in: OWASP's "device cookie"."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.urls import reverse

from accounts.models import User
from accounts.throttle import Visitor

_LIFETIME = timedelta(days=365)


def visitor(request: HttpRequest, username: str) -> Visitor:
    person = User.objects.filter(username=User.normalize_username(username)).first()
    if person and (
        mark := request.get_signed_cookie(_name(person), None, _salt(person), _LIFETIME)
    ):
        return Visitor(browser=mark, known=True)
    # Every browser that can send the form has a CSRF cookie of its own.
    get_token(request)
    return Visitor(request.META["CSRF_COOKIE"], request.META.get("REMOTE_ADDR", ""))


def remember(response: HttpResponse, person: User) -> HttpResponse:
    response.set_signed_cookie(
        _name(person),
        secrets.token_hex(16),
        _salt(person),
        max_age=_LIFETIME,
        path=reverse("login"),
        secure=settings.BEHIND_TLS,
        httponly=True,
        samesite="Strict",
    )
    return response


def _name(person: User) -> str:
    # One for each person, since a bench's PC is shared.
    return f"known-{person.id.hex[:12]}"


def _salt(person: User) -> str:
    """Whatever ends the person's sessions ends their marks too."""
    return f"{person.id} {person.get_session_auth_hash()}"
