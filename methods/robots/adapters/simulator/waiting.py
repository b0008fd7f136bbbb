"""Deadlines for a policy server that may answer one request at a time, as openpi's does.

Time spent behind another trial's request is not the policy's. So a request's clock starts again
whenever the server answers another one.
"""

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Self

# An asyncio server takes several turns of its loop to read a request or a handshake, and may
# answer each other client in every turn.
_TURNS_OF_A_RIVAL = 4
_lock = threading.Lock()
# By address: this process's unanswered requests, oldest first.
_waiting: dict[str, list["Wait"]] = defaultdict(list)

# Given a number of past seconds, how many other trials ran in them on any worker.
Rivals = Callable[[float], int]


class Wait:
    """One request, for the length of a `with` block."""

    def __init__(self, url: str, seconds: float, rivals: Rivals | None = None) -> None:
        self._url, self._seconds, self._rivals = url, seconds, rivals
        self._began = time.monotonic()
        self._deadline = self._began + seconds
        self._restarts = self._most_rivals = 0

    def __enter__(self) -> Self:
        with _lock:
            queue = _waiting[self._url]
            queue.append(self)
            for wait in queue:
                wait._most_rivals = max(wait._most_rivals, len(queue) - 1)
        return self

    def __exit__(self, *_details: object) -> None:
        with _lock:
            queue, now = _waiting[self._url], time.monotonic()
            queue.remove(self)
            for wait in queue:
                # Bounded, or a request that a parallel server has dropped would wait for ever.
                if wait._restarts < _TURNS_OF_A_RIVAL * wait._most_rivals:
                    wait._restarts += 1
                    wait._deadline = max(wait._deadline, now + wait._seconds)

    def left(self) -> float:
        """Seconds. None are left only once the requests before this one have ended."""
        now = time.monotonic()
        if now < self._deadline:
            return self._deadline - now
        with _lock:
            if _waiting[self._url][0] is not self:
                return self._seconds
        if self._rivals:
            # Other workers' answers cannot be seen from here, so allow for the most.
            unseen, self._rivals = self._rivals(now - self._began) - self._most_rivals, None
            self._deadline += max(0, unseen) * _TURNS_OF_A_RIVAL * self._seconds
        return self._deadline - now
