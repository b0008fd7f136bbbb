"""Runs, and controlling the automatic ones."""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import Role
from accounts.models.people import STAFF
from common.errors import Refusal
from devices.engine import control
from devices.models import AutomaticRun, Device, Event, Lease
from devices.status import status_of
from evaluations import planning
from evaluations.models import Commission
from labsite.api.bodies import Input, Remark
from labsite.api.commissions import OfCommission, Text
from labsite.api.endpoints import Endpoint, Output, gets, posts
from scoring.history import Evaluation
from scoring.models import Run
from scoring.progress import progress_of
from web.languages import for_reader

# A client steers its own runs only.
_STEERING = (*control.OPERATORS, Role.CLIENT)


class RunSummary(Output):
    id = serializers.UUIDField()
    commission = serializers.UUIDField(source="commission_id")
    number = serializers.IntegerField()
    build = serializers.CharField()
    started = serializers.DateTimeField(source="recorded")
    simulated = serializers.BooleanField()
    automatic = serializers.BooleanField(source="driven")
    state = serializers.CharField(
        allow_null=True, help_text="running, paused, cancelled, finished; null at the bench."
    )
    device = serializers.UUIDField(required=False, allow_null=True)
    reason = serializers.CharField(required=False, help_text="Why it paused by itself.")
    self_service = serializers.BooleanField(help_text="The client's own: it earns no certificate.")

    LAB_ONLY: tuple[str, ...] = ("device", "reason")

    def hidden(self, instance: Any) -> tuple[str, ...]:
        return () if instance["self_service"] else super().hidden(instance)


class Progress(Output):
    done = serializers.IntegerField()
    total = serializers.IntegerField()
    seconds_left = serializers.IntegerField(allow_null=True)


class Question(Output):
    id = serializers.CharField()
    attempt = serializers.UUIDField(
        allow_null=True, help_text="Null while a device is prepared or restored."
    )
    kind = serializers.CharField(help_text="ask: do something. judge: give the verdict on a step.")
    text = Text()
    output = serializers.CharField(help_text="What the device has said so far.")


class RunDetail(RunSummary):
    progress = Progress()
    questions = Question(many=True, required=False)

    LAB_ONLY = (*RunSummary.LAB_ONLY, "questions")


class RunEvent(Output):
    id = serializers.IntegerField()
    time = serializers.DateTimeField()
    state = serializers.CharField()
    text = serializers.CharField()


class NewRun(Input):
    device = serializers.UUIDField()
    build = serializers.CharField(max_length=100)
    checklist = serializers.ListField(child=serializers.CharField(), max_length=100, required=False)
    items = serializers.ListField(
        child=serializers.UUIDField(),
        required=False,
        help_text="Left out: every open case that has a script.",
    )


class Answer(Input):
    question = serializers.RegexField(r"^[0-9a-f]{32}-[0-9]{1,9}$")
    yes = serializers.BooleanField()
    note = Remark()


class After(serializers.Serializer):
    after = serializers.IntegerField(min_value=0, max_value=2**63 - 1, default=0)


class RunFilter(serializers.Serializer):
    build = serializers.CharField(required=False)
    state = serializers.ChoiceField(
        AutomaticRun.State.values, source="auto_run__state", required=False
    )


class OfRun(Endpoint):
    queryset = Run.objects.select_related("commission", "auto_run__device")


class Runs(OfCommission):
    @gets("list_runs", RunSummary, many=True, query=RunFilter)
    def get(self, commission: Commission, **where: Any) -> list[dict[str, Any]]:
        """Runs at the bench and automatic ones, oldest first."""
        runs = commission.runs.filter(**where).select_related("auto_run")
        return [_summary(run) for run in self.page(runs)]

    @posts("start_run", NewRun, RunDetail, Role.TESTER, status=201)
    def post(
        self, commission: Commission, device: UUID, items: list[UUID] | None = None, **fields: Any
    ) -> dict[str, Any]:
        """Start an automatic run."""
        chosen = self.visible(Device.objects.filter(id=device)).first()
        if chosen is None:
            raise Refusal(_("Choose a device that is registered as a sample of this commission."))
        cases = None if items is None else set(map(str, items))
        by: dict[str, Any] = {"actor": self.actor, "commission": commission}
        return detail(control.start(**by, device=chosen, items=cases, **fields).pk)


class OneRun(OfRun):
    @gets("get_run", RunDetail)
    def get(self, run: Run) -> dict[str, Any]:
        """With its progress and the questions that wait for a person."""
        return detail(run.id)


class Pause(OfRun):
    @posts("pause_run", None, RunDetail, *_STEERING)
    def post(self, run: Run) -> dict[str, Any]:
        """The case under way is finished first."""
        control.pause(actor=self.actor, auto_run=_auto_run(run))
        return detail(run.id)


class Resume(OfRun):
    @posts("resume_run", None, RunDetail, *_STEERING)
    def post(self, run: Run) -> dict[str, Any]:
        """The device is prepared again."""
        control.resume(actor=self.actor, auto_run=_auto_run(run))
        return detail(run.id)


class Cancel(OfRun):
    @posts("cancel_run", None, RunDetail, *_STEERING)
    def post(self, run: Run) -> dict[str, Any]:
        """End the run at once."""
        control.cancel(actor=self.actor, auto_run=_auto_run(run))
        return detail(run.id)


class Answers(OfRun):
    @posts("answer_question", Answer, RunDetail, Role.TESTER)
    def post(self, run: Run, question: str, **fields: Any) -> dict[str, Any]:
        """Answer one of the run's open questions."""
        lease, fence = question.split("-")
        control.answer(
            actor=self.actor, auto_run=_auto_run(run), lease=lease, fence=int(fence), **fields
        )
        return detail(run.id)


class Events(OfRun):
    @gets("list_events", RunEvent, many=True, query=After)
    def get(self, run: Run, after: int) -> list[dict[str, Any]]:
        """An automatic run's log, oldest first, after the given id. A client gets its own runs'."""
        if not run.commission.is_self_service:
            self.actor.require(*STAFF)
        events = self.page(Event.objects.filter(auto_run=run.id, id__gt=after))
        return [vars(event) | {"text": for_reader(event.text)} for event in events]


def _auto_run(run: Run) -> AutomaticRun:
    if not run.driven:
        raise Refusal(_("This run is worked at the bench. Only an automatic run can be steered."))
    return run.auto_run


def _summary(run: Run) -> dict[str, Any]:
    known = vars(run) | {"self_service": run.purpose != Run.FORMAL}
    if not run.driven:
        return known | {"state": None, "device": None, "reason": ""}
    auto_run = run.auto_run
    return known | {
        "state": auto_run.state,
        "device": auto_run.device_id,
        "reason": for_reader(auto_run.reason),
    }


def detail(id: UUID) -> dict[str, Any]:
    """Read afresh, since the services change a copy of their own."""
    run = OfRun.queryset.get(id=id)
    if not run.driven:
        cases = progress_of(Evaluation(run.commission, planning.current_plan(run.commission), run))
        progress = {"done": cases.finished, "total": len(cases.cases), "seconds_left": None}
        return _summary(run) | {"progress": progress, "questions": []}
    status = status_of(run.auto_run)
    questions = [
        {**lease.question, "id": f"{lease.id.hex}-{lease.fence}", "attempt": lease.attempt_id}
        for lease in (activity.lease for activity in status.activities)
        if lease.state == Lease.State.WAITING and lease.question
    ]
    return _summary(run) | {"progress": status, "questions": questions}
