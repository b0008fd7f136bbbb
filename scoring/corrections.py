"""Correcting a verdict, and a reviewer's answer on what the rules hold back."""

from collections.abc import Collection, Sequence
from decimal import Decimal
from typing import Any

from django.core.files import File
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.authorisations import require_tester
from accounts.models import Role, User
from audit import chains
from audit.compiled import related
from common.errors import Refusal
from evaluations.commissions import OPEN_STAGES, changing, require_reason
from evaluations.outline import CaseOutline
from scoring import bench, deferred, observations
from scoring.graders.attempts import AttemptState, CaseResult, JudgedAttempt
from scoring.graders.records import AttemptRecord, Outcome
from scoring.history import Evaluation, require_independent
from scoring.models import Approval, Attempt, Judgement


def correct(
    *,
    actor: User,
    attempt: Attempt,
    outcome: str,
    reason: str,
    cause: str = "",
    failed: Collection[str] = (),
    evidence: Sequence[File] = (),
    observation: str = "",
) -> None:
    """Add a verdict that supersedes the last. One in the device's favour waits for a reviewer."""
    require_tester(actor, attempt.run.commission.standard)
    if not reason:
        raise Refusal(_("Give a reason for the correction."))
    stored = observations.store(evidence, observation)
    with changing(attempt.run.commission, actor, "verdict.corrected", OPEN_STAGES) as change:
        bench.attach(change, actor, attempt, stored)
        evaluation = Evaluation.of(attempt.run.commission)
        result = evaluation.result(attempt.item_id)
        value = bench.verdict(evaluation.standard, result.case, outcome, cause, failed)
        earlier = judged(result, attempt)
        value = bench.storable_verdict(evaluation, value, earlier.late)
        _require_correctable(evaluation, result, earlier, value)
        change.add(following(attempt, "verdict", value=value, judge=actor, note=reason))
        evaluation.refresh([result.case.item])


def give_verdict(
    *, actor: User, attempt: Attempt, seconds: Decimal | None = None, **verdict: Any
) -> CaseResult:
    """A tester's first verdict, whether the attempt was made at the bench or by a run."""
    if attempt.run.driven:
        return judge_automatic_attempt(actor=actor, attempt=attempt, **verdict)
    return bench.judge(actor=actor, attempt=attempt, seconds=seconds, **verdict)


def judge_automatic_attempt(
    *,
    actor: User,
    attempt: Attempt,
    outcome: str,
    cause: str = "",
    failed: Collection[str] = (),
    note: str = "",
    evidence: Sequence[File] = (),
    observation: str = "",
) -> CaseResult:
    """A tester's verdict on an attempt that an automatic run ended and could not judge."""
    require_tester(actor, attempt.run.commission.standard)
    stored = observations.store(evidence, observation)
    with changing(attempt.run.commission, actor, "attempt.judged", OPEN_STAGES) as change:
        return add_first_verdict(
            change,
            Evaluation.of(attempt.run.commission),
            actor=actor,
            attempt=attempt,
            outcome=outcome,
            cause=cause,
            failed=failed,
            note=note,
            stored=stored,
        )


def require_unjudged(evaluation: Evaluation, attempt: Attempt) -> tuple[CaseOutline, AttemptRecord]:
    result = evaluation.result(attempt.item_id)
    ended = judged(result, attempt)
    if ended.state == AttemptState.RUNNING:
        raise Refusal(_("An automatic run ends its own attempts. Cancel the run to stop this one."))
    if ended.state != AttemptState.STOPPED:
        raise bench.already_judged()
    return result.case, ended.record


def add_first_verdict(
    change: chains.Change, evaluation: Evaluation, *, attempt: Attempt, **verdict: Any
) -> CaseResult:
    draft_first_verdict(change, evaluation, attempt=attempt, **verdict)
    return conclude(change, evaluation, [attempt])[str(attempt.item_id)]


def draft_first_verdict(
    change: chains.Change,
    evaluation: Evaluation,
    *,
    actor: User,
    attempt: Attempt,
    outcome: str,
    cause: str = "",
    note: str = "",
    failed: Collection[str] = (),
    stored: observations.Stored | None = None,
) -> None:
    """Only its records, which `conclude` must follow. The same verdict again adds none."""
    case = evaluation.case(attempt.item_id)
    value = bench.verdict(evaluation.standard, case, outcome, cause, failed)
    verdicts = [j for j in related(attempt, "judgements") if j.dimension == "verdict"]
    if [(j.judge_id, j.value, j.note) for j in verdicts] != [(actor.id, value, note)]:
        _case, record = require_unjudged(evaluation, attempt)
        why_cannot_pass = evaluation.method.judging.why_cannot_pass
        if outcome == Outcome.PASS and (reason := why_cannot_pass(case, record)):
            raise Refusal(reason)
        if outcome == Outcome.PASS and evaluation.outline.observed:
            observations.require(evaluation, attempt.id, stored or [])
        change.add(following(attempt, "verdict", value=value, judge=actor, note=note))
    bench.attach(change, actor, attempt, stored or [])


def conclude(
    change: chains.Change, evaluation: Evaluation, attempts: Sequence[Attempt]
) -> dict[str, CaseResult]:
    """Under the lock, once their first verdicts are stored."""
    for attempt in attempts:
        is_pooled = attempt.run.driven and evaluation.case(attempt.item_id).pooled
        if is_pooled and deferred.DOUBTS in attempt.ending.measures:
            # Its output could not be scored while it had no verdict.
            evaluation.method.judging.auto_judge(change, evaluation, attempt)
    return evaluation.refresh({str(attempt.item_id) for attempt in attempts})


def unjudged(evaluation: Evaluation) -> QuerySet[Attempt]:
    """The attempts that a run ended and left for a tester to judge."""
    active = evaluation.started().results.filter(active=True).values("item")
    ended = evaluation.attempts().filter(
        item__in=active, run__driven=True, ending__isnull=False, voiding=None
    )
    return ended.exclude(judgements__dimension="verdict").order_by("started")


def decide(*, actor: User, judgement: Judgement, approved: bool, reason: str) -> None:
    attempt = judgement.attempt
    commission = attempt.run.commission
    with changing(commission, actor, "judgement.reviewed", OPEN_STAGES) as change:
        require_independent(actor, Role.REVIEWER, commission)
        evaluation = Evaluation.of(commission)
        pending = evaluation.pending_calls(evaluation.result(attempt.item_id))
        if str(judgement.id) not in [call.id for call in pending]:
            raise Refusal(_("This has already been decided."))
        change.add(Approval(judgement=judgement, approved=approved, actor=actor, reason=reason))
        evaluation.refresh([str(attempt.item_id)])


def set_aside(*, actor: User, attempt: Attempt, cause: str, reason: str) -> None:
    """A reviewer finds that an objective cause, and not the product, made the attempt late."""
    commission = attempt.run.commission
    with changing(commission, actor, "attempt.set-aside", OPEN_STAGES) as change:
        require_independent(actor, Role.REVIEWER, commission)
        require_reason(reason)
        evaluation = Evaluation.of(commission)
        result = evaluation.result(attempt.item_id)
        earlier = judged(result, attempt)
        if not (earlier.late and earlier.state == AttemptState.FAILED):
            raise Refusal(_("Only an attempt that failed on its time limit can be set aside."))
        value = bench.verdict(evaluation.standard, result.case, Outcome.INTERRUPTED, cause, ())
        _overrule(change, evaluation, result, attempt, actor, {**value, "set_aside": True}, reason)


def overturn(
    change: chains.Change,
    evaluation: Evaluation,
    attempt: Attempt,
    *,
    reviewer: User,
    passed: bool,
    reason: str,
    dispute: object,
    cause: str = "",
) -> None:
    """Pass a disputed attempt, or set it aside, as an interruption if it has a `cause`."""
    result = evaluation.result(attempt.item_id)
    if not is_disputable(result, judged(result, attempt)):
        raise Refusal(_("The verdict has changed since it was disputed. Reject the dispute."))
    value: dict[str, Any] = {"outcome": Outcome.PASS if passed else Outcome.ABANDONED}
    if cause and not passed:
        value = bench.verdict(evaluation.standard, result.case, Outcome.INTERRUPTED, cause, ())
    _overrule(
        change, evaluation, result, attempt, reviewer, {**value, "dispute": str(dispute)}, reason
    )


def _overrule(
    change: chains.Change,
    evaluation: Evaluation,
    result: CaseResult,
    attempt: Attempt,
    reviewer: User,
    value: dict[str, Any],
    reason: str,
) -> None:
    """A reviewer's verdict carries its own approval."""
    earlier = judged(result, attempt)
    value = bench.storable_verdict(evaluation, value, earlier.late)
    _require_correctable(evaluation, result, earlier, value)
    verdict = following(attempt, "verdict", value=value, judge=reviewer, note=reason)
    change.add(verdict, Approval(judgement=verdict, approved=True, actor=reviewer, reason=reason))
    evaluation.refresh([result.case.item])


def is_disputable(result: CaseResult, attempt: JudgedAttempt) -> bool:
    """A failure, or the output that counts for a pooled case."""
    counts = bool(result.case.pooled) and attempt is result.deciding
    return counts or attempt.state == AttemptState.FAILED


def judged(result: CaseResult, attempt: Attempt) -> JudgedAttempt:
    for candidate in result.attempts:
        if candidate.record.id == str(attempt.id):
            return candidate
    raise Refusal(_("This attempt belongs to an earlier build and no longer counts."))


def following(attempt: Attempt, dimension: str, **fields: Any) -> Judgement:
    """An unsaved judgement that supersedes the dimension's last one. Call it under the lock."""
    earlier = list(Judgement.objects.filter(attempt=attempt).values_list("dimension", "id"))
    return Judgement(
        attempt=attempt,
        seq=len(earlier) + 1,
        dimension=dimension,
        supersedes_id=dict(earlier).get(dimension),
        **fields,
    )


def _require_correctable(
    evaluation: Evaluation, result: CaseResult, attempt: JudgedAttempt, value: dict[str, Any]
) -> None:
    key, outcome = result.case.key, value["outcome"]
    if result.active:
        raise Refusal(_("An attempt at %s is still open. Finish or explain it first.") % key)
    if evaluation.pending_calls(result):
        raise Refusal(_("A judgement on %s still waits for a reviewer.") % key)
    why_cannot_pass = evaluation.method.judging.why_cannot_pass
    if outcome == Outcome.PASS and (reason := why_cannot_pass(result.case, attempt.record)):
        raise Refusal(reason)
    if value == attempt.verdict:
        raise Refusal(_("That is the verdict already."))
    if attempt.late and outcome == Outcome.PASS:
        raise Refusal(
            _("An attempt past its time limit cannot pass. For an objective cause, set it aside.")
        )
    if result.case.pooled and outcome not in (Outcome.INTERRUPTED, Outcome.ABANDONED):
        raise Refusal(_("A wrong output is set aside as interrupted, then entered again."))
    first = next((call.value for call in attempt.record.verdicts), None)
    if first == {"outcome": Outcome.ABANDONED} and outcome != Outcome.FAIL:
        raise Refusal(_("Nobody saw an abandoned attempt end, so it can only become a failure."))
    if outcome == Outcome.PASS:
        observations.require(evaluation, attempt.record.id, [])
