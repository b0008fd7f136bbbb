"""Finding compilers and linters, and preparing once what makes them quick."""

import hashlib
import os
import shutil
import subprocess
import sysconfig
import tempfile
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from common import extras
from common.errors import gettext as _
from methods.coding.execution.outcomes import LabFault, NoToolchain

_SECONDS = 900
_READY = "ready"
_scratch_lock = threading.Lock()
# At most one, which is deleted when the process ends.
_scratch_folders: list[tempfile.TemporaryDirectory[str]] = []


def find(program: str, debian: str, conda: str) -> Path:
    """The real path of a program on the PATH. The others are the packages that hold it."""
    if path := shutil.which(program):
        return Path(path).resolve()
    message = _(
        "%(program)s is missing. Install %(debian)s from Debian, or %(conda)s from conda-forge."
    )
    raise NoToolchain(message % {"program": program, "debian": debian, "conda": conda})


def of_extra(program: str) -> str:
    folders = os.pathsep.join([sysconfig.get_path("scripts"), os.getenv("PATH", "")])
    if path := shutil.which(program, path=folders):
        return path
    raise LabFault(f"{program}: {extras.advice('coding')}")


def conda_prefix(program: Path) -> list[Path]:
    """The environment that holds the program and its libraries, if it is in one."""
    return [folder for folder in program.parents if (folder / "conda-meta").is_dir()][:1]


def library_path(program: Path) -> dict[str, str]:
    """Without /proc, the loader cannot find the libraries beside a program by itself."""
    libraries = ":".join(str(prefix / "lib") for prefix in conda_prefix(program))
    return {"LD_ORIGIN_PATH": str(program.parent), "LD_LIBRARY_PATH": libraries}


def prepared(name: str, inputs: Iterable[Path], make: Callable[[Path], None]) -> Path:
    """A folder in the user's cache that `make` has filled, anew whenever an input changes.

    It is made from the lab's own files, and sandboxes can only read it.
    """
    import platformdirs

    stamps = [(str(path), path.stat().st_mtime_ns) for path in inputs if path.exists()]
    key = hashlib.sha256(repr(stamps).encode()).hexdigest()[:16]
    folder = platformdirs.user_cache_path("gradelab") / "toolchains" / f"{name}-{key}"
    if (folder / _READY).exists():
        return folder
    try:
        if not _can_hold(folder.parent):
            folder = _scratch() / folder.name
        _fill(folder, make)
    except OSError as error:
        raise _unprepared(name, str(error)) from error
    return folder


def _can_hold(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK)


def _scratch() -> Path:
    """This process's own, where the home is read-only, as in many CI containers."""
    with _scratch_lock:
        if not _scratch_folders:
            _scratch_folders.append(tempfile.TemporaryDirectory(prefix="gradelab-toolchains-"))
            Path(_scratch_folders[0].name).chmod(0o755)
        return Path(_scratch_folders[0].name)


def _fill(folder: Path, make: Callable[[Path], None]) -> None:
    from filelock import FileLock

    with FileLock(f"{folder}.lock"):
        if not (folder / _READY).exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            make(folder)
            # A root worker's sandbox has another user.
            for path in (folder, *folder.rglob("*")):
                path.chmod(0o755)
            (folder / _READY).touch()


def call(command: Sequence[str | Path], **options: Any) -> str:
    """Runs outside the sandbox, so it is never given an answer."""
    try:
        done = subprocess.run(command, capture_output=True, timeout=_SECONDS, **options)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise _unprepared(Path(command[0]).name, str(error)) from error
    if done.returncode:
        said = (done.stderr + done.stdout).decode(errors="replace")
        raise _unprepared(Path(command[0]).name, " ".join(said.split())[:300])
    return str(done.stdout.decode(errors="replace"))


def _unprepared(name: str, cause: str) -> LabFault:
    names = {"program": name, "cause": cause}
    return LabFault(_("%(program)s could not be prepared: %(cause)s") % names)
