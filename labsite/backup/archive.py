"""A backup: one encrypted ZIP with the database, the file store, the keys and the checkpoints."""

import json
import os
import re
import secrets
import shutil
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import connection
from django.utils import timezone
from pyrage import x25519

from accounts import recovery
from accounts.models import Lab
from audit import files
from common.errors import Refusal
from common.memory import gc_paused
from labsite.backup import encryption, tables
from labsite.home import secret_key

FORMAT = 2
_INDEX = "backup.json"
_NAME = r"\w[\w.+-]*"
_KEPT = re.compile(rf"(files|keys|checkpoints)(/{_NAME}){{1,2}}|secret\.key|demo-accounts\.json")
_ABANDONED_SECONDS = 3600


def write(path: Path) -> dict[str, Any]:
    """The file appears only once it is whole, and only its owner can read it."""
    if not _holds_a_lab():
        raise Refusal(f"{settings.HOME} holds no lab. Check GRADELAB_HOME and DATABASE_URL.")
    with (
        _writing(path) as draft,
        encryption.encrypting(draft, recovery.recipients()) as plain,
        zipfile.ZipFile(plain, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        return _fill(archive)


def restore(path: Path, key: x25519.Identity | None = None) -> dict[str, Any]:
    """The rows go in last and together, so a restore that fails leaves no lab behind."""
    if _holds_a_lab():
        raise Refusal(
            "A lab is already here. Restore into an empty GRADELAB_HOME and an empty database."
        )
    try:
        with encryption.opened(path, key) as plain, zipfile.ZipFile(plain) as archive:
            index = json.loads(archive.read(_INDEX))
            migrations = [(app, name) for app, name in index["migrations"]]
            if index["format"] not in (1, FORMAT) or tables.unknown(migrations):
                raise Refusal(
                    f"{path} is from a later release ({index['release']}). Upgrade first."
                )
            for name in filter(_KEPT.fullmatch, archive.namelist()):
                _extract(archive, name)
            # The migrations that follow encrypt under the lab's key, not this folder's first one.
            settings.SECRET_KEY = secret_key(settings.HOME)
            if key:
                recovery.adopt(key)
            tables.create_at(migrations)
            with gc_paused(), tables.loading():
                for table, model in tables.models_at(migrations).items():
                    with archive.open(f"database/{table}.jsonl") as lines:
                        if tables.load(model, lines, index["format"]) != index["rows"][table]:
                            raise ValueError(f"rows of {table} are missing")
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError) as error:
        raise Refusal(f"{path} is not a whole GradeLab backup: {error}.") from error
    return index


def _fill(archive: zipfile.ZipFile) -> dict[str, Any]:
    # Checkpoints before the rows, files and keys after: nothing then names what is missing.
    _add(archive, "checkpoints")
    with tables.snapshot():
        migrations, made, rows = tables.applied(), timezone.now(), {}
        for table, model in tables.models_at(migrations).items():
            with archive.open(f"database/{table}.jsonl", "w", force_zip64=True) as member:
                rows[table] = tables.dump(model, member)
    for part in ("keys", "secret.key", "demo-accounts.json"):
        _add(archive, part)
    index = {
        "format": FORMAT,
        "release": version("gradelab"),
        "made": made.isoformat(),
        "migrations": migrations,
        "rows": rows,
        "files": _add_files(archive),
    }
    archive.writestr(_INDEX, json.dumps(index))
    return index


def _add(archive: zipfile.ZipFile, part: str) -> None:
    root = _place(part)
    for file in sorted(root.rglob("*")) if root.is_dir() else [root]:
        name = Path(part, file.relative_to(root)).as_posix()
        if _KEPT.fullmatch(name) and file.is_file():
            archive.write(file, name)


def _add_files(archive: zipfile.ZipFile) -> int:
    names = [name for name in files.names() if _KEPT.fullmatch(f"files/{name}")]
    for name in names:
        # Not deflated, since evidence is mostly compressed already.
        member = zipfile.ZipInfo(f"files/{name}")
        with (
            default_storage.open(name) as file,
            archive.open(member, "w", force_zip64=True) as copy,
        ):
            shutil.copyfileobj(file, copy, 2**20)
    return len(names)


def _extract(archive: zipfile.ZipFile, name: str) -> None:
    part, _slash, rest = name.partition("/")
    with archive.open(name) as source:
        if part == "files":
            file = File(source)
            file.size = archive.getinfo(name).file_size
            default_storage.save(rest, file)
            return
        target = _place(part) / rest
        target.parent.mkdir(parents=True, exist_ok=True)
        target.touch(mode=0o644 if part == "checkpoints" else 0o600)
        with target.open("wb") as copy:
            shutil.copyfileobj(source, copy)


def _place(part: str) -> Path:
    return settings.CHECKPOINTS if part == "checkpoints" else settings.HOME / part


def _holds_a_lab() -> bool:
    if Lab._meta.db_table not in connection.introspection.table_names():
        return False
    return Lab.objects.values("pk").exists()


@contextmanager
def _writing(path: Path) -> Iterator[IO[bytes]]:
    """A file for its owner alone. It appears once whole, and a killed writer leaves nothing."""
    _remove_abandoned(path)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        file, nameless = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o600), True
    except (AttributeError, OSError):
        # Only Linux has files without a name, and not on a network share.
        file, nameless = os.open(draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600), False
    try:
        with os.fdopen(file, "wb") as output:
            yield output
            output.flush()
            os.fsync(file)
            if nameless:
                # With a `src_dir_fd`, Python calls `linkat`, which follows the link.
                os.link(f"/proc/self/fd/{file}", draft, src_dir_fd=file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _remove_abandoned(path: Path) -> None:
    """The drafts of this backup, or of one whose name differs in its digits, such as a date."""
    name = r"\d+".join(map(re.escape, re.split(r"\d+", path.name)))
    for file in path.parent.glob(".*"):
        if re.fullmatch(rf"\.{name}\.[a-z0-9_]{{8}}", file.name):
            with suppress(OSError):
                if file.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                    file.unlink()
