"""Reading an untrusted ZIP: within limits, in pieces, and never onto a disk."""

import hashlib
import io
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any, TypeVar

import msgspec

from common.errors import Refusal
from reports.verification import layout
from reports.verification.findings import Damage, Findings

MAX_ARCHIVE_BYTES = 100 * 2**30
MAX_MEMBERS = 100_000
# All members outside files/.
MAX_TEXT_BYTES = 4 * 2**30
MAX_LINES = 20_000_000
# A plan is one line, of about 500 bytes a case.
MAX_LINE_BYTES = 256 * 2**20
# Unpacked, an archive may be so many bytes and `MAX_EXPANSION` times its own size.
MAX_FREE_BYTES = 256 * 2**20
# Attempts and judgements shrink to a sixtieth, and a client's bundle may hold little else.
MAX_EXPANSION = 100
# The longest name's entry, with ZIP64 sizes and some room for another tool's extra fields.
_DIRECTORY_BYTES_A_MEMBER = 180
_BLOCK_BYTES = 2**17
T = TypeVar("T")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class _Metered(io.BufferedReader):
    """`zipfile` reads the whole directory at once, before its entries can be counted."""

    def read(self, size: int | None = -1) -> bytes:
        if size and size > MAX_MEMBERS * _DIRECTORY_BYTES_A_MEMBER:
            raise _too_many()
        return super().read(size)


class Archive:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._zip, self._lines = archive, 0
        self.names = [member.orig_filename for member in archive.infolist()]
        self._present = set(self.names)

    def __contains__(self, name: str) -> bool:
        return name in self._present

    def read(self, name: str, limit: int) -> bytes:
        with self._open(name) as member:
            if self._zip.getinfo(name).file_size > limit:
                raise Refusal(f"{name} is larger than {limit >> 20} MB.")
            return b"".join(iter(lambda: member.read(2**20), b""))

    def lines(self, name: str) -> Iterator[tuple[int, bytes, dict[str, Any]]]:
        """Each line's number, bytes and object."""
        for number, text in enumerate(self.texts(name), 1):
            yield number, text, _parsed(text, name, number)

    def texts(self, name: str) -> Iterator[bytes]:
        return chain.from_iterable(texts for _first, texts in self._blocks(name))

    def records(
        self, name: str, decoder: msgspec.json.Decoder[T]
    ) -> Iterator[tuple[int, list[bytes], list[T]]]:
        """Some lines at a time: the first one's number, their bytes and their records."""
        for first, texts in self._blocks(name):
            records: list[T] = []
            try:
                records.extend(map(decoder.decode, texts))
            except (RecursionError, ValueError) as error:
                number = first + len(records)
                _parsed(texts[len(records)], name, number)
                cause = str(error)[:200]
                raise Damage(f"{name}, line {number} is no record of its kind ({cause}).") from None
            yield first, texts, records

    def _blocks(self, name: str) -> Iterator[tuple[int, list[bytes]]]:
        with self._open(name) as member:
            buffered = io.BufferedReader(member, 2**18)  # type: ignore[type-var]
            first = 1
            while texts := io.BytesIO(buffered.read(_BLOCK_BYTES)).readlines():
                if texts[-1][-1:] != b"\n":
                    texts[-1] += buffered.readline(MAX_LINE_BYTES)
                self._lines += len(texts)
                if self._lines > MAX_LINES:
                    raise Refusal(f"The bundle has more than {MAX_LINES:,} lines.")
                if max(map(len, texts)) >= MAX_LINE_BYTES:
                    fitting = [len(text) < MAX_LINE_BYTES for text in texts]
                    number, limit = first + fitting.index(False), MAX_LINE_BYTES >> 20
                    raise Refusal(f"{name}, line {number} is longer than {limit} MB.")
                if texts[-1][-1:] != b"\n":
                    raise _malformed(name, first + len(texts) - 1)
                yield first, texts
                first += len(texts)

    def measure(self, name: str) -> tuple[str, int]:
        """A member's SHA-256 and size."""
        with self._open(name) as member:
            sha256 = hashlib.file_digest(member, "sha256").hexdigest()  # type: ignore[call-overload]
        return sha256, self._zip.getinfo(name).file_size

    def require_exactly(self, expected: Sequence[str], findings: Findings) -> None:
        wanted, before = set(expected), len(findings.problems)
        for name, count in Counter(self.names).items():
            if name not in wanted:
                findings.problem(f"{name[:200]} is not part of the bundle.")
            elif count > 1:
                findings.problem(f"{name} is repeated.")
        for name in expected:
            if name not in self:
                findings.problem(f"{name} is missing.")
        if len(findings.problems) == before:
            for found, name in zip(self.names, expected, strict=True):
                if found != name:
                    findings.problem(f"{found} is out of order: {name} belongs in its place.")
                    break
        members = self._zip.infolist()
        if self._zip.comment or members[0].header_offset or any(m.comment for m in members):
            findings.problem("The archive holds a comment, or data before its first member.")

    @contextmanager
    def _open(self, name: str) -> Iterator[IO[bytes]]:
        if name not in self:
            raise Damage(f"{name} is missing.")
        try:
            # Other methods unpack without a bound on memory.
            if self._zip.getinfo(name).compress_type > zipfile.ZIP_DEFLATED:
                raise Damage(f"{name} is compressed by a method other than Deflate.")
            with self._zip.open(name) as member:
                yield member
        except _ZIP_FAULTS as error:
            raise Damage(f"{name} is damaged and cannot be unpacked.") from error


@contextmanager
def open_archive(path: Path, reader: type[Archive] = Archive) -> Iterator[Archive]:
    """A `Refusal` for what is no bundle or is past a limit, and `Damage` for a broken one."""
    size = path.stat().st_size
    if size > MAX_ARCHIVE_BYTES:
        raise Refusal(f"The file is larger than {MAX_ARCHIVE_BYTES >> 30} GB.")
    unrelated = Refusal("This is neither a GradeLab evidence bundle nor a PDF.")
    with _Metered(io.FileIO(path)) as file:
        begins_as_bundle = layout.MANIFEST.encode() in file.read(100)
        try:
            archive = zipfile.ZipFile(file)
        except _ZIP_FAULTS as error:
            if begins_as_bundle:
                raise Damage("The archive is damaged or cut short.") from error
            raise unrelated from error
        _check_limits(archive.infolist(), size)
        opened = reader(archive)
        if layout.CHAIN not in opened and layout.records_member("attempt") not in opened:
            raise unrelated
        yield opened


def _check_limits(members: Sequence[zipfile.ZipInfo], size: int) -> None:
    if len(members) > MAX_MEMBERS:
        raise _too_many()
    text = sum(m.file_size for m in members if not m.filename.startswith("files/"))
    if text > MAX_TEXT_BYTES:
        raise Refusal(f"The archive holds more than {MAX_TEXT_BYTES >> 30} GB outside files/.")
    if sum(member.file_size for member in members) > MAX_FREE_BYTES + MAX_EXPANSION * size:
        raise Refusal(f"The archive unpacks to more than {MAX_EXPANSION} times its size.")


def _too_many() -> Refusal:
    return Refusal(f"The archive has more than {MAX_MEMBERS:,} entries.")


def _parsed(text: bytes, name: str, number: int) -> dict[str, Any]:
    try:
        return layout.parse(text)
    except layout.TooDeep:
        limit = layout.MAX_NESTING
        raise Refusal(f"{name}, line {number} is nested deeper than {limit} levels.") from None
    except ValueError:
        raise _malformed(name, number) from None


def _malformed(name: str, number: int) -> Damage:
    return Damage(f"{name}, line {number} is not a JSON object and a line feed.")
