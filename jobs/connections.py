"""Sharing the database among a process's many threads."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from itertools import count
from typing import Any

from django.conf import settings
from django.db import OperationalError, connection
from django.db.backends.signals import connection_created

_TRY_MILLISECONDS = 8
_trying = threading.Lock()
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


@contextmanager
def kept_by_thread() -> Iterator[None]:
    """Around one request on a thread that serves many. Only a sound SQLite connection is kept."""
    try:
        yield
    finally:
        if connection.vendor != "sqlite" or connection.errors_occurred:
            connection.close()
        elif connection.connection:
            connection.connection.execute("PRAGMA shrink_memory")


def wait_fairly(connection: Any, **_details: Any) -> None:
    """SQLite's own waiters soon try only every 100 ms, and a busy process starves them."""
    if connection.vendor == "sqlite":
        connection.connection.execute(f"PRAGMA busy_timeout={_TRY_MILLISECONDS}")
        if _until_free not in connection.execute_wrappers:
            connection.execute_wrappers.insert(0, _until_free)


def _until_free(execute: Callable[..., Any], *query: Any) -> Any:
    database = query[-1]["connection"]
    deadline = time.monotonic() + database.settings_dict["OPTIONS"]["timeout"]
    with ExitStack() as turn:
        for tries in count():
            try:
                return execute(*query)
            except OperationalError as error:
                is_busy = "SQLITE_BUSY" in getattr(error.__cause__, "sqlite_errorname", "")
                left = deadline - time.monotonic()
                if not is_busy or database.connection.in_transaction or left <= 0:
                    raise
            # One of a process's writers tries at a time, and the rest sleep in line.
            if tries == 0 and _trying.acquire(timeout=left):
                turn.callback(_trying.release)


def write_lock() -> AbstractContextManager[object]:
    """Writers queue here: SQLite's own waiters poll, so among many a heartbeat can starve."""
    return _sqlite_writer if connection.vendor == "sqlite" else nullcontext()


def _replace_dead(connection: Any, **_details: Any) -> None:
    """All at once. `CONN_HEALTH_CHECKS` would pause after each, for minutes after a restart."""
    if connection.pool and not connection.is_usable():
        connection.close()
        connection.pool.check()
        connection.connect()
