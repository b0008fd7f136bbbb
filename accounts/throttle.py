"""Limiting guesses. django-axes counts them in the database, which all web processes share.

They are counted by account and never by address, since behind a proxy everyone has the same one.
Axes is called directly, because its middleware and backend would not cover services.
"""

import hashlib
from collections.abc import Callable
from typing import Literal, get_args

from axes.handlers.proxy import AxesProxyHandler
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import audit
from accounts.errors import Refusal
from accounts.models import User

# Counted apart, so that a stranger at the sign-in page cannot stop a signatory who is signed in.
Door = Literal["sign-in", "confirmation"]


def attempt(door: Door, username: str, is_right: Callable[[], bool]) -> bool:
    """Call this outside any transaction that a refusal would roll back."""
    key = _key(door, username)
    request, credentials = _blank_request(), {"username": key}
    if not AxesProxyHandler.is_allowed(request, credentials):
        raise _locked()
    # Counted first, or guesses sent together would all be tried before any had failed.
    AxesProxyHandler.user_login_failed(__name__, credentials, request)
    count = request.axes_failures_since_start  # type: ignore[attr-defined]
    if count > settings.AXES_FAILURE_LIMIT:
        raise _locked()
    if is_right():
        AxesProxyHandler.reset_attempts(username=key)
        return True
    if count == settings.AXES_FAILURE_LIMIT:
        if person := User.objects.filter(username=username).first():
            with audit.change(audit.LAB, None, "person.locked") as change:
                change.note(person=person.id, door=door)
        raise _locked()
    return False


def clear(username: str) -> None:
    for door in get_args(Door):
        AxesProxyHandler.reset_attempts(username=_key(door, username))


def _key(door: Door, username: str) -> str:
    # A digest, since people type their password into the wrong field.
    return hashlib.sha256(f"{door} {username}".encode()).hexdigest()


def _blank_request() -> HttpRequest:
    """Axes would store a real request's form, and keep a row for each address and browser."""
    request = HttpRequest()
    request.META["REMOTE_ADDR"] = "0.0.0.0"
    return request


def _locked() -> Refusal:
    message = _("Too many wrong tries. Wait %d minutes, or reset the password.")
    return Refusal(message % (settings.AXES_COOLOFF_TIME.total_seconds() // 60))
