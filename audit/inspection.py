"""Checking every chain, record and stored file against the audit trail and its checkpoints."""

import hashlib
import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any
from uuid import UUID

from django.apps import apps
from django.db.models import QuerySet

from audit import batch_writing, checkpoints, files, plain_rows, sealed_lines
from audit.models import AuditChain, AuditEntry, ClosedBatch, Record
from common import canonical
from common.batch_contents import PREFIX, Tally, row_id

_BATCH = 500
# What a row or entry that was tampered with can raise on its way to a digest.
_MALFORMED = (TypeError, ValueError, KeyError, AttributeError)


@dataclass(frozen=True)
class Problem:
    """`what` is changed, removed or slipped in."""

    what: str
    kind: str
    id: str
    where: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.id} was {self.what}" + (f" ({self.where})" if self.where else "")


@dataclass
class Findings:
    problems: list[Problem] = field(default_factory=list)
    chains: int = 0
    entries: int = 0
    records: int = 0
    files: int = 0
    # Entries after the last checkpoint of their chain, by chain.
    unanchored: dict[str, int] = field(default_factory=dict)


def inspect(trusted: Iterable[str] = ()) -> Findings:
    """A checkpoint counts as changed unless its key's fingerprint is `trusted`.

    Safe while the lab works: whatever is read first must be in the chains read after it.
    """
    anchors, damaged = checkpoints.read(trusted)
    inspection = _Inspection(anchors)
    keys = {*AuditChain.objects.values_list("key", flat=True), *anchors}
    for key in sorted(keys | set(AuditEntry.objects.values_list("chain_id", flat=True).distinct())):
        inspection.check_chain(key)
    findings = inspection.findings
    findings.problems += [
        Problem("slipped in", kind, id, "no entry lists it")
        for kind in inspection.models
        for id in sorted(inspection.unlisted_of(kind))
    ]
    findings.problems += [Problem("changed", "checkpoint", name) for name in damaged]
    findings.problems += [
        Problem("changed", "time stamp", name, "or its checkpoint was changed or removed")
        for name in checkpoints.bad_stamps()
    ]
    return findings


class _Inspection:
    def __init__(self, anchors: checkpoints.Anchors) -> None:
        self.anchors = anchors
        self.findings = Findings()
        self.models: dict[str, Any] = {
            model.KIND: model for model in apps.get_models() if issubclass(model, Record)
        }
        # A batch stands for its rows until it is checked, so that memory does not grow with them.
        self._unchecked: dict[str, set[str]] = defaultdict(set)
        for id, contents in ClosedBatch.objects.values_list("id", "contents"):
            for kind in contents if isinstance(contents, dict) else ():
                self._unchecked[kind].add(str(id))
        self._unlisted: dict[str, set[str]] = {}
        for kind, model in self.models.items():
            batched = {id[:PREFIX] for id in self._unchecked[kind]}
            self._unlisted[kind] = {i for i in _ids(model.objects) if i[:PREFIX] not in batched}
        self._seen_files: set[str] = set()

    def unlisted_of(self, kind: str) -> set[str]:
        batches = (self._rows_of(batch, kind) for batch in self._unchecked[kind])
        return self._unlisted[kind].union(*map(_ids, batches))

    def report(self, *problem: str) -> None:
        self.findings.problems.append(Problem(*problem))

    def check_chain(self, key: str) -> None:
        self.findings.chains += 1
        listed = self._walk(key)
        while batch := list(islice(listed, _BATCH)):
            self._check_records(batch)

    def _walk(self, key: str) -> Iterator[tuple[str, UUID, str, str]]:
        """Check each entry, and yield the records that it lists."""
        anchored, chain = self.anchors.get(key, {}), AuditChain.objects.filter(key=key).first()
        seq, previous = 0, ""
        for entry in AuditEntry.objects.filter(chain_id=key).order_by("seq").iterator(_BATCH):
            name = f"{key}#{entry.seq}"
            if entry.seq > seq + 1:
                self.report("removed", "entry", f"{key}#{seq + 1}")
            elif entry.previous != previous:
                self.report("changed", "entry", name, "it does not follow the entry before")
            if not _is_sound(entry):
                self.report("changed", "entry", name)
            else:
                if anchored.get(entry.seq, {entry.digest}) != {entry.digest}:
                    self.report("changed", "entry", name, "or one before it: a checkpoint differs")
                yield from (
                    (kind, UUID(id), digest, f"entry {name}") for kind, id, digest in entry.records
                )
            if chain and entry.seq == chain.seq and entry.digest != chain.head:
                self.report("changed", "entry", name, "the chain's head differs")
            seq, previous = entry.seq, entry.digest
            self.findings.entries += 1
        if seq < max([chain.seq if chain else 0, *anchored]):
            self.report("removed", "entry", f"{key}#{seq + 1}")
        elif not AuditChain.objects.filter(key=key, seq__gte=seq).exists():
            self.report("slipped in", "entry", f"{key}#{seq}", "it is past the chain's head")
        if (later := seq - max(anchored, default=0)) > 0:
            self.findings.unanchored[key] = later

    def _check_records(self, batch: list[tuple[str, UUID, str, str]]) -> None:
        ids = defaultdict(list)
        for kind, id, _digest, _where in batch:
            ids[kind].append(id)
        rows = {
            kind: self.models[kind].objects.in_bulk(ids[kind])
            for kind in ids
            if kind in self.models
        }
        for kind, id, digest, where in batch:
            self.findings.records += 1
            self._unlisted.get(kind, set()).discard(str(id))
            if (record := rows.get(kind, {}).get(id)) is None:
                self.report("removed", kind, str(id), where)
            elif canonical.digest_of_line(kind, _line(record)) != digest:
                self.report("changed", kind, str(id), where)
            elif isinstance(record, ClosedBatch):
                for each in record.contents:
                    self._check_batch(record, each, where)
            else:
                self._check_files(record)

    def _rows_of(self, batch: str, kind: str) -> QuerySet[Any]:
        return self.models[kind].objects.filter(id__range=(batch, row_id(batch))).order_by("id")

    def _check_batch(self, batch: ClosedBatch, kind: str, where: str) -> None:
        self._unchecked[kind].discard(str(batch.id))
        rows = self._rows_of(str(batch.id), kind)
        if not self._holds_as_a_whole(rows, batch.contents[kind]):
            self._check_each(rows, batch, where)

    def _holds_as_a_whole(self, rows: QuerySet[Any], closed: dict[str, Any]) -> bool:
        """The quick way, for records that are no more than their lines."""
        model, tally = rows.model, Tally()
        if (model.opens, model.stored_files) != (Record.opens, Record.stored_files):
            return False
        with suppress(*_MALFORMED):
            for ids, lines in sealed_lines.read(rows):
                self._unlisted[model.KIND].difference_update(ids)
                tally.add(*lines)
            if tally.as_json() == closed:
                self.findings.records += closed["count"]
                return True
        return False

    def _check_each(self, rows: QuerySet[Any], batch: ClosedBatch, where: str) -> None:
        kind, ids, tally, checksums = rows.model.KIND, [], Tally(), []
        for record in rows.iterator(_BATCH):
            self.findings.records += 1
            self._unlisted[kind].discard(str(record.id))
            line = _line(record)
            tally.add(line)
            ids.append(record.id)
            checksums.append(batch_writing.checksum(line))
            if line:
                self._check_files(record)
        if tally.as_json() == batch.contents[kind]:
            return
        where, missing = f"batch {batch.id}, {where}", batch.contents[kind]["count"] - len(ids)
        changed = []
        with suppress(*_MALFORMED, struct.error):
            both = zip(ids, checksums, batch_writing.unpacked(batch.checksums[kind]), strict=True)
            changed = [id for id, found, noted in both if found != noted]
        for id in changed:
            self.report("changed", kind, str(id), where)
        if not changed:
            what = "removed" if missing > 0 else "slipped in" if missing else "changed"
            self.report(what, kind, f"×{abs(missing) or '?'}", where)

    def _check_files(self, record: Record) -> None:
        for sha256 in record.stored_files():
            self._check_file(sha256, f"of {record.KIND} {record.id}")

    def _check_file(self, sha256: str, where: str) -> None:
        if sha256 in self._seen_files:
            return
        self._seen_files.add(sha256)
        self.findings.files += 1
        try:
            with files.open_stored(sha256) as file:
                if hashlib.file_digest(file, "sha256").hexdigest() != sha256:
                    self.report("changed", "file", sha256, where)
        except FileNotFoundError:
            self.report("removed", "file", sha256, where)


def _ids(rows: Any) -> Iterator[str]:
    return (id for [some] in plain_rows.columns(rows.order_by(), ["id"]) for id in some)


def _is_sound(entry: AuditEntry) -> bool:
    try:
        well_formed = all(UUID(id) for _kind, id, _digest in entry.records)
        return well_formed and canonical.digest("entry", entry.sealed()) == entry.digest
    except _MALFORMED:
        return False


def _line(record: Record) -> bytes:
    """Empty if what it holds behind a digest was changed."""
    try:
        return canonical.text(record.sealed()) + b"\n" if record.opens() else b""
    except _MALFORMED:
        return b""
