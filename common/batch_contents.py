"""Which rows are a batch's, and what its closing record says of them. See docs/bundle.md."""

import hashlib
from typing import Any

# A row's id is its batch's with its number, from 1, in place of the last eight zeros.
PREFIX = 28


def batch_of(id: str) -> str:
    """For a row of no batch, an id that no batch has."""
    return row_id(id, 0)


def row_id(batch: str, number: int = 0xFFFFFFFF) -> str:
    """By default the last that there could be."""
    return f"{batch[:PREFIX]}{number:08x}"


class Tally:
    """Over the lines of one kind of record, each with its line feed, in the order of their ids."""

    def __init__(self) -> None:
        self._count, self._hasher = 0, hashlib.sha256()

    def add(self, *lines: bytes) -> None:
        self._count += len(lines)
        self._hasher.update(b"".join(lines))

    def as_json(self) -> dict[str, Any]:
        return {"count": self._count, "sha256": self._hasher.hexdigest()}
