"""Making many objects at once."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
_MANY = 100_000
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def return_large_blocks() -> None:
    """Left to itself, glibc keeps freed blocks of up to 32 MB, which objects cannot reuse."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, 2 * 2**20)
        mallopt(_M_TRIM_THRESHOLD, 4 * 2**20)


def drained(items: list[T]) -> Iterator[T]:
    """Empties the list as it goes, so that what is made of its items takes their memory."""
    items.reverse()
    while items:
        yield items.pop()


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pause the search for cycles, which making many lasting objects would set off in vain."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            if gc.get_count()[0] > _MANY:
                # Makes them old, where the collector would walk them once for each generation.
                gc.freeze()
                gc.unfreeze()
            gc.enable()
