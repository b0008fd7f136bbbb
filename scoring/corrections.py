"""Correcting a verdict, and a reviewer's answer on what the rules hold back."""

from collections.abc import Collection, Sequence
from typing import Any

from django.core.files import File
from django.utils.translation import gettext as _

from accounts.authorisations import require_tester
from accounts.models import Role, User
from audit import chains
from common.errors import Refusal
from evaluations.commissions import OPEN_STAGES, changing, require_reason
from scoring import bench, observations
from scoring.graders.attempts import AttemptState, CaseResult, JudgedAttempt
from scoring.graders.records import Outcome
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
