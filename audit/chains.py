"""Writing to the audit trail. Every service makes its change inside `change()`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import groupby
from typing import TYPE_CHECKING, Any, TypeVar

from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from audit import audited_rows
from audit.compiled import compiled
from audit.models import AuditChain, AuditEntry, OpenBatch, Record
from common import canonical
from common.errors import Unavailable

if TYPE_CHECKING:
    from accounts.models import User

LAB = audited_rows.LAB
T = TypeVar("T")
# How many entries this request or job has written.
appended = ContextVar("appended", default=0)


class Overtaken(Unavailable):
    """A batch and another change wanted the same rows."""

    def __init__(self) -> None:
        super().__init__(_("Someone else is saving the same records. Try again in a moment."))


class Change:
    """What one transaction adds to a chain. A change that adds nothing leaves no entry."""

    def __init__(self, chain: AuditChain) -> None:
        self.chain = chain
        self.details: dict[str, Any] = {}
        self.records: list[list[str]] = []

    def add(self, *records: Record) -> None:
        for model, batch in groupby(records, key=lambda record: record.__class__):
            model._default_manager.bulk_create(batch)
        self.records += [[r.KIND, str(r.id), r.record_digest()] for r in records]

    def note(self, **details: Any) -> None:
        """Record a change to a row that is not append-only."""
        self.details.update(canonical.plain(details))


class Draft(Change):
    """Collects the records that a change would add, and needs no lock."""

    def __init__(self) -> None:
        self.held: list[Record] = []

    def add(self, *records: Record) -> None:
        self.held += records

    def add_to(self, change: Change) -> None:
        """Kind by kind, so that each takes one statement. Keys are checked at the commit."""
        change.add(*sorted(self.held, key=lambda record: record.KIND))


@contextmanager
def change(chain_key: object, actor: User | None, action: str) -> Iterator[Change]:
    """Lock a chain's head for one transaction. Read what the rules depend on inside it."""
    with _yielding_to_batches(chain_key), transaction.atomic():
        key = str(chain_key)
        chain = _locked.first(key) or _locked.query(key).get_or_create(key=key)[0]
        current, watcher = Change(chain), audited_rows.Watcher(chain.key)
        with connection.execute_wrapper(watcher):
            yield current
        if rows := watcher.changes():
            current.note(rows=rows)
        if current.records or current.details:
            _append(current, actor, action)


@compiled
def _locked(key: str) -> QuerySet[AuditChain]:
    return AuditChain.objects.select_for_update().filter(key=key)


def prepared(chain_key: object, compute: Callable[[], T]) -> Callable[[], T]:
    """Compute before taking the lock. Call the result under it.

    It computes again only if the chain has moved, so nothing else may bear on the value.
    """
    head = AuditChain.objects.filter(key=str(chain_key)).values_list("head", flat=True)
    before, value = head.first(), compute()
    return lambda: value if head.first() == before else compute()


@contextmanager
def _yielding_to_batches(chain_key: object) -> Iterator[None]:
    """An open batch's rows are hidden, and still hold their places in unique indexes."""
    try:
        yield
    except IntegrityError as error:
        if OpenBatch.objects.filter(chain=str(chain_key)).exists():
            raise Overtaken from error
        raise


def _append(current: Change, actor: User | None, action: str) -> None:
    chain = current.chain
    entry = AuditEntry(
        chain=chain,
        seq=chain.seq + 1,
        previous=chain.head,
        time=timezone.now(),
        actor=actor,
        action=action,
        details=current.details,
        records=current.records,
    )
    entry.digest = canonical.digest("entry", entry.sealed())
    entry.save(force_insert=True)
    chain.seq, chain.head = entry.seq, entry.digest
    chain.save(update_fields=["seq", "head"])
    appended.set(appended.get() + 1)
