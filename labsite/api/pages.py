"""Operations that use a page's own view, and so its look-ups, permissions, form and service."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import NoReverseMatch, reverse
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts import identity
from accounts.identity_forms import ConfirmationForm
from accounts.models import Role
from common.errors import Refusal
from jobs.long_pages import request_for
from labsite.api.bodies import Input
from labsite.api.endpoints import Endpoint, Method, Output, gets, posts
from labsite.api.form_fields import Source, body_of
from labsite.api.forms import filled
from web import programs

_PROOF = {
    "password": serializers.CharField(
        required=False, write_only=True, trim_whitespace=False, help_text="Your own."
    ),
    "code": serializers.CharField(
        required=False, write_only=True, help_text="From your authenticator, if you have one."
    ),
}
# For an `import_page`.
LEAVE_OUT = {
    "leave_out": serializers.BooleanField(required=False, help_text="Import without the bad rows.")
}
RESTORE = {"restore": serializers.BooleanField(required=False, help_text="Put it back in use.")}


class Done(Output):
    id = serializers.CharField(allow_null=True, help_text="Of what was made or changed, if any.")
    notes = serializers.ListField(child=serializers.CharField(), help_text="For people.")


class Shown(Output):
    values = serializers.DictField(help_text="By field. Secrets and files are left out.")
    options = serializers.DictField(
        child=serializers.DictField(child=serializers.CharField()),
        help_text="For each field with choices, their titles by value.",
    )


def submits(
    name: str,
    page: str,
    doc: str,
    roles: Sequence[Role],
    *fields: Source,
    needs: Collection[str] | None = None,
    in_path: Sequence[str] = (),
    in_query: Collection[str] = (),
    confirmed: bool | Collection[str] = False,
    secret: tuple[type[Output], Callable[[HttpRequest, Any], Any]] | None = None,
    slow: bool = False,
    status: int = 200,
) -> Method:
    """A POST that fills in the form of the route `page`. What is left out keeps its value.

    `in_path` and `in_query` name the fields that the page takes in its address. `confirmed` asks
    for the password: always, or with one of those fields. A `secret` is the answer's shape, and
    what makes it of the service's result. A `slow` service runs outside any transaction.
    """

    def post(self: Endpoint, *_found: Any, **values: Any) -> Any:
        proof = {each: values.pop(each) for each in _PROOF if confirmed and each in values}
        if confirmed is True or (confirmed and values.keys() & set(confirmed)):
            identity.confirm(self.actor, **filled(ConfirmationForm(self.actor), proof))
            self.confirmed()
        request = _request(self, page, values, in_path, in_query)
        _send(request, {each: values.pop(each) for each in LEAVE_OUT if each in values})
        result = _result(request, lambda form, act: act(**filled(form, values)))
        return secret[1](self.request, result) if secret else _done(request, result)

    post.__doc__ = doc
    body = body_of(name, *fields, _PROOF if confirmed else {}, needs=needs)
    shape = secret[0] if secret else Done
    options: dict[str, Any] = {"repeatable": slow, "refusal_commits": True, "secret": bool(secret)}
    return _of(page, posts(name, body, shape, *roles, status=status, **options)(post))


def presses(
    name: str,
    page: str,
    doc: str,
    roles: Sequence[Role],
    *fields: Source,
    in_path: Sequence[str] = (),
    slow: bool = False,
) -> Method:
    """A POST to the route `page`, which has a button and no page of its own."""

    def post(self: Endpoint, *_found: Any, **values: Any) -> dict[str, Any]:
        request = _request(self, page, values, in_path)
        _send(request, values)
        _visit(request, lambda form, _act: form)
        return _done(request, None)

    post.__doc__ = doc
    body = body_of(name, *fields) if fields else None
    return _of(page, posts(name, body, Done, *roles, repeatable=slow, refusal_commits=True)(post))


def shows(
    name: str, page: str, doc: str, roles: Sequence[Role], query: type[Input] | None = None
) -> Method:
    """A GET of what the page's form holds and offers. `query` has the rest of its path."""

    def get(self: Endpoint, *_found: Any, **values: Any) -> dict[str, Any]:
        request = _request(self, page, values, list(values))
        request.method = "GET"
        return shown(_result(request, lambda form, _act: form))

    get.__doc__ = doc
    return gets(name, Shown, *roles, query=query)(get)


def shown(form: forms.BaseForm) -> dict[str, Any]:
    hidden = forms.PasswordInput | forms.FileInput
    fields = [each for each in form if not isinstance(each.field.widget, hidden)]
    return {
        "values": {each.name: _value(each) for each in fields},
        "options": {
            each.name: {str(value): str(title) for value, title in choices}
            for each in fields
            if (choices := getattr(each.field, "choices", None)) is not None
        },
    }


def _of(page: str, operation: Any) -> Method:
    """A test holds that no page's action is without an operation."""
    operation.page = page
    return operation


def _value(field: forms.BoundField) -> Any:
    return bool(field.value()) if isinstance(field.field, forms.BooleanField) else field.value()


def _request(
    view: Endpoint,
    page: str,
    values: dict[str, Any],
    in_path: Sequence[str] = (),
    in_query: Collection[str] = (),
) -> HttpRequest:
    """As the token's person, in the token's role. It takes the address's fields from `values`."""
    try:
        path = reverse(page, args=[*view.kwargs.values(), *map(values.pop, in_path)])
    except NoReverseMatch:
        raise Http404 from None
    request = request_for(path, view.actor)
    for name in values.keys() & set(in_query):
        request.GET.setlist(name, list(map(str, _several(values.pop(name)))))
    return request


def _send(request: Any, values: Mapping[str, Any]) -> None:
    """As a browser does, which leaves out a box that is not ticked."""
    for name, value in values.items():
        for each in _several(value):
            if isinstance(each, UploadedFile):
                request.FILES.appendlist(name, each)
            elif each is not None and each is not False:
                request.POST.appendlist(name, str(each))


def _several(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _visit(request: Any, submit: Callable[..., Any]) -> HttpResponse:
    request.program, match = programs.Program(submit), request.resolver_match
    response = match.func(request, *match.args, **match.kwargs)
    if faults := [str(m) for m in request._messages._queued_messages if m.level >= messages.ERROR]:
        raise Refusal(" ".join(faults))
    return response


def _result(request: HttpRequest, submit: Callable[..., Any]) -> Any:
    if not isinstance(response := _visit(request, submit), programs.Answer):
        raise Refusal(_("There is nothing here to which this applies."))
    return response.result


def _done(request: HttpRequest, result: Any) -> dict[str, Any]:
    notes = list(map(str, messages.get_messages(request)))
    return {"id": getattr(result, "pk", None), "notes": notes}
