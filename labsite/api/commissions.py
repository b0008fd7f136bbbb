"""Submitting and finding commissions."""

from typing import Any

from django.forms import model_to_dict
from django.utils.translation import gettext as _
from rest_framework import serializers

from evaluations import commissions, self_service
from evaluations.forms import BookingForm, CommissionForm
from evaluations.models import Commission
from evaluations.models.packs import standard_named
from labsite.api.bodies import Input, LimsNumber, Moment
from labsite.api.endpoints import Endpoint, Output, gets, posts
from labsite.api.forms import filled
from scoring.history import Evaluation

_SUBMITTERS = commissions.submitters(None)


class Text(Output):
    zh = serializers.CharField(default="")
    en = serializers.CharField(default="")


class Named(Output):
    id = serializers.UUIDField()
    name = serializers.CharField()


class CommissionSummary(Output):
    id = serializers.UUIDField()
    number = serializers.CharField()
    standard = serializers.CharField()
    client = Named()
    product = serializers.CharField()
    model = serializers.CharField()
    target = serializers.IntegerField()
    stage = serializers.CharField(help_text=", ".join(Commission.Stage.values))
    submitted = serializers.DateTimeField()
    tester = Named(allow_null=True)
    due = serializers.DateField(allow_null=True)
    simulated = serializers.BooleanField()


class CommissionDetail(CommissionSummary):
    applicant = serializers.CharField()
    applicant_address = serializers.CharField()
    contact = serializers.CharField()
    manufacturer = serializers.CharField()
    software_version = serializers.CharField()
    category = serializers.CharField(help_text=", ".join(Commission.Category.values))
    terminal = serializers.CharField()
    declared = serializers.DictField()
    booked = serializers.BooleanField(help_text="Staff entered it for the client.")
    rule_accepted_by = serializers.CharField(help_text="Of a booked one: who at the client.")
    stage_reason = serializers.CharField(help_text="Why it was declined or paused.")
    end_reason = serializers.CharField(help_text="Why it was ended early.")
    checklist = serializers.DictField(child=Text(), help_text="To confirm when starting a run.")
    causes = serializers.DictField(child=Text(), help_text="Of an interrupted attempt.")


class Application(Input):
    applicant = serializers.CharField()
    applicant_address = serializers.CharField()
    contact = serializers.CharField()
    manufacturer = serializers.CharField()
    product = serializers.CharField()
    model = serializers.CharField()
    software_version = serializers.CharField()
    category = serializers.ChoiceField(Commission.Category.values, required=False)
    target = serializers.IntegerField(required=False, help_text="Under a standard with levels.")
    terminal = serializers.ChoiceField(Commission.Terminal.values, required=False)
    declared = serializers.DictField(default=dict, help_text="The standard's `declaration`.")
    accepts_rule = serializers.BooleanField(help_text="You accept the standard's `decision_rule`.")
    rule_accepted_by = serializers.CharField(
        required=False, help_text="From staff only: who at the client accepted it."
    )


class NewCommission(Application):
    standard = serializers.CharField(max_length=60)
    company = serializers.CharField(
        required=False, help_text="From staff only: the client's name, new or known."
    )
    number = LimsNumber()


class CommissionFilter(serializers.Serializer):
    stage = serializers.ChoiceField(Commission.Stage.values, required=False)
    standard = serializers.CharField(required=False)
    client = serializers.UUIDField(required=False)
    tester = serializers.UUIDField(required=False)
    number = serializers.CharField(required=False)
    product = serializers.CharField(
        source="product__icontains", required=False, max_length=200, help_text="A part of its name."
    )
    due_by = serializers.DateField(source="due__lte", required=False)
    since = Moment(source="submitted__gte", required=False)
    until = Moment(source="submitted__lte", required=False)


class OfCommission(Endpoint):
    queryset = Commission.objects.all()


class OfTesting(OfCommission):
    """A tester may post to it or, in self-service, its client."""

    def named(self, id: object) -> Commission:
        commission = super().named(id)
        if self.request.method == "POST":
            self.actor.require(*self_service.roles_for(commission))
        return commission


class Commissions(Endpoint):
    @gets("list_commissions", CommissionSummary, many=True, query=CommissionFilter)
    def get(self, **where: Any) -> list[Commission]:
        """Newest first, by submission."""
        rows = Commission.orders().filter(**where).select_related("client", "tester")
        return self.page(self.visible(rows.order_by("-submitted", "id")))

    @posts("submit_commission", NewCommission, CommissionDetail, *_SUBMITTERS, status=201)
    def post(self, standard: str, **fields: Any) -> dict[str, Any]:
        """Commission a test for your company or, as staff, book one for a client."""
        form = BookingForm if self.actor.in_lab else CommissionForm
        applied = _applied(form(standard_named(standard)), **fields)
        return detail(commissions.submit(actor=self.actor, standard=standard, **applied))


class OneCommission(OfCommission):
    @gets("get_commission", CommissionDetail)
    def get(self, commission: Commission) -> dict[str, Any]:
        """With the ids of its standard's checklist and causes of interruption."""
        return detail(commission)


class Resubmit(OfCommission):
    @posts("resubmit_commission", Application, CommissionDetail, *_SUBMITTERS)
    def post(self, commission: Commission, **fields: Any) -> dict[str, Any]:
        """Submit a declined one again; staff, only a booked one. What is left out stays."""
        self.actor.require(*commissions.submitters(commission))
        form = CommissionForm(
            commission.pack, on_behalf=self.actor.in_lab, initial=model_to_dict(commission)
        )
        applied = {"standard": commission.standard, **_applied(form, **fields)}
        return detail(commissions.submit(actor=self.actor, commission=commission, **applied))


def detail(commission: Commission) -> dict[str, Any]:
    standard = Evaluation.of(commission).standard
    return vars(commission) | {
        "client": commission.client,
        "tester": commission.tester,
        "checklist": standard.checklist,
        "causes": standard.causes,
    }


def _applied(form: CommissionForm, declared: dict[str, Any], **fields: Any) -> dict[str, Any]:
    if unknown := sorted(declared.keys() - form.declaration.keys()):
        message = _("There is no such field.")
        raise serializers.ValidationError({"declared": {name[:40]: message for name in unknown}})
    return filled(form, fields | declared, also=["number"])
