"""A form that is sent twice, by a double click, a reload or a retry, acts once.

Django masks the CSRF token anew for each page, so with the form's content it identifies one
submission. The outcome is kept in a file: on SQLite, a row would make a stop wait for a writer.
"""

import hashlib
import json
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.translation import gettext as _
from filelock import FileLock

from web import conflicts, kept_files

Handler = Callable[[HttpRequest], HttpResponse]
_LIFETIME_SECONDS = 24 * 3600


def middleware(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        # htmx sends one page's form again and again on purpose.
        is_form = request.method == "POST" and "HX-Request" not in request.headers
        if not (is_form and request.user.is_authenticated):
            return get_response(request)
        if len(request.POST.get("csrfmiddlewaretoken", "")) != CSRF_TOKEN_LENGTH:
            return _act(request, get_response)[0]
        outcome = _file(request.user.pk, request.get_full_path(), *_content(request))
        with FileLock(outcome.with_suffix(".lock")):
            with suppress(FileNotFoundError, ValueError):
                return _replay(request, **json.loads(outcome.read_bytes()))
            response, done = _act(request, get_response)
            if done:
                with suppress(OSError):
                    outcome.write_text(json.dumps(done))
        return response

    return handle


def shown_once(response: HttpResponse, then: str) -> HttpResponse:
    """Marks a page that answers a form which acted, such as a new token. A reload goes `then`."""
    response.reload_url = then  # type: ignore[attr-defined]
    return response


def turn(*key: object) -> FileLock:
    """A lock among this machine's processes that holds up nothing else."""
    return FileLock(_file(*key).with_suffix(".lock"))


def prune() -> None:
    for file in settings.SUBMISSIONS.glob("*"):
        with suppress(FileNotFoundError):
            if file.stat().st_mtime < time.time() - _LIFETIME_SECONDS:
                file.unlink()


def _act(request: HttpRequest, view: Handler) -> tuple[HttpResponse, dict[str, Any] | None]:
    """The answer and, if the form acted, what a repeat is to get. A refused one may be retried."""
    kept_files.restore(request)
    earlier = len(_messages(request))
    # An editor's check for another's save, and its own save, are one step.
    editing = conflicts.FIELD in request.POST
    with turn(request.path) if editing else nullcontext():
        response = view(request)
    location = getattr(response, "reload_url", None) or response.get("Location")
    if not location or response.cookies:
        return response, None
    said = [(message.level, str(message)) for message in _messages(request)[earlier:]]
    if any(level >= messages.ERROR for level, _text in said):
        kept_files.keep_for_next_page(request)
        return response, None
    return response, {"location": location, "said": said}


def _replay(request: HttpRequest, location: str, said: list[tuple[int, str]]) -> HttpResponse:
    # The browser may have dropped the first answer, and its messages with it.
    for level, text in said:
        messages.add_message(request, level, text)
    messages.info(request, _("This form had already been sent. Nothing was done twice."))
    return HttpResponseRedirect(location)


def _messages(request: HttpRequest) -> list[Message]:
    """Without using them up."""
    storage: Any = messages.get_messages(request)
    used, waiting = storage.used, list(storage)
    storage.used = used
    for message in waiting:
        # Django translates a lazy text only of a message that nobody has read.
        message.message = str(message.message)
    return waiting


def _content(request: HttpRequest) -> list[object]:
    files = [(name, f.name, f.size) for name, uploads in request.FILES.lists() for f in uploads]
    return [sorted(request.POST.lists()), files]


def _file(*key: object) -> Path:
    settings.SUBMISSIONS.mkdir(mode=0o700, exist_ok=True)
    return settings.SUBMISSIONS / hashlib.sha256(ascii(key).encode()).hexdigest()
