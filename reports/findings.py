"""Deciding a finding on the room, and what that does to the report."""

from django.utils.translation import gettext as _

from accounts.models import Role, User
from common.errors import Refusal
from evaluations.commissions import Stage, changing, update
from reports import drafts
from reports.models import Report
from scoring.history import require_independent
from scoring.models import Acknowledgement, RoomDeviation
from scoring.rooms import deviations


def decide(*, actor: User, finding: RoomDeviation, agreed: bool, reason: str, seen: int) -> None:
    """`seen` is how many attempts the reviewer was shown: a polled excursion can grow."""
    commission = finding.commission
    with changing(commission, actor, "finding.decided", drafts.UNISSUED) as change:
        require_independent(actor, Role.REVIEWER, commission)
        voided = deviations.rule(
            change, actor=actor, finding=finding, agreed=agreed, reason=reason, seen=seen
        )
        if voided and (report := commission.reports.filter(state__in=Report.UNDER_WAY).first()):
            drafts.send_back(report, report.state, actor, reason)
            change.note(report=report.id)
            update(commission, change, stage=Stage.TESTING)


def acknowledge(*, actor: User, finding: RoomDeviation, reason: str) -> None:
    """An issued report never changes. The manager records what the lab does about it."""
    actor.require(Role.MANAGER)
    with changing(finding.commission, actor, "finding.acknowledged", [Stage.ISSUED]) as change:
        if not deviations.undecided().filter(id=finding.id, acknowledgement=None).exists():
            raise Refusal(_("This has already been decided."))
        change.add(Acknowledgement(finding=finding, actor=actor, reason=reason))
