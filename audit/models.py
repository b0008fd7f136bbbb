import secrets
import uuid
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from django.conf import settings
from django.db import models
from django.db.models.sql import Query
from django.utils import timezone

from common import canonical
from common.batch_contents import PREFIX

if TYPE_CHECKING:
    from accounts.models import User

Row = TypeVar("Row", bound=models.Model)


def new_salt() -> str:
    return secrets.token_hex(16)


def new_salts(count: int) -> list[str]:
    noise = secrets.token_hex(16 * count)
    return [noise[at : at + 32] for at in range(0, len(noise), 32)]


def where_set(field: str, name: str) -> models.Index:
    """For a key that a batch's rows leave empty, so that writing them need not touch its index."""
    return models.Index(fields=[field], condition=models.Q((f"{field}__isnull", False)), name=name)


class Scoped(models.QuerySet[Row]):
    """The one place that decides who sees a row.

    `CLIENT` is a model's path to its client. Where that is not the whole rule, the model's
    `open_to(client)` matches the rows that the client may see.
    """

    def visible_to(self, viewer: "User") -> Self:
        return self.visible_from(viewer.in_lab, viewer.organisation_id)

    def visible_from(self, in_lab: bool, client: uuid.UUID | None) -> Self:
        """For a `compiled` query, which takes no person."""
        if in_lab:
            return self
        if client and (open_to := getattr(self.model, "open_to", None)):
            return self.filter(open_to(client))
        path = getattr(self.model, "CLIENT", None)
        return self.filter(**{path: client}) if client and path else self.none()


class Counts(models.Func):
    """Whether a row is of no open batch. There seldom is one, and then no row is looked at."""

    output_field = models.BooleanField()
    template = (
        "(NOT EXISTS (SELECT 1 FROM audit_openbatch) OR "
        "substr(COALESCE(CAST(%(expressions)s AS text), ''), 1, %(length)s) NOT IN "
        "(SELECT substr(CAST(id AS text), 1, %(length)s) FROM audit_openbatch))"
    )

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        # SQLite holds an id without its four hyphens.
        return self.as_sql(compiler, connection, length=PREFIX - 4)


class Counted(models.Manager[Row]):
    """Leaves out the rows of open batches, where the model's `BATCH_FIELD` can name one.

    A join sees them all the same, unless it is through a `joins.Mark`. Let any other only choose
    rows to look at more closely.
    """

    def get_queryset(self) -> Any:
        rows = super().get_queryset()
        if hasattr(self.model, "BATCH_FIELD"):
            rows.query = _counted(self.model).chain()
        return rows


@cache
def _counted(model: Any) -> Query:
    """Made once, since a prefetch asks for a manager's rows once for each parent."""
    return models.QuerySet(model).filter(Counts(model.BATCH_FIELD, length=PREFIX)).query


ScopedManager = Counted.from_queryset(Scoped)


class ScopedModel(models.Model):
    """A row with a random id. Only the lab sees it, unless the model names its `CLIENT`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)

    objects = ScopedManager()

    class Meta:
        abstract = True


class Record(ScopedModel):
    """A row that is never updated or deleted, and whose digest enters the audit trail."""

    recorded = models.DateTimeField(default=timezone.now)

    # Part of the stored format: changing these changes the digest of every existing row.
    KIND: ClassVar[str]
    SEALED: ClassVar[tuple[str, ...]]

    class Meta:
        abstract = True

    def sealed(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("id", "recorded", *self.SEALED)}

    def record_digest(self) -> str:
        return canonical.digest(self.KIND, self.sealed())

    def opens(self) -> bool:
        """Whether the content that it holds behind a sealed digest still gives that digest."""
        return True

    def stored_files(self) -> list[str]:
        return []


class FileRecord(Record):
    """A record of a stored file. The chain holds it behind a salt, so it can be withheld."""

    name = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64)
    salt = models.CharField(max_length=32, default=new_salt)

    class Meta:
        abstract = True

    def sealed(self) -> dict[str, Any]:
        file = {"name": self.name, "size": self.size, "sha256": self.sha256, "salt": self.salt}
        return {**super().sealed(), "file": canonical.digest("file", file)}

    def stored_files(self) -> list[str]:
        return [self.sha256]


class ClosedBatch(Record):
    """Stands in the chain for the many records whose ids begin as its own does."""

    chain = models.CharField(max_length=40, db_index=True)
    # That of its attempts, and of the attempts that its other records name. Else empty.
    build = models.CharField(max_length=100, blank=True)
    # By kind, as a `Tally` gives it.
    contents = models.JSONField()
    # By kind, 16 bits a record. They prove nothing, and only help an audit to name a changed one.
    checksums = models.JSONField()

    KIND = "batch"
    SEALED = ("chain", "build", "contents")


class OpenBatch(models.Model):
    """A batch that is being written, or deleted. Its rows do not count."""

    id = models.UUIDField(primary_key=True)
    chain = models.CharField(max_length=40)
    # The last row number of each committed step.
    steps = models.JSONField()
    touched = models.DateTimeField(default=timezone.now)
    abandoned = models.BooleanField(default=False)


class AuditChain(models.Model):
    """The head of one audit trail: a commission's (keyed by its id) or the lab's."""

    key = models.CharField(primary_key=True, max_length=40)
    seq = models.PositiveIntegerField(default=0)
    head = models.CharField(max_length=64, blank=True)

    class Meta:
        db_table = "accounts_chain"


class AuditEntry(models.Model):
    """One change: who made it, when, and the digests of the records that it added."""

    chain = models.ForeignKey(AuditChain, models.PROTECT, related_name="entries")
    seq = models.PositiveIntegerField()
    previous = models.CharField(max_length=64, blank=True)
    time = models.DateTimeField()
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=60)
    details = models.JSONField()
    # [kind, id, digest] for each record.
    records = models.JSONField()
    digest = models.CharField(max_length=64)

    class Meta:
        db_table = "accounts_entry"
        constraints = [models.UniqueConstraint(fields=["chain", "seq"], name="one_entry_a_place")]

    def sealed(self) -> dict[str, Any]:
        names = ("chain_id", "seq", "previous", "time", "actor_id", "action", "details", "records")
        return {name: getattr(self, name) for name in names}
