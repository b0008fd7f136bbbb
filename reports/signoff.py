"""From finished testing to an issued report: submit, review, issue.

Each step computes without a lock, and then proves under it that the chain has not moved meanwhile.
"""

from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import identity, keyring, numbering
from accounts.authorisations import require_signatory
from accounts.models import Lab, Role, User
from accounts.models.numbers import Numbered
from audit.batch_writing import retried
from common import progress
from common.errors import Refusal
from common.memory import gc_paused
from evaluations.commissions import Stage, changing, update
from evaluations.models import Commission, Draft
from reports import (
    amendments,
    content,
    disputes,
    drafts,
    granting,
    manifests,
    preflight,
    scopes,
)
from reports.certificates.status import inherit_status
from reports.content import changes
from reports.inputs import added_since
from reports.inputs import digest as digest_of_inputs
from reports.models import Amendment, Certificate, IssuedReport, Report
from scoring.graders.grade import Grade
from scoring.history import Evaluation, require_independent
from scoring.imports import withdrawals
from scoring.panels import rounds
from scoring.rooms import deviations as findings
from scoring.runs import require_settled

SUBMITTERS = (Role.TESTER, Role.MANAGER)


@gc_paused()
@retried
def submit(
    *, actor: User, commission: Commission, deviations: str = "", external_results: str = ""
) -> Report:
    """Hand the results to review. No observation can be added until they are sent back."""
    actor.require(*SUBMITTERS)
    findings.check_commission(commission)
    locked = partial(changing, commission, actor, "report.submitted", [Stage.TESTING])
    with locked() as change:
        position, evaluation = change.chain.seq, Evaluation.of(commission)
    require_settled(evaluation)
    findings.require_decided(commission)
    _require_complete(evaluation)
    basis = drafts.prepare(evaluation)
    progress.report(0, 0)
    with locked() as change:
        drafts.require_unmoved(commission, position)
        # Neither of these is among the inputs.
        withdrawals.require_decided(commission)
        _require_no_draft_plan(commission)
        return drafts.start(change, evaluation, actor, deviations, external_results, basis)


@gc_paused()
@retried
def review(*, actor: User, report: Report, approved: bool, reason: str = "") -> None:
    actor.require(Role.REVIEWER)
    commission = report.commission
    locked = partial(changing, commission, actor, "report.reviewed", [Stage.REVIEW])
    with locked() as change:
        position, evaluation = change.chain.seq, Evaluation.of(commission)
        _require_state(report, Report.State.REVIEW)
    require_independent(actor, Role.REVIEWER, commission)
    if approved:
        digest = digest_of_inputs(evaluation, report.narrowed)
        drafts.renew_if_outdated(actor, report, evaluation, digest, position)
        _require_complete(evaluation)
    elif not reason:
        raise Refusal(_("Say what must be put right."))
    progress.report(0, 0)
    with locked() as change:
        drafts.require_unmoved(commission, position)
        state = Report.State.APPROVED if approved else Report.State.SENT_BACK
        drafts.move(
            report,
            Report.State.REVIEW,
            state=state,
            reviewer=actor,
            reviewed=timezone.now(),
            comment=reason,
        )
        update(commission, change, stage=Stage.APPROVED if approved else Stage.TESTING)
        change.note(report=report.id, inputs=report.inputs, approved=approved, reason=reason)


def decline(*, actor: User, report: Report, reason: str) -> None:
    """The signatory sends an approved report back."""
    actor.require(Role.SIGNATORY)
    with changing(report.commission, actor, "report.declined", [Stage.APPROVED]) as change:
        drafts.send_back(report, Report.State.APPROVED, actor, reason)
        update(report.commission, change, stage=Stage.TESTING)
        change.note(report=report.id, reason=reason)


def issue(
    *,
    actor: User,
    report: Report,
    password: str,
    inputs: str,
    code: str = "",
    number: str = "",
    certificate_number: str = "",
) -> IssuedReport:
    """Recompute and verify the grade, number the documents and fix everything that they print.

    `inputs` is the digest of the grade's inputs that the signatory was shown. `code` is from
    their authenticator, if they have one. The numbers are those from the lab's LIMS, if any.
    """
    confirm(actor=actor, report=report, password=password, code=code)
    numbers = {"number": number, "certificate_number": certificate_number}
    return issue_confirmed(actor=actor, report=report, inputs=inputs, **numbers)


def confirm(*, actor: User, report: Report, password: str, code: str) -> None:
    identity.confirm_signature(_signatory(actor, report.commission), password, code)


def require_seen(report: Report, inputs: str) -> None:
    if inputs != report.inputs:
        raise _unseen()


def _unseen() -> Refusal:
    return Refusal(_("This is not the draft that you saw. Open the page again."))


@gc_paused()
def issue_confirmed(
    *, actor: User, report: Report, inputs: str, number: str = "", certificate_number: str = ""
) -> IssuedReport:
    """Only after `confirm`. Under the lock it just numbers, seals and stores."""
    commission, key = report.commission, keyring.current()
    _signatory(actor, commission)
    keyring.require_usable(key)
    findings.check_commission(commission)
    locked = partial(changing, commission, actor, "report.issued", [Stage.APPROVED])
    with locked() as change:
        position, evaluation = change.chain.seq, Evaluation.of(commission)
        _require_state(report, Report.State.APPROVED)
    require_independent(actor, Role.SIGNATORY, commission)
    if actor.id == report.reviewer_id and not Lab.current().shared_roles:
        raise Refusal(_("You reviewed this report, so someone else must sign it."))
    grade, claims = _verified(actor, report, evaluation, inputs, position)
    amendment = Amendment.of(commission)
    issued = IssuedReport(
        report=report,
        number=content.number_to_come(),
        supersedes=amendment.issue if amendment else None,
        change=changes.summary(amendment, report, evaluation, grade) if amendment else None,
        level=grade.outcome,
        signatory=actor,
        key=key,
    )
    certificate = None
    if granting.is_earned(commission, grade):
        certificate = granting.grant(evaluation, issued, content.number_to_come())
    elif certificate_number:
        raise Refusal(_("This report earns no certificate. Leave its number out."))
    composed = content.compose(report, evaluation, grade, issued, certificate)
    progress.report(0, 0)
    with locked() as change:
        # Never tried again, since the signatory has not seen what came meanwhile.
        moved = added_since(commission, position, or_edited=True)
        if moved or granting.is_earned(commission, grade) != bool(certificate):
            raise _unseen()
        _signatory(actor, commission)
        disputes.require_none_open(commission)
        drafts.move(report, Report.State.APPROVED, state=Report.State.ISSUED)
        numbers = _number(issued, Numbered.REPORT, number, commission)
        if certificate:
            numbers |= _number(certificate, Numbered.CERTIFICATE, certificate_number, commission)
        issued.manifest = manifests.seal(claims, issued, certificate, change.chain)
        issued.content = content.completed(composed, numbers, issued, certificate)
        change.add(issued, *filter(None, [certificate]))
        if certificate:
            inherit_status(change, certificate)
        update(commission, change, stage=Stage.ISSUED)
        drafts.render_later(report)
    return issued


def _verified(
    actor: User, report: Report, evaluation: Evaluation, inputs: str, position: int
) -> tuple[Grade, dict[str, Any]]:
    """The grade of the inputs that the signatory saw, and the manifest's claims."""
    with preflight.staging(evaluation, scopes.of(evaluation, report.narrowed)) as staged:
        digest = digest_of_inputs(evaluation, summary=(summary := staged.summary()))
        drafts.renew_if_outdated(actor, report, evaluation, digest, position)
        require_seen(report, inputs)
        evaluation.method.reporting.require_ready(evaluation)
        grade = evaluation.grade()
        claims = manifests.claims(evaluation, grade, staged, summary, position)
        preflight.require_verifiable(evaluation, staged, claims)
    return grade, claims


def _number(
    record: IssuedReport | Certificate, kind: Numbered, given: str, commission: Commission
) -> dict[str, str]:
    """Returns the number by its placeholder."""
    placeholder, record.number = record.number, numbering.take(kind, given, commission.number)
    return {placeholder: record.number}


def unfinished_cases(_evaluation: Evaluation, grade: Grade) -> str:
    if not (waiting := [result.case for result in grade.cases.values() if not result.finished]):
        return ""
    return _(
        "Cases still being tested: %(count)d, such as %(case)s. "
        "Finish them, or have the commission ended early."
    ) % {"count": len(waiting), "case": waiting[0].name}


def _signatory(actor: User, commission: Commission) -> User:
    # Read afresh: a password or a scope may have changed since the person was loaded.
    signer = User.objects.get(id=actor.id)
    if not signer.is_active:
        raise PermissionDenied
    require_signatory(signer, commission.standard)
    return signer


def _require_state(report: Report, state: str) -> None:
    report.refresh_from_db(fields=["state", "reviewer", "reviewed"])
    if report.state != state:
        raise Refusal(_("This has already been decided."))


def _require_no_draft_plan(commission: Commission) -> None:
    if not commission.end_reason and Draft.objects.filter(commission=commission).exists():
        raise Refusal(_("Freeze or discard the draft plan first."))


def _require_complete(evaluation: Evaluation) -> None:
    amendments.require_same_build(evaluation)
    evaluation.method.reporting.require_ready(evaluation)
    if evaluation.commission.end_reason:
        return
    evaluation.started()
    _require_no_draft_plan(evaluation.commission)
    if reason := rounds.unreportable(evaluation):
        raise Refusal(reason)
    if reason := (evaluation.method.reporting.unfinished or unfinished_cases)(
        evaluation, evaluation.grade()
    ):
        raise Refusal(reason)
