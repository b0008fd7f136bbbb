"""Creating a file that holds a secret."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path


def create_once(path: Path, text: str) -> str:
    """Write it for its owner alone, unless it is there. Returns what it holds."""
    if not path.exists():
        # Linking a finished file lets one of two writers win, and neither read half a key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(text)
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                path.hardlink_to(draft.name)
    return path.read_text()
