"""Which rows are a batch's, and what its closing record says of them. See docs/bundle.md."""

import hashlib
import os
import time
from typing import Any
from uuid import UUID

# A row's id is its batch's with its number, from 1, in place of the last eight zeros.
PREFIX = 28


def new_batch() -> str:
    """A UUID of version 7, so that rows made together lie together in every index."""
    now, noise = time.time_ns() // 10**6, os.urandom(10).hex()
    variant = "89ab"[int(noise[3], 16) % 4]
    return batch_of(str(UUID(f"{now:012x}7{noise[:3]}{variant}{noise[4:19]}")))


def batch_of(id: str) -> str:
    """For a row of no batch, an id that no batch has."""
    return id[:PREFIX] + "00000000"


def row_id(batch: str, number: int = 0xFFFFFFFF) -> str:
    """By default the last that there could be."""
    return row_ids(batch, range(number, number + 1))[0]


def row_ids(batch: str, numbers: range) -> list[str]:
    prefix = batch[:PREFIX]
    return [f"{prefix}{number:08x}" for number in numbers]


class Tally:
    """Over the lines of one kind of record, each with its line feed, in the order of their ids."""

    def __init__(self) -> None:
        self._count, self._hasher = 0, hashlib.sha256()

    def add(self, *lines: bytes) -> None:
        self._count += len(lines)
        self._hasher.update(b"".join(lines))

    def as_json(self) -> dict[str, Any]:
        return {"count": self._count, "sha256": self._hasher.hexdigest()}
