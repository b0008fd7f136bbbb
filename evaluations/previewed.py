"""What a preview read from its file, kept in memory so that confirming need not read it again.

A process keeps only the last. Another process, or a later file, reads it again to the same result.
"""

import time
from collections.abc import Callable
from typing import Any, TypeVar

from django.utils import translation

T = TypeVar("T")
_LIFETIME_SECONDS = 900
# When it was read, its key and the value. At most one.
_last: list[tuple[float, object, Any]] = []


def once(key: object, read: Callable[[], T]) -> T:
    """`key` holds all that `read` depends on. The caller must not alter what it gets."""
    key = (key, translation.get_language())
    for _time, known, value in _last[:]:
        if known == key:
            return value
    forget()
    value = read()
    _last[:] = [(time.monotonic(), key, value)]
    return value


def forget() -> None:
    _last.clear()


def prune() -> None:
    _last[:] = [each for each in _last if time.monotonic() - each[0] < _LIFETIME_SECONDS]
