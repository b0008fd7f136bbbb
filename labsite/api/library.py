"""The lab's own method: its case library, generated cases, revisions and verifications."""

from typing import Any

from django.http import HttpResponseBase
from django.urls import path
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from accounts.models import Role
from accounts.models.people import STAFF
from evaluations.case_forms import CaseTextForm
from evaluations.library import EDITORS
from evaluations.models import Case, MethodVerification, PackRevision, SetImport
from evaluations.own_method import (
    reading,
    revision_views,
    revisions,
    verification_views,
    verifications,
)
from evaluations.packs.schema import Standard
from evaluations.writing import approval
from evaluations.writing.forms import BatchForm, DocumentForm
from evaluations.writing.models import Batch, CaseDraft
from labsite.api.bodies import Input
from labsite.api.endpoints import Endpoint, gets, posts, serves
from labsite.api.form_fields import Further, Texts, body_of
from labsite.api.forms import filled
from labsite.api.pages import RESTORE, presses, shows, submits
from labsite.api.routes import Said, lists, route, row_of
from labsite.api.standards import OfStandard

MANAGER = (Role.MANAGER,)
RevisionRow = row_of(PackRevision, "id recorded number name reason digest actor")
DraftRow = row_of(CaseDraft, "id key content source revision state case")
_OFFERED = "The other fields, which a GET of this path lists."
_CASE = CaseTextForm, {"fields": Further(f"In place of `text`, for a phone's case. {_OFFERED}")}
_WAYS = ", ".join(Batch.Way.values)


class Way(Input):
    way = serializers.CharField(help_text=_WAYS)


class DraftDecision(Input):
    approved = serializers.BooleanField()
    revision = serializers.IntegerField(help_text="Of the draft that you read.")


class OfShipped(OfStandard):
    def named(self, id: object) -> Standard:
        return revision_views.shipped_or_404(str(id))


class Pack(OfShipped):
    @serves("download_pack", "application/yaml", *STAFF)
    def get(self, standard: Standard) -> HttpResponseBase:
        """The pack in force, to edit for a revision."""
        return revision_views.download(self.request._request, standard.id)


class Revisions(OfShipped):
    parser_classes = [MultiPartParser]

    @gets("list_revisions", RevisionRow, *STAFF, many=True)
    def get(self, standard: Standard) -> list[PackRevision]:
        """The lab's revisions of a shipped pack, oldest first."""
        return self.page(PackRevision.objects.filter(standard=standard.id).defer("content"))

    @posts(
        "revise_pack",
        body_of("revise_pack", revision_views.RevisionForm),
        RevisionRow,
        Role.MANAGER,
        status=201,
    )
    def post(self, standard: Standard, **values: Any) -> PackRevision:
        """Publish a revision. Plans that are frozen keep theirs."""
        given = filled(revision_views.RevisionForm(), values)
        content, given["file"] = given["file"].read(reading.MAX_BYTES + 1), given["file"].name
        revisions.publish(actor=self.actor, standard=standard.id, content=content, **given)
        return PackRevision.objects.filter(standard=standard.id).latest("number")


class DecideDraft(Endpoint):
    queryset = CaseDraft.objects.all()

    @posts(
        "decide_case_draft",
        DraftDecision,
        DraftRow,
        *dict.fromkeys([*approval.APPROVERS, *EDITORS]),
        repeatable=True,
    )
    def post(self, draft: CaseDraft, approved: bool, revision: int) -> CaseDraft:
        """Approving adds it to the library."""
        act = approval.approve if approved else approval.reject
        act(actor=self.actor, draft=draft, revision=revision)
        return CaseDraft.objects.get(id=draft.id)


urlpatterns = [
    route(
        "standards/<str:id>/cases/new/",
        "case-new",
        OfStandard,
        get=shows(
            "get_case_form", "case-new", "The fields of a case under this standard.", EDITORS
        ),
        post=submits(
            "add_case",
            "case-new",
            "Add one to the lab's library.",
            EDITORS,
            *_CASE,
            needs=(),
            status=201,
        ),
    ),
    route(
        "cases/<uuid:id>/",
        "case",
        Case,
        get=shows("get_case", "case-edit", "A case of the library, as it is edited.", EDITORS),
        post=submits(
            "change_case",
            "case-edit",
            "A new version, which keeps what is left out.",
            EDITORS,
            *_CASE,
            needs=(),
        ),
    ),
    route(
        "cases/<uuid:id>/retire/",
        "case-retire",
        Case,
        post=presses("retire_case", "case-retire", "New plans leave it out.", EDITORS, RESTORE),
    ),
    route(
        "case-imports/<uuid:id>/cancel/",
        "set-cancel",
        SetImport,
        post=presses(
            "cancel_case_import", "set-cancel", "Nothing of it is saved.", (*EDITORS, Role.CLIENT)
        ),
    ),
    path("standards/<str:id>/pack/", Pack.as_view(), name="pack"),
    path("standards/<str:id>/revisions/", Revisions.as_view(), name="revisions"),
    route(
        "standards/<str:id>/verifications/",
        "verifications",
        OfStandard,
        get=lists(
            "list_verifications",
            "Oldest first.",
            STAFF,
            row_of(
                MethodVerification,
                "id recorded copy device simulated people performed cases conventions notes",
                approved=serializers.BooleanField(
                    source="decision.approved", default=None, allow_null=True
                ),
            ),
            lambda _viewer, standard: verifications.of_standard(standard.id),
        ),
    ),
    route(
        "standards/<str:id>/verifications/new/",
        "verification-new",
        OfStandard,
        get=shows("get_verification_form", "verification-new", "What there is to check.", STAFF),
        post=submits(
            "record_verification",
            "verification-new",
            "It then awaits a manager.",
            STAFF,
            verification_views.VerificationForm,
            {
                name: Texts(required=False, help_text="Values from a GET's `options`.")
                for name in ("cases", "conventions")
            },
            needs=["copy", "device"],
            status=201,
        ),
    ),
    route(
        "verifications/<uuid:id>/decision/",
        "verification-decide",
        MethodVerification,
        post=submits(
            "decide_verification",
            "verification-decide",
            "To withdraw an approval, send only the `reason`.",
            MANAGER,
            verification_views.DecisionForm,
            needs=(),
        ),
    ),
    route(
        "standards/<str:id>/writing/",
        "batches",
        OfStandard,
        get=lists(
            "list_case_batches",
            "Batches of generated cases, newest first.",
            STAFF,
            row_of(Batch, "id way title created writer done total", error=Said()),
            lambda _viewer, standard: Batch.objects.filter(standard=standard.id),
        ),
    ),
    route(
        "standards/<str:id>/writing/new/",
        "batch-new",
        OfStandard,
        get=shows(
            "get_writing_form", "batch-new", "The fields of one way of writing.", EDITORS, Way
        ),
        post=submits(
            "write_cases",
            "batch-new",
            "A worker writes the drafts.",
            EDITORS,
            Way().fields,
            BatchForm,
            {"file": DocumentForm.base_fields["file"], "fields": Further(_OFFERED)},
            in_path=["way"],
            slow=True,
            status=201,
        ),
    ),
    route(
        "case-batches/<uuid:id>/drafts/",
        "drafts",
        Batch,
        get=lists(
            "list_case_drafts",
            "By key.",
            STAFF,
            DraftRow,
            lambda _viewer, batch: batch.drafts.all(),
        ),
    ),
    route(
        "case-batches/<uuid:id>/resume/",
        "batch-resume",
        Batch,
        post=presses("resume_case_batch", "batch-resume", "Go on after an `error`.", EDITORS),
    ),
    route(
        "case-drafts/<uuid:id>/",
        "case-draft",
        CaseDraft,
        get=shows("get_case_draft", "draft-edit", "A draft, as it is edited.", EDITORS),
        post=submits(
            "change_case_draft",
            "draft-edit",
            "What is left out stays.",
            EDITORS,
            {"fields": Further("Those that a GET of this path lists.")},
            slow=True,
        ),
    ),
    path("case-drafts/<uuid:id>/decision/", DecideDraft.as_view(), name="draft-decide"),
]
