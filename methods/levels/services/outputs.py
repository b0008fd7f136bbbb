"""Summaries and translations: entering outputs, scoring them and settling α."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.authorisations import require_tester
from accounts.models import User
from audit.models import Record
from common import canonical, text_metrics
from common.errors import Refusal
from common.tables import Column, Row, label_key, read_table, units
from evaluations.changes import Changes, Upload
from evaluations.commissions import Stage, changing
from evaluations.models import Commission, PlanItem
from methods.levels.offline import scoresheet
from methods.levels.rules.generation import score_output
from methods.levels.rules.schema import Sample
from scoring import bench, corrections
from scoring.graders.records import Outcome
from scoring.history import Evaluation
from scoring.imports import bulk, sources
from scoring.models import Attempt, AttemptEnd, Judgement
from scoring.readiness import Readiness

MAX_OUTPUT = 20_000
MAX_SECONDS = 86_400
# A file made for `gradelab score` can be imported as it is.
_ALIASES = {column.name: column.aliases for column in scoresheet.COLUMNS}
COLUMNS = (
    Column("id", ("key", "case", "用例", *_ALIASES["id"])),
    Column("output", _ALIASES["output"]),
    Column("seconds", ("time", *_ALIASES["seconds"]), units=units.SECONDS),
)
_EMPTY_RULE = {"name": "empty-output", "version": "1"}


@dataclass(frozen=True)
class Output:
    item: str
    text: str
    seconds: Decimal
    # The cause, if the attempt was interrupted.
    interruption: str = ""


def samples_of(commission: Commission, items: Sequence[str]) -> dict[str, Sample]:
    rows = PlanItem.objects.filter(commission=commission, id__in=items).select_related("version")
    return {
        str(row.id): row.version.parsed.sample for row in rows if row.version.facts["sample_task"]
    }


def review(evaluation: Evaluation, file: Upload) -> Changes[Output]:
    """What the file would add. A row with neither output nor time has not been run yet."""
    items = {
        label_key(case.key): case.item for case in evaluation.outline.cases if case.sample_task
    }
    seen = set()

    def parse(row: Row) -> Output | None:
        item, seconds = items.get(label_key(row.text("id"))), row.decimal("seconds")
        if item is None:
            raise row.refusal("id", _("The plan has no text sample “%s”.") % row.text("id")[:60])
        if seconds is None and not row.text("output"):
            return None
        if item in seen:
            raise row.refusal("id", _("An earlier row has the same id."))
        seen.add(item)
        if seconds is None or not Decimal("0.001") <= seconds <= MAX_SECONDS:
            raise row.refusal("seconds", _("Give the time in seconds, above 0 and within a day."))
        if not row.has("output"):
            message = _("It is missing. Give an empty text if there was no output.")
            raise row.refusal("output", message)
        if len(row.text("output")) > MAX_OUTPUT:
            raise row.refusal("output", _("This is longer than %d characters.") % MAX_OUTPUT)
        return Output(item, row.text("output"), seconds)

    rows = read_table(file.content, file.name, COLUMNS, encoding=file.encoding, several_sheets=True)
    if not (changes := Changes[Output].read(rows, parse)).rows:
        raise Refusal(_("No row has an output or a time."))
    readiness = Readiness.of(evaluation, timezone.now())
    return bulk.preview(evaluation, changes, source_of(evaluation, file), _entered, readiness)


def source_of(evaluation: Evaluation, file: Upload) -> str:
    return f"{evaluation.started().number}:{file.sha256}"


def _entered(output: Output) -> bulk.Entered:
    measures = canonical.plain({"seconds": output.seconds})
    return bulk.Entered(
        item=output.item, outcome=Outcome.PASS, output=output.text, measures=measures
    )


def record_outputs(
    *,
    actor: User,
    commission: Commission,
    outputs: Sequence[Output],
    request_key: str,
    file: str = "",
) -> list[Attempt]:
    """Record all outputs or none. The same request sent again adds nothing.

    A `file` can be imported again for the samples that were set aside or withdrawn.
    """
    require_tester(actor, commission.standard)
    items = [output.item for output in outputs]
    samples = samples_of(commission, items)
    if len(samples) < len(items):
        raise Refusal(_("This case is not in the plan in force."))
    scores = [score_output(samples[output.item], output.text) for output in outputs]
    with changing(commission, actor, "outputs.recorded", [Stage.TESTING]) as change:
        if file and (unused := sources.unused_key(commission, request_key, items)):
            request_key = unused
            change.note(key=request_key, name=file)
        elif file or bench.requested(items, request_key):
            return []
        evaluation = Evaluation.of(commission)
        results = list(evaluation.results(items).values())
        readiness = Readiness.of(evaluation, timezone.now())
        attempts = readiness.new_attempts(actor, results, request_key)
        records = [
            record
            for attempt, output, score in zip(attempts, outputs, scores, strict=True)
            for record in _records(evaluation, attempt, output, score)
        ]
        change.add(*attempts, *sorted(records, key=lambda record: isinstance(record, Judgement)))
        evaluation.refresh(items)
    return attempts


def rescored(evaluation: Evaluation) -> list[Judgement]:
    """New scores for the outputs whose recorded score this release does not reproduce."""
    scored = Judgement.objects.filter(attempt__in=evaluation.attempts(), dimension="score")
    latest = {row.attempt: row for row in scored.select_related("attempt__ending")}
    samples = samples_of(evaluation.commission, [str(attempt.item_id) for attempt in latest])
    return [
        corrections.following(attempt, "score", value=value, scorer=text_metrics.scorer())
        for attempt, judgement in latest.items()
        if (value := score_output(samples[str(attempt.item_id)], attempt.ending.output))
        != judgement.value
    ]


def _records(
    evaluation: Evaluation, attempt: Attempt, output: Output, score: dict[str, Any]
) -> list[Record]:
    actor, case = attempt.actor, evaluation.case(output.item)
    outcome = Outcome.INTERRUPTED if output.interruption else Outcome.PASS
    verdict = bench.verdict(evaluation.standard, case, outcome, output.interruption, ())
    verdict = bench.storable_verdict(evaluation, verdict, output.seconds > case.time_limit)
    judgements = [
        Judgement(dimension="verdict", value=verdict, judge=actor),
        # Scored even if interrupted, since a reviewer may refuse the interruption.
        Judgement(dimension="score", value=score, scorer=text_metrics.scorer()),
    ]
    if not score["characters"]:
        judgements.append(Judgement(dimension="alpha", value={"alpha": 0}, scorer=_EMPTY_RULE))
    for seq, judgement in enumerate(judgements, 1):
        judgement.attempt, judgement.seq = attempt, seq
    ending = AttemptEnd(
        attempt=attempt,
        ended=attempt.started,
        cause=AttemptEnd.Cause.ENTERED,
        output=output.text,
        measures=canonical.plain({"seconds": output.seconds}),
        actor=actor,
    )
    return [ending, *judgements]
