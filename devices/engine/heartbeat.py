"""A worker's heartbeat, which also carries its step and screenshot to the live page."""

import logging
import threading
import time
from typing import Self

from django.db import Error, connection
from django.utils import timezone

from devices.adapters.contract import Stopped, Watcher
from devices.models import Lease, Picture
from jobs import connections
from jobs.connections import write_lock

_INTERVAL = 0.5
_log = logging.getLogger(__name__)


class Heartbeat(Watcher):
    """It writes from a thread of its own, so that writing adds nothing to the device's time."""

    def __init__(self, lease: Lease) -> None:
        self._lease = lease
        self._started = self._heard = time.monotonic()
        self.position = lease.position
        self._png: bytes | None = None
        self._done = threading.Event()
        self._fenced = False
        self._thread = threading.Thread(target=self._beat, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._done.set()
        self._thread.join()

    def require_held(self) -> None:
        if self._fenced:
            raise Stopped

    def alive(self) -> None:
        self.require_held()
        self._heard = time.monotonic()

    def step(self, position: int) -> None:
        self.alive()
        self.position = position

    def picture(self, png: bytes) -> None:
        self.alive()
        self._png = png

    def _beat(self) -> None:
        while not self._fenced and not self._done.wait(_INTERVAL):
            try:
                with write_lock():
                    self._report()
            except Error:
                _log.warning("A heartbeat could not be written", exc_info=True)
                connection.close()
            connections.give_back()
        connection.close()

    def _report(self) -> None:
        lease = self._lease
        held = Lease.objects.filter(id=lease.id, fence=lease.fence, state=Lease.State.WORKING)
        self._fenced = not held.update(
            beat=timezone.now(),
            position=self.position,
            silent_seconds=time.monotonic() - self._heard,
            device_seconds=lease.device_seconds + self._heard - self._started,
        )
        if not self._fenced:
            self.show_picture()

    def show_picture(self) -> None:
        png, self._png = self._png, None
        if png:
            Picture.objects.bulk_create(
                [Picture(auto_run_id=self._lease.auto_run_id, png=png, taken=timezone.now())],
                update_conflicts=True,
                unique_fields=["auto_run"],
                update_fields=["png", "taken"],
            )
