"""Sharing the database among a process's many threads."""

import threading
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.backends.signals import connection_created

_sqlite_writer = threading.RLock()


def share(most: int) -> bool:
    """For a process that lives long, before its first query. False on SQLite, which has no pool."""
    database = settings.DATABASES["default"]
    if "postgresql" not in database["ENGINE"]:
        return False
    # The pool's pauses between tries double, and would outlast the database's restart.
    pool = {"min_size": 1, "max_size": most, "max_idle": 30, "reconnect_timeout": 5}
    database.setdefault("OPTIONS", {})["pool"] = pool
    connection_created.connect(_replace_dead)
    return True


def give_back() -> None:
    """Before a thread waits for something else. Its next query borrows a connection again."""
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()


def write_lock() -> AbstractContextManager[object]:
    """Writers queue here: SQLite's own waiters poll, so among many a heartbeat can starve."""
    return _sqlite_writer if connection.vendor == "sqlite" else nullcontext()


def _replace_dead(connection: Any, **_details: Any) -> None:
    """All at once. `CONN_HEALTH_CHECKS` would pause after each, for minutes after a restart."""
    if connection.pool and not connection.is_usable():
        connection.close()
        connection.pool.check()
        connection.connect()
