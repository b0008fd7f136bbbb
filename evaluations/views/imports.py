"""The page that every table import shares: upload, preview, confirm."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from itertools import islice
from typing import Any, ClassVar, TypeVar

from django import forms
from django.contrib import messages
from django.core import signing
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from audit import files
from common.errors import Refusal
from common.tables import MAX_BYTES
from evaluations import case_uploads, previewed
from evaluations.changes import Changes, Status, Upload
from jobs import long_pages
from web import programs
from web.pages import bind, form_page, refusals

Parsed = TypeVar("Parsed")
_BAD_ROWS_NAMED = 100


class TableForm(forms.Form):
    most_bytes: ClassVar[int] = MAX_BYTES

    file = forms.FileField(label=_("File"), help_text=_("XLSX, XLS, ODS, CSV, TSV or JSON Lines."))
    encoding = forms.ChoiceField(
        label=_("Text encoding"),
        required=False,
        choices=[("", _("Automatic")), *((e, e.upper()) for e in ("utf-8", "gb18030", "cp1252"))],
        help_text=_("Name it only if the preview looks wrong."),
    )


class CasesForm(TableForm):
    most_bytes = case_uploads.MAX_BYTES

    file = forms.FileField(
        label=_("File"),
        help_text=_(
            "A table, or a ZIP of a table and the documents, pictures or recordings that its "
            "column “files” names."
        ),
    )


def previewed_upload(signer: signing.Signer, token: str) -> Any:
    """What a preview page signed about its file."""
    try:
        return signer.unsign_object(token)
    except signing.BadSignature as error:
        raise Refusal(_("Upload the file again.")) from error


def deferred(request: HttpRequest, size: int, title: object) -> HttpResponse | None:
    """A large file is a worker's to read."""
    is_long = size > long_pages.LONG_BYTES and not programs.of(request)
    return long_pages.defer(request, title, request.path) if is_long else None


def deferred_upload(
    request: HttpRequest, file: UploadedFile, title: object, most: int = MAX_BYTES
) -> HttpResponse | None:
    """One past the `most` is not kept for a worker, since the caller refuses it at once."""
    size = file.size or 0
    return deferred(request, size, title) if size <= most else None


def import_page(
    request: HttpRequest,
    *,
    review: Callable[..., Changes[Parsed]],
    header: Sequence[Any],
    row: Callable[[Parsed], Sequence[Any]],
    commit: Callable[..., str | HttpResponse],
    form_class: type[TableForm] = TableForm,
    **context: Any,
) -> HttpResponse:
    """`review(upload, **extra fields)` computes the changes, for the preview and again to confirm.

    `commit(the values to write, upload, **extra fields)` writes them and says so, or gives the
    page on which a worker does.
    """
    signer = signing.Signer(salt=f"import:{request.user.pk}:{request.path}")

    def show(
        upload: Upload, extra: Any, changes: Changes[Parsed], problem: str = ""
    ) -> HttpResponse:
        token = [upload.name, upload.sha256, upload.encoding, extra, changes.digest()]
        shown = {"file": upload, "header": header, "changes": changes.summary(row)}
        shown |= {"token": signer.sign_object(token), "problem": problem}
        return render(request, "evaluations/import_preview.html", {**context, **shown})

    def preview(file: UploadedFile, encoding: str, **extra: Any) -> HttpResponse:
        if waiting := deferred_upload(request, file, context["title"], form.most_bytes):
            return waiting
        content = file.read(form.most_bytes + 1)
        upload = Upload(str(file.name), sha256(content).hexdigest(), content, encoding or None)
        changes = review(upload, **extra)
        files.store(ContentFile(content, file.name))
        if not programs.of(request):
            return show(upload, extra, changes)
        if "leave_out" not in request.POST:
            changes.require_none_failing()
        for bad in islice(changes.having(Status.FAILING), _BAD_ROWS_NAMED):
            messages.warning(request, bad.remark)
        return write(upload, extra, changes, changes.digest())

    def confirm(name: str, digest: str, encoding: str, extra: Any, shown: str) -> HttpResponse:
        upload = Upload(name, digest, files.read(digest), encoding)
        if waiting := deferred(request, len(upload.content), context["title"]):
            return waiting
        return write(upload, extra, review(upload, **extra), shown)

    def write(upload: Upload, extra: Any, changes: Changes[Parsed], shown: str) -> HttpResponse:
        previewed.forget()
        values, failing = changes.to_write(), any(changes.having(Status.FAILING))
        if not values and (not failing or "leave_out" in request.POST):
            messages.info(request, _("Nothing in this file is new, so nothing is saved."))
            return redirect(context["back"])
        try:
            if changes.digest() != shown:
                raise Refusal(_("The records have changed since the preview. Check it again."))
            if failing and "leave_out" not in request.POST:
                raise Refusal(
                    _("Mend the bad rows and upload the file again, or agree to leave them out.")
                )
            if isinstance(said := commit(values, upload, **extra), HttpResponse):
                return said
            messages.success(request, said)
        except Refusal as refusal:
            if programs.of(request):
                raise
            return show(upload, extra, changes, str(refusal))
        return redirect(context["back"])

    if "confirm" in request.POST:
        with refusals(request):
            return confirm(*previewed_upload(signer, request.POST["confirm"]))
        return redirect(request.path)
    form = form_class(**bind(request))
    return form_page(request, form, preview, submit=_("Preview"), **context)
