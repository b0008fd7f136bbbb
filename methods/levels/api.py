"""Draft plans, text samples' outputs and α in the REST API."""

from decimal import Decimal
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import Role
from common.errors import Refusal
from common.grouping import grouped
from evaluations.models import Commission
from evaluations.planning import PLANNERS
from labsite.api import bulk
from labsite.api.attempts import AttemptDetail, NewAttempt, OfAttempt, detail, details
from labsite.api.bodies import Input, Remark
from labsite.api.commissions import OfCommission
from labsite.api.endpoints import posts
from labsite.api.plans import Planning, state_of
from methods.levels import api_tailoring, tasks
from methods.levels.rules.generation import alphas_of, standing_alpha
from methods.levels.services import alphas, drafts, outputs
from scoring.models import Attempt


class StandingAlpha(serializers.IntegerField):
    def get_attribute(self, attempt: Any) -> int | None:
        return standing_alpha(alphas_of(attempt["record"]))[0]


AttemptDetail.add_fields(
    alpha=StandingAlpha(allow_null=True, help_text="Of a text sample, once settled.")
)


class DraftChange(Input):
    start = serializers.ChoiceField(
        ["proposal", "plan"],
        required=False,
        help_text="Begin with the lab's proposal, or with the plan in force unless a draft exists.",
    )
    set_version = serializers.UUIDField(
        required=False,
        allow_null=True,
        help_text="For a proposal: one of the draft's `sets`, or null. Left out: as it was.",
    )
    add = serializers.ListField(child=serializers.UUIDField(), default=list, help_text="Cases.")
    remove = serializers.ListField(child=serializers.UUIDField(), default=list)
    reason = Remark(default="", help_text="Needed to change the drawn tool-calling tasks.")


class TextOutput(NewAttempt):
    text = serializers.CharField(max_length=outputs.MAX_OUTPUT, allow_blank=True)
    seconds = serializers.DecimalField(
        8, 3, min_value=Decimal("0.001"), max_value=Decimal(outputs.MAX_SECONDS)
    )
    cause = serializers.CharField(
        required=False, allow_blank=True, help_text="If interrupted: one of the `causes`."
    )


class OutputRows(Input):
    rows = bulk.listed(TextOutput(), bulk.MAX_CHANGES)


class Alpha(Input):
    alpha = serializers.IntegerField(min_value=0, max_value=1)
    reason = Remark(help_text="Needed to overrule a person's.")


class Drafts(OfCommission):
    @posts("draft_plan", DraftChange, Planning, *PLANNERS)
    def post(
        self,
        commission: Commission,
        add: list[UUID],
        remove: list[UUID],
        reason: str,
        start: str = "",
        **chosen: UUID | None,
    ) -> dict[str, Any]:
        """Start a draft, add and remove cases, or both."""
        by: dict[str, Any] = {"actor": self.actor, "commission": commission}
        if chosen:
            id = chosen["set_version"]
            source = drafts.sets_for(commission).filter(id=id).first() if id else None
            if start != "proposal" or (id and not source):
                message = _("Start with a proposal, and choose one of the lab's case sets.")
                raise serializers.ValidationError({"set_version": [message]})
            drafts.propose_from(**by, source=source)
        elif start:
            (drafts.propose if start == "proposal" else drafts.revise)(**by)
        drafts.edit(**by, add=set(map(str, add)), remove=set(map(str, remove)), reason=reason)
        return state_of(commission)


class Discard(OfCommission):
    @posts("discard_draft", None, Planning, *PLANNERS)
    def post(self, commission: Commission) -> dict[str, Any]:
        """Drop the draft. The plan in force stays."""
        drafts.discard(actor=self.actor, commission=commission)
        return state_of(commission)


class OneOutput(OfCommission):
    @posts("enter_output", TextOutput, AttemptDetail, Role.TESTER, status=201, repeatable=True)
    def post(
        self, commission: Commission, item: UUID, text: str, seconds: Decimal, cause: str = ""
    ) -> dict[str, Any]:
        """Record a text sample's output and time, as one whole attempt."""
        key, output = str(self.keyed.id), outputs.Output(str(item), text, seconds, cause)
        outputs.record_outputs(
            actor=self.actor, commission=commission, outputs=[output], request_key=key
        )
        tasks.propose_later(commission)
        return detail(self.actor, Attempt.objects.get(item=item, request_key=key))


class Outputs(OfCommission):
    @posts("enter_outputs", OutputRows, bulk.Written, Role.TESTER, status=201, repeatable=True)
    def post(self, commission: Commission, rows: list[dict[str, Any]]) -> dict[str, Any]:
        """Record text samples' outputs and times."""
        said = [
            outputs.Output(str(row["item"]), row["text"], row["seconds"], row.get("cause", ""))
            for row in rows
        ]
        key = str(self.keyed.id)
        record = partial(outputs.record_outputs, actor=self.actor, commission=commission)
        try:
            record(outputs=said, request_key=key)
        except Refusal:
            # One by one, which names the row and lets a sample follow its own interruption.
            with transaction.atomic():
                for place, output in enumerate(said):
                    with bulk.naming_row(place):
                        record(outputs=[output], request_key=f"{key}:{place}")
        tasks.propose_later(commission)
        own = Attempt.objects.filter(
            item__in=[output.item for output in said], request_key__startswith=key
        )
        made = grouped(own.order_by("seq"), lambda attempt: str(attempt.item_id))
        return {"attempts": details(self.actor, [made[output.item].pop(0) for output in said])}


class SetAlpha(OfAttempt):
    @posts("set_alpha", Alpha, AttemptDetail, Role.TESTER)
    def post(self, attempt: Attempt, **fields: Any) -> dict[str, Any]:
        """Give or confirm a text sample's α. Raising one waits for a reviewer."""
        alphas.set_alpha(actor=self.actor, attempt=attempt, **fields)
        return detail(self.actor, attempt)


urlpatterns = [
    path("commissions/<uuid:id>/plan/draft/", Drafts.as_view(), name="draft"),
    path("commissions/<uuid:id>/plan/discard/", Discard.as_view(), name="discard"),
    path("commissions/<uuid:id>/outputs/", OneOutput.as_view(), name="outputs"),
    path("commissions/<uuid:id>/bulk/outputs/", Outputs.as_view(), name="bulk-outputs"),
    path("attempts/<uuid:id>/alpha/", SetAlpha.as_view(), name="alpha"),
    *api_tailoring.urlpatterns,
]
