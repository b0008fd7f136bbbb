"""Writing a file that appears only once it is whole, and leaves nothing if its writer is killed."""

import os
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

_ABANDONED_SECONDS = 3600


@contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read it."""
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
