"""An attempt from start to verdict, on a clock that the server keeps (A.1.1)."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.core.files import File
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit, files
from accounts.errors import Refusal
from accounts.models import Role, User
from evaluations import planning
from evaluations.commissions import OPEN_STAGES, Stage, changing
from evaluations.models import Commission
from evaluations.outline import CaseOutline
from evaluations.packs.schema import Standard
from scoring.graders.attempts import CaseResult
from scoring.graders.records import Outcome
from scoring.history import Work
from scoring.models import Attempt, Ending, Evidence, Judgement
from scoring.readiness import Readiness

TIMER = {"name": "timer", "version": "1"}


def start(*, actor: User, commission: Commission, item: object, request_key: str) -> Attempt:
    """Start the clock. The same request sent again returns the same attempt."""
    actor.require(Role.TESTER)
    with changing(commission, actor, "attempt.started", [Stage.TESTING]) as change:
        work = Work.of(commission)
        case = work.case(item)
        if earlier := Attempt.objects.filter(item=UUID(case.item), request_key=request_key).first():
            return earlier
        if case.sample_task:
            raise Refusal(_("A text sample takes an output and a time, not a verdict."))
        if not work.method.by_hand(case):
            raise Refusal(_("This case is decided by an automatic run, not at the bench."))
        readiness = Readiness.of(work, timezone.now())
        [attempt] = readiness.new_attempts(actor, [work.result(item)], request_key)
        change.add(attempt)
        work.mark_active(case.item)
    return attempt


def stop(*, actor: User, attempt: Attempt) -> None:
    """Stop the clock; the verdict can follow. Stopping twice changes nothing."""
    with _finishing(actor, attempt, "attempt.stopped") as open_attempt:
        if not open_attempt.judged:
            open_attempt.require_owner()
            open_attempt.end(Ending.Cause.STOPPED)
            if open_attempt.late:
                open_attempt.judge({"outcome": Outcome.FAIL}, by_timer=True)


def judge(
    *,
    actor: User,
    attempt: Attempt,
    outcome: str,
    cause: str = "",
    failed: Collection[str] = (),
    note: str = "",
    evidence: Sequence[File] = (),
    output: str = "",
) -> CaseResult:
    """Record the verdict, stopping the clock if it runs. Past the limit it is a failure.

    Unlike the evidence, the `output` of a lab's case is withheld from the client.
    """
    with _finishing(actor, attempt, "attempt.judged", evidence) as open_attempt:
        value = verdict(open_attempt.work.standard, open_attempt.case, outcome, cause, failed)
        if open_attempt.judged:
            first = attempt.judgements.filter(dimension="verdict").earliest("seq")
            repeated = (first.judge_id, first.value) == (actor.id, value)
            timed_out = first.scorer == TIMER and attempt.actor_id == actor.id
            if not (repeated or timed_out) or first.note != note:
                raise Refusal(_("This attempt already has a verdict. Correct it if it is wrong."))
        else:
            open_attempt.require_owner()
            if outcome == Outcome.PASS and not (output or any(file.size for file in evidence)):
                require_proof(open_attempt.work, attempt.id)
            open_attempt.end(Ending.Cause.STOPPED, output)
            overruled = open_attempt.late and outcome != Outcome.FAIL
            open_attempt.judge({"outcome": Outcome.FAIL} if overruled else value, note, overruled)
    return open_attempt.result


def explain_abandoned(*, actor: User, attempt: Attempt, reason: str) -> None:
    """Close an attempt that its tester left. A reviewer decides whether it is void or failed."""
    with _finishing(actor, attempt, "attempt.abandoned") as open_attempt:
        if open_attempt.judged:
            raise Refusal(_("This attempt already has a verdict. Correct it if it is wrong."))
        open_attempt.end(Ending.Cause.ABANDONED)
        open_attempt.judge({"outcome": Outcome.ABANDONED}, reason)


def add_evidence(*, actor: User, attempt: Attempt, evidence: Sequence[File]) -> None:
    actor.require(Role.TESTER)
    stored = [files.store(file) for file in evidence]
    with changing(attempt.run.commission, actor, "evidence.added", OPEN_STAGES) as change:
        attach(change, actor, attempt, stored)


def verdict(
    standard: Standard, case: CaseOutline, outcome: str, cause: str, failed: Collection[str]
) -> dict[str, Any]:
    """A verdict's value, checked against the case."""
    if outcome == Outcome.INTERRUPTED:
        if cause not in standard.interruptions:
            raise Refusal(_("Choose the cause of the interruption."))
        return {"outcome": outcome, "cause": cause}
    if outcome not in (Outcome.PASS, Outcome.FAIL):
        raise Refusal(_("Choose pass, fail or interrupted."))
    exposed = failable(standard, case)
    if outcome == Outcome.PASS or not failed or set(failed) == set(exposed):
        return {"outcome": outcome}
    if not set(failed) < set(exposed):
        raise Refusal(_("A failure can be narrowed only to the case's own requirements."))
    return {"outcome": outcome, "failed": sorted(failed)}


def require_proof(work: Work, attempt_id: UUID | str) -> None:
    shown = Q(ending__output__gt="") | Q(evidence__size__gt=0)
    if work.method.needs_proof and not Attempt.objects.filter(shown, id=attempt_id).exists():
        raise Refusal(
            _(
                "A pass needs a record of the conversation. Give the verdict in its chat, "
                "or attach a capture as evidence."
            )
        )


def failable(standard: Standard, case: CaseOutline) -> list[str]:
    return [id for id in case.requirements if case.can_fail(standard.by_id[id])]


@dataclass
class _OpenAttempt:
    change: audit.Change
    work: Work
    attempt: Attempt
    actor: User
    now: datetime
    seconds: Decimal | None
    judged: bool
    # Of every dimension.
    judgements: int
    result: CaseResult = field(init=False)

    @property
    def case(self) -> CaseOutline:
        return self.work.case(self.attempt.item_id)

    @property
    def late(self) -> bool:
        return self.seconds is not None and self.seconds > self.case.time_limit

    def require_owner(self) -> None:
        if self.attempt.actor_id != self.actor.id:
            raise Refusal(_("Another tester started this attempt. If they left it, explain that."))

    def end(self, cause: str, output: str = "") -> None:
        if self.seconds is not None and output:
            raise Refusal(_("The clock was stopped at the bench. Give the verdict there."))
        if self.seconds is None:
            milliseconds = (self.now - self.attempt.started) // timedelta(milliseconds=1)
            self.seconds = Decimal(max(milliseconds, 0)).scaleb(-3)
            ending = Ending(
                attempt_id=self.attempt.id, ended=self.now, cause=cause, actor=self.actor
            )
            ending.measures, ending.output = {"seconds": str(self.seconds)}, output
            self.change.add(ending)

    def judge(self, value: dict[str, Any], note: str = "", by_timer: bool = False) -> None:
        by = {"scorer": TIMER} if by_timer else {"judge": self.actor}
        seq = self.judgements + 1
        self.change.add(
            Judgement(
                attempt=self.attempt, seq=seq, dimension="verdict", value=value, note=note, **by
            )
        )


@contextmanager
def _finishing(
    actor: User, attempt: Attempt, action: str, evidence: Sequence[File] = ()
) -> Iterator[_OpenAttempt]:
    actor.require(Role.TESTER)
    if attempt.run.driven:
        raise Refusal(_("An automatic run ends its own attempts. Cancel the run to stop this one."))
    # Read before storing files or waiting for the lock, neither of which is the device's time.
    now = timezone.now()
    stored = [files.store(file) for file in evidence]
    commission = attempt.run.commission
    with changing(commission, actor, action, OPEN_STAGES) as change:
        state = Attempt.objects.filter(id=attempt.id).values_list("ending__measures")
        counted = Count("judgements", filter=Q(judgements__dimension="verdict"))
        measures, verdicts, judgements = state.annotate(v=counted, j=Count("judgements")).get()
        # No run can start while an attempt is open, so an open attempt's run is the latest.
        work = Work(commission, planning.current_plan(commission), attempt.run)
        seconds = Decimal(measures["seconds"]) if measures else None
        open_attempt = _OpenAttempt(
            change, work, attempt, actor, now, seconds, verdicts > 0, judgements
        )
        yield open_attempt
        attach(change, actor, attempt, stored)
        [open_attempt.result] = work.refresh([str(attempt.item_id)]).values()


def attach(
    change: audit.Change, actor: User | None, attempt: Attempt, stored: list[dict[str, Any]]
) -> None:
    if stored:
        known = set(attempt.evidence.values_list("sha256", flat=True))
        new = {file["sha256"]: file for file in stored if file["sha256"] not in known}
        change.add(*(Evidence(attempt=attempt, actor=actor, **file) for file in new.values()))
