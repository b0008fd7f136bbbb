"""A client's objection to a verdict before issue, and a reviewer's ruling on it."""

from contextlib import suppress

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Role, User
from audit.chains import Overtaken
from common.errors import Refusal
from evaluations.commissions import Stage, changing, changing_for_client, require_reason, update
from evaluations.labels import item_name
from evaluations.models import Commission
from reports import drafts
from reports.models import Dispute, Report, Ruling
from scoring import corrections
from scoring.history import Evaluation, require_no_tester
from scoring.models import Attempt


def dispute(*, actor: User, attempt: Attempt, reason: str) -> Dispute:
    commission = attempt.run.commission
    with changing_for_client(commission, actor, "verdict.disputed", drafts.UNISSUED) as change:
        require_reason(reason)
        result = Evaluation.of(commission).result(attempt.item_id)
        if not corrections.is_disputable(result, corrections.judged(result, attempt)):
            raise Refusal(_("Only a failure, or an output that counts, can be disputed."))
        if attempt.disputes.filter(ruling=None).exists():
            raise Refusal(_("A dispute on this attempt already waits for a reviewer."))
        verdict = attempt.judgements.filter(dimension="verdict").last()
        if attempt.disputes.filter(verdict=verdict).exists():
            raise Refusal(_("A reviewer has already ruled on this verdict."))
        raised = Dispute(
            commission=commission, attempt=attempt, verdict=verdict, actor=actor, reason=reason
        )
        change.add(raised)
    return raised


def decide(*, actor: User, dispute: Dispute, outcome: str, reason: str, cause: str = "") -> None:
    actor.require(Role.REVIEWER)
    if outcome not in Ruling.Outcome.values or not reason.strip():
        raise Refusal(_("Choose an outcome and give a reason."))
    commission = dispute.commission
    with changing(commission, actor, "dispute.decided", drafts.UNISSUED) as change:
        # Even in a lab that shares roles: a dispute is an appeal against the tester.
        require_no_tester(actor, commission)
        if Ruling.objects.filter(dispute=dispute).exists():
            raise Refusal(_("This has already been decided."))
        change.add(Ruling(dispute=dispute, outcome=outcome, actor=actor, reason=reason))
        if outcome == Ruling.Outcome.REJECTED:
            return
        evaluation, passed = Evaluation.of(commission), outcome == Ruling.Outcome.PASSED
        corrections.overturn(
            change,
            evaluation,
            dispute.attempt,
            reviewer=actor,
            passed=passed,
            reason=reason,
            dispute=dispute.id,
            cause=cause,
        )
        if not passed and drafts.withdraw(change, commission, Report.State.OUTDATED):
            update(commission, change, stage=Stage.TESTING)
    if drafts.under_way(commission):
        # Its digest is computed without the lock. If that fails, review or signing renews it.
        with suppress(Overtaken):
            drafts.renew_outdated(actor, evaluation, change.chain.seq)


def listed(commission: Commission) -> QuerySet[Dispute]:
    return commission.disputes.select_related(
        "actor", "ruling__actor", "attempt__item__version__case"
    )


def require_none_open(commission: Commission) -> None:
    if waiting := listed(commission).filter(ruling=None).first():
        name = item_name(commission.pack, waiting.attempt.item)
        raise Refusal(_("The client's dispute on %s still waits for a reviewer.") % name)
