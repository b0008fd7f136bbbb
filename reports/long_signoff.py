"""Submitting, approving and signing in a worker. Each may run again after its worker died."""

from collections.abc import Callable
from typing import Any

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts.models import Role, User
from common import canonical
from common.errors import Refusal
from evaluations.models import Commission
from jobs import operations
from jobs.models import Operation
from reports import signoff
from reports.models import IssuedReport, Report


def submit(*, actor: User, commission: Commission, **fields: str) -> Operation:
    actor.require(*signoff.SUBMITTERS)
    arguments = {"commission": str(commission.id), "fields": fields}
    return _start(run_submit, actor, _("Submit for review"), commission, arguments)


def review(*, actor: User, report: Report, **fields: Any) -> Operation:
    actor.require(Role.REVIEWER)
    arguments = {"report": str(report.id), "fields": fields}
    return _start(run_review, actor, _("Review the report"), report.commission, arguments)


def issue(
    *, actor: User, report: Report, password: str, inputs: str, code: str = "", **numbers: str
) -> Operation:
    """The password and code are checked here, and go no further."""
    signoff.confirm(actor=actor, report=report, password=password, code=code)
    signoff.require_seen(report, inputs)
    arguments: dict[str, Any] = {"report": str(report.id), "fields": {"inputs": inputs, **numbers}}
    arguments["proof"] = _proof(User.objects.get(id=actor.id), arguments)
    return _start(run_issue, actor, _("Issue the report"), report.commission, arguments)


def run_submit(operation: Operation) -> dict[str, str]:
    asked: Any = operation.arguments
    commission = Commission.objects.get(id=asked["commission"])
    own = commission.reports.filter(author=operation.actor, submitted__gte=operation.asked)
    return _result(own.first() or _act(signoff.submit, operation, commission=commission))


def run_review(operation: Operation) -> dict[str, str]:
    report = _report(operation)
    decided = {"reviewer": operation.actor, "reviewed__gte": operation.asked}
    if not Report.objects.filter(id=report.id, **decided).exists():
        _act(signoff.review, operation, report=report)
    return _result(report)


def run_issue(operation: Operation) -> dict[str, str]:
    report, asked = _report(operation), dict(operation.arguments)
    if not IssuedReport.objects.filter(report=report, signatory=operation.actor).exists():
        if not constant_time_compare(asked.pop("proof", ""), _proof(operation.actor, asked)):
            raise Refusal(_("Your account has changed since you signed. Sign again."))
        _act(signoff.issue_confirmed, operation, report=report)
    return _result(report)


def _proof(signer: User, arguments: dict[str, Any]) -> str:
    """That this person confirmed this very request, which a row in the database cannot show."""
    signed = [signer.id, signer.password, signer.session_epoch, arguments]
    return salted_hmac("signature", canonical.text(signed), algorithm="sha256").hexdigest()


def _start(
    function: Callable[[Operation], Any],
    actor: User,
    title: str,
    commission: Commission,
    arguments: dict[str, Any],
) -> Operation:
    back = reverse("report", args=[commission.id])
    return operations.start(function, actor=actor, title=title, back=back, **arguments)


def _act(service: Callable[..., Any], operation: Operation, **subject: Any) -> Any:
    return service(actor=operation.actor, **subject, **operation.arguments["fields"])


def _report(operation: Operation) -> Report:
    return Report.objects.select_related("commission").get(id=operation.arguments["report"])


def _result(report: Report) -> dict[str, str]:
    return {"location": reverse("report", args=[report.commission_id]), "report": str(report.id)}
