"""Getting the bench ready, and a 5G agent's inspections, which take no clock."""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from accounts.models import Role
from common.errors import Refusal
from evaluations.models import Commission
from labsite.api import attempts
from labsite.api.bodies import Input, Remark
from labsite.api.commissions import OfCommission
from labsite.api.endpoints import Output, posts
from labsite.api.forms import filled
from labsite.api.runs import RunDetail, detail
from methods.messaging.services import inspections
from methods.messaging.views.bench import InspectionForm
from scoring import forms, runs
from scoring.graders.records import Outcome
from scoring.history import Evaluation
from scoring.models import Attempt, Preparation


class Prepared(Output):
    id = serializers.UUIDField()
    run = serializers.UUIDField(source="run_id")
    side = serializers.CharField()
    room = serializers.UUIDField(source="room_id", help_text="Where its readings go.")


class BenchRun(Input):
    sample = serializers.UUIDField()
    build = serializers.CharField(help_text="Results count for this build only.")
    simulated = serializers.BooleanField(required=False, help_text="Marks every page and PDF.")


class NewPreparation(Input):
    side = serializers.CharField(
        default="", allow_blank=True, help_text="That of the items to be tested next, if any."
    )
    room = serializers.CharField(help_text="Its name. A new name adds a room.")
    network = serializers.BooleanField(
        required=False, help_text="Needed with a side: the device is offline or online for it."
    )
    build = serializers.BooleanField(help_text="The device runs the run's build.")
    checklist = serializers.ListField(child=serializers.CharField(), max_length=100)


class Inspection(attempts.NewAttempt):
    passed = serializers.BooleanField()
    confirmed = serializers.ListField(
        child=serializers.IntegerField(), default=list, help_text="Its checklist's points, from 1."
    )
    note = Remark(default="")
    file = serializers.ListField(child=serializers.FileField(max_length=255), default=list)


class Start(OfCommission):
    @posts("start_bench_run", BenchRun, RunDetail, Role.TESTER, status=201)
    def post(self, commission: Commission, **fields: Any) -> dict[str, Any]:
        """Start a run at the bench. On the current run's sample and build, that one goes on."""
        chosen = filled(forms.RunForm(commission), fields)
        return detail(runs.start_run(actor=self.actor, commission=commission, **chosen).id)


class Prepare(OfCommission):
    @posts("confirm_preparation", NewPreparation, Prepared, Role.TESTER, status=201)
    def post(self, commission: Commission, side: str, **fields: Any) -> Preparation:
        """Give your word that the device is ready for its cases, or for one side's."""
        work = Evaluation.of(commission)
        if not work.standard.needs_preparation and not side:
            raise Refusal(_("This standard needs no preparation. Start an attempt."))
        if side not in work.standard.parts:
            fault = _("The standard has no such side.") if side else _("This is needed.")
            raise serializers.ValidationError({"side": fault})
        if not side:
            fields.pop("network", None)
        confirmed = filled(forms.PreparationForm(work.standard, side, work.started().build), fields)
        return runs.prepare(actor=self.actor, commission=commission, side=side, **confirmed)


class Inspect(OfCommission):
    parser_classes = [MultiPartParser]

    @posts(
        "record_inspection",
        Inspection,
        attempts.AttemptDetail,
        Role.TESTER,
        status=201,
        repeatable=True,
    )
    def post(
        self, commission: Commission, item: UUID, passed: bool, file: list[Any], **fields: Any
    ) -> dict[str, Any]:
        """Record an inspection as one whole attempt. A pass needs every point and a file."""
        if not inspections.is_inspection(Evaluation.of(commission).case(item)):
            raise Refusal(_("This case is a conversation, not an inspection."))
        key, form = str(self.keyed.id), InspectionForm(commission.items.get(id=item).version.parsed)
        given = filled(form, {**fields, "request_key": key})
        given["evidence"] = file
        inspections.record(
            actor=self.actor,
            commission=commission,
            item=str(item),
            outcome=Outcome.PASS if passed else Outcome.FAIL,
            **given,
        )
        return attempts.detail(self.actor, Attempt.objects.get(item=item, request_key=key))
