"""A report under way: bound to the grade's inputs, and replaced when they change."""

from collections.abc import Callable
from typing import TypedDict

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from audit import chains
from common.errors import Refusal
from evaluations.commissions import OPEN_STAGES, Stage, update
from evaluations.models import Commission
from jobs import outbox
from reports import inputs, scopes, tasks
from reports.models import Report
from scoring.history import Evaluation

# The stages in which what a report rests on can still be put right.
UNISSUED = (*OPEN_STAGES, Stage.REVIEW, Stage.APPROVED)


class Basis(TypedDict):
    narrowed: bool
    inputs: str


def prepare(evaluation: Evaluation) -> Basis | None:
    """None if new scores have to be recorded first."""
    return None if evaluation.method.reporting.rescored(evaluation) else _basis(evaluation)


def _basis(evaluation: Evaluation) -> Basis:
    return _on_records(evaluation)(evaluation)


def _on_records(evaluation: Evaluation) -> Callable[[Evaluation], Basis]:
    """Reads the records now, and takes the particulars from a later evaluation."""
    narrowed = scopes.is_large(evaluation.commission)
    summary = inputs.Inputs(evaluation.commission, scopes.of(evaluation, narrowed)).summary()
    return lambda later: {"narrowed": narrowed, "inputs": inputs.digest(later, summary=summary)}


def require_unmoved(commission: Commission, position: int) -> None:
    """Under the lock: what was computed from the chain at that position still holds."""
    if inputs.added_since(commission, position, or_edited=True):
        raise chains.Overtaken


def start(
    change: chains.Change,
    evaluation: Evaluation,
    author: User,
    deviations: str,
    external_results: str,
    basis: Basis | None = None,
) -> Report:
    """A draft of the inputs as they stand, waiting for review. `basis` spares the lock the work."""
    commission = evaluation.commission
    if basis is None:
        change.add(*evaluation.method.reporting.rescored(evaluation))
    report = Report.objects.create(
        commission=commission,
        author=author,
        deviations=deviations,
        external_results=external_results,
        **(basis or _basis(evaluation)),
    )
    report.runs.set(commission.runs.all())
    update(commission, change, stage=Stage.REVIEW, stage_reason="")
    change.note(
        report=report.id,
        inputs=report.inputs,
        deviations=deviations,
        external_results=external_results,
        # So that its bundle cannot pass for one from before conditions were checked.
        conditions=True,
    )
    render_later(report)
    return report


def _renew(change: chains.Change, evaluation: Evaluation, basis: Basis | None) -> None:
    """Put a fresh draft, not yet reviewed, in the place of the report under way, if any."""
    if old := withdraw(change, evaluation.commission, Report.State.OUTDATED):
        start(change, evaluation, old.author, old.deviations, old.external_results, basis)


def renewal(commission: Commission) -> Callable[[chains.Change], None]:
    """Call it before the lock, and its result under it, once the particulars are changed."""

    def read() -> Callable[[Evaluation], Basis] | None:
        evaluation = Evaluation.of(commission)
        if not under_way(commission) or evaluation.method.reporting.rescored(evaluation):
            return None
        return _on_records(evaluation)

    prepared = chains.prepared(commission.id, read)

    def renew(change: chains.Change) -> None:
        evaluation, basis_of = Evaluation.of(commission), prepared()
        _renew(change, evaluation, basis_of(evaluation) if basis_of else None)

    return renew


def renew_if_outdated(
    actor: User, report: Report, evaluation: Evaluation, digest: str, position: int
) -> None:
    """Commits the fresh draft and then refuses, so call it outside any other change."""
    if report.inputs == digest and not evaluation.method.reporting.rescored(evaluation):
        return
    renew_outdated(actor, evaluation, position)
    raise Refusal(
        _("The grade's inputs have changed. A fresh draft of the report has gone to review.")
    )


def renew_outdated(actor: User, evaluation: Evaluation, position: int) -> None:
    """In a change of its own. Raises `Overtaken` if the chain has moved from that position."""
    basis = prepare(evaluation)
    with chains.change(evaluation.commission.id, actor, "report.outdated") as change:
        require_unmoved(evaluation.commission, position)
        evaluation.commission.refresh_from_db()
        _renew(change, evaluation, basis)


def under_way(commission: Commission) -> Report | None:
    return commission.reports.filter(state__in=Report.UNDER_WAY).first()


def withdraw(change: chains.Change, commission: Commission, state: str) -> Report | None:
    """Take the report under way out of review or sign-off. The caller sets the next stage."""
    if report := under_way(commission):
        move(report, report.state, state=state)
        change.note(withdrawn_report=report.id)
    return report


def send_back(report: Report, expected: str, actor: User, reason: str) -> None:
    """By someone other than its reviewer, or after the review, whose comment stays."""
    returned = {"returned_by": actor, "returned": timezone.now(), "return_reason": reason}
    move(report, expected, state=Report.State.SENT_BACK, **returned)


def move(report: Report, expected: str, **fields: object) -> None:
    if not Report.objects.filter(id=report.id, state=expected).update(**fields):
        raise Refusal(_("This has already been decided."))
    report.refresh_from_db()


def render_later(report: Report) -> None:
    Report.objects.filter(id=report.id).update(render_error="")
    outbox.send(tasks.render_documents.name, str(report.id))
