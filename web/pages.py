"""What every view needs: the viewer, scoped look-ups, and refusals shown as messages."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar, cast
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.forms.renderers import TemplatesSetting
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from audit import chains
from audit.compiled import compiled
from audit.models import Scoped
from common.errors import FilesRefusal, Refusal
from web import conflicts, exports, kept_files, programs, submissions
from web.tags import colon

if TYPE_CHECKING:
    from accounts.models import Role, User

Row = TypeVar("Row", bound=Model)
Words = str | Promise
# Plotly's, as plain data. static/app.js draws it in the browser.
Figure = dict[str, Any]


class FormRenderer(TemplatesSetting):
    form_template_name = "parts/fields.html"


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=2000, widget=forms.Textarea({"rows": 3}))


def decision_field(yes: Words, no: Words) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("Decision"),
        choices=[("yes", yes), ("no", no)],
        coerce=lambda value: value == "yes",
        widget=forms.RadioSelect,
    )


class DecisionForm(ReasonForm):
    approved = decision_field(_("Approve"), _("Refuse"))
    field_order = ["approved", "reason"]


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


class FilesField(forms.FileField):
    """Any number of files, as a list."""

    class Widget(forms.FileInput):
        allow_multiple_selected = True

    widget = Widget

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=255, **options)

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        files, faults = [], []
        for upload in data or [None]:
            try:
                files.append(super().clean(upload))
            except forms.ValidationError as error:
                faults += [_about(upload, message) for message in error.messages]
        if faults:
            raise forms.ValidationError(faults)
        return list(filter(None, files))


def _about(upload: Any, message: object) -> str:
    return f"{upload.name}{colon()}{message}" if upload is not None else str(message)


def viewer(request: HttpRequest, *roles: Role) -> User:
    """The signed-in person, who must hold one of the roles if any is given."""
    user = cast("User", request.user)
    if roles:
        user.require(*roles)
    return user


def find(
    request: HttpRequest,
    rows: QuerySet[Row] | Callable[[], QuerySet[Row]],
    id: object,
    *roles: Role,
) -> Row:
    """One row that the viewer may see. Another client's answers 404, whatever `roles` it needs.

    Given a module's function that makes the `rows`, the query is compiled only once.
    """
    user = viewer(request)
    found: Row | None = _visible.first(rows, user.in_lab, user.organisation_id, id)
    if found is None:
        raise Http404
    viewer(request, *roles)
    return found


@compiled
def _visible(rows: Any, in_lab: bool, client: UUID | None, id: object) -> QuerySet[Any]:
    scoped: Scoped[Any] = rows() if callable(rows) else rows
    return scoped.visible_from(in_lab, client).filter(pk=id).order_by()


def as_id(text: str) -> UUID | None:
    """An id from a page's address. None, which no row has, for any other text."""
    try:
        return UUID(text)
    except ValueError:
        return None


def absolute(request: HttpRequest, path: str) -> str:
    """A link to pass on to someone else."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def searched(request: HttpRequest) -> str:
    """What was typed into a page's search box, without the NUL that PostgreSQL refuses."""
    return request.GET.get("q", "").replace("\0", "").strip()[:200]


def paginate(request: HttpRequest, rows: Any, size: int = 50) -> Page:
    if number := exports.page_wanted(request):
        return Paginator(rows, exports.PAGE_SIZE).get_page(number)
    return Paginator(rows, size).get_page(request.GET.get("page"))


def bind(request: HttpRequest) -> dict[str, Any]:
    """A form's arguments: the submitted data on POST, none on GET. A program binds it later."""
    if programs.of(request):
        return {}
    return {"data": request.POST, "files": request.FILES} if request.method == "POST" else {}


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """The data of a form that has no page of its own to show errors on."""
    if not form.is_valid():
        _name_bad_files(form)
        faults = (f"{field.label}{colon()}{error}" for field in form for error in field.errors)
        raise Refusal(" ".join(map(str, [*form.non_field_errors(), *faults])))
    return form.cleaned_data


@contextmanager
def refusals(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if programs.of(request):
            raise
        messages.error(request, str(refusal))


def form_page(
    request: HttpRequest,
    form: forms.BaseForm,
    act: Callable[..., object],
    *,
    title: Words,
    back: str,
    then: Callable[[Any], Any] | None = None,
    done: Words = "",
    template: str = "form.html",
    edits: bool = True,
    **context: Any,
) -> HttpResponse:
    """Show a form and, once it is valid, call `act` with its data.

    Then say `done` and go `back`, or wherever `then` says, given what `act` returned. `act` may
    also return the next page. Unless `edits` is false, the form's initial values are what is
    stored, and a change to them meanwhile is a conflict.
    """
    if program := programs.of(request):
        return programs.Answer(program.submit(form, act))
    if edits:
        conflicts.check(form)
    at_fault: Collection[str] = ()
    if form.is_valid():
        entries = chains.appended.get()
        try:
            result = act(**form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            if isinstance(refusal, FilesRefusal):
                at_fault = refusal.names
        else:
            if done:
                messages.success(request, str(done))
            target = then(result) if then else result if isinstance(result, HttpResponse) else back
            if not isinstance(target, HttpResponse):
                return redirect(target)
            # A preview has changed nothing, and may be reloaded.
            acted = target.status_code == 200 and chains.appended.get() != entries
            return submissions.shown_once(target, back or request.path) if acted else target
    if form.is_bound:
        _name_bad_files(form)
        _ask_again_for_secrets(form)
        kept_files.keep_in(request, form, at_fault)
    return render(request, template, {"form": form, "title": title, "back": back, **context})


def _name_bad_files(form: forms.BaseForm) -> None:
    """In a field for one file. The browser no longer shows which was chosen."""
    for field in form:
        if field.errors and isinstance(field.data, UploadedFile):
            named = [_about(field.data, error) for error in field.errors]
            del form.errors[field.name]
            form.add_error(field.name, forms.ValidationError(named))


def _ask_again_for_secrets(form: forms.BaseForm) -> None:
    """No page repeats a secret, and without an optional one the next try would seem to work."""
    for field in form:
        is_secret = isinstance(field.field.widget, forms.PasswordInput)
        if is_secret and field.data and not (field.field.required or field.errors):
            form.add_error(field.name, _("A secret is not kept on the page. Enter it again."))
