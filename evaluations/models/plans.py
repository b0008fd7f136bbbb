import hashlib
import json
import threading
import uuid
from functools import cache, lru_cache

from django.db import models

from accounts.models import User
from audit import plain_rows
from audit.models import Record
from common.memory import gc_paused
from evaluations.models.cases import Case, CaseVersion, PackVersion
from evaluations.models.commissions import Commission
from evaluations.outline import PlanOutline
from evaluations.packs import parse_standard
from evaluations.packs.schema import Standard


@cache
def stored_standard(digest: str) -> Standard:
    return parse_standard(json.loads(PackVersion.objects.get(digest=digest).content))


class Waiver(Record):
    """What a reviewer granted a specialised terminal. The latest on a subject stands."""

    TASKS = "tasks"

    commission = models.ForeignKey(Commission, models.PROTECT, related_name="waivers")
    # A requirement's id, with the number of kinds; or TASKS, with task ids and difficulties.
    subject = models.CharField(max_length=60)
    value = models.JSONField()
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    reason = models.TextField()

    KIND = "waiver"
    SEALED = ("commission_id", "subject", "value", "actor_id", "reason")

    class Meta:
        ordering = ["recorded"]


class Draft(models.Model):
    """The plan being edited. Freezing turns it into a `Plan`."""

    commission = models.OneToOneField(Commission, models.PROTECT, primary_key=True)
    cases = models.ManyToManyField(Case, related_name="drafts")
    # Changes to the drawn tasks: {"case", "added", "reason"}.
    swaps = models.JSONField(default=list)
    # The lab's case set that it draws on before the library.
    source = models.ForeignKey("SetVersion", models.PROTECT, null=True, related_name="+")


class PlanItem(Record):
    """A case as one commission runs it. Revised plans share it, and so keep its attempts."""

    commission = models.ForeignKey(Commission, models.PROTECT, related_name="items", db_index=False)
    version = models.ForeignKey(CaseVersion, models.PROTECT, related_name="items")
    variant = models.CharField(max_length=100, blank=True)
    seed = models.PositiveBigIntegerField(null=True)

    BATCH_FIELD = "id"
    KIND = "planitem"
    SEALED = ("commission_id", "version_id", "variant", "seed")
    CLIENT = "commission__client"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["commission", "version", "variant"], name="one_item_a_variant"
            )
        ]

    @property
    def name(self) -> str:
        """As `CaseOutline.name`, also for an item that has left the plan."""
        return f"{self.version.case.key} {self.variant}".strip()

    @property
    def secret_seed(self) -> int:
        """`seed` is in the client's bundle; the case's salt is only in the assessor's."""
        return int(hashlib.sha256(f"{self.version.salt}:{self.seed}".encode()).hexdigest()[:12], 16)


class Plan(Record):
    """A frozen plan. The one with the highest revision is in force."""

    commission = models.ForeignKey(Commission, models.PROTECT, related_name="plans")
    revision = models.PositiveIntegerField()
    pack_digest = models.CharField(max_length=64)
    seed = models.PositiveBigIntegerField()
    # `PlanOutline` as JSON: target, conventions, cases and catalogue.
    content = models.JSONField()
    swaps = models.JSONField()
    # The ids of the waivers that it applies.
    waivers = models.JSONField()
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    reason = models.TextField(blank=True)

    BATCH_FIELD = "id"
    KIND = "plan"
    SEALED = (
        "commission_id",
        "revision",
        "pack_digest",
        "seed",
        "content",
        "swaps",
        "waivers",
        "actor_id",
        "reason",
    )

    class Meta:
        ordering = ["revision"]
        constraints = [
            models.UniqueConstraint(fields=["commission", "revision"], name="one_plan_a_revision")
        ]

    @property
    def standard(self) -> Standard:
        return stored_standard(self.pack_digest)

    @property
    def outline(self) -> PlanOutline:
        with _loading(self.id):
            return _outline(self.id)


@lru_cache(maxsize=32)
def _loading(plan_id: uuid.UUID) -> threading.Lock:
    """Requests that come together parse a large plan once."""
    return threading.Lock()


@lru_cache(maxsize=32)
def _outline(plan_id: uuid.UUID) -> PlanOutline:
    """A plan never changes, so its outline is parsed once. Callers must not alter it."""
    pack = Plan.objects.values_list("pack_digest", flat=True).get(id=plan_id)
    with gc_paused():
        content = plain_rows.with_long_list(Plan, plan_id, "content", "cases")
        return PlanOutline.from_json(content, type(stored_standard(pack).conventions))
