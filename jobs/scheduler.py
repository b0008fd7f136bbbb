"""Periodic work. A package or a method registers its own with `every`, in its `tasks.py`.

It runs on threads, not through the broker: recovery must work when the broker or the pool is
stuck. Several processes may run the same function, so each must be safe to run twice.
"""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Literal

from django.db import close_old_connections
from django.utils.module_loading import autodiscover_modules

from jobs import connections

# Any worker; the server's workers, not a bench's; `gradelab beat` and the workers that do its job.
Where = Literal["worker", "server", "beat"]

_FIRST_WAIT = 5
_log = logging.getLogger(__name__)
# Each function's interval in seconds, by where it runs.
_registered: dict[Where, dict[Callable[[], object], float]] = defaultdict(dict)


def every(seconds: float, function: Callable[[], object], *, on: Where = "server") -> None:
    _registered[on][function] = seconds


def registered(on: Where) -> dict[Callable[[], object], float]:
    autodiscover_modules("tasks")
    return _registered[on]


def start(on: Where) -> None:
    for function, seconds in registered(on).items():
        threading.Thread(target=_repeat, args=(function, seconds), daemon=True).start()


def _repeat(function: Callable[[], object], seconds: float) -> None:
    # Soon after the start too, or a server that is restarted often would never get to it.
    time.sleep(min(seconds, _FIRST_WAIT))
    while True:
        try:
            close_old_connections()
            function()
        except Exception:
            _log.exception("%s failed, and will be tried again", function.__name__)
        connections.give_back()
        time.sleep(seconds)
