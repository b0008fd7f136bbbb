"""Many rows in one request, all or none: `posts` wraps each method in one transaction."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.core.files.base import ContentFile
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import Role
from common.errors import Refusal
from evaluations.models import Commission
from labsite.api import attempts
from labsite.api.bench import BenchRun
from labsite.api.bodies import Input
from labsite.api.commissions import OfCommission
from labsite.api.endpoints import Output, posts
from labsite.api.forms import filled
from methods.levels import tasks
from methods.levels.services import outputs
from methods.robots.services import logs, trials
from methods.voice.services import results
from scoring import corrections
from scoring.forms import RunForm
from scoring.history import Evaluation
from scoring.models import Attempt
from scoring.progress import progress_of

# Each is a change of its own, and the commission is locked until the last.
MAX_CHANGES = 200
# Of a table, which is recorded in one change.
MAX_ROWS = 10_000
_TABLE = "rows.jsonl"


class Written(Output):
    attempts = attempts.AttemptDetail(many=True, help_text="In the order of the rows.")


class Imported(Output):
    recorded = serializers.IntegerField()


def listed(row: Input, most: int) -> serializers.ListField:
    return serializers.ListField(child=row, allow_empty=False, max_length=most)


class VerdictRow(attempts.Verdict):
    attempt = serializers.UUIDField()


class VoiceRow(Input):
    id = serializers.CharField(help_text="The case's key.")
    reply = serializers.CharField(required=False, allow_blank=True)
    intent = serializers.CharField(required=False, allow_blank=True)
    slots = serializers.DictField(required=False)
    action = serializers.CharField(required=False, allow_blank=True)
    rejected = serializers.BooleanField(required=False)
    candidates = serializers.ListField(child=serializers.CharField(), required=False)
    seconds = serializers.DecimalField(8, 3, required=False)
    lost = serializers.BooleanField(required=False, help_text="To an outage.")


class TrialRow(Input):
    task = serializers.CharField()
    condition = serializers.CharField()
    trial = serializers.IntegerField()
    result = serializers.ChoiceField([logs.COMPLETED, logs.FAILED, logs.LAB_FAULT])
    task_seconds = serializers.DecimalField(8, 3)
    interventions = serializers.IntegerField()
    energy_joules = serializers.DecimalField(13, 3, required=False)
    note = serializers.CharField(required=False, allow_blank=True)


class VerdictRows(Input):
    rows = listed(VerdictRow(), MAX_CHANGES)


class OutputRows(Input):
    rows = listed(attempts.TextOutput(), MAX_CHANGES)


class VoiceRows(BenchRun):
    rows = listed(VoiceRow(), MAX_ROWS)


class TrialRows(Input):
    rows = listed(TrialRow(), MAX_ROWS)


class Verdicts(OfCommission):
    @posts("judge_attempts", VerdictRows, Written, Role.TESTER)
    def post(self, commission: Commission, rows: list[dict[str, Any]]) -> dict[str, Any]:
        """Give the verdicts on attempts that have been started, at the bench or by a run."""
        ids = [row.pop("attempt") for row in rows]
        own = attempts.OfAttempt.queryset.filter(run__commission=commission).in_bulk(ids)
        for place, (id, verdict) in enumerate(zip(ids, rows, strict=True)):
            with naming_row(place):
                if id not in own:
                    raise Refusal(_("This commission has no such attempt."))
                corrections.give_verdict(actor=self.actor, attempt=own[id], **verdict)
        return {"attempts": attempts.details(self.actor, [own[id] for id in ids])}


class Outputs(OfCommission):
    @posts("enter_outputs", OutputRows, Written, Role.TESTER, status=201)
    def post(self, commission: Commission, rows: list[dict[str, Any]]) -> dict[str, Any]:
        """Record text samples' outputs and times."""
        made: list[Attempt] = []
        for place, row in enumerate(rows):
            said = outputs.Output(
                str(row["item"]), row["text"], row["seconds"], row.get("cause", "")
            )
            with naming_row(place):
                key = f"{self.keyed.id}:{place}"
                made += outputs.record_outputs(
                    actor=self.actor, commission=commission, outputs=[said], request_key=key
                )
        tasks.propose_later(commission)
        return {"attempts": attempts.details(self.actor, made)}


class VoiceResults(OfCommission):
    @posts("import_results", VoiceRows, Imported, Role.TESTER, status=201)
    def post(self, commission: Commission, rows: list[dict[str, Any]], **run: Any) -> Any:
        """Import what a voice assistant made of each case. Leave out what it does not report."""
        work, chosen = _work(commission, "voice"), filled(RunForm(commission), run)
        by: dict[str, Any] = {"actor": self.actor, "commission": commission, **chosen}
        listed = results.read(work, _table(rows), _TABLE)
        return {"recorded": results.enter(**by, listed=listed, request_key=str(self.keyed.id))}


class Trials(OfCommission):
    @posts("import_trials", TrialRows, Imported, Role.TESTER, status=201)
    def post(self, commission: Commission, rows: list[dict[str, Any]]) -> dict[str, int]:
        """Import a robot's trials on site into the bench's run. The rows are their evidence."""
        work: Any = _work(commission, "robots")
        closed, table = progress_of(work).closed, _table(rows)
        logged = logs.read_log(work.standard, work.outline.cases, table, _TABLE, closed=closed)
        log = ContentFile(table, _TABLE)
        made = trials.import_log(actor=self.actor, commission=commission, trials=logged, log=log)
        return {"recorded": len(made)}


@contextmanager
def naming_row(place: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"rows.{place}: {refusal}") from refusal


def _work(commission: Commission, method: str) -> Evaluation:
    work = Evaluation.of(commission)
    if work.standard.method != method:
        raise Refusal(_("This is not for a commission under %s.") % work.standard.designation)
    if work.plan is None:
        raise Refusal(_("Freeze a plan first."))
    return work


def _table(rows: Sequence[Mapping[str, Any]]) -> bytes:
    """As the file that the import's page would read."""
    return "\n".join(json.dumps(row, ensure_ascii=False, default=float) for row in rows).encode()
