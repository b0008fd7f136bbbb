"""How far long work has come. A worker listens, and cancels the work by raising `Cancelled`."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

PAUSE = 0.4
Listener = Callable[[int, int], None]
_listener: ContextVar[Listener | None] = ContextVar("progress", default=None)


class Cancelled(Exception):
    """Not a `Refusal`, which a form or a row would catch."""


def report(done: int, total: int) -> None:
    """Call it only where the work can stop without leaving anything half done."""
    if listener := _listener.get():
        listener(done, total)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """It hears the first report, and then one at most every `PAUSE` seconds."""
    due = 0.0

    def throttled(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            listener(done, total)
            due = time.monotonic() + PAUSE

    token = _listener.set(throttled)
    try:
        yield
    finally:
        _listener.reset(token)
