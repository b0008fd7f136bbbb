"""Attempts that an adapter makes, under the same rules as the bench's.

The run engine calls these inside its own `chains.change`, which also guards its lease.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.utils import timezone

from accounts.models import User
from audit import chains
from audit.batch_writing import BatchWriter
from audit.batches import Columns
from audit.models import Record
from common import canonical
from common.storable import storable
from evaluations.packs.schema import OTHER_CAUSE
from scoring import bench, corrections, entered, runs
from scoring.graders.attempts import CaseResult, CaseState
from scoring.graders.records import AttemptRecord, JudgementRecord
from scoring.history import Evaluation, read_conditions
from scoring.models import Attempt, AttemptEnd, Judgement, Result, Run, Voiding
from scoring.readiness import Readiness
from web.languages import in_both


@dataclass(kw_only=True)
class Ended:
    # A verdict's outcome, `void` or `unjudged`.
    outcome: str
    cause: str
    note: str
    output: str
    measures: Mapping[str, Decimal]
    # Stored files, as `files.store` returns them.
    evidence: list[dict[str, Any]]
    judge: User | None
    scorer: dict[str, str]
    failed: Collection[str] = ()
    # A dimension's value and scorer.
    judgements: Mapping[str, tuple[Any, Any]] = field(default_factory=dict)


def open_run(change: chains.Change, evaluation: Evaluation, build: str, **fields: Any) -> Run:
    """A device's run. Results are cached under a bench run, so a new build gets one too."""
    if evaluation.run is None or evaluation.run.build != build:
        runs.add_run(change, evaluation, Run(build=build, **fields))
    return runs.add_run(change, evaluation, Run(build=build, driven=True, **fields))


def begin(
    change: chains.Change, evaluation: Evaluation, run: Run, item: str, key: str
) -> Attempt | None:
    """None if someone else has taken the case; a `Refusal` if the room or sample is unfit."""
    untouched = not Result.objects.filter(run=evaluation.started(), item=UUID(item)).exists()
    # Most cases have no history yet, and reading one takes a fifth of the engine's time.
    result = (
        evaluation.rules.case_result(evaluation.case(item), ())
        if untouched
        else evaluation.result(item)
    )
    if result.active or result.state != CaseState.OPEN:
        return None
    readiness = Readiness.of(replace(evaluation, run=run), timezone.now())
    [attempt] = readiness.new_attempts(run.actor, [result], key)
    change.add(attempt)
    evaluation.mark_active(item)
    return attempt


def begin_many(
    batch: BatchWriter, evaluation: Evaluation, run: Run, items: Iterable[UUID], key: str
) -> list[Attempt]:
    """As `begin`, for cases that have no attempt on the build and need no room."""
    rules = evaluation.rules
    results = [rules.case_result(evaluation.case(item), ()) for item in items]
    readiness = Readiness.of(replace(evaluation, run=run), timezone.now())
    attempts = readiness.new_attempts(run.actor, results, key)
    columns: Columns = {
        "id": batch.ids(len(attempts)),
        "item_id": [result.case.item for result in results],
        "seq": [attempt.seq for attempt in attempts],
    }
    batch.add(attempts[0], columns)
    for attempt, id, item in zip(attempts, columns["id"], columns["item_id"], strict=True):
        attempt.id, attempt.item_id, attempt._state.adding = UUID(id), UUID(item), False
    evaluation.mark_active(*columns["item_id"])
    return attempts


def finish_many(
    change: chains.Change,
    batch: BatchWriter,
    evaluation: Evaluation,
    endings: Mapping[Attempt, Ended],
) -> dict[str, CaseResult]:
    """As `finish`, for attempts of `begin_many` that have a verdict and no evidence."""
    # Someone has written on these meanwhile, so their history must be read back.
    noted = Attempt.objects.filter(id__in=[attempt.id for attempt in endings]).exclude(
        judgements=None, voiding=None
    )
    singly, results, rows = set(noted.values_list("id", flat=True)), {}, {}
    for attempt, ended in endings.items():
        if attempt.id in singly:
            results[str(attempt.item_id)] = finish(change, evaluation, attempt, ended)
            continue
        rows[str(attempt.id)] = entered.Entered(
            item=str(attempt.item_id),
            outcome=ended.outcome,
            cause=_cause(evaluation, ended),
            failed=ended.failed,
            note=_note(ended),
            output=ended.output,
            measures=canonical.plain(ended.measures),
            judgements=ended.judgements,
        )
    ending = AttemptEnd(ended=timezone.now(), cause=AttemptEnd.Cause.STOPPED)
    rules, scorer = evaluation.rules, next(iter(endings.values())).scorer
    entered.add(batch, evaluation, rows, ending, scorer)
    for each in rows.values():
        results[each.item] = rules.case_result(evaluation.case(each.item), [each.record()])
    return results


def _note(ended: Ended) -> str:
    return ended.note and storable(in_both(ended.note, 2000))


def _cause(evaluation: Evaluation, ended: Ended) -> str:
    """An adapter serves many standards, and may name a cause that this one lacks."""
    return ended.cause if ended.cause in evaluation.standard.causes else OTHER_CAUSE


def record_answer(
    change: chains.Change,
    attempt: Attempt,
    actor: User,
    question: dict[str, str],
    yes: bool | None,
    note: str,
    **more: int,
) -> None:
    """`yes` is None where the person cannot tell."""
    answer = corrections.following(attempt, "answer", judge=actor, note=note)
    # Each answers a question of its own, whose words stay in the case's secret script.
    answer.value = {"yes": yes, "question": canonical.digest("text", question), **more}
    answer.supersedes = None
    change.add(answer)


def finish(
    change: chains.Change, evaluation: Evaluation, attempt: Attempt, ended: Ended
) -> CaseResult:
    case, note = evaluation.case(attempt.item_id), _note(ended)
    ending = AttemptEnd(
        attempt=attempt,
        ended=timezone.now(),
        cause=AttemptEnd.Cause.STOPPED,
        output=ended.output,
        measures=canonical.plain(ended.measures),
    )
    records: list[Record] = [ending]
    if ended.outcome == "void":
        records.append(Voiding(attempt=attempt, reason=note))
    elif ended.outcome != "unjudged":
        cause = _cause(evaluation, ended)
        value = bench.verdict(evaluation.standard, case, ended.outcome, cause, ended.failed)
        by = {"judge": ended.judge} if ended.judge else {"scorer": ended.scorer}
        verdict = corrections.following(attempt, "verdict", value=value, note=note, **by)
        records.append(verdict)
    change.add(*records)
    if ended.judgements:
        first = attempt.judgements.count() + 1
        change.add(
            *(
                Judgement(attempt=attempt, seq=seq, dimension=name, value=value, scorer=scorer)
                for seq, (name, (value, scorer)) in enumerate(ended.judgements.items(), first)
            )
        )
    bench.attach(change, None, attempt, ended.evidence)
    if ended.outcome == "unjudged" or case.pooled:
        evaluation.method.judging.auto_judge(change, evaluation, attempt)
    if attempt.seq > 1 or ended.outcome in ("void", "unjudged") or case.pooled:
        return evaluation.refresh([case.item])[case.item]
    # A case's first attempt is its whole history, so it need not be read back.
    sources = tuple(attempt.readings.items())
    record = AttemptRecord(
        id=str(attempt.id),
        seconds=ended.measures["seconds"],
        verdicts=[JudgementRecord(str(verdict.id), verdict.value)],
        voided=Voiding.objects.filter(attempt=attempt).exists(),
        conditions=read_conditions([sources])[sources],
    )
    result = evaluation.rules.case_result(case, [record])
    return evaluation.remember({case.item: result})[case.item]
