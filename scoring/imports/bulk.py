"""Results that were produced elsewhere: previewed, then entered under the bench's rules."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.authorisations import require_tester
from accounts.models import User
from audit import batch_writing, chains
from audit.batch_writing import BatchWriter
from audit.plain_rows import as_json, as_text, dashed
from common import canonical
from common.errors import Refusal
from common.memory import gc_paused
from evaluations import self_service
from evaluations.changes import Changes, Status
from evaluations.commissions import Stage, changing, require_not_ended, update
from evaluations.models import Commission, Sample
from evaluations.models.commissions import RUN_STAGES
from evaluations.outline import CaseOutline
from scoring import entered, labels, runs
from scoring.entered import Entered
from scoring.graders.attempts import CaseResult, CaseState
from scoring.graders.records import Conditions
from scoring.history import Evaluation, conditions_of
from scoring.imports import sources
from scoring.models import Attempt, AttemptEnd, Judgement, Result, Run
from scoring.progress import progress_of
from scoring.readiness import Readiness
from scoring.rooms.readings import same_values
from web.tags import commas

SCORER = {"name": "import", "version": "1"}
# Kinds of record that outdate any import which is being written, and those that may. An attempt at
# one of its own cases meets it in a unique index.
_SETTING = {"plan", "run", "carryover", "voiding", "withdrawal"}
_ANY_TESTING = _SETTING | {"attempt", "ending", "judgement", "approval"}
Value = TypeVar("Value")


@gc_paused()
@batch_writing.retried
def enter(
    *,
    actor: User,
    commission: Commission,
    sample: Sample,
    build: str,
    results: Sequence[Entered],
    request_key: str,
    simulated: bool = False,
    file: str = "",
    complete: Callable[[chains.Change, Evaluation, QuerySet[Attempt]], None] = lambda *_given: None,
) -> int:
    """All or none, for a standard that sets no room conditions. Sent again, it adds nothing.

    `complete` may add records to the new attempts, in the change that makes them count.
    """
    self_service.require_testing(actor, commission)
    locked = partial(changing, commission, actor, "results.imported", RUN_STAGES)
    with batch_writing.writing(commission.id, build) as batch:
        with locked():
            require_not_ended(commission)
            before, items = Evaluation.of(commission), [result.item for result in results]
        if not (key := sources.unused_key(commission, source_of(build, request_key), items, build)):
            return 0
        if before.standard.conditions:
            raise Refusal(_("This standard needs the room's conditions. Test it at the bench."))
        run, last = Run(actor=actor, sample=sample, build=build, simulated=simulated), before.run
        if last and (last.sample, last.build, last.simulated) == (sample, build, simulated):
            runs.require_held(commission, run := last)
        else:
            runs.admit(before, run)
            batch.add_one(run)
        evaluation = replace(before, run=run)
        template = Attempt(run=run, started=timezone.now(), actor=actor, request_key=key)
        again = _write(batch, evaluation, template, results, SCORER, is_new=run is not last)
        remember = evaluation.remembering(again)
        with locked() as change:
            require_not_ended(commission)
            runs.require_held(commission, run)
            runs.require_allowed(evaluation, run)
            if batch.added_meanwhile() & (_ANY_TESTING if again or run is not last else _SETTING):
                raise chains.Overtaken
            batch.close(change)
            remember()
            complete(change, evaluation, Attempt.objects.filter(run=run, request_key=key))
            if simulated and run is not last:
                update(commission, change, simulated=True)
            change.note(build=build, results=len(results), source=request_key, key=key, name=file)
    return len(results)


@gc_paused()
@batch_writing.retried
def enter_at_bench(
    *,
    actor: User,
    commission: Commission,
    action: str,
    results_under: Callable[[Evaluation], Sequence[Entered]],
    source: str,
    file: str,
) -> int:
    """A tester's own verdicts, all or none, in the bench's run as it is prepared now."""
    require_tester(actor, commission.standard)
    locked = partial(changing, commission, actor, action, [Stage.TESTING])
    run = Evaluation.of(commission).started()
    with batch_writing.writing(commission.id, run.build) as batch:
        with locked():
            if (evaluation := Evaluation.of(commission)).run != run:
                raise chains.Overtaken
        results = results_under(evaluation)
        items = [result.item for result in results]
        if not (key := sources.unused_key(commission, source, items)):
            raise Refusal(_("This log has already been imported."))
        readiness = Readiness.of(evaluation, timezone.now())
        readiness.require_open(open_cases := list(evaluation.results(items).values()))
        template, room = readiness.attempt(actor, key), conditions_of(readiness.readings)
        again = _write(batch, evaluation, template, results, None, room)
        remember = evaluation.remembering(again)
        with locked() as change:
            # The commission may have been ended meanwhile, or its sample returned.
            replace(readiness, evaluation=Evaluation.of(commission)).require_open(open_cases[:1])
            if batch.added_meanwhile() & {"preparation", *(_ANY_TESTING if again else _SETTING)}:
                raise chains.Overtaken
            batch.close(change)
            remember()
            change.note(key=key, name=file)
    return len(results)


def _write(
    batch: BatchWriter,
    evaluation: Evaluation,
    template: Attempt,
    results: Sequence[Entered],
    scorer: Mapping[str, str] | None,
    room: Conditions = entered.NO_ROOM,
    *,
    is_new: bool = False,
) -> dict[str, CaseResult]:
    """Returns the results that are to replace cached ones. A new run has none cached yet."""
    earlier = evaluation.observe()
    rules, cached = evaluation.rules, Result(run=template.run, batch=batch.id)
    tried = {
        i: rules.case_result(c, earlier[i]) for i, c in evaluation.cases.items() if i in earlier
    }
    _require_open(evaluation, results, tried)
    first_result = entered.first_results(rules, room)
    latest, again = _latest_seqs(evaluation.commission), tried if is_new else {}
    ending = AttemptEnd(
        ended=template.started, cause=AttemptEnd.Cause.ENTERED, actor=template.actor
    )
    # In the order of the indexes, so that a large import does not jump about in them.
    for some in batch.steps(sorted(results, key=lambda result: result.item)):
        attempts = dict(zip(batch.ids(len(some)), some, strict=True))
        items = [result.item for result in some]
        seqs = [latest.get(item, 0) + 1 for item in items]
        batch.add(template, {"id": list(attempts), "item_id": items, "seq": seqs})
        entered.add(batch, evaluation, attempts, ending, scorer)
        first: dict[str, CaseResult] = {}
        for each in some:
            case = evaluation.cases[each.item]
            if each.item in tried:
                records = [*earlier[each.item], each.record(room)]
                again[each.item] = rules.case_result(case, records)
            else:
                first[each.item] = first_result(case, each)
        batch.add(cached, evaluation.cached(first))
    return again


def _latest_seqs(commission: Commission) -> dict[str, int]:
    """One look into an index for each case, however many builds there have been."""
    last = Attempt.objects.filter(item=OuterRef("id")).order_by("-seq").values("seq")[:1]
    rows = commission.items.values_list(as_text("id"), Subquery(last))
    return {dashed(item): seq for item, seq in rows if seq}


def _require_open(
    evaluation: Evaluation, results: Sequence[Entered], tried: Mapping[str, CaseResult]
) -> None:
    closed = {item for item, r in tried.items() if r.state != CaseState.OPEN or r.active}
    for result in results:
        case = evaluation.case(result.item)
        if case.item in closed:
            raise Refusal(_("%s already has a result on this build.") % case.name)
        closed.add(case.item)


def source_of(build: str, request_key: str) -> str:
    """One file may be imported into several builds."""
    return canonical.digest("import", [build, request_key])


def preview(
    evaluation: Evaluation,
    changes: Changes[Value],
    source: str,
    as_entered: Callable[[Value], Entered],
    readiness: Readiness | None = None,
    build: str | None = None,
) -> Changes[Value]:
    """`source` is the file's request key, and `build` the one that this key is made with, if any.

    `readiness` is for results that need the bench ready.
    """
    progress = progress_of(evaluation)
    standing = sources.standing_items(evaluation.commission, source, build)
    recorded = _recorded(evaluation) if progress.states else {}
    room = conditions_of(readiness.readings) if readiness else entered.NO_ROOM
    first_result = entered.first_results(evaluation.rules, room)
    names = {state: str(name) for state, name in labels.STATES.items()}
    late = _("%(state)s: past the time limit of %(limit)s s")
    states = Counter[str]()
    for change in changes.having(Status.NEW):
        result = as_entered(change.value)
        case = evaluation.case(result.item)
        state = progress.state(case)
        if case.item in standing or (
            state in (CaseState.PASSED, CaseState.FAILED, "running")
            and _same(result, *recorded.get(case.item, ("", {}, "")))
        ):
            change.status = Status.UNCHANGED
        elif obstacle := _obstacle(case, state, readiness):
            change.fail(obstacle)
        else:
            [judged] = first_result(case, result).attempts
            change.remark = names[shown := labels.shown_state(judged.state, case.pooled)]
            states[shown] += 1
            if judged.late:
                change.remark = late % {"state": change.remark, "limit": case.time_limit}
                change.warns = True
    if states:
        counts = commas(f"{names[state]} {count}" for state, count in states.items())
        changes.notes.append(_("The new rows will be recorded as: %s.") % counts)
    return changes


def _same(result: Entered, output: str, measures: Mapping[str, str], outcome: str) -> bool:
    alike = (result.output, result.outcome) == (output, outcome)
    return alike and same_values(result.measures, measures)


def _obstacle(case: CaseOutline, state: str, readiness: Readiness | None) -> str:
    if state == CaseState.REVIEW:
        return _("A judgement on %s still waits for a reviewer.") % case.name
    if state != CaseState.OPEN:
        return _("%s already has a result on this build.") % case.name
    obstacle = readiness.obstacle(case) if readiness else None
    return obstacle.message if obstacle else ""


def _recorded(evaluation: Evaluation) -> dict[str, tuple[str, Any, str]]:
    """Each case's latest output and measures, and the outcome with which they came."""
    first = Judgement.objects.filter(attempt=OuterRef("id"), dimension="verdict").order_by("seq")
    attempts = evaluation.attempts().filter(voiding=None, ending__isnull=False)
    rows = attempts.order_by("seq").values_list(
        as_text("item"),
        "ending__output",
        as_json("ending__measures"),
        Subquery(first.values("value")[:1]),
    )
    return {
        dashed(item): (output, json.loads(measures), verdict["outcome"] if verdict else "unjudged")
        for item, output, measures, verdict in rows
    }
