"""The file in which an unfinished run keeps a build's attempts, one a line."""

import hashlib
import json
import os
import time
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import IO

from evaluations.outline import CaseOutline
from labsite.evaluating.attempts import Attempt

# After longer, another build is likely to be behind the same address.
_KEPT_SECONDS = 12 * 3600


class ResumeFile:
    """Its name is a digest of `setting`, and its lines name their cases' digests."""

    def __init__(self, setting: object) -> None:
        digest = hashlib.sha256(json.dumps(setting, sort_keys=True).encode()).hexdigest()
        self.path = Path(f".gradelab-eval-{digest[:16]}.jsonl")
        self.unwritable = False
        self._file: IO[bytes] | None = None
        self._lock = Lock()

    def read(self, items: list[CaseOutline]) -> dict[str, Attempt]:
        """By plan item."""
        digests, found = {item.item: item.digest for item in items}, {}
        with suppress(OSError):
            if time.time() - self.path.stat().st_mtime > _KEPT_SECONDS:
                self.path.unlink()
            with self.path.open("rb") as lines:
                for line in lines:
                    # A kill may have cut a line short.
                    with suppress(ValueError, TypeError):
                        item, digest, fields = json.loads(line)
                        if digests.get(item) == digest:
                            found[item] = Attempt(**fields)
        return found

    def add(self, item: CaseOutline, attempt: Attempt) -> None:
        # The line break comes first, so that a line that was cut spoils no other.
        line = "\n" + json.dumps([item.item, item.digest, vars(attempt)])
        with self._lock:
            try:
                self._file = self._file or open(self.path, "ab", 0, opener=_private)  # noqa: SIM115
                self._file.write(line.encode())
            except OSError:
                self.unwritable = True

    def close(self) -> None:
        with self._lock:
            if self._file:
                self._file.close()
            self._file = None

    def delete(self) -> None:
        with suppress(OSError):
            self.path.unlink()


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
