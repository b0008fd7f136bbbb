"""Reopening an issued report, so that a new one can replace it."""

from django.utils.translation import gettext as _

from accounts.models import Role, User
from audit import chains
from common.errors import Refusal
from evaluations.commissions import (
    Stage,
    changing,
    changing_for_client,
    require_not_ended,
    require_reason,
    update,
)
from evaluations.models import Commission, Draft
from evaluations.models.commissions import PARTICULARS
from reports import disputes, drafts
from reports.content import changes
from reports.models import Abandonment, Amendment, Certificate, IssuedReport, Report
from scoring.history import Evaluation
from scoring.runs import require_settled

AMENDERS = (Role.MANAGER, Role.SIGNATORY)


def amend(*, actor: User, commission: Commission, reason: str, **particulars: str) -> Amendment:
    """The bench reopens for corrections. The issued documents stand until new ones are signed."""
    actor.require(*AMENDERS)
    require_reason(reason)
    with changing(commission, actor, "amendment.opened", [Stage.ISSUED]) as change:
        amendment = _open(change, commission, actor, reason)
        update(commission, change, stage=Stage.TESTING, **_changed(commission, particulars))
    return amendment


def correct_particulars(*, actor: User, commission: Commission, **particulars: str) -> None:
    actor.require(*AMENDERS)
    renew_draft = drafts.renewal(commission)
    with changing(commission, actor, "amendment.corrected", drafts.UNISSUED) as change:
        _under_way(commission)
        if changed := _changed(commission, particulars):
            update(commission, change, **changed)
            renew_draft(change)


def abandon(*, actor: User, commission: Commission, reason: str) -> None:
    """Back to the report as issued. Observations added since stay on record."""
    actor.require(*AMENDERS)
    require_reason(reason)
    with changing(commission, actor, "amendment.abandoned", drafts.UNISSUED) as change:
        amendment, evaluation = _under_way(commission), Evaluation.of(commission)
        disputes.require_none_open(commission)
        require_settled(evaluation)
        require_same_build(evaluation)
        grade = evaluation.grade()
        if changes.requirements(amendment, grade) or changes.figures_differ(amendment, grade):
            raise Refusal(
                _(
                    "The records no longer give the grade that was issued. "
                    "Finish the amendment, or have the corrections reversed first."
                )
            )
        drafts.withdraw(change, commission, Report.State.ABANDONED)
        Draft.objects.filter(commission=commission).delete()
        change.add(Abandonment(amendment=amendment, actor=actor, reason=reason))
        update(commission, change, stage=Stage.ISSUED, stage_reason="", **amendment.particulars)


def lower_target(*, actor: User, commission: Commission, target: int) -> None:
    """Keep all attempts under a lower target. After issue, that opens an amendment."""
    with changing_for_client(
        commission, actor, "target.lowered", (*drafts.UNISSUED, Stage.ISSUED)
    ) as change:
        require_not_ended(commission)
        if not 1 <= target < commission.target:
            raise Refusal(_("Choose a level below the present target."))
        if Certificate.objects.filter(issue__report__commission=commission).exists():
            raise Refusal(_("A certificate has already been issued."))
        if commission.stage == Stage.ISSUED:
            _open(change, commission, actor, reason="")
        drafts.withdraw(change, commission, Report.State.OVERTAKEN)
        stage = Stage.PAUSED if commission.stage == Stage.PAUSED else Stage.TESTING
        update(commission, change, target=target, stage=stage)


def require_same_build(evaluation: Evaluation) -> None:
    amendment = Amendment.of(evaluation.commission)
    build = amendment and amendment.issue.manifest["body"]["subject"]["build"]
    if build and evaluation.started().build != build:
        message = _("An amendment stays with the build %s. Start a run on it, or ask for a retest.")
        raise Refusal(message % build)


def in_force(commission: Commission) -> IssuedReport:
    return IssuedReport.objects.get(report__commission=commission, successor=None)


def _open(change: chains.Change, commission: Commission, actor: User, reason: str) -> Amendment:
    amendment = Amendment(
        commission=commission,
        issue=in_force(commission),
        actor=actor,
        reason=reason,
        before={name: getattr(commission, name) for name in (*PARTICULARS, "target", "end_reason")},
    )
    change.add(amendment)
    return amendment


def _under_way(commission: Commission) -> Amendment:
    if amendment := Amendment.of(commission):
        return amendment
    raise Refusal(_("No amendment is under way."))


def _changed(commission: Commission, particulars: dict[str, str]) -> dict[str, str]:
    for name, value in particulars.items():
        if name not in PARTICULARS or not value.strip():
            raise Refusal(_("An amendment cannot change or empty “%s”.") % name)
    return {name: new for name, new in particulars.items() if new != getattr(commission, name)}
