"""An attempt from start to verdict, at the bench (A.1.1)."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.core.files import File
from django.db.models import Count, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.authorisations import require_tester
from accounts.models import Role, User
from audit import chains
from audit.compiled import compiled, related
from common.errors import Refusal
from evaluations import planning
from evaluations.commissions import OPEN_STAGES, Stage, changing
from evaluations.models import Commission
from evaluations.outline import CaseOutline
from evaluations.packs.schema import Standard
from scoring import observations
from scoring.clock import Stop
from scoring.graders.attempts import CaseResult
from scoring.graders.records import Outcome
from scoring.history import Evaluation
from scoring.models import Attempt, AttemptEnd, Evidence, Judgement, Result
from scoring.readiness import Readiness

TIMER = {"name": "timer", "version": "1"}
_FAILURE = {"outcome": Outcome.FAIL}


def start(*, actor: User, commission: Commission, item: object, request_key: str) -> Attempt:
    """Start the clock. The same request sent again returns the same attempt."""
    require_tester(actor, commission.standard)
    with changing(commission, actor, "attempt.started", [Stage.TESTING]) as change:
        evaluation = Evaluation.of(commission)
        case = evaluation.case(item)
        if earlier := requested.first([case.item], request_key):
            return earlier
        if case.pooled:
            raise Refusal(_("This case takes an output and a time, not a verdict."))
        if not evaluation.method.running.by_hand(case):
            raise Refusal(_("This case is decided by an automatic run, not at the bench."))
        readiness = Readiness.of(evaluation, timezone.now())
        [attempt] = readiness.new_attempts(actor, [evaluation.result(item)], request_key)
        if running := running_clock(evaluation, actor):
            raise Refusal(_("Your clock is still running on %s. Stop it first.") % running.name)
        change.add(attempt)
        evaluation.mark_active(case.item)
    return attempt


def running_clock(evaluation: Evaluation, tester: User) -> CaseOutline | None:
    """The case that the tester is timing on this sample. A second clock would be forgotten."""
    item = _timed_items.first(evaluation.started().id, tester.id)
    return evaluation.case(item) if item else None


@compiled
def _timed_items(run: UUID, tester: UUID) -> QuerySet[Attempt, UUID]:
    active = Result.objects.filter(run=run, active=True).values("item")
    running = Attempt.objects.filter(item__in=active, run=run, actor=tester, ending=None)
    return running.values_list("item", flat=True)


@compiled
def requested(items: list[str], request_key: str) -> QuerySet[Attempt]:
    """An attempt that this request made when it was first sent."""
    return Attempt.objects.filter(item__in=items, request_key=request_key)[:1]


def stop(*, actor: User, attempt: Attempt, seconds: Decimal | None = None) -> None:
    """Stop the clock; the verdict can follow. Stopping twice changes nothing.

    `seconds` is what the tester's own clock showed when they stopped it.
    """
    with _finishing(actor, attempt, "attempt.stopped") as open_attempt:
        if not open_attempt.verdicts:
            open_attempt.require_owner()
            open_attempt.end(AttemptEnd.Cause.STOPPED, seconds)
            if open_attempt.late:
                seq = len(open_attempt.judgements) + 1
                failure = {"dimension": "verdict", "value": _FAILURE, "scorer": TIMER}
                open_attempt.change.add(Judgement(attempt=attempt, seq=seq, **failure))


def judge(
    *,
    actor: User,
    attempt: Attempt,
    outcome: str,
    cause: str = "",
    failed: Collection[str] = (),
    note: str = "",
    evidence: Sequence[File] = (),
    observation: str = "",
    output: str = "",
    seconds: Decimal | None = None,
) -> CaseResult:
    """Record the verdict, stopping the clock if it runs. Past the limit it cannot be a pass.

    Unlike the note, a lab's case's `observation` and `output` are withheld from the client.
    """
    with _finishing(actor, attempt, "attempt.judged", evidence, observation) as open_attempt:
        open_attempt.conclude(outcome, cause, failed, note, output, seconds)
    return open_attempt.result


def draft_verdict(
    draft: chains.Draft,
    *,
    actor: User,
    attempt: Attempt,
    now: datetime,
    stored: observations.Stored,
    **verdict: Any,
) -> None:
    """The records that `judge` would add."""
    _require_finisher(actor, attempt)
    _opened(draft, actor, attempt, now, stored).conclude(**verdict)
    attach(draft, actor, attempt, stored)


def already_judged() -> Refusal:
    return Refusal(_("This attempt already has a verdict. Correct it if it is wrong."))


def explain_abandoned(*, actor: User, attempt: Attempt, reason: str) -> None:
    """Close an attempt that its tester left. A reviewer decides whether it is void or failed."""
    with _finishing(actor, attempt, "attempt.abandoned") as open_attempt:
        if open_attempt.verdicts:
            raise already_judged()
        open_attempt.end(AttemptEnd.Cause.ABANDONED)
        open_attempt.judge({"outcome": Outcome.ABANDONED}, reason)


def add_evidence(
    *,
    actor: User,
    attempt: Attempt,
    evidence: Sequence[File] = (),
    observation: str = "",
    source: str = "",
) -> None:
    """`source` is the camera or the screen, for a picture that was captured at the bench."""
    actor.require(Role.TESTER)
    # An observation is part of finishing one's own attempt.
    if attempt.actor_id != actor.id or attempt.judgements.exists():
        require_tester(actor, attempt.run.commission.standard)
    if not (stored := observations.store(evidence, observation, source)):
        raise Refusal(_("Choose a file, or enter what the product said."))
    with changing(attempt.run.commission, actor, "evidence.added", OPEN_STAGES) as change:
        attach(change, actor, attempt, stored)


def verdict(
    standard: Standard, case: CaseOutline, outcome: str, cause: str, failed: Collection[str]
) -> dict[str, Any]:
    """A verdict's value, checked against the case."""
    if outcome == Outcome.INTERRUPTED:
        if cause not in standard.causes:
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


def storable_verdict(evaluation: Evaluation, value: dict[str, Any], late: bool) -> dict[str, Any]:
    """Version 1 of the rules fails a late interruption, but reviews a late abandonment."""
    if late and value["outcome"] == Outcome.INTERRUPTED and evaluation.outline.rules == 1:
        return {**value, "outcome": Outcome.ABANDONED}
    return value


def timed_verdicts(
    attempt: Attempt, stop: Stop, limit: int, own: Judgement, earlier: Sequence[Judgement]
) -> list[Judgement]:
    """What to store for a tester's verdict `own`, after the attempt's `earlier` judgements.

    Where only the browser's clock was in time, the timer's failure comes first. The tester's
    verdict is then a correction in the product's favour, which waits for a reviewer.
    """
    outcome, rows = own.value["outcome"], [own]
    if stop.seconds > limit and outcome == Outcome.PASS:
        rows = [Judgement(value=_FAILURE, scorer=TIMER, note=own.note)]
    elif stop.straddles(limit) and outcome in (Outcome.PASS, Outcome.INTERRUPTED):
        rows = [Judgement(value=_FAILURE, scorer=TIMER), own]
    last = next((row for row in reversed(earlier) if row.dimension == "verdict"), None)
    for seq, row in enumerate(rows, len(earlier) + 1):
        row.attempt, row.seq, row.dimension, row.supersedes = attempt, seq, "verdict", last
        last = row
    return rows


def failable(standard: Standard, case: CaseOutline) -> list[str]:
    return [id for id in case.requirements if case.can_fail(standard.by_id[id])]


@dataclass
class _OpenAttempt:
    change: chains.Change
    evaluation: Evaluation
    attempt: Attempt
    actor: User
    now: datetime
    stop: Stop | None
    # Of every dimension.
    judgements: list[Judgement]
    stored: observations.Stored
    result: CaseResult = field(init=False)

    @property
    def case(self) -> CaseOutline:
        return self.evaluation.case(self.attempt.item_id)

    @property
    def late(self) -> bool:
        return self.stop is not None and self.stop.seconds > self.case.time_limit

    @property
    def verdicts(self) -> list[Judgement]:
        return [judgement for judgement in self.judgements if judgement.dimension == "verdict"]

    def require_owner(self) -> None:
        if self.attempt.actor_id != self.actor.id:
            raise Refusal(_("Another tester started this attempt. If they left it, explain that."))

    def end(self, cause: str, reported: Decimal | None = None, output: str = "") -> None:
        if self.stop and output:
            raise Refusal(_("The clock was stopped at the bench. Give the verdict there."))
        if not self.stop:
            self.stop = Stop.at(self.attempt.started, self.now, reported)
            ending = AttemptEnd(
                attempt_id=self.attempt.id, ended=self.now, cause=cause, actor=self.actor
            )
            ending.measures, ending.output = self.stop.as_measures(), output
            self.change.add(ending)

    def conclude(
        self,
        outcome: str,
        cause: str = "",
        failed: Collection[str] = (),
        note: str = "",
        output: str = "",
        seconds: Decimal | None = None,
    ) -> None:
        evaluation, earlier, actor = self.evaluation, self.verdicts, self.actor
        value = verdict(evaluation.standard, self.case, outcome, cause, failed)
        if not earlier:
            self.require_owner()
            self.end(AttemptEnd.Cause.STOPPED, seconds, output)
            if outcome == Outcome.PASS and not self.late:
                observations.require(evaluation, self.attempt.id, self.stored)
        value = storable_verdict(evaluation, value, self.late)
        timed_out = [j.scorer for j in earlier] == [TIMER] and self.attempt.actor_id == actor.id
        if not earlier or (timed_out and outcome == Outcome.INTERRUPTED):
            self.judge(value, note)
        elif not any(
            j.note == note and (timed_out or (j.judge_id, j.value) == (actor.id, value))
            for j in earlier
        ):
            raise already_judged()

    def judge(self, value: dict[str, Any], note: str = "") -> None:
        assert self.stop, "a verdict ends the attempt first"
        own, limit = Judgement(value=value, judge=self.actor, note=note), self.case.time_limit
        self.change.add(*timed_verdicts(self.attempt, self.stop, limit, own, self.judgements))


@compiled
def _state(attempt: UUID) -> QuerySet[Attempt, Any]:
    """Its ending's measures, and how many judgements it has."""
    state = Attempt.objects.filter(id=attempt).values_list("ending__measures")
    return state.annotate(judged=Count("judgements"))


@contextmanager
def _finishing(
    actor: User, attempt: Attempt, action: str, evidence: Sequence[File] = (), observation: str = ""
) -> Iterator[_OpenAttempt]:
    _require_finisher(actor, attempt)
    # Read before storing files or waiting for the lock, neither of which is the device's time.
    now = timezone.now()
    stored = observations.store(evidence, observation)
    with changing(attempt.run.commission, actor, action, OPEN_STAGES) as change:
        yield (open_attempt := _opened(change, actor, attempt, now, stored))
        attach(change, actor, attempt, stored)
        [open_attempt.result] = open_attempt.evaluation.refresh([str(attempt.item_id)]).values()


def _require_finisher(actor: User, attempt: Attempt) -> None:
    actor.require(Role.TESTER)
    # Whoever began it while authorised may finish it.
    if attempt.actor_id != actor.id:
        require_tester(actor, attempt.run.commission.standard)
    if attempt.run.driven:
        raise Refusal(_("An automatic run ends its own attempts. Cancel the run to stop this one."))


def _opened(
    change: chains.Change, actor: User, attempt: Attempt, now: datetime, stored: observations.Stored
) -> _OpenAttempt:
    [(measures, judged)], commission = _state(attempt.id), attempt.run.commission
    # No run can start while an attempt is open, so an open attempt's run is the latest.
    evaluation = Evaluation(commission, planning.current_plan(commission), attempt.run)
    stop = Stop.from_measures(measures) if measures else None
    judgements = list(Judgement.objects.filter(attempt=attempt)) if judged else []
    return _OpenAttempt(change, evaluation, attempt, actor, now, stop, judgements, stored)


def attach(
    change: chains.Change, actor: User | None, attempt: Attempt, stored: list[dict[str, Any]]
) -> None:
    if stored:
        # An adapter's files are found by name, and two steps may leave the same content.
        same = ("sha256",) if actor else ("sha256", "name")
        known = {tuple(map(vars(each).get, same)) for each in related(attempt, "evidence")}
        new = {key: file for file in stored if (key := tuple(map(file.get, same))) not in known}
        change.add(*(Evidence(attempt=attempt, actor=actor, **file) for file in new.values()))
