"""The embedded broker: a kombu transport on one SQLite table, so that a lab needs no Redis."""

import math
import sqlite3
import threading
import time
from queue import Empty
from typing import Any

from django.conf import settings
from kombu.transport import virtual
from kombu.utils.json import dumps, loads

from common.caching import cached_property

_POLL_SECONDS = 0.1
# A message lost in a power cut is sent again, so it need not wait for the disk.
_SET_UP = """
PRAGMA journal_mode=WAL;
PRAGMA synchronous=NORMAL;
CREATE TABLE IF NOT EXISTS message (id INTEGER PRIMARY KEY, queue TEXT, payload TEXT);
"""
_sent = threading.Event()


class Channel(virtual.Channel):
    @cached_property
    def _database(self) -> sqlite3.Connection:
        database = sqlite3.connect(
            settings.BROKER_FILE, timeout=30, isolation_level=None, check_same_thread=False
        )
        database.executescript(_SET_UP)
        return database

    def _put(self, queue: str, message: Any, **_options: Any) -> None:
        self._database.execute("INSERT INTO message VALUES (NULL, ?, ?)", [queue, dumps(message)])
        _sent.set()

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        oldest = "SELECT id, payload FROM message WHERE queue = ? ORDER BY id LIMIT 1"
        for id, payload in self._database.execute(oldest, [queue]).fetchall():
            # Of two workers that read the same row, the one that deletes it has it.
            taken = "DELETE FROM message WHERE id = ? AND payload = ?"
            if self._database.execute(taken, [id, payload]).rowcount:
                return loads(payload)
        raise Empty

    def _size(self, queue: str) -> int:
        counted = self._database.execute("SELECT count(*) FROM message WHERE queue = ?", [queue])
        return counted.fetchone()[0]


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "sqlite"
    connection_errors = (*virtual.Transport.connection_errors, sqlite3.OperationalError)

    def drain_events(self, connection: Any, timeout: float | None = None, **_options: Any) -> None:
        """A run's next job comes from the worker itself, and should not wait for the next poll."""
        deadline = math.inf if timeout is None else time.monotonic() + timeout
        while True:
            _sent.clear()
            try:
                return super().drain_events(connection, timeout=0)
            except TimeoutError:
                if time.monotonic() >= deadline:
                    raise
                _sent.wait(_POLL_SECONDS)
