import json
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Organisation, User
from audit.models import Record, ScopedModel, new_salt
from common import canonical
from common.caching import cached_property
from evaluations.models.commissions import Commission
from evaluations.packs import parse_case


class PackVersion(Record):
    """A standard as some plan used it, kept so that the plan outlives the shipped files."""

    standard = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    # JSON as text: PostgreSQL's jsonb would lose the order of its tables.
    content = models.TextField()

    KIND = "packversion"
    SEALED = ("standard", "digest")

    def opens(self) -> bool:
        return canonical.digest("pack", json.loads(self.content)) == self.digest


class Proposal(ScopedModel):
    """A client's own scenarios, which count only after the lab's review (clause 6)."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Awaiting review")
        APPROVED = "approved", _("Approved")
        REJECTED = "rejected", _("Rejected")

    commission = models.ForeignKey(Commission, models.PROTECT, related_name="proposals")
    submitted = models.DateTimeField(default=timezone.now)
    rationale = models.TextField()
    state = models.CharField(max_length=20, choices=State, default=State.WAITING)
    reviewer = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    reason = models.TextField(blank=True)
    # The client's case set that its cases were copied from, if any.
    source = models.ForeignKey("SetVersion", models.PROTECT, null=True, related_name="+")

    CLIENT = "commission__client"

    class Meta:
        ordering = ["-submitted"]


class Case(ScopedModel):
    """A case of the lab's library, of a client's proposal or of a case set."""

    standard = models.CharField(max_length=60)
    key = models.CharField(max_length=60)
    proposal = models.ForeignKey(Proposal, models.PROTECT, null=True, related_name="cases")
    case_set = models.ForeignKey(
        "CaseSet", models.PROTECT, null=True, related_name="cases", db_index=False
    )
    current = models.OneToOneField("CaseVersion", models.PROTECT, related_name="current_of")
    retired = models.BooleanField(default=False)

    BATCH_FIELD = "id"

    class Meta:
        ordering = ["key"]
        constraints = [
            models.UniqueConstraint(
                fields=["standard", "key"],
                condition=models.Q(proposal=None, case_set=None),
                name="one_library_case_a_key",
            ),
            models.UniqueConstraint(fields=["case_set", "key"], name="one_set_case_a_key"),
        ]


class CaseVersion(Record):
    class Origin(models.TextChoices):
        PACK = "pack", _("GradeLab's own, model-written")
        LAB = "lab", _("The lab's")
        CLIENT = "client", _("The client's")

    case = models.ForeignKey(Case, models.PROTECT, related_name="versions", db_index=False)
    number = models.PositiveIntegerField()
    origin = models.CharField(max_length=10, choices=Origin)
    # The client whose material this is; empty for the lab's.
    owner = models.ForeignKey(Organisation, models.PROTECT, null=True)
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    content = models.JSONField()
    # The part of the content that is not secret, so that lists need not load the rest.
    facts = models.JSONField()
    salt = models.CharField(max_length=32, default=new_salt)
    # Over salt and content, so that it gives nothing away.
    digest = models.CharField(max_length=64)

    BATCH_FIELD = "id"
    KIND = "caseversion"
    SEALED = ("case_id", "number", "origin", "owner_id", "actor_id", "facts", "digest")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["case", "number"], name="one_version_a_number")
        ]

    @staticmethod
    def open_to(client: UUID, path: str = "") -> models.Q:
        """A client reads its own cases, and those released to it. `path` leads to the version."""
        released = Release.objects.filter(client=client).values("version")
        return models.Q(**{f"{path}owner": client}) | models.Q(**{f"{path}id__in": released})

    @cached_property
    def parsed(self) -> Any:
        """The content as its method's case class."""
        return parse_case(self.content)

    def content_digest(self) -> str:
        return self.digests_of([self.salt], [canonical.plain(self.content)])[0]

    @staticmethod
    def digests_of(salts: Sequence[str], contents: Sequence[Any]) -> list[str]:
        bodies = [{"salt": s, "content": c} for s, c in zip(salts, contents, strict=True)]
        return canonical.digests_of_plain("case", bodies)

    def opens(self) -> bool:
        return self.content_digest() == self.digest

    def stored_files(self) -> list[str]:
        return [material["sha256"] for material in self.content["materials"]]


class Release(Record):
    """The lab lets a client read a case that its product failed, in all of its commissions."""

    version = models.ForeignKey(CaseVersion, models.PROTECT, related_name="+")
    client = models.ForeignKey(Organisation, models.PROTECT, related_name="+")
    commission = models.ForeignKey(Commission, models.PROTECT, related_name="+")
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")

    KIND = "release"
    SEALED = ("version_id", "client_id", "commission_id", "actor_id")
