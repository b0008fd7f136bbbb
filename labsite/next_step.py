"""Where a commission stands, and what it needs next of the person who looks at it."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import Role, User
from evaluations.commissions import Stage
from evaluations.models import Commission
from labsite.tester_jobs import WAITING, next_steps
from labsite.work_queue import jobs_on, may_decide
from reports.models import Dispute

# The position of each stage's step. A commission in test is one further once its plan is frozen.
_POSITIONS = {
    Stage.RETURNED: 0,
    Stage.SUBMITTED: 1,
    Stage.TESTING: 2,
    Stage.PAUSED: 2,
    Stage.REVIEW: 4,
    Stage.APPROVED: 5,
    Stage.ISSUED: 7,
}


@dataclass(frozen=True)
class NextStep:
    """The viewer's own `action`, or whom the commission `waits` for, or both."""

    action: str = ""
    url: str = ""
    waits: str = ""


def stepper(commission: Commission) -> list[tuple[str, str]]:
    """Each step's label, with "done", "current" or ""."""
    labels = [
        pgettext("step", "Order"),
        pgettext("step", "Acceptance"),
        pgettext("step", "Planning"),
        pgettext("step", "Testing"),
        pgettext("step", "Review"),
        pgettext("step", "Signing"),
        pgettext("step", "Documents"),
    ]
    at = _POSITIONS[Stage(commission.stage)]
    if commission.is_open and commission.plans.exists():
        at += 1
    return [
        (label, "done" if n < at else "current" if n == at else "")
        for n, label in enumerate(labels)
    ]


def next_step(user: User, commission: Commission, here: str = "") -> NextStep:
    """The first of the person's jobs in the work queue, or the one for the page `here`."""
    jobs = list(jobs_on(user, commission))
    if own := [job for job in jobs if not job.waiting]:
        job = next((job for job in own if job.url == here), own[0])
        return NextStep(job.action, job.url)
    if jobs:
        return NextStep(waits=jobs[0].action)
    match commission.stage:
        case Stage.ISSUED:
            return NextStep(_("Download the documents"), reverse("report", args=[commission.id]))
        case Stage.RETURNED if not (commission.booked and user.in_lab):
            return NextStep(waits=_("Waits for the client"))
        case Stage.SUBMITTED | Stage.RETURNED | Stage.PAUSED:
            return NextStep(waits=_("Waits for the lab's manager"))
        case Stage.TESTING:
            return NextStep(waits=_in_test(user, commission))
    return _in_sign_off(user, commission)


def _in_test(user: User, commission: Commission) -> str:
    if not user.in_lab:
        return _("Waits for the lab to finish testing")
    _row, action, page = next(next_steps(Commission.objects.filter(id=commission.id)))
    if page == WAITING:
        return action
    return _("Waits for %(tester)s: %(action)s") % {"tester": commission.tester, "action": action}


def _in_sign_off(user: User, commission: Commission) -> NextStep:
    disputes = Dispute.objects.filter(commission=commission, ruling=None)
    if commission.stage == Stage.REVIEW or disputes.exists():
        role, waits = Role.REVIEWER, _("Waits for a reviewer")
        nobody = _("Waits for a reviewer who did not test it, and the lab has none")
    else:
        role, waits = Role.SIGNATORY, _("Waits for a signatory")
        nobody = _(
            "Waits for an authorised signatory who did not test or review it, and the lab has none"
        )
    others = User.objects.with_role(role).exclude(id=user.id)
    if not user.in_lab or any(may_decide(other, role, commission) for other in others):
        return NextStep(waits=waits)
    if user.has_role(Role.MANAGER):
        return NextStep(_("People and authorisations"), reverse("people"), nobody)
    return NextStep(waits=nobody)
