"""Asking a service over HTTP: waiting out its passing faults, and staying stoppable meanwhile."""

import random
import ssl
import time
from collections.abc import Callable
from concurrent.futures import Future
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from threading import Thread
from typing import TypeVar

import httpx2

from common.errors import this_language
from devices.adapters.contract import Outage

Answer = TypeVar("Answer")
_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.2


class Busy(Outage):
    """A fault that may pass. `wait` is how long the service asked to be left alone."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait


def retried(
    ask: Callable[[], Answer],
    alive: Callable[[], None],
    *,
    time_limit: float,
    late: Exception,
    retries: int,
    first_wait: float,
    longest_wait: float,
) -> Answer:
    """Ask again while it raises `Busy`. A try that outlasts `time_limit` raises `late`."""
    tried = 0
    while True:
        try:
            return _watched(ask, alive, time_limit, late)
        except Busy as busy:
            # Jitter keeps a device's slots from all coming back at once.
            usual = min(first_wait * 2**tried * random.uniform(1, 1.5), longest_wait)
            pause = usual if busy.wait is None else busy.wait
            if tried == retries or pause > longest_wait:
                raise
        tried, until = tried + 1, time.monotonic() + pause
        while (left := until - time.monotonic()) > 0:
            alive()
            time.sleep(min(left, _POLL_SECONDS))


def retry_after(header: str) -> float | None:
    """Seconds to wait, from either of the header's forms (RFC 9110, 10.2.3)."""
    if header.strip().isdecimal():
        return float(header)
    try:
        then = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    return max(0.0, (then.replace(tzinfo=then.tzinfo or UTC) - datetime.now(UTC)).total_seconds())


def timeout(seconds: float) -> httpx2.Timeout:
    return httpx2.Timeout(seconds, connect=min(seconds, _CONNECT_SECONDS))


@cache
def certificates() -> ssl.SSLContext:
    """Loading them takes longer than a local request."""
    return httpx2.create_ssl_context()


def _watched(
    ask: Callable[[], Answer], alive: Callable[[], None], time_limit: float, late: Exception
) -> Answer:
    """In a thread, so that a cancelled run need not wait for a slow service."""
    language, asking = this_language(), Future[Answer]()

    def in_thread() -> None:
        try:
            with language:
                asking.set_result(ask())
        except Exception as error:
            asking.set_exception(error)

    # A daemon, so that the process need not wait either.
    thread, deadline = Thread(target=in_thread, daemon=True), time.monotonic() + time_limit + 1
    thread.start()
    thread.join(_POLL_SECONDS)
    while thread.is_alive():
        alive()
        if time.monotonic() > deadline:
            raise late
        thread.join(_POLL_SECONDS)
    return asking.result(0)
