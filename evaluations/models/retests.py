from django.db import models

from accounts.models import User
from audit.models import Record
from evaluations.models.commissions import Commission


class Retest(Record):
    """Links a commission for a new build to the round before it."""

    commission = models.OneToOneField(Commission, models.PROTECT, related_name="retest")
    earlier = models.OneToOneField(Commission, models.PROTECT, related_name="next_round")
    # The earlier round's report and build, as they stood when the retest was asked for.
    report = models.CharField(max_length=60)
    build = models.CharField(max_length=100)
    # The ids of the case versions that failed there.
    failed = models.JSONField()
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")

    KIND = "retest"
    SEALED = ("commission_id", "earlier_id", "report", "build", "failed", "actor_id")
