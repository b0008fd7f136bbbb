"""Answering a form in a worker, where the answer takes long.

The worker gives the same request to the same view, which checks everything anew. The person watches
the progress, and then gets the view's page or redirect.
"""

import re
from collections.abc import Callable
from importlib import import_module
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.session import SessionStorage
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import resolve
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from audit import files
from jobs import operations
from jobs.models import Operation

Handler = Callable[[HttpRequest], HttpResponse]
# A smaller file is read in a few tenths of a second.
LONG_BYTES = 100_000
_RESULT = "operation"
_TOKEN = re.compile(r'(?<=<input type="hidden" name="csrfmiddlewaretoken" value=")\w+')
_PATIENCE_SECONDS = 20


def defer(request: HttpRequest, title: object, back: str, **more: Any) -> HttpResponse | None:
    """The page to answer with, or None in the worker. The form is stored, so has no secret."""
    if hasattr(request, "operation"):
        return None
    data = {name: values for name, values in request.POST.lists() if name != "csrfmiddlewaretoken"}
    return redirect(
        operations.start(
            replay,
            actor=request.user,  # type: ignore[arg-type]
            title=title,
            back=back,
            path=request.path,
            query=request.GET.urlencode(),
            data=data | {name: [str(value)] for name, value in more.items()},
            uploads={name: files.store(file) for name, file in request.FILES.items()},  # type: ignore[arg-type]
        )
    )


def replay(operation: Operation) -> dict[str, Any]:
    request = _request(operation)
    match: Any = request.resolver_match

    def view(request: HttpRequest) -> HttpResponse:
        return match.func(request, *match.args, **match.kwargs)

    handler: Handler = view
    for name in settings.WORKER_MIDDLEWARE:
        handler = import_string(name)(handler)
    response = handler(request)
    if location := response.get("Location"):
        said = [(message.level, str(message)) for message in messages.get_messages(request)]
        return {"location": location, "said": said}
    # At the form's own address, to which its page sends the next form.
    query = request.GET.copy()
    query[_RESULT] = str(operation.id)
    return {"location": f"{request.path}?{query.urlencode()}", "page": response.text}


def request_for(path: str, user: object) -> Any:
    """A POST with an empty form, for a view that is called with no browser behind it."""
    request: Any = HttpRequest()
    request.method, request.path, request.path_info = "POST", path, path
    request.user, request.resolver_match = user, resolve(path)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore()
    request._messages = SessionStorage(request)
    return request


def _request(operation: Operation) -> HttpRequest:
    asked: Any = operation.arguments
    request = request_for(asked["path"], operation.actor)
    request.GET = QueryDict(asked["query"])
    for name, values in asked["data"].items():
        request.POST.setlist(name, values)
    for name, stored in asked["uploads"].items():
        content = files.open_stored(stored["sha256"])
        request.FILES[name] = UploadedFile(content, stored["name"], size=stored["size"])
    request.operation = operation
    return request


def page(request: HttpRequest, id: UUID) -> HttpResponse:
    """The progress. Its form cancels."""
    operation = get_object_or_404(Operation, id=id, actor=request.user)
    if request.method == "POST":
        operations.cancel(operation)
        return redirect(operation)
    if operation.state == Operation.State.DONE:
        if "HX-Request" in request.headers:
            return HttpResponse(headers={"HX-Refresh": "true"})
        if operation.cancel_asked:
            messages.warning(request, _("It was too late to cancel, so the work was finished."))
        for level, text in operation.result.get("said", ()):
            messages.add_message(request, level, text)
        return redirect(operation.result["location"])
    waited = (timezone.now() - operation.asked).total_seconds()
    stalled = operation.state == Operation.State.WAITING and waited > _PATIENCE_SECONDS
    return render(request, "operation.html", {"operation": operation, "stalled": stalled})


def middleware(get_response: Handler) -> Handler:
    """Serves the page that a worker made. Once that is gone, the address shows its form again."""

    def handle(request: HttpRequest) -> HttpResponse:
        if request.method == "GET" and (made := _made_for(request)):
            return HttpResponse(_TOKEN.sub(get_token(request), made))
        return get_response(request)

    return handle


def _made_for(request: HttpRequest) -> str | None:
    try:
        id = UUID(request.GET.get(_RESULT, ""))
    except ValueError:
        return None
    own = Operation.objects.filter(id=id, actor=request.user.pk, arguments__path=request.path)
    return own.values_list("result__page", flat=True).first()
