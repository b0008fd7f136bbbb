"""What happens to a commission besides its tests: pauses, comments, corrections and retests."""

from typing import Any

from django.http import HttpResponseBase
from django.urls import path
from rest_framework import serializers

from accounts.models import Role
from accounts.models.people import STAFF
from audit import files
from evaluations import forms
from evaluations.commissions import FRONT_DESK
from evaluations.models import Attachment, Comment, Commission, Sample, SamplePhoto
from evaluations.views.comments import CommentForm
from labsite.api.commissions import OfCommission, OfTesting
from labsite.api.endpoints import Endpoint, Output, gets, serves
from labsite.api.form_fields import Further, Texts
from labsite.api.pages import presses, shows, submits
from labsite.api.routes import lists, route, row_of
from reports import amendments
from reports.forms import AmendmentForm, ParticularsForm, RetestForm
from scoring.imports import sources, withdrawals
from scoring.models import Withdrawal
from web.pages import DecisionForm, ReasonForm

REVIEWER = (Role.REVIEWER,)
# A manager acts on a client's written word.
FOR_CLIENT = (Role.MANAGER, Role.CLIENT)
CHOSEN_CASES = ReasonForm, {"cases": Texts(help_text="Values from a GET's `options`.")}
ON_BEHALF = {
    "rule_accepted_by": serializers.CharField(
        required=False, help_text="From staff only: who at the client accepted it."
    )
}


class ResultImport(Output):
    key = serializers.CharField()
    file = serializers.CharField()
    time = serializers.DateTimeField()
    build = serializers.CharField()
    count = serializers.IntegerField()
    standing = serializers.IntegerField(help_text="Its attempts that are not void.")


class Imports(OfCommission):
    @gets("list_imports", ResultImport, many=True)
    def get(self, commission: Commission) -> list[Any]:
        """Imported results, newest first. A client gets those of its own tests."""
        self.actor.require(*withdrawals.readers_of(commission))
        return self.page(sources.imports_of(commission))


class Download(Endpoint):
    queryset = Attachment.objects.all()

    @serves("download_attachment", "*/*")
    def get(self, file: Attachment) -> HttpResponseBase:
        """As it was attached."""
        return files.serve(self.request._request, file.sha256, file.name)


urlpatterns = [
    route(
        "commissions/<uuid:id>/pause/",
        "commission-pause",
        Commission,
        post=submits(
            "pause_commission",
            "commission-pause",
            "No attempt starts meanwhile.",
            FOR_CLIENT,
            ReasonForm,
        ),
    ),
    route(
        "commissions/<uuid:id>/resume/",
        "commission-resume",
        Commission,
        post=presses("resume_commission", "commission-resume", "After a pause.", (Role.MANAGER,)),
    ),
    route(
        "commissions/<uuid:id>/comments/",
        "comments",
        Commission,
        get=lists(
            "list_comments",
            "Oldest first.",
            (),
            row_of(Comment, "id recorded actor from_lab text"),
            lambda _viewer, commission: commission.comments.all(),
        ),
        post=submits(
            "post_comment",
            "comments",
            "Both the lab and the client read it.",
            (),
            CommentForm,
            status=201,
        ),
    ),
    route(
        "comments/<uuid:id>/close/",
        "comment-close",
        Comment,
        post=presses(
            "close_comment", "comment-close", "The other side's comment needs no answer.", ()
        ),
    ),
    route(
        "commissions/<uuid:id>/files/",
        "attachments",
        Commission,
        get=lists(
            "list_attachments",
            "Its attachments, oldest first.",
            (),
            row_of(Attachment, "id recorded name size"),
            lambda _viewer, commission: commission.attachments.order_by("recorded", "name"),
        ),
    ),
    path("attachments/<uuid:id>/", Download.as_view(), name="attachment"),
    route(
        "samples/<uuid:id>/correct/",
        "sample-correct",
        Sample,
        post=submits(
            "correct_sample",
            "sample-correct",
            "What is left out stays.",
            FRONT_DESK,
            forms.SampleCorrectionForm,
            needs=["reason"],
        ),
    ),
    route(
        "photos/<uuid:id>/withdraw/",
        "photo-withdraw",
        SamplePhoto,
        post=submits(
            "withdraw_photo",
            "sample-photo-withdraw",
            "Reports leave it out.",
            FRONT_DESK,
            ReasonForm,
        ),
    ),
    route(
        "commissions/<uuid:id>/carry-over/",
        "carry-over",
        Commission,
        get=shows(
            "get_carriable", "carry-over", "The results of earlier builds on offer.", REVIEWER
        ),
        post=submits(
            "carry_over",
            "carry-over",
            "They count for the build under test.",
            REVIEWER,
            *CHOSEN_CASES,
        ),
    ),
    path("commissions/<uuid:id>/imports/", Imports.as_view(), name="imports"),
    route(
        "commissions/<uuid:id>/imports/withdraw/",
        "import-withdraw",
        OfTesting,
        post=submits(
            "withdraw_import",
            "import-withdraw",
            "Its attempts become void: at once, or when a reviewer agrees.",
            (Role.TESTER, Role.CLIENT),
            {"key": serializers.CharField()},
            ReasonForm,
            in_query=["key"],
            slow=True,
        ),
    ),
    route(
        "commissions/<uuid:id>/withdrawals/",
        "withdrawals",
        Commission,
        get=lists(
            "list_withdrawals",
            "Those of imports that wait for a reviewer.",
            STAFF,
            row_of(
                Withdrawal,
                "id recorded name actor reason",
                key=serializers.CharField(source="request_key"),
            ),
            lambda _viewer, commission: withdrawals.waiting().filter(commission=commission),
        ),
    ),
    route(
        "withdrawals/<uuid:id>/decision/",
        "withdrawal",
        Withdrawal,
        post=submits(
            "decide_withdrawal",
            "withdrawal-review",
            "Approving voids the import's attempts.",
            REVIEWER,
            DecisionForm,
            slow=True,
        ),
    ),
    route(
        "commissions/<uuid:id>/amendment/",
        "amendment",
        Commission,
        post=submits(
            "amend_report",
            "amendment-new",
            "Reopen an issued commission. What is left out stays.",
            amendments.AMENDERS,
            lambda: AmendmentForm(),
            needs=["reason"],
        ),
    ),
    route(
        "commissions/<uuid:id>/amendment/abandon/",
        "amendment-abandon",
        Commission,
        post=submits(
            "abandon_amendment",
            "amendment-abandon",
            "The issued documents stand.",
            amendments.AMENDERS,
            ReasonForm,
        ),
    ),
    route(
        "commissions/<uuid:id>/particulars/",
        "particulars",
        Commission,
        post=submits(
            "correct_particulars",
            "amendment-particulars",
            "What is left out stays.",
            amendments.AMENDERS,
            lambda: ParticularsForm(),
            needs=(),
        ),
    ),
    route(
        "commissions/<uuid:id>/retest/",
        "retest",
        Commission,
        post=submits(
            "request_retest",
            "retest-new",
            "A new commission, for a new build.",
            FOR_CLIENT,
            RetestForm,
            ON_BEHALF,
            {
                "category": None,
                "target": serializers.IntegerField(
                    required=False, help_text="Under a standard with levels."
                ),
                "declared": Further("The standard's `declaration`. Left out: as before."),
            },
            status=201,
        ),
    ),
    route(
        "commissions/<uuid:id>/listing/",
        "listing",
        Commission,
        post=presses(
            "list_certificate",
            "certificate-listing",
            "Whether the public register shows it.",
            FOR_CLIENT,
            {"listed": serializers.BooleanField()},
        ),
    ),
]
