"""Drafting and freezing a plan, and reading its items."""

from typing import Any
from uuid import UUID

from django import forms
from rest_framework import serializers

from accounts.models.people import STAFF
from evaluations import freezing, planning
from evaluations.hooks import method_of
from evaluations.models import Commission, Draft
from evaluations.planning import PLANNERS
from labsite.api.bodies import Input, Remark
from labsite.api.commissions import OfCommission, Text
from labsite.api.endpoints import Output, gets, posts
from labsite.api.forms import FormField, described, filled
from methods.levels.matrix import coverage_matrix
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


class Planning(Output):
    in_force = FrozenPlan(allow_null=True)
    draft = DraftPlan(allow_null=True, help_text="Only a standard with levels has drafts.")
    choices = FormField(many=True, help_text="What freezing takes under any other standard.")


class Freezing(Input):
    choices = serializers.DictField(default=dict, help_text="By name. Left out: its `value`.")
    reason = Remark(default="", help_text="Needed for a revision.")


class DraftChange(Input):
    start = serializers.ChoiceField(
        ["proposal", "plan"],
        required=False,
        help_text="Begin with the lab's proposal, or with the plan in force unless a draft exists.",
    )
    add = serializers.ListField(child=serializers.UUIDField(), default=list, help_text="Cases.")
    remove = serializers.ListField(child=serializers.UUIDField(), default=list)
    reason = Remark(default="", help_text="Needed to change the drawn tool-calling tasks.")


class ItemFilter(serializers.Serializer):
    state = serializers.ChoiceField(_STATES, required=False)
    side = serializers.CharField(required=False)
    key = serializers.CharField(required=False)


class Plans(OfCommission):
    @gets("get_plan", Planning, *STAFF)
    def get(self, commission: Commission) -> dict[str, Any]:
        """The plan in force, and what the next one would be made from."""
        return _planning(commission)

    @posts("freeze_plan", Freezing, Planning, *PLANNERS, status=201)
    def post(self, commission: Commission, choices: dict[str, Any], reason: str) -> dict[str, Any]:
        """Freeze the draft or, under a standard without levels, the choices."""
        filled(form := _form(commission), choices)
        if isinstance(form, freezing.PlanForm):
            freezing.freeze(actor=self.actor, form=form, reason=reason)
        else:
            planning.freeze(actor=self.actor, commission=commission, reason=reason)
        return _planning(commission)


class Drafts(OfCommission):
    @posts("draft_plan", DraftChange, Planning, *PLANNERS)
    def post(
        self,
        commission: Commission,
        add: list[UUID],
        remove: list[UUID],
        reason: str,
        start: str = "",
    ) -> dict[str, Any]:
        """Start a draft, add and remove cases, or both."""
        by: dict[str, Any] = {"actor": self.actor, "commission": commission}
        if start:
            (planning.propose if start == "proposal" else planning.revise)(**by)
        planning.edit(**by, add=set(map(str, add)), remove=set(map(str, remove)), reason=reason)
        return _planning(commission)


class Discard(OfCommission):
    @posts("discard_draft", None, Planning, *PLANNERS)
    def post(self, commission: Commission) -> dict[str, Any]:
        """Drop the draft. The plan in force stays."""
        planning.discard(actor=self.actor, commission=commission)
        return _planning(commission)


class Items(OfCommission):
    @gets("list_items", Item, *STAFF, many=True, query=ItemFilter)
    def get(self, commission: Commission, state: str = "", **where: str) -> list[dict[str, Any]]:
        """The cases of the plan in force, in bench order."""
        work = Evaluation.of(commission)
        progress, cases = progress_of(work), work.outline.cases
        for name, value in where.items():
            cases = [case for case in cases if getattr(case, name) == value]
        if state:
            cases = [case for case in cases if progress.state(case) == state]
        return [
            {"case": case, "text_sample": bool(case.sample_task), "state": progress.state(case)}
            for case in self.page(cases)
        ]


def _form(commission: Commission) -> forms.Form:
    chooser = method_of(commission.pack).planning.plan_form
    return chooser(commission) if chooser else forms.Form()


def _planning(commission: Commission) -> dict[str, Any]:
    found: dict[str, Any] = {"in_force": None, "draft": None}
    if plan := planning.current_plan(commission):
        conventions = plan.outline.conventions.model_dump(mode="json")
        counted = {"items": len(plan.outline.cases), "conventions": conventions}
        found["in_force"] = vars(plan) | counted
    if Draft.objects.filter(commission=commission).exists():
        space = planning.workspace(commission)
        outline = space.outline(planning.drafted(commission))
        gaps = coverage_matrix(space.standard, outline)["gaps"]
        found["draft"] = {"cases": [case.item for case in outline.cases], "gaps": gaps}
    return found | {"choices": described(_form(commission))}
