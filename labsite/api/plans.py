"""Freezing a plan, and reading its items."""

from typing import Any

from rest_framework import serializers

from accounts.models.people import STAFF
from evaluations import freezing
from evaluations.models import Commission
from evaluations.planning import PLANNERS
from labsite.api.bodies import Input, Remark
from labsite.api.commissions import OfCommission, Text
from labsite.api.endpoints import Output, gets, posts
from labsite.api.forms import FormField, described, filled
from scoring.graders.attempts import CaseState
from scoring.history import Evaluation
from scoring.progress import progress_of

_STATES = ["running", *map(str, CaseState)]


class Item(Output):
    id = serializers.UUIDField(source="case.item")
    key = serializers.CharField(source="case.key")
    variant = serializers.CharField(source="case.variant", help_text="Its repeat, trial or sample.")
    labels = serializers.DictField(source="case.slices", child=serializers.CharField())
    title = Text(source="case.title")
    side = serializers.CharField(source="case.side")
    requirements = serializers.ListField(source="case.requirements", child=serializers.CharField())
    scripted = serializers.BooleanField(source="case.scripted")
    text_sample = serializers.BooleanField(help_text="It takes an output, not a verdict.")
    state = serializers.CharField(help_text=", ".join(_STATES))


class FrozenPlan(Output):
    revision = serializers.IntegerField()
    frozen = serializers.DateTimeField(source="recorded")
    reason = serializers.CharField()
    seed = serializers.IntegerField()
    pack_digest = serializers.CharField()
    items = serializers.IntegerField(help_text="How many it has.")
    conventions = serializers.DictField()


class DraftPlan(Output):
    cases = serializers.ListField(child=serializers.UUIDField())
    gaps = serializers.ListField(child=serializers.CharField(), help_text="They bar freezing.")
    set_version = serializers.UUIDField(allow_null=True, help_text="The one of `sets` in use.")
    sets = serializers.DictField(
        child=serializers.CharField(), help_text="The versions of the lab's case sets, by id."
    )


class Planning(Output):
    in_force = FrozenPlan(allow_null=True)
    draft = DraftPlan(allow_null=True, help_text="Only a standard with levels has drafts.")
    choices = FormField(many=True, help_text="What freezing takes under any other standard.")


class Freezing(Input):
    choices = serializers.DictField(default=dict, help_text="By name. Left out: its `value`.")
    reason = Remark(default="", help_text="Needed for a revision.")


class ItemFilter(serializers.Serializer):
    state = serializers.ChoiceField(_STATES, required=False)
    side = serializers.CharField(required=False)
    key = serializers.CharField(required=False)


class Plans(OfCommission):
    @gets("get_plan", Planning, *STAFF)
    def get(self, commission: Commission) -> dict[str, Any]:
        """The plan in force, and what the next one would be made from."""
        return state_of(commission)

    @posts("freeze_plan", Freezing, Planning, *PLANNERS, status=201, repeatable=True)
    def post(self, commission: Commission, choices: dict[str, Any], reason: str) -> dict[str, Any]:
        """Freeze the draft or, under a standard without levels, the choices."""
        # The server may have died between freezing it and keeping the answer.
        since = {"actor": self.actor, "reason": reason, "recorded__gte": self.keyed.received}
        if not commission.plans.filter(**since).exists():
            filled(form := freezing.form_class(commission.pack)(commission), choices)
            freezing.freeze(actor=self.actor, form=form, reason=reason)
        return state_of(commission)


class Items(OfCommission):
    @gets("list_items", Item, *STAFF, many=True, query=ItemFilter)
    def get(self, commission: Commission, state: str = "", **where: str) -> list[dict[str, Any]]:
        """The cases of the plan in force, in bench order."""
        evaluation = Evaluation.of(commission)
        progress, cases = progress_of(evaluation), evaluation.outline.cases
        for name, value in where.items():
            cases = [case for case in cases if getattr(case, name) == value]
        if state:
            cases = [case for case in cases if progress.state(case) == state]
        return [
            {"case": case, "text_sample": bool(case.sample_task), "state": progress.state(case)}
            for case in self.page(cases)
        ]


def state_of(commission: Commission) -> dict[str, Any]:
    form, in_force = freezing.form_class(commission.pack)(commission), None
    if plan := form.plan:
        conventions = plan.outline.conventions.model_dump(mode="json")
        in_force = vars(plan) | {"items": len(plan.outline.cases), "conventions": conventions}
    return {"in_force": in_force, "draft": form.draft(), "choices": described(form)}
