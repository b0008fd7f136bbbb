"""Recording how a lease's job ended. Everything here runs under the commission's lock."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any

from accounts.models import User
from audit.batch_writing import BatchWriter
from common.errors import Phrase, joined
from common.errors import gettext as _
from devices.adapters import adapter_class
from devices.adapters.contract import NETWORK_SWITCHED, Finish
from devices.engine.scheduling import LockedRun, advance
from devices.judging import proposals
from devices.models import UNDER_WAY, Lease
from evaluations.labels import case_name
from evaluations.packs.schema import LAB_FAULT, VENDOR_OUTAGE
from scoring import automatic, deferred, labels, observations
from scoring.graders.attempts import AttemptState, CaseResult
from scoring.models import Attempt
from web.tags import commas

_CARRIED_THROUGH = (AttemptState.PASSED, AttemptState.FAILED, AttemptState.STOPPED)
_UNDO_PREPARATION = (LAB_FAULT, VENDOR_OUTAGE, "system-crash", "network")


def finish_attempt(
    locked: LockedRun,
    lease: Lease,
    finish: Finish,
    printed: str,
    *,
    judge: User | None = None,
    evidence: list[dict[str, Any]] | None = None,
) -> None:
    """The client reads `printed`. The finish's note may quote the case, so it is only logged."""
    assert lease.attempt, "only a lease with an attempt can finish one"
    auto_run = locked.auto_run
    if judge and finish.outcome == "pass" and not finish.output:
        try:
            new = [{"source": "", **file} for file in evidence or ()]
            observations.require(locked.evaluation, lease.attempt.id, new)
        except observations.Unobserved as missing:
            # It rests on a person's yes alone, so it waits at the bench for its observation.
            finish = replace(finish, outcome="unjudged", note=str(missing))
    ending = _ended(locked, finish, printed, judge, evidence or [])
    result = automatic.finish(locked.change, locked.evaluation, lease.attempt, ending)
    last = result.attempts[-1]
    state = labels.shown_state(last.state, result.case.pooled)
    verdict = last.pending.value if last.pending else last.verdict or {}
    standard = locked.evaluation.standard
    cause = Phrase(lambda: labels.verdict(standard, verdict)) if "cause" in verdict else ""
    said = joined(cause or labels.STATES[state], finish.note)
    name = Phrase(lambda: case_name(standard, result.case))
    locked.log(joined(name, said), state)
    if last.state == AttemptState.REVIEW:
        locked.log(_("A judgement on %s still waits for a reviewer.") % result.case.key, state)
    if last.state == AttemptState.STOPPED and deferred.DOUBTS in finish.measures:
        proposals.request(auto_run.run.commission_id)
    switched = finish.measures.get(NETWORK_SWITCHED)
    if last.state not in _CARRIED_THROUGH:
        # One fault that hits several slots counts once: the first of them ends the preparation.
        if auto_run.preparation_id == lease.attempt.preparation_id:
            locked.count_interruption(said)
        most = locked.evaluation.method.running.gives_up_after
        if most and auto_run.run.attempts.filter(item=lease.item_id).count() >= most:
            auto_run.queued_cases.filter(item=lease.item_id).delete()
            locked.log(_("%s is left without a result.") % name, state)
        # Whatever went wrong may have undone the preparation, as a reachable internet has.
        if finish.outcome == "void" or finish.cause in _UNDO_PREPARATION or switched:
            locked.save(preparation=None)
        return
    if switched:
        locked.save(preparation=None)
    if auto_run.streak:
        locked.save(streak=0)


def finish_many(
    locked: LockedRun, batch: BatchWriter, finished: Mapping[Attempt, Finish]
) -> dict[str, CaseResult]:
    """For attempts begun in a batch. Remember the results once the batch is closed."""
    if not finished:
        return {}
    endings = {attempt: _ended(locked, f, f.printed, None, []) for attempt, f in finished.items()}
    results = automatic.finish_many(locked.change, batch, locked.evaluation, endings)
    states = Counter(result.attempts[-1].state for result in results.values())
    counts = Phrase(lambda: commas(f"{labels.STATES[s]} {n}" for s, n in states.items()))
    locked.log(_("Attempts ended: %s.") % counts)
    if locked.auto_run.streak and not states.keys().isdisjoint(_CARRIED_THROUGH):
        locked.save(streak=0)
    return results


def _ended(
    locked: LockedRun,
    finish: Finish,
    printed: str,
    judge: User | None,
    evidence: list[dict[str, Any]],
) -> automatic.Ended:
    return automatic.Ended(
        outcome=finish.outcome,
        cause=finish.cause,
        note=printed,
        output=finish.output,
        measures={**finish.measures, "seconds": finish.seconds},
        evidence=evidence,
        judge=judge,
        scorer={"name": "script", "version": "1", "adapter": locked.auto_run.device.kind},
        failed=finish.failed,
        judgements=finish.judgements,
    )


def abort(
    locked: LockedRun,
    lease: Lease,
    reason: str,
    *,
    cause: str = LAB_FAULT,
    printed: str | None = None,
) -> None:
    """End a job that could not be carried through. It costs the product no attempt."""
    locked.delay_next_job()
    if lease.attempt:
        limit = locked.evaluation.case(lease.item_id).time_limit
        # Time past the limit was spent on the fault, and must not fail the product.
        seconds = min(Decimal(f"{lease.device_seconds:.3f}"), Decimal(limit))
        lost = Finish(outcome="interrupted", cause=cause, seconds=seconds, note=reason)
        lost.measures = (lease.question or {}).get("measures", {})
        finish_attempt(locked, lease, lost, reason if printed is None else printed)
        if not adapter_class(locked.auto_run.device.kind).retry_is_safe:
            locked.pause(_("%s Check the device before the case is tried again.") % reason)
        return
    locked.log(joined(Lease.Job(lease.job).label, reason, by=": "), "interrupted")
    if lease.job == Lease.Job.BATCH:
        said = reason if printed is None else printed
        lost = Finish(outcome="interrupted", cause=cause, seconds=Decimal(0), printed=said)
        _interrupt_batch(locked, lease, lost)
        if locked.auto_run.preparation is None:
            # The fault that ended the preparation has been counted.
            return
        locked.save(preparation=None)
    locked.count_interruption(reason)


def _interrupt_batch(locked: LockedRun, lease: Lease, lost: Finish) -> None:
    run = locked.auto_run.run
    unended = run.attempts.filter(request_key=str(lease.id), ending=None)
    batch = BatchWriter(run.commission_id, run.build)
    results = finish_many(locked, batch, dict.fromkeys(unended, lost))
    batch.close(locked.change, compact=True)
    locked.evaluation.remember(results)


def release(locked: LockedRun, lease: Lease) -> None:
    """Free the slot, and go on with whichever run now has the device."""
    lease.delete()
    if lease.item_id:
        queued = locked.auto_run.queued_cases.filter(item=lease.item_id)
        locked.place = next(iter(queued.values_list("place", flat=True)), locked.place)
    under_way = locked.auto_run.device.auto_runs.filter(state__in=UNDER_WAY)
    if locked.auto_run.is_over and (successor := under_way.first()):
        locked = LockedRun(successor, locked.change, locked.delay)
    advance(locked)
