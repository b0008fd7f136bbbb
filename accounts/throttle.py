"""Limiting guesses. django-axes counts them in the database, which all web processes share.

Axes is called directly, because its middleware and backend would not cover services.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from axes.handlers.proxy import AxesProxyHandler
from axes.models import AccessAttempt
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.tokens import digest_of
from audit import chains
from common.errors import Refusal


class Limit(NamedTuple):
    """How many wrong tries at one user name may come from one source."""

    scope: str
    source: str
    tries: int


@dataclass(frozen=True)
class Visitor:
    """Who is at the sign-in page. A script can change its `browser`, and perhaps its `address`."""

    browser: str = ""
    address: str = ""
    # The person has signed in with this browser before, which no stranger can fake.
    known: bool = False

    def limits(self) -> list[Limit]:
        if self.known:
            return [Limit("known browser", self.browser, 5)]
        return [
            Limit("browser", self.browser, 5),
            Limit("address", self.address, 15),
            Limit("new browsers", "", 30),
        ]


# Only a session or token of the person's own can use these tries up.
CONFIRMATION = [Limit("confirmation", "", 5)]
AFTER_PROVIDER = [Limit("provider", "", 5)]


def attempt(limits: list[Limit], username: str, is_right: Callable[[], bool]) -> bool:
    """Call this outside any transaction that a refusal would roll back."""
    counters = {
        limit: {"username": _key(username, limit), "tries": limit.tries} for limit in limits
    }
    if not all(AxesProxyHandler.is_allowed(_blank_request(), c) for c in counters.values()):
        raise _locked()
    last_try = []
    for limit, counter in counters.items():
        # Counted first, or guesses sent together would all be tried before any had failed.
        request = _blank_request()
        # Axes reads the count after its own transaction, when it may hold another's guess too.
        with transaction.atomic():
            AxesProxyHandler.user_login_failed(__name__, counter, request)
        count = request.axes_failures_since_start  # type: ignore[attr-defined]
        if count > limit.tries:
            raise _locked()
        if count == limit.tries:
            last_try.append(limit.scope)
    if is_right():
        AccessAttempt.objects.filter(username__in=[_key(username, e) for e in limits]).delete()
        return True
    if last_try:
        if person := User.objects.filter(username=username).first():
            with chains.change(chains.LAB, None, "person.locked") as change:
                change.note(person=person.id, scope=last_try[-1])
        raise _locked()
    return False


def clear(username: str) -> None:
    AccessAttempt.objects.filter(username__startswith=digest_of(username)).delete()


def failure_limit(_request: HttpRequest, counter: dict[str, Any]) -> int:
    """Axes's AXES_FAILURE_LIMIT."""
    return counter["tries"]


def _key(username: str, limit: Limit) -> str:
    # As a digest, since people type their password into the wrong field.
    return digest_of(username) + digest_of(f"{limit.scope} {limit.source}")


def _blank_request() -> HttpRequest:
    """Axes would store a real request's form, and keep a row for each address and browser."""
    request = HttpRequest()
    request.META["REMOTE_ADDR"] = "0.0.0.0"
    return request


def _locked() -> Refusal:
    message = _("Too many wrong tries. Wait %d minutes, or reset the password.")
    return Refusal(message % (settings.AXES_COOLOFF_TIME.total_seconds() // 60))
