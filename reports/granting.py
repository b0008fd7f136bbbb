"""Whether an issue earns a certificate, and for how long."""

from datetime import date
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta
from django.db.models import Min
from django.utils import timezone

from accounts.models import Lab
from evaluations.models import Commission
from reports.certificates import status
from reports.certificates.status import Status
from reports.models import Certificate, IssuedReport
from scoring.graders.grade import Grade
from scoring.history import Evaluation


def is_earned(commission: Commission, grade: Grade) -> bool:
    today = Lab.current().today()
    reached = grade.outcome >= commission.target and not commission.end_reason
    withdrawn = (decision := status.imposed(commission)) and decision.status == Status.WITHDRAWN
    return reached and not withdrawn and today <= _latest_expiry(commission)


def grant(evaluation: Evaluation, issued: IssuedReport, number: str) -> Certificate:
    lab = Lab.current()
    granted = timezone.localdate(issued.recorded, ZoneInfo(lab.time_zone))
    full_term = granted + relativedelta(months=lab.certificate_months, days=-1)
    earlier = _latest_expiry(evaluation.commission)
    return Certificate(
        issue=issued,
        number=number,
        build=evaluation.started().build,
        level=issued.level,
        granted=granted,
        expires=full_term if earlier == date.max else earlier,
    )


def _latest_expiry(commission: Commission) -> date:
    """An amendment is no new test, so it keeps the expiry of the commission's first certificate."""
    earlier = Certificate.objects.filter(issue__report__commission=commission)
    return earlier.aggregate(expires=Min("expires"))["expires"] or date.max
