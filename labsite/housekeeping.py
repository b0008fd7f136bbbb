"""Recurring chores. Every worker does them on threads of its own, so each is safe to do twice.

They do not go through the queue: recovery must work when the broker or the pool is stuck.
"""

import logging
import threading
import time
from collections.abc import Callable

from django.conf import settings
from django.db import close_old_connections

from accounts import mail
from audit import checkpoints
from devices import sensors
from devices.engine import recovery
from devices.models import Worker
from jobs import connections, outbox
from labsite import queue_mail
from labsite.api import idempotency
from reports.certificates import status
from web import submissions

_FIRST_WAIT = 5
_log = logging.getLogger(__name__)


def start(*, bench: str) -> None:
    def report() -> None:
        Worker.report(bench)

    chores: list[tuple[Callable[[], object], float]] = [
        (recovery.sweep, settings.LEASE_SECONDS / 4),
        (outbox.sweep, settings.LEASE_SECONDS / 4),
        (sensors.poll_due, 3),
        (report, 5),
        (idempotency.prune_keys, 600),
        (submissions.prune, 600),
    ]
    if not bench:
        # The signing key stays on the server.
        chores.append((checkpoints.write, 600))
        chores += [(status.record_lapses, 60), (queue_mail.announce, 30), (mail.drain, 5)]
    for chore, interval in chores:
        threading.Thread(target=_repeat, args=(chore, interval), daemon=True).start()


def _repeat(chore: Callable[[], object], interval: float) -> None:
    # Soon after the start too, or a server that is restarted often would never get to it.
    time.sleep(min(interval, _FIRST_WAIT))
    while True:
        try:
            close_old_connections()
            chore()
        except Exception:
            _log.exception("%s failed, and will be tried again", chore.__name__)
        connections.give_back()
        time.sleep(interval)
