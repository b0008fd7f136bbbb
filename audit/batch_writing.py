"""Writing many records in short transactions, so that no one else waits to write.

The rows name their batch in their ids. While it is open, no manager returns them and no chain lists
them. One last transaction closes it, and a batch that fails or is cancelled is deleted.
"""

import base64
import struct
import time
import zlib
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from functools import wraps
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, IntegrityError, connection, models, transaction
from django.utils import timezone

from audit import batches, planner, sealed_lines
from audit.chains import Change, Overtaken
from audit.models import AuditChain, AuditEntry, ClosedBatch, OpenBatch, Record
from common import canonical, progress
from common.batch_contents import Tally, new_batch, row_id, row_ids

# Up to so many records are listed one by one in the entry, with no closing record.
FEW = 1000
STEP = 2000
_TRIES = 3
# Longer than SQLite's waiting writers sleep between their first tries.
_PAUSE = 0.03
T = TypeVar("T")
P = ParamSpec("P")


class _Overtaken(Overtaken):
    def __init__(self, chain: str) -> None:
        super().__init__()
        self.chain = chain


class BatchWriter:
    """`build` is the one that all its attempts, and those that its other records name, are on."""

    def __init__(self, chain_key: object, build: str = "") -> None:
        self.id = new_batch()
        self._chain, self._build = str(chain_key), build
        head = AuditChain.objects.filter(key=self._chain).values_list("seq", flat=True)
        self._began = head.first() or 0
        self._last = 0
        self._waiting: list[batches.Rows] = []
        self._grown: set[type[models.Model]] = set()
        self._tallies: dict[str, Tally] = defaultdict(Tally)
        self._checksums: dict[str, array[int]] = defaultdict(lambda: array("H"))
        self._few: list[tuple[str, str, bytes]] = []
        # The last number that each committed step used.
        self.committed: list[int] = []
        # The transaction of a step that the database is still checking.
        self.under_way = ExitStack()

    def ids(self, count: int) -> list[str]:
        """Add the rows of one model in the order of their ids."""
        first, self._last = self._last + 1, self._last + count
        return row_ids(self.id, range(first, first + count))

    def add(
        self,
        template: models.Model,
        columns: batches.Columns,
        sealed: batches.Columns | None = None,
    ) -> None:
        """Rows like the unsaved `template`. `sealed` has what a digest holds for a column."""
        self._waiting.append(batches.Rows(template, columns))
        if len(next(iter(columns.values()))) > FEW:
            self._grown.add(type(template))
        if not (isinstance(template, Record) and columns["id"]):
            return
        kind = template.KIND
        lines = sealed_lines.of_columns(template, {**columns, **(sealed or {})})
        self._tallies[kind].add(*lines)
        self._checksums[kind].extend(map(checksum, lines))
        if self._count() <= FEW:
            self._few += [(kind, *each) for each in zip(columns["id"], lines, strict=True)]

    def add_one(self, record: Record, **plain: Any) -> None:
        """Gives it its id. `plain` are large fields, as `canonical.plain` would give them."""
        record.id = UUID(self.ids(1)[0])
        self.add(record, {"id": [str(record.id)], **{name: [v] for name, v in plain.items()}})
        vars(record).update(plain)
        record._state.adding, record._state.db = False, connection.alias

    def steps(self, items: Sequence[T]) -> Iterator[Sequence[T]]:
        """What is added for one part may refer to that part's rows and to earlier ones only.

        The loop must write nothing itself, since the last part's transaction may still be open.
        """
        for number, part in enumerate(batches.split(items, STEP)):
            yield part
            self.under_way.close()
            progress.report(number * STEP, len(items))
            if len(items) > STEP:
                self._begin_commit()
        self.under_way.close()

    def commit(self) -> None:
        """Store what has been added, still hidden. Its models must have a `BATCH_FIELD`."""
        self._begin_commit()
        self.under_way.close()

    def _begin_commit(self) -> None:
        """PostgreSQL checks the rows' keys, which is half of its work, while the caller goes on."""
        steps = [*self.committed, self._last]
        overlaps = connection.vendor == "postgresql" and not connection.in_atomic_block
        with ExitStack() as stack:
            stack.enter_context(transaction.atomic())
            if not self.committed:
                OpenBatch.objects.create(id=self.id, chain=self._chain, steps=steps)
            elif not self._mine().update(steps=steps, touched=timezone.now()):
                raise Overtaken
            self._insert()
            if overlaps:
                stack.enter_context(connection.wrap_database_errors)
                stack.enter_context(connection.connection.pipeline())
                connection.connection.execute("SET CONSTRAINTS ALL IMMEDIATE")
                self.under_way.push(stack.pop_all())
        self.committed = steps

    def added_meanwhile(self) -> set[str]:
        """The kinds of record that the chain has taken since this began, singly or in batches."""
        later = AuditEntry.objects.filter(chain=self._chain, seq__gt=self._began)
        listed = [each for records in later.values_list("records", flat=True) for each in records]
        closed = ClosedBatch.objects.filter(
            id__in=[id for kind, id, _digest in listed if kind == ClosedBatch.KIND]
        )
        return {kind for kind, *_rest in listed}.union(*closed.values_list("contents", flat=True))

    def close(self, change: Change, *, compact: bool = False) -> None:
        """The rows count from this change on. `compact` gives even a few a closing record."""
        if self.committed and not self._mine().delete()[0]:
            raise Overtaken
        self._insert()
        if self._count() <= (0 if compact else FEW):
            change.records += [[k, id, canonical.digest_of_line(k, t)] for k, id, t in self._few]
            return
        contents = {kind: tally.as_json() for kind, tally in self._tallies.items()}
        checksums = {kind: _packed(values) for kind, values in self._checksums.items()}
        whose = {"id": UUID(self.id), "chain": self._chain, "build": self._build}
        change.add(ClosedBatch(**whose, contents=contents, checksums=checksums))
        if self._grown:
            transaction.on_commit(lambda: planner.catch_up(self._grown), robust=True)

    def _count(self) -> int:
        return sum(map(len, self._checksums.values()))

    def _mine(self) -> models.QuerySet[OpenBatch]:
        return OpenBatch.objects.filter(id=self.id, abandoned=False)

    def _insert(self) -> None:
        while self._waiting:
            self._waiting.pop(0).insert()


@contextmanager
def writing(chain_key: object, build: str = "") -> Iterator[BatchWriter]:
    """Begin it before reading what the rows depend on. Unless it is closed, nothing stays."""
    writer = BatchWriter(chain_key, build)
    try:
        with writer.under_way:
            yield writer
    except (IntegrityError, Overtaken) as error:
        # The first means that someone else's row has taken the place of one of these.
        raise _Overtaken(str(chain_key)) from error
    finally:
        if writer.committed:
            # `sweep` comes back to it if the database is away.
            with suppress(DatabaseError):
                _discard(OpenBatch.objects.filter(id=writer.id))


def retried(service: Callable[P, T]) -> Callable[P, T]:
    """Run it again from the start if another change got in between, and its batch has ended."""

    @wraps(service)
    def run(*arguments: P.args, **named: P.kwargs) -> T:
        for _try in range(_TRIES - 1):
            try:
                return service(*arguments, **named)
            except _Overtaken as overtaken:
                chain = overtaken.chain
            except Overtaken:
                continue
            # Outside the handler, whose traceback holds all that the try had computed.
            _wait_for_others(chain)
        return service(*arguments, **named)

    return run


def sweep() -> None:
    """Delete the batches whose writer has died."""
    silence = timedelta(seconds=3 * settings.LEASE_SECONDS)
    _discard(OpenBatch.objects.filter(touched__lt=timezone.now() - silence))


def checksum(line: bytes) -> int:
    return zlib.crc32(line) & 0xFFFF


def unpacked(checksums: str) -> list[int]:
    return [value for (value,) in struct.iter_unpack(">H", base64.b64decode(checksums))]


def _packed(checksums: Sequence[int]) -> str:
    return base64.b64encode(struct.pack(f">{len(checksums)}H", *checksums)).decode()


def _wait_for_others(chain: str) -> None:
    ids = OpenBatch.objects.filter(chain=chain).values_list("id", flat=True)
    # Inside a transaction this would hold the very lock that they need.
    others = [] if connection.in_atomic_block else list(ids)
    while OpenBatch.objects.filter(id__in=others).exists():
        progress.report(0, 0)
        sweep()
        time.sleep(0.2)


def _discard(found: models.QuerySet[OpenBatch]) -> None:
    for id in list(found.values_list("id", flat=True)):
        # From here on its writer, if it still lives, can neither add to it nor close it.
        if found.filter(id=id).update(abandoned=True):
            for batch in OpenBatch.objects.filter(id=id):
                _delete_rows(str(id), batch.steps)
                batch.delete()


def _delete_rows(batch: str, steps: list[int]) -> None:
    """Those without an id of the batch first, then step by step from the last."""
    named = {model: getattr(model, "BATCH_FIELD", "") for model in apps.get_models()}
    numbered = [model for model, field in named.items() if field == "id"]
    others: list[tuple[Any, str]] = [pair for pair in named.items() if pair[1] not in ("", "id")]
    links = (field for model in numbered for field in model._meta.many_to_many)
    others += [(link.remote_field.through, f"{link.m2m_field_name()}__id") for link in links]
    for model, field in others:
        own = model._base_manager.filter(**{f"{field}__range": (batch, row_id(batch))})
        for some in batches.split(list(own.values_list("pk", flat=True)), STEP):
            _delete([own.filter(pk__in=some)])
    for before, last in reversed(list(zip([0, *steps], steps, strict=False))):
        ids = (row_id(batch, before + 1), row_id(batch, last))
        _delete([model._base_manager.filter(id__range=ids) for model in numbered])


def _delete(querysets: list[models.QuerySet[Any]]) -> None:
    with transaction.atomic():
        for rows in querysets:
            # `delete` would load each row, and refuse those that name each other.
            rows._raw_delete(rows.db)
    time.sleep(_PAUSE)
