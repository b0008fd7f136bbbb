"""The lab's environments: named folders of libraries, which a sandbox shows read-only."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from common.errors import gettext as _
from methods.coding.execution.outcomes import NoToolchain

_MOST_NAMED = 40


def root() -> Path:
    """Not in the lab's data folder, which `gradelab eval` does without and sandboxes hide."""
    import platformdirs

    chosen = os.getenv("GRADELAB_ENVIRONMENTS")
    return Path(chosen) if chosen else platformdirs.user_data_path("gradelab") / "environments"


def names() -> list[str]:
    return sorted(path.name for path in root().glob("[!.]*") if _is_filled(path))


def libraries(name: str) -> list[Path]:
    """For `run_tests`. Raises `NoToolchain` if this machine lacks the environment."""
    if not name:
        return []
    if name not in names():
        message = _("The environment “%s” is missing. The lab must prepare it on this computer.")
        raise NoToolchain(message % name)
    folder = (root() / name).resolve()
    return [folder / "node_modules" if (folder / "node_modules").is_dir() else folder]


def described(name: str) -> str:
    """With the versions of what it holds, as in `data (numpy 2.1.0)`."""
    found = sorted(_packages(*libraries(name)))
    listed = ", ".join(found[:_MOST_NAMED]) + ", …" * (len(found) > _MOST_NAMED)
    return f"{name} ({listed})" if found else name


def _is_filled(folder: Path) -> bool:
    return folder.is_dir() and any(folder.iterdir())


def _packages(folder: Path) -> Iterator[str]:
    yield from (path.stem.replace("-", " ", 1) for path in folder.glob("*.dist-info"))
    yield from (path.name for path in folder.glob("*.jar"))
    for path in (*folder.glob("*/package.json"), *folder.glob("@*/*/package.json")):
        with suppress(OSError, ValueError, KeyError, TypeError):
            yield "{name} {version}".format_map(json.loads(path.read_bytes()))
    with suppress(OSError):
        lines = (folder / "versions.txt").read_text("utf-8", "replace").splitlines()
        yield from filter(None, map(str.strip, lines))
