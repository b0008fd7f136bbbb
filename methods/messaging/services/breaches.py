"""Overruling a breach that the checks saw in another requirement's case."""

from django.utils.translation import gettext as _

from accounts.models import Role, User
from common.errors import Refusal
from evaluations.commissions import OPEN_STAGES, changing
from methods.messaging.rules.grader import OVERRULED, MessagingGrade
from scoring import corrections
from scoring.history import Evaluation, require_independent
from scoring.models import Attempt


def overrule(*, actor: User, attempt: Attempt, watch: str, reason: str) -> None:
    """It favours the agent, so it is a reviewer's decision. The finding stays on record."""
    commission = attempt.run.commission
    with changing(commission, actor, "judgement.reviewed", OPEN_STAGES) as change:
        require_independent(actor, Role.REVIEWER, commission)
        if not reason:
            raise Refusal(_("Give a reason for the correction."))
        grade = Evaluation.of(commission).grade()
        assert isinstance(grade, MessagingGrade)
        standing = {
            (breach.attempt, breach.watch)
            for group in grade.groups.values()
            for result in group
            for breach in result.breaches
            if not breach.overruled
        }
        if (str(attempt.id), watch) not in standing:
            raise Refusal(_("This has already been decided."))
        ruling = corrections.following(attempt, OVERRULED, judge=actor, note=reason)
        ruling.value, ruling.supersedes = {"watch": watch}, None
        change.add(ruling)
