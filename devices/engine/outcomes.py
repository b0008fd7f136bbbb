"""Recording how a lease's job ended. Everything here runs under the commission's lock."""

from decimal import Decimal
from typing import Any

from accounts.models import User
from common.errors import Phrase, joined
from common.errors import gettext as _
from devices.adapters import adapter_class
from devices.adapters.contract import Finish
from devices.engine.scheduling import Steering, advance
from devices.models import Lease
from devices.models.drives import UNDER_WAY
from evaluations.labels import case_name
from evaluations.packs.schema import LAB_FAULT, VENDOR_OUTAGE
from scoring import automatic, labels
from scoring.graders.attempts import AttemptState

_CARRIED_THROUGH = (AttemptState.PASSED, AttemptState.FAILED, AttemptState.STOPPED)
_UNDO_PREPARATION = (LAB_FAULT, VENDOR_OUTAGE, "system-crash", "network")


def finish_attempt(
    steer: Steering,
    lease: Lease,
    finish: Finish,
    printed: str,
    *,
    judge: User | None = None,
    evidence: list[dict[str, Any]] | None = None,
) -> None:
    """The client reads `printed`. The finish's note may quote the case, so it is only logged."""
    assert lease.attempt, "only a lease with an attempt can finish one"
    drive = steer.drive
    ending = automatic.Ended(
        outcome=finish.outcome,
        cause=finish.cause,
        note=printed,
        output=finish.output,
        measures={**finish.measures, "seconds": finish.seconds},
        evidence=evidence or [],
        judge=judge,
        scorer={"name": "script", "version": "1", "adapter": drive.device.kind},
        failed=finish.failed,
        judgements=finish.judgements,
    )
    result = automatic.finish(steer.change, steer.work, lease.attempt, ending)
    last = result.attempts[-1]
    state = labels.shown_state(last.state, result.case.pooled)
    verdict = last.pending.value if last.pending else last.verdict or {}
    standard = steer.work.standard
    cause = Phrase(lambda: labels.verdict(standard, verdict)) if "cause" in verdict else ""
    said = joined(cause or labels.STATES[state], finish.note)
    name = Phrase(lambda: case_name(standard, result.case))
    steer.log(joined(name, said), state)
    if last.state == AttemptState.REVIEW:
        steer.log(_("A judgement on %s still waits for a reviewer.") % result.case.key, state)
    if last.state not in _CARRIED_THROUGH:
        # One fault that hits several slots counts once: the first of them ends the preparation.
        if drive.preparation_id == lease.attempt.preparation_id:
            steer.stumble(said)
        most = steer.work.method.running.gives_up_after
        if most and drive.run.attempts.filter(item=lease.item_id).count() >= most:
            drive.turns.filter(item=lease.item_id).delete()
            steer.log(_("%s is left without a result.") % name, state)
        # Whatever went wrong may have undone the preparation, as a reachable internet has.
        if finish.outcome == "void" or finish.cause in _UNDO_PREPARATION:
            steer.save(preparation=None)
        return
    if drive.streak:
        steer.save(streak=0)


def abort(
    steer: Steering,
    lease: Lease,
    reason: str,
    *,
    cause: str = LAB_FAULT,
    printed: str | None = None,
) -> None:
    """End a job that could not be carried through. It costs the product no attempt."""
    steer.hold_back()
    if lease.attempt:
        limit = steer.work.case(lease.item_id).time_limit
        # Time past the limit was spent on the fault, and must not fail the product.
        seconds = min(Decimal(f"{lease.device_seconds:.3f}"), Decimal(limit))
        lost = Finish(outcome="interrupted", cause=cause, seconds=seconds, note=reason)
        lost.measures = (lease.question or {}).get("measures", {})
        finish_attempt(steer, lease, lost, reason if printed is None else printed)
        if not adapter_class(steer.drive.device.kind).retry_is_safe:
            steer.pause(_("%s Check the device before the case is tried again.") % reason)
    else:
        steer.log(joined(Lease.Job(lease.job).label, reason, by=": "), "interrupted")
        steer.stumble(reason)


def release(steer: Steering, lease: Lease) -> None:
    """Free the slot, and go on with whichever run now has the device."""
    lease.delete()
    if lease.item_id:
        turn = steer.drive.turns.filter(item=lease.item_id)
        steer.place = next(iter(turn.values_list("place", flat=True)), steer.place)
    device = steer.drive.device
    if steer.drive.is_over and (successor := device.drives.filter(state__in=UNDER_WAY).first()):
        steer = Steering(successor, steer.change, steer.delay)
    advance(steer)
