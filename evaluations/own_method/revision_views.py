"""A shipped pack's revisions: download, upload, preview, publish."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core import signing
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Role
from accounts.models.people import STAFF
from audit import files
from common.yaml_nodes import Faulty
from evaluations import packs
from evaluations.labels import change_rows
from evaluations.models import Commission, PackRevision
from evaluations.own_method import reading, revisions
from evaluations.packs import changes
from evaluations.packs.schema import Standard
from evaluations.views.cases import standard_or_404
from evaluations.views.imports import previewed_upload
from web.pages import bind, form_page, refusals, viewer


class RevisionForm(forms.Form):
    file = forms.FileField(
        label=_("File"), max_length=255, widget=forms.FileInput({"accept": ".yaml,.yml"})
    )
    name = forms.CharField(
        label=_("The lab's name for the revision"),
        max_length=60,
        help_text=_("Such as its document number. Printed in reports."),
    )
    reason = forms.CharField(
        label=_("Reason"),
        max_length=2000,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Printed in reports."),
    )


def listing(request: HttpRequest, name: str) -> HttpResponse:
    viewer(request, *STAFF)
    standard = shipped_or_404(name)
    shipped = packs.load_standard(name).model_dump(mode="json")
    rows = PackRevision.objects.filter(standard=name).select_related("actor").defer("content")
    context = {
        "standard": standard,
        "revisions": rows.order_by("-number"),
        "changes": change_rows(changes.of(standard)),
        "outdated": standard.revision and standard.revision.base != shipped,
    }
    return render(request, "own_method/revisions.html", context)


def download(request: HttpRequest, name: str) -> HttpResponseBase:
    viewer(request, *STAFF)
    in_force = shipped_or_404(name)
    standard = packs.load_standard(name) if "shipped" in request.GET else in_force
    return files.download(request, reading.as_yaml(standard), f"{name}.yaml")


def new(request: HttpRequest, name: str) -> HttpResponse:
    actor, standard = viewer(request, Role.MANAGER), shipped_or_404(name)
    signer, back = (
        signing.Signer(salt=f"revision:{actor.pk}:{name}"),
        reverse("revisions", args=[name]),
    )
    if "confirm" in request.POST:
        with refusals(request):
            sha256, fields = previewed_upload(signer, request.POST["confirm"])
            revisions.publish(actor=actor, standard=name, content=files.read(sha256), **fields)
            messages.success(request, _("Published. Plans that are frozen from now on follow it."))
        return redirect(back)

    def preview(file: UploadedFile, **fields: str) -> HttpResponse:
        content, fields["file"] = file.read(reading.MAX_BYTES + 1), str(file.name)
        try:
            seen = revisions.preview(name, content, fields["file"])
        except Faulty as faulty:
            return page(RevisionForm(initial=fields | {"file": ""}), faulty=faulty)
        context = {
            **fields,
            "standard": standard,
            "changes": change_rows(seen.changes),
            "unfit": seen.unfit,
            "unplanned": Commission.orders()
            .filter(standard=name, plans=None)
            .exclude(stage=Commission.Stage.ISSUED),
            "token": signer.sign_object([files.store(ContentFile(content))["sha256"], fields]),
        }
        return render(request, "own_method/revision_preview.html", context)

    def page(form: RevisionForm, **context: Any) -> HttpResponse:
        source = reverse("revision-file", args=[name])
        return form_page(
            request,
            form,
            preview,
            title=_("Revise %s") % standard.designation,
            intro=_("Download the pack, edit it and upload it. You see the changes first."),
            links=[(source, _("The pack in force")), (f"{source}?shipped", _("The shipped pack"))],
            submit=_("Preview"),
            back=back,
            template="evaluations/pack_upload.html",
            edits=False,
            **context,
        )

    return page(RevisionForm(**bind(request)))


def shipped_or_404(name: str) -> Standard:
    if name not in packs.names():
        raise Http404
    return standard_or_404(name)
