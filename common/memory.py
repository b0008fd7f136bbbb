"""Making many objects at once."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
_MANY = 100_000


def drained(items: list[T]) -> Iterator[T]:
    """Empties the list as it goes, so that what is made of its items takes their memory."""
    items.reverse()
    while items:
        yield items.pop()


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pause the search for cycles, which making many lasting objects would set off in vain."""
    was_on, before = gc.isenabled(), gc.get_count()[0]
    gc.disable()
    try:
        yield
    finally:
        if gc.get_count()[0] - before > _MANY // 4:
            _return_free_blocks()
        if was_on:
            if gc.get_count()[0] > _MANY:
                # Makes them old, where the collector would walk them once for each generation.
                gc.freeze()
                gc.unfreeze()
            gc.enable()


def _return_free_blocks() -> None:
    """glibc keeps freed blocks of up to 32 MB, which small objects cannot reuse."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
