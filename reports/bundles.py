"""Writing an issue's evidence bundle as a stream. docs/bundle.md is the format."""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from audit import files, plain_rows
from audit.models import AuditEntry
from common import canonical
from common.caching import cached_property
from common.errors import Refusal
from evaluations.models import Clip, Commission, Plan
from reports import stamping
from reports.inputs import Inputs, Row
from reports.models import IssuedReport
from reports.verification import layout

_CHUNK = 2**18
Member = tuple[str, Iterable[bytes]]


class Bundle:
    """Reads like a file, and holds one chunk at a time. An `assessor`'s withholds nothing."""

    def __init__(self, issue: IssuedReport, *, assessor: bool) -> None:
        self._issue, self._assessor = issue, assessor
        self._manifest = issue.manifest["body"]
        self._documents = {
            layout.document_name(document.kind, document.language): document.sha256
            for document in issue.report.documents.all()
        }
        if not self._documents.keys() >= set(self._manifest["documents"]):
            raise Refusal(_("The bundle can be downloaded once the PDFs have been made."))
        edition = "assessor" if assessor else "client"
        self.file_name = files.file_name(f"{issue.number}-{edition}.zip")
        self._chunks = _zipped(self._members())

    def read(self, _size: int = -1) -> bytes:
        """The next chunk, whatever size is asked for; empty at the end."""
        return next(self._chunks, b"")

    def _members(self) -> Iterator[Member]:
        yield layout.MANIFEST, [stamping.manifest_line(self._issue)]
        for name in self._manifest["documents"]:
            yield layout.document_member(name), _stored(self._documents[name])
        scope, position = layout.scope_of(self._manifest), self._manifest["chain"]["seq"]
        inputs = Inputs(self._issue.report.commission, scope, position)
        yield from evidence_members(inputs, self._manifest, assessor=self._assessor)


def evidence_members(
    inputs: Inputs, manifest: dict[str, Any], *, assessor: bool
) -> Iterator[Member]:
    """Read each member to its end before taking the next."""
    yield layout.CHAIN, _chain(inputs.commission, manifest["chain"]["seq"])
    for kind in (listed["kind"] for listed in manifest["records"]):
        yield layout.records_member(kind), map(b"".join, inputs.lines(kind))
    if "conditions" in manifest:
        yield layout.CONDITIONS, _stored(manifest["conditions"]["sha256"])
    openings = _Openings(inputs, assessor)
    for kind, bodies in openings.by_kind().items():
        yield layout.openings_member(kind), _lines(bodies)
    for sha256 in sorted(openings.files):
        yield layout.file_member(sha256), _stored(sha256)


def _chain(commission: Commission, position: int) -> Iterator[bytes]:
    entries = AuditEntry.objects.filter(chain=str(commission.id), seq__lte=position)
    return _lines(each for some in plain_rows.sealed(entries.order_by("seq")) for each in some)


def _lines(bodies: Iterator[Row]) -> Iterator[bytes]:
    while some := list(islice(bodies, 500)):
        yield b"".join(canonical.lines_of_plain(some))


class _Openings:
    """What lies behind the salted digests. `files` is complete once all have been read."""

    def __init__(self, inputs: Inputs, everything: bool) -> None:
        self._inputs, self._everything = inputs, everything
        self.files: set[str] = set()

    def by_kind(self) -> dict[str, Iterator[Row]]:
        packs = (json.loads(p["content"]) for p in self._inputs.rows("packversion", "content"))
        bodies = (packs, self._cases(), self._outputs(), self._evidence())
        kinds = dict(zip(layout.OPENINGS, bodies, strict=True))
        plans = Plan.objects.filter(id__in=[plan["id"] for plan in self._inputs.rows("plan")])
        voices = ({"speakers": plan.outline.speakers} for plan in plans.only("id"))
        frozen = layout.frozen_clips(voices)
        return kinds | ({"clip": self._clips(frozen)} if frozen else {})

    @cached_property
    def _secret_cases(self) -> dict[str, bool]:
        """Whether it is pooled, for each case version that this edition withholds."""
        rows = () if self._everything else self._inputs.rows("caseversion", "owner_id", "facts")
        return {row["id"]: bool(row["facts"]["sample_task"]) for row in rows if not row["owner_id"]}

    def _of_attempts(self, kind: str, *fields: str) -> Iterator[tuple[Row, Row, str]]:
        """Each row on the scope's builds, with its attempt and the id of its case version."""
        attempts, versions = self._inputs.attempts, self._inputs.versions
        for row in self._inputs.rows(kind, "attempt_id", *fields):
            if attempt := attempts.get(row["attempt_id"]):
                yield row, attempt, versions[attempt["item_id"]]

    def _clips(self, frozen: list[Row]) -> Iterator[Row]:
        """A client gets none, even of its own cases: the voices are the lab's people's."""
        for listed in frozen if self._everything else ():
            clip = Clip.objects.get(id=listed["id"])
            self.files.add(clip.sha256)
            yield canonical.plain(clip.opening())

    def _cases(self) -> Iterator[Row]:
        secret = self._secret_cases
        for version in self._inputs.rows("caseversion", "salt", "content"):
            if version.pop("id") not in secret:
                self.files.update(each["sha256"] for each in version["content"]["materials"])
                yield version

    def _outputs(self) -> Iterator[Row]:
        secret = self._secret_cases
        for ending, _attempt, version in self._of_attempts("ending", "salt", "output"):
            if version not in secret:
                yield {"salt": ending["salt"], "text": ending["output"]}

    def _evidence(self) -> Iterator[Row]:
        secret, names = self._secret_cases, ("name", "size", "sha256", "salt")
        driven = {run["id"]: run["driven"] for run in self._inputs.rows("run", "driven")}
        for file, attempt, version in self._of_attempts("evidence", "source", "actor_id", *names):
            if not layout.secret_evidence(
                lab_case=version in secret,
                pooled=secret.get(version, False),
                driven=driven[attempt["run_id"]],
                source=file["source"],
                by_person=bool(file["actor_id"]),
            ):
                self.files.add(file["sha256"])
                yield {name: file[name] for name in names}


def _stored(sha256: str) -> Iterator[bytes]:
    with files.open_stored(sha256) as file:
        yield from file.chunks(_CHUNK)


class _Pipe(io.RawIOBase):
    """It cannot seek, so `zipfile` writes each member's sizes after its data."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: Any) -> int:
        self.waiting += data
        return len(data)

    def drain(self) -> bytes:
        drained, self.waiting = bytes(self.waiting), bytearray()
        return drained


def _zipped(members: Iterable[Member]) -> Iterator[bytes]:
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, chunks in members:
            # Pictures and recordings are compressed already.
            archive.compresslevel = 0 if name.startswith("files/") else 6
            with archive.open(name, "w") as member:
                for chunk in chunks:
                    member.write(chunk)
                    if len(pipe.waiting) >= _CHUNK:
                        yield pipe.drain()
    yield pipe.drain()
