from uuid import UUID

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Organisation, User
from audit.models import Record, ScopedModel
from common import canonical
from evaluations.models.cases import CaseVersion


class CaseSet(ScopedModel):
    """Cases imported together: one client's own, or the lab's for all its clients."""

    standard = models.CharField(max_length=60)
    name = models.CharField(_("Name"), max_length=100)
    owner = models.ForeignKey(Organisation, models.PROTECT, null=True)

    CLIENT = "owner"

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("case-set", args=[self.id])


class SetVersion(Record):
    """The cases of one import. An unchanged case keeps its version, and so its history."""

    case_set = models.ForeignKey(CaseSet, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    cases = models.ManyToManyField(CaseVersion, related_name="set_versions")
    # Over the digests of `cases`.
    digest = models.CharField(max_length=64)
    # `cases`, and how many are `added`, `changed`, `dropped`, and `left_out` as bad rows.
    counts = models.JSONField()
    file = models.CharField(max_length=255)
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")

    BATCH_FIELD = "id"
    KIND = "setversion"
    SEALED = ("case_set_id", "number", "digest", "counts", "file", "actor_id")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["case_set", "number"], name="one_set_version_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.case_set} #{self.number}"

    @staticmethod
    def digest_of(digests: list[str]) -> str:
        return canonical.digest("cases", sorted(digests))

    @classmethod
    def owned_by(cls, owner: UUID | None, standard: str) -> models.QuerySet["SetVersion"]:
        """A client's, or with None the lab's. The newest of a set comes first."""
        versions = cls.objects.filter(case_set__owner=owner, case_set__standard=standard)
        return versions.select_related("case_set").order_by("case_set__name", "-number")

    def as_source(self) -> dict[str, object]:
        """For `PlanOutline.source`."""
        own = self.case_set.owner_id is not None
        return {"id": str(self.id), "name": str(self), "clients_own": own}

    def opens(self) -> bool:
        return self.digest_of(list(self.cases.values_list("digest", flat=True))) == self.digest


class SetImport(ScopedModel):
    """A file on its way into a set. A worker checks it, a person confirms, a worker saves it."""

    class State(models.TextChoices):
        MAPPING = "mapping", _("Choose the columns")
        CHECKING = "checking", _("Checking")
        CHECKED = "checked", _("Checked")
        SAVING = "saving", _("Saving")
        SAVED = "saved", _("Imported")

    case_set = models.ForeignKey(CaseSet, models.PROTECT, related_name="imports")
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    language = models.CharField(max_length=10)
    name = models.CharField(max_length=255)
    sha256 = models.CharField(max_length=64)
    encoding = models.CharField(max_length=20, blank=True)
    # The file's headings, each with its first value, and each column's place among them.
    headings = models.JSONField()
    mapping = models.JSONField()
    state = models.CharField(max_length=10, choices=State, default=State.MAPPING)
    # Raised with each job sent, so that a late or repeated one changes nothing.
    job = models.PositiveIntegerField(default=0)
    touched = models.DateTimeField(default=timezone.now)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    # As `Changes.summary` gives it.
    preview = models.JSONField(default=dict)
    # Each bad row's number and message.
    problems = models.JSONField(default=list)
    # Why the whole file, or the job, failed.
    error = models.TextField(blank=True)

    CLIENT = "case_set__owner"

    def get_absolute_url(self) -> str:
        return reverse("set-import", args=[self.id])

    @property
    def is_busy(self) -> bool:
        return self.state in (self.State.CHECKING, self.State.SAVING)
