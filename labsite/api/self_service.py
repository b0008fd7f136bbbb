"""A client's own endpoints, runs and schedules."""

import json
from typing import Any

from rest_framework import serializers

from accounts.models import Role
from devices import registry
from devices.engine.control import OPERATORS
from devices.models import Device, Schedule, Worker
from devices.schedules import timetable
from devices.schedules.views import ScheduleForm
from devices.self_service import forms, runs
from devices.self_service.views import usage
from evaluations import self_service
from evaluations.models import CaseSet, Commission
from labsite.api.bodies import Input
from labsite.api.case_sets import OfCaseSet
from labsite.api.commissions import OfTesting
from labsite.api.endpoints import Endpoint, Output, gets, posts
from labsite.api.forms import filled
from labsite.api.runs import RunDetail, detail
from scoring.history import Evaluation
from web.languages import for_reader


class Allowed(Output):
    enabled = serializers.BooleanField(source="allowance.enabled")
    hosts = serializers.ListField(source="allowance.hosts", child=serializers.CharField())
    most_cases = serializers.IntegerField(source="allowance.most_cases", help_text="In a run.")
    runs_a_day = serializers.IntegerField(source="allowance.runs_a_day")
    at_once = serializers.IntegerField(source="allowance.at_once")
    most_endpoints = serializers.IntegerField(source="allowance.most_endpoints")
    most_schedules = serializers.IntegerField(source="allowance.most_schedules")
    runs_today = serializers.IntegerField()
    endpoints = serializers.IntegerField()
    schedules = serializers.IntegerField()
    worker = serializers.BooleanField(help_text="Without one, runs wait.")


class OwnEndpoint(Output):
    id = serializers.UUIDField()
    commission = serializers.UUIDField(source="sample.commission_id")
    name = serializers.CharField()
    kind = serializers.CharField()
    url = serializers.CharField()
    options = serializers.DictField()
    capacity = serializers.IntegerField()
    simulated = serializers.BooleanField()


class EndpointFields(Input):
    name = serializers.CharField(required=False, help_text="Needed for a new one, as is `url`.")
    kind = serializers.CharField(required=False)
    url = serializers.CharField(required=False, help_text="A new one drops the credentials.")
    options = serializers.DictField(required=False, help_text="Stored in clear.")
    credentials = serializers.CharField(required=False, trim_whitespace=False)
    capacity = serializers.IntegerField(required=False, help_text="Attempts at once.")
    simulated = serializers.BooleanField(required=False, help_text="For a practice endpoint.")


class OwnRun(Input):
    endpoint = serializers.UUIDField()
    build = serializers.CharField(required=False, help_text="Left out: the date and time.")
    samples = serializers.IntegerField(required=False, help_text="Of each case. Left out: as last.")


class OwnPlan(Output):
    commission = serializers.UUIDField(source="commission_id")
    sample = serializers.UUIDField(source="id")


class ScheduleDetail(Output):
    id = serializers.UUIDField()
    device = serializers.UUIDField(source="device_id")
    weekday = serializers.IntegerField(allow_null=True)
    time = serializers.CharField(help_text="Of day, in the lab's time zone.")
    build = serializers.CharField()
    enabled = serializers.BooleanField()
    due = serializers.DateTimeField()
    failure = serializers.CharField(help_text="Why its last run did not start.")


class NewSchedule(Input):
    device = serializers.UUIDField(help_text="Or a client's endpoint.")
    weekday = serializers.IntegerField(required=False, help_text="0 is Monday. Left out: daily.")
    time = serializers.CharField(required=False, help_text="Such as 02:00, in the lab's time zone.")
    build = serializers.CharField(required=False, help_text="{date} stands for the run's day.")
    checklist = serializers.ListField(child=serializers.CharField(), max_length=100, required=False)


class OfEndpoint(Endpoint):
    queryset = Device.objects.filter(retired=False).exclude(client=None)


class Allowance(Endpoint):
    @gets("get_allowance", Allowed, Role.CLIENT)
    def get(self) -> dict[str, Any]:
        """What the lab lets your company do in self-service, and how much of it is in use."""
        used = usage(self_service.allowance_of(self.actor.organisation_id))
        return used | {"worker": Worker.alive(self_service=True).exists()}


class Endpoints(OfCaseSet):
    @gets("list_endpoints", OwnEndpoint, Role.CLIENT, many=True)
    def get(self, case_set: CaseSet) -> list[Device]:
        """Those that the set is tested on."""
        return self.page(forms.endpoints_of(case_set).select_related("sample"))

    @posts("register_endpoint", EndpointFields, OwnEndpoint, Role.CLIENT, status=201)
    def post(self, case_set: CaseSet, **fields: Any) -> Device:
        """On a host that the lab allows."""
        return _save(self, case_set, None, fields)


class OneEndpoint(OfEndpoint):
    @posts("change_endpoint", EndpointFields, OwnEndpoint, Role.CLIENT)
    def post(self, device: Device, **fields: Any) -> Device:
        """What is left out stays."""
        return _save(self, runs.case_set_of(device), device, fields)


class RemoveEndpoint(OfEndpoint):
    @posts("remove_endpoint", None, OwnEndpoint, Role.CLIENT, *OPERATORS)
    def post(self, device: Device) -> Device:
        """Its runs stay. Its credentials are dropped, and its schedules end."""
        registry.set_retired(actor=self.actor, device=device, retired=True)
        return device


class Start(OfCaseSet):
    @posts("start_own_run", OwnRun, RunDetail, Role.CLIENT, status=201, repeatable=True)
    def post(self, case_set: CaseSet, **fields: Any) -> dict[str, Any]:
        """Run the set's latest version. It never counts towards a certificate."""
        chosen = filled(forms.RunForm(case_set), fields)
        return detail(runs.start(actor=self.actor, case_set=case_set, **chosen).pk)


class Plan(OfCaseSet):
    @posts("plan_own_import", None, OwnPlan, Role.CLIENT, repeatable=True)
    def post(self, case_set: CaseSet) -> Any:
        """Put the set's latest version in force, to import results for it."""
        return runs.plan(actor=self.actor, case_set=case_set).samples.get()


class Schedules(OfTesting):
    @gets("list_schedules", ScheduleDetail, many=True)
    def get(self, commission: Commission) -> list[dict[str, Any]]:
        """The next to start comes first. A client gets those of its own tests."""
        own = Schedule.objects.filter(device__sample__commission=commission, device__retired=False)
        return list(map(_described, self.page(self.visible(own))))

    @posts("schedule_runs", NewSchedule, ScheduleDetail, Role.TESTER, Role.CLIENT, status=201)
    def post(self, commission: Commission, **fields: Any) -> dict[str, Any]:
        """Daily or weekly. A client may schedule its own tests only."""
        chosen = filled(ScheduleForm(Evaluation.of(commission)), fields)
        return _described(timetable.save(actor=self.actor, commission=commission, **chosen))


class StopSchedule(Endpoint):
    queryset = Schedule.objects.select_related("device__sample")

    @posts("stop_schedule", None, ScheduleDetail, Role.CLIENT, *OPERATORS)
    def post(self, schedule: Schedule) -> dict[str, Any]:
        """It starts no further run."""
        timetable.stop(actor=self.actor, schedule=schedule)
        return _described(Schedule.objects.get(id=schedule.id))


def _save(view: Endpoint, case_set: CaseSet, old: Device | None, fields: dict[str, Any]) -> Device:
    if "options" in fields:
        fields["options"] = json.dumps(fields["options"], ensure_ascii=False, default=float)
    chosen = filled(forms.EndpointForm(case_set, old), fields)
    return runs.save_endpoint(actor=view.actor, case_set=case_set, device=old, **chosen)


def _described(schedule: Schedule) -> dict[str, Any]:
    return vars(schedule) | {"failure": for_reader(schedule.failure)}
