"""Attempt rules, version 1 (A.1.1). Issued grades rest on it, so its results never change."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache

from evaluations.outline import CaseOutline
from evaluations.packs.schema import Conventions, Standard
from scoring.graders.attempts import AttemptState, CaseResult, CaseState, JudgedAttempt, Value
from scoring.graders.conditions import RoomCheck, check_room
from scoring.graders.records import AttemptRecord, Conditions, Outcome

_STATES = {
    Outcome.PASS: AttemptState.PASSED,
    Outcome.FAIL: AttemptState.FAILED,
    Outcome.INTERRUPTED: AttemptState.INTERRUPTED,
    Outcome.ABANDONED: AttemptState.VOID,
}
_FAVOUR = {Outcome.FAIL: 0, Outcome.INTERRUPTED: 1, Outcome.ABANDONED: 1, Outcome.PASS: 2}
_FAILURE: Value = {"outcome": Outcome.FAIL}


class Rules:
    """The attempt rules under one standard and one plan's conventions."""

    fail_when_late: tuple[Outcome, ...] = (Outcome.PASS, Outcome.INTERRUPTED)

    def __init__(self, standard: Standard, conventions: Conventions) -> None:
        self._conventions = conventions
        # Hundreds of attempts share one reading.
        self._check_room: Callable[[Conditions, tuple[str, ...]], RoomCheck] = cache(
            lambda conditions, varies: check_room(standard, conditions, varies)
        )

    def case_result(self, case: CaseOutline, records: Sequence[AttemptRecord]) -> CaseResult:
        # A sample's first uninterrupted output counts.
        limit = 1 if case.sample_task else self._conventions.attempts
        attempts: list[JudgedAttempt] = []
        counted, interruptions, deciding = 0, 0, None
        state = CaseState.OPEN
        for record in records:
            attempt = self._judge(case, record, interruptions)
            attempts.append(attempt)
            interruptions += attempt.state == AttemptState.INTERRUPTED
            passed = attempt.state == AttemptState.PASSED
            if state == CaseState.OPEN and (passed or attempt.state == AttemptState.FAILED):
                counted += 1
                if passed or counted == limit:
                    state, deciding = CaseState.PASSED if passed else CaseState.FAILED, attempt
        if any(attempt.pending for attempt in attempts):
            state, deciding = CaseState.REVIEW, None
        return CaseResult(case, attempts, state, counted, deciding)

    def _judge(self, case: CaseOutline, record: AttemptRecord, interruptions: int) -> JudgedAttempt:
        room = self._check_room(record.conditions, tuple(case.varies))
        if record.voided or room.outside:
            return JudgedAttempt(record, AttemptState.VOID)
        if room.missing:
            return JudgedAttempt(record, AttemptState.UNMEASURED)
        if record.seconds is None:
            return JudgedAttempt(record, AttemptState.RUNNING)
        late = record.seconds > case.time_limit
        repeated = self._reviews_interruption(interruptions, record.seconds, late)
        verdict: Value | None = None
        for call in record.verdicts:
            if call.approved is False:
                verdict = _FAILURE if verdict in (None, call.value) else verdict
            elif call.approved is None and _needs_approval(case, call.value, verdict, repeated):
                return JudgedAttempt(record, AttemptState.REVIEW, verdict, call, late)
            else:
                verdict = call.value
        if late and (verdict is None or verdict["outcome"] in self.fail_when_late):
            verdict = _FAILURE
        state = _STATES[verdict["outcome"]] if verdict else AttemptState.STOPPED
        return JudgedAttempt(record, state, verdict, late=late)

    def _reviews_interruption(self, earlier: int, seconds: Decimal, late: bool) -> bool:
        return self._conventions.reviews_interruption(earlier, seconds)


def _needs_approval(case: CaseOutline, new: Value, old: Value | None, repeated: bool) -> bool:
    outcome = new["outcome"]
    if outcome == Outcome.ABANDONED or (outcome == Outcome.INTERRUPTED and repeated):
        return True
    if old is None:
        return False
    if case.sample_task or new.get("raises"):
        # Setting a sample's output aside always gives the device another try, and a higher
        # score is in its favour even where the outcome stays.
        return True
    if outcome == old["outcome"] == Outcome.FAIL:
        failed_now, failed_before = (set(v.get("failed") or case.requirements) for v in (new, old))
        return not failed_now >= failed_before
    return _FAVOUR[outcome] > _FAVOUR[old["outcome"]]
