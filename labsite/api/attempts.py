"""Attempts, their evidence, and what can follow one: a correction, an explanation, a dispute."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.models import BooleanField, ExpressionWrapper, Prefetch, QuerySet, Value
from django.http import HttpResponseBase
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from accounts.models import Role, User
from audit import files
from evaluations.models import CaseVersion, Commission
from labsite.api.bodies import Input, Moment, Reason, Remark
from labsite.api.commissions import OfCommission
from labsite.api.endpoints import Endpoint, Output, gets, posts, serves
from labsite.api.runs import OfRun
from reports import disputes
from scoring import bench, corrections, explanations, first_verdicts, observations, releases
from scoring.graders.attempts import AttemptState, JudgedAttempt
from scoring.history import Evaluation
from scoring.models import Attempt, Evidence, Reading, Run


class EvidenceFile(Output):
    id = serializers.UUIDField()
    name = serializers.CharField()
    size = serializers.IntegerField()
    sha256 = serializers.CharField()


class AttemptFile(EvidenceFile):
    origin = serializers.CharField(
        source="source", help_text=f"Empty, or: {', '.join(Evidence.Source.values)}."
    )


class Condition(Output):
    reading = serializers.UUIDField()
    time = serializers.DateTimeField()
    value = serializers.CharField(help_text="A decimal, in °C, %, kPa, lx or dB.")


class AttemptDetail(Output):
    id = serializers.UUIDField()
    run = serializers.UUIDField(source="run_id")
    item = serializers.UUIDField(source="item_id")
    case = serializers.CharField(help_text="The item's key.")
    started = serializers.DateTimeField()
    seconds = serializers.CharField(
        allow_null=True, help_text="A decimal; null while it runs, or if it was not timed."
    )
    state = serializers.CharField(help_text=", ".join(AttemptState))
    cause = serializers.CharField(help_text="Of an interruption; otherwise empty.")
    simulated = serializers.BooleanField()
    reason = serializers.CharField(help_text="Of a failure: which check failed. Otherwise empty.")
    output = serializers.CharField(
        required=False, help_text="A client gets it for its own cases and released ones."
    )
    readings = serializers.DictField(child=Condition(), help_text="By quantity, at its start.")
    evidence = AttemptFile(many=True)


class NewAttempt(Input):
    item = serializers.UUIDField()


class Stopped(Input):
    seconds = serializers.DecimalField(
        12,
        3,
        min_value=Decimal(0),
        required=False,
        help_text="Since the start, by your own clock, so that a retry does not lengthen it.",
    )


class Verdict(Input):
    outcome = serializers.ChoiceField(["pass", "fail", "interrupted"])
    cause = serializers.CharField(
        required=False, allow_blank=True, help_text="If interrupted: one of the `causes`."
    )
    failed = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        max_length=100,
        help_text="If only some of the item's requirements failed: their ids.",
    )
    note = Remark()
    observation = serializers.CharField(
        max_length=observations.MAX_LENGTH,
        required=False,
        allow_blank=True,
        help_text="What the product said or did. By default a pass needs this or evidence.",
    )


class Correction(Verdict, Reason):
    note = None  # type: ignore[assignment]


class ObjectiveCause(Reason):
    cause = serializers.CharField(help_text="One of the commission's `causes`.")


class Upload(Input):
    file = serializers.ListField(child=serializers.FileField(max_length=255), allow_empty=False)


class AttemptFilter(serializers.Serializer):
    item = serializers.UUIDField(required=False)
    since = Moment(source="started__gte", required=False)
    until = Moment(source="started__lte", required=False)
    unjudged = serializers.BooleanField(default=False, help_text="Only those without a verdict.")


class OfAttempt(Endpoint):
    queryset = Attempt.objects.select_related("run__commission")


class RunAttempts(OfRun):
    @gets("list_attempts", AttemptDetail, many=True, query=AttemptFilter)
    def get(self, run: Run, unjudged: bool, **where: Any) -> list[dict[str, Any]]:
        """The run's attempts, oldest first."""
        attempts = _loaded(self.actor).filter(run=run, **where).order_by("recorded", "id")
        if unjudged:
            attempts = attempts.exclude(judgements__dimension="verdict")
        return _described(run, self.page(attempts))


class OneAttempt(OfAttempt):
    @gets("get_attempt", AttemptDetail)
    def get(self, attempt: Attempt) -> dict[str, Any]:
        """One attempt, as the list gives it."""
        return detail(self.actor, attempt)


class Start(OfCommission):
    @posts("start_attempt", NewAttempt, AttemptDetail, Role.TESTER, status=201, repeatable=True)
    def post(self, commission: Commission, item: UUID) -> dict[str, Any]:
        """Start the clock on a case, in the bench's current run."""
        key = str(self.keyed.id)
        attempt = bench.start(actor=self.actor, commission=commission, item=item, request_key=key)
        return detail(self.actor, attempt)


class Stop(OfAttempt):
    @posts("stop_attempt", Stopped, AttemptDetail, Role.TESTER, repeatable=True)
    def post(self, attempt: Attempt, seconds: Decimal | None = None) -> dict[str, Any]:
        """Stop the clock; the verdict can follow."""
        bench.stop(actor=self.actor, attempt=attempt, seconds=seconds)
        return detail(self.actor, attempt)


class Judge(OfAttempt):
    @posts("judge_attempt", Verdict, AttemptDetail, Role.TESTER, repeatable=True)
    def post(self, attempt: Attempt, **verdict: Any) -> dict[str, Any]:
        """Give the verdict, stopping the clock if it runs. Past the time limit a pass fails."""
        first_verdicts.give_verdict(actor=self.actor, attempt=attempt, **verdict)
        return detail(self.actor, attempt)


class Correct(OfAttempt):
    @posts("correct_verdict", Correction, AttemptDetail, Role.TESTER)
    def post(self, attempt: Attempt, **fields: Any) -> dict[str, Any]:
        """Supersede the verdict. A change in the device's favour waits for a reviewer."""
        corrections.correct(actor=self.actor, attempt=attempt, **fields)
        return detail(self.actor, attempt)


class Abandon(OfAttempt):
    @posts("explain_abandoned", Reason, AttemptDetail, Role.TESTER)
    def post(self, attempt: Attempt, reason: str) -> dict[str, Any]:
        """Close an attempt that its tester left. A reviewer decides whether it is void."""
        bench.explain_abandoned(actor=self.actor, attempt=attempt, reason=reason)
        return detail(self.actor, attempt)


class SetAside(OfAttempt):
    @posts("set_aside", ObjectiveCause, AttemptDetail, Role.REVIEWER)
    def post(self, attempt: Attempt, **fields: Any) -> dict[str, Any]:
        """Keep a late attempt from counting, for an objective cause. The report lists it."""
        corrections.set_aside(actor=self.actor, attempt=attempt, **fields)
        return detail(self.actor, attempt)


class Dispute(OfAttempt):
    @posts("dispute_verdict", Reason, AttemptDetail, Role.CLIENT, Role.MANAGER)
    def post(self, attempt: Attempt, reason: str) -> dict[str, Any]:
        """Object to a failure, which holds up the report. A manager can, if it was booked."""
        disputes.dispute(actor=self.actor, attempt=attempt, reason=reason)
        return detail(self.actor, attempt)


class AddEvidence(OfAttempt):
    parser_classes = [MultiPartParser]

    @posts("add_evidence", Upload, AttemptDetail, Role.TESTER, repeatable=True)
    def post(self, attempt: Attempt, file: list[Any]) -> dict[str, Any]:
        """Attach files. One that the attempt already has is not added again."""
        bench.add_evidence(actor=self.actor, attempt=attempt, evidence=file)
        return detail(self.actor, attempt)


class ReleaseCase(OfAttempt):
    @posts("release_case", None, AttemptDetail, *releases.RELEASERS, repeatable=True)
    def post(self, attempt: Attempt) -> dict[str, Any]:
        """Let the client read the attempt's failed case, its outputs and its evidence, for good."""
        releases.release(actor=self.actor, attempt=attempt)
        return detail(self.actor, attempt)


class Download(Endpoint):
    queryset = Evidence.objects.all()

    @serves("download_evidence", "*/*")
    def get(self, file: Evidence) -> HttpResponseBase:
        """The file's bytes."""
        return files.serve(self.request._request, file.sha256, file.name)


def detail(viewer: User, attempt: Attempt) -> dict[str, Any]:
    return details(viewer, [attempt])[0]


def details(viewer: User, attempts: Sequence[Attempt]) -> list[dict[str, Any]]:
    """Read afresh, and in the order given."""
    loaded = _loaded(viewer).filter(id__in=[attempt.id for attempt in attempts])
    described = {
        each["id"]: each
        for run in {attempt.run for attempt in attempts}
        for each in _described(run, list(loaded.filter(run=run)))
    }
    return [described[attempt.id] for attempt in attempts]


def _loaded(viewer: User) -> QuerySet[Attempt]:
    evidence = Prefetch("evidence", Evidence.objects.all().visible_to(viewer))
    attempts = Attempt.objects.select_related("ending").prefetch_related(evidence)
    client = viewer.organisation_id
    if viewer.in_lab or client is None:
        return attempts.annotate(readable=Value(viewer.in_lab))
    readable = CaseVersion.open_to(client, "item__version__")
    return attempts.annotate(readable=ExpressionWrapper(readable, BooleanField()))


def _described(run: Run, attempts: Sequence[Attempt]) -> list[dict[str, Any]]:
    judged = _judged(run, {str(attempt.item_id) for attempt in attempts})
    ids = {id for attempt in attempts for id in attempt.readings.values()}
    readings = {str(reading.id): reading for reading in Reading.objects.filter(id__in=ids)}
    described = []
    for attempt in attempts:
        key, graded, reason = judged[str(attempt.id)]
        output = attempt.ending.output if hasattr(attempt, "ending") else ""
        conditions = {
            name: {"reading": id, "time": readings[id].time, "value": readings[id].values[name]}
            for name, id in attempt.readings.items()
        }
        described.append(
            vars(attempt)
            | {
                "case": key,
                "seconds": graded.record.measured_seconds,
                "state": graded.state,
                "cause": (graded.verdict or {}).get("cause", ""),
                # For the fields that methods add.
                "record": graded.record,
                "simulated": run.simulated,
                "reason": reason,
                **({"output": output} if vars(attempt)["readable"] else {}),
                "readings": conditions,
                "evidence": attempt.evidence.all(),
            }
        )
    return described


def _judged(run: Run, items: set[str]) -> dict[str, tuple[str, JudgedAttempt, str]]:
    """Each attempt with its case's key and its reason, under the latest plan that has the case."""
    evaluations = [
        Evaluation(run.commission, plan, run) for plan in run.commission.plans.defer("content")
    ]
    observations = dict(evaluations[-1].observe(items))
    judged: dict[str, tuple[str, JudgedAttempt, str]] = {}
    for evaluation in reversed(evaluations):
        results = [
            evaluation.rules.case_result(evaluation.cases[item], observations.pop(item))
            for item in observations.keys() & evaluation.cases.keys()
        ]
        pairs = [(result, attempt) for result in results for attempt in result.attempts]
        reasons = explanations.reasons(evaluation, pairs)
        judged |= {a.record.id: (r.case.key, a, reasons.get(a.record.id, "")) for r, a in pairs}
        if not observations:
            break
    return judged
