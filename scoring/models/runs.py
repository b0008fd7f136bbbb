from django.db import models

from accounts.models import User
from audit.models import Counted, Record
from evaluations.models import Commission, Plan, PlanItem, Sample
from evaluations.models.commissions import SELF_SERVICE
from scoring.models.rooms import Room


class Run(Record):
    """Testing one sample on one build. The latest run at the bench names the build to grade."""

    FORMAL = "formal"

    commission = models.ForeignKey(Commission, models.PROTECT, related_name="runs")
    number = models.PositiveIntegerField()
    # The plan in force at its start; the run goes on under later revisions.
    plan = models.ForeignKey(Plan, models.PROTECT)
    sample = models.ForeignKey(Sample, models.PROTECT)
    build = models.CharField(max_length=100)
    purpose = models.CharField(max_length=20, default=FORMAL)
    simulated = models.BooleanField(default=False)
    # Carried out by an adapter, beside the bench's run on the same build.
    driven = models.BooleanField(default=False)
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")

    BATCH_FIELD = "id"
    KIND = "run"
    SEALED = (
        "commission_id",
        "number",
        "plan_id",
        "sample_id",
        "build",
        "purpose",
        "simulated",
        "driven",
        "actor_id",
    )
    CLIENT = "commission__client"

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["commission", "number"], name="one_run_a_number")
        ]

    @classmethod
    def purpose_in(cls, commission: Commission) -> str:
        """It is sealed, so a client's own run says what it is wherever it is copied to."""
        return SELF_SERVICE if commission.is_self_service else cls.FORMAL


class Preparation(Record):
    """Confirms that the device is ready for the cases of one `side`, or `Setup`."""

    run = models.ForeignKey(Run, models.PROTECT, related_name="preparations")
    side = models.CharField(max_length=20)
    # Empty for a service that is reached over the network.
    room = models.ForeignKey(Room, models.PROTECT, null=True)
    checklist = models.JSONField()
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    KIND = "preparation"
    SEALED = ("run_id", "side", "room_id", "checklist", "actor_id")

    class Meta:
        ordering = ["recorded"]


class CarryOver(Record):
    """A reviewer's decision that an earlier build's result stands for a later build."""

    item = models.ForeignKey(PlanItem, models.PROTECT, related_name="carry_overs")
    from_build = models.CharField(max_length=100)
    to_build = models.CharField(max_length=100)
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    reason = models.TextField()

    KIND = "carryover"
    SEALED = ("item_id", "from_build", "to_build", "actor_id", "reason")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "to_build"], name="one_carry_over")]


class Result(models.Model):
    """A case's state, cached by the transaction that changed it. No row means untouched."""

    # Checking these keys slows large imports, and runs and plan items that count are never deleted.
    run = models.ForeignKey(
        Run, models.PROTECT, related_name="results", db_index=False, db_constraint=False
    )
    item = models.ForeignKey(PlanItem, models.PROTECT, related_name="results", db_constraint=False)
    state = models.CharField(max_length=20)
    # An attempt is on the bench, or a judgement waits for a reviewer.
    active = models.BooleanField(default=False)
    pending = models.BooleanField(default=False)
    # The import that wrote it, if nothing has since.
    batch = models.UUIDField(null=True)

    objects = Counted["Result"]()
    BATCH_FIELD = "batch"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "item"], name="one_result_an_item")]
        # The few that need someone are found without reading the rest.
        indexes = [
            models.Index(fields=["run"], condition=models.Q(active=True), name="active_results"),
            models.Index(fields=["run"], condition=models.Q(pending=True), name="pending_results"),
        ]


class Derived(models.Model):
    """Figures that `scoring.derived` has computed. Any row may be deleted."""

    key = models.CharField(primary_key=True, max_length=64)
    version = models.CharField(max_length=64)
    as_of = models.DateTimeField()
    content = models.TextField()
