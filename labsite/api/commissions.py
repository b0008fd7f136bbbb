"""Commissions, their plan items and their devices: enough to find the ids that other calls take."""

from typing import Any

from rest_framework import serializers

from accounts.models.people import STAFF
from devices.models import Device
from evaluations.models import Commission
from labsite.api.endpoints import Endpoint, Output, gets
from scoring.history import Work
from scoring.progress import progress_of


class Text(Output):
    zh = serializers.CharField(default="")
    en = serializers.CharField(default="")


class CommissionSummary(Output):
    id = serializers.UUIDField()
    number = serializers.CharField()
    standard = serializers.CharField()
    product = serializers.CharField()
    model = serializers.CharField()
    stage = serializers.CharField(help_text=", ".join(Commission.Stage.values))
    simulated = serializers.BooleanField()


class CommissionDetail(CommissionSummary):
    checklist = serializers.DictField(child=Text(), help_text="To confirm when starting a run.")
    causes = serializers.DictField(child=Text(), help_text="Of an interrupted attempt.")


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
    state = serializers.CharField(help_text="open, running, review, passed, failed")


class DeviceSummary(Output):
    id = serializers.UUIDField()
    name = serializers.CharField()
    kind = serializers.CharField()
    room = serializers.UUIDField(source="room_id", allow_null=True)
    simulated = serializers.BooleanField()


class OfCommission(Endpoint):
    queryset = Commission.objects.all()


class Commissions(Endpoint):
    @gets("list_commissions", CommissionSummary, many=True)
    def get(self) -> list[Commission]:
        """Newest first."""
        return self.page(self.visible(Commission.objects.order_by("-submitted", "id")))


class OneCommission(OfCommission):
    @gets("get_commission", CommissionDetail)
    def get(self, commission: Commission) -> dict[str, Any]:
        """With the ids of its standard's checklist and causes of interruption."""
        standard = Work.of(commission).standard
        return vars(commission) | {
            "checklist": standard.checklist,
            "causes": standard.interruptions,
        }


class Items(OfCommission):
    @gets("list_items", Item, *STAFF, many=True)
    def get(self, commission: Commission) -> list[dict[str, Any]]:
        """The cases of the plan in force, in bench order."""
        work = Work.of(commission)
        progress = progress_of(work)
        return [
            {"case": case, "text_sample": bool(case.sample_task), "state": progress.state(case)}
            for case in self.page(work.outline.cases)
        ]


class Devices(OfCommission):
    @gets("list_devices", DeviceSummary, *STAFF, many=True)
    def get(self, commission: Commission) -> list[Device]:
        """The devices in use that are this commission's samples."""
        devices = Device.objects.filter(sample__commission=commission, retired=False)
        return self.page(self.visible(devices))
