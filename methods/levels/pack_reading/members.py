"""The files of a pack, from one YAML file, a ZIP or a folder."""

import io
import unicodedata
import zipfile
import zlib
from collections.abc import Sequence
from itertools import islice
from pathlib import Path, PurePosixPath

from common.errors import Refusal
from common.errors import gettext as _
from common.tables.limits import MEGABYTE
from common.tables.text import member_name

# docs/standards.md states the same figures.
MAX_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_FILES = 2000

Members = dict[PurePosixPath, bytes]

_LITTER = {"__macosx", "thumbs.db", "desktop.ini"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)


def is_yaml(path: PurePosixPath) -> bool:
    return path.suffix.lower() in (".yaml", ".yml")


def from_bytes(content: bytes, name: str) -> Members:
    if len(content) > MAX_BYTES:
        raise Refusal(_("A pack's file may have at most %d MB.") % (MAX_BYTES // MEGABYTE))
    if content.startswith(b"PK") or name.lower().endswith(".zip"):
        try:
            return _unzipped(content)
        except _DAMAGE:
            raise Refusal(_("The ZIP is damaged. Make it again.")) from None
    if content.startswith((b"Rar!", b"7z\xbc", b"\x1f\x8b")):
        raise Refusal(_("Only ZIP archives are read. Compress the folder as a ZIP."))
    return {PurePosixPath(PurePosixPath(name).name): content}


def from_path(path: Path) -> Members:
    try:
        if not path.is_dir():
            with path.open("rb") as stream:
                return from_bytes(stream.read(MAX_BYTES + 1), path.name)
        found = ((_name(file.relative_to(path).as_posix()), file) for file in path.rglob("*"))
        wanted = ((name, file) for name, file in found if file.is_file() and not _is_litter(name))
        files = dict(islice(wanted, MAX_FILES + 1))
        _require_room([file.stat().st_size for file in files.values()])
        return {name: file.read_bytes() for name, file in files.items()}
    except OSError as error:
        names = {"file": path, "cause": error.strerror}
        raise Refusal(_("%(file)s cannot be read: %(cause)s.") % names) from error


def zipped(members: Members, folder: str) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in sorted(members):
            archive.writestr(f"{folder}/{name}", members[name])
    return content.getvalue()


def _unzipped(content: bytes) -> Members:
    members: Members = {}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        # Windows PowerShell writes backslashes.
        entries = [e for e in archive.infolist() if not e.filename.endswith(("/", "\\"))]
        _require_room([entry.file_size for entry in entries])
        for entry in entries:
            if _is_litter(path := _name(member_name(entry))):
                continue
            if entry.flag_bits & 1:
                raise Refusal(_("The ZIP has a password. Make it again without one."))
            # The other methods are unpacked whole, whatever size they declare.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refusal(_("Make the ZIP again with the usual compression, Deflate."))
            if path in members:
                raise Refusal(_("The ZIP holds %s twice. Make it again.") % path)
            with archive.open(entry) as stream:
                members[path] = stream.read(entry.file_size + 1)
    return members


def _name(text: str) -> PurePosixPath:
    """macOS stores an accent apart from its letter."""
    return PurePosixPath(unicodedata.normalize("NFC", text))


def _is_litter(path: PurePosixPath) -> bool:
    return any(part.startswith((".", "~$")) or part.lower() in _LITTER for part in path.parts)


def _require_room(sizes: Sequence[int]) -> None:
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_UNPACKED_BYTES:
        limits = {"files": MAX_FILES, "size": MAX_UNPACKED_BYTES // MEGABYTE}
        raise Refusal(_("A pack may hold at most %(files)d files and %(size)d MB.") % limits)
