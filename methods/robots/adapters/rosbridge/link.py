"""A connection to a rosbridge server. It never reconnects, so no late message can move a robot."""

import json
import threading
import time
from base64 import b64encode
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import roslibpy
from roslibpy.comm import select_factory
from roslibpy.core import RosTimeoutError

from common.errors import gettext as _
from devices.adapters.contract import DeviceError
from methods.robots.adapters.rosbridge.topics import Topics

# Twisted's reactor cannot be started twice in a process.
_TRANSPORT = "asyncio"
_STRING, _EMPTY = "std_msgs/String", "std_msgs/Empty"
_first_use = threading.Lock()


class Heard(NamedTuple):
    # `status`, `intervention`, `power` or `closed`.
    kind: str
    time: float
    message: Mapping[str, Any]


class Link:
    def __init__(self, url: str, credentials: str, topics: Topics) -> None:
        self._heard: SimpleQueue[Heard] = SimpleQueue()
        basic = f"Basic {b64encode(credentials.encode()).decode()}"
        headers = {"Authorization": basic} if credentials else None
        with _first_use:
            select_factory(_TRANSPORT).set_max_retries(0)
            self._ros = roslibpy.Ros(url, headers=headers, transport=_TRANSPORT)
        try:
            self._ros.run(float(topics.silence_seconds))
        except RosTimeoutError:
            self._ros.on_ready(self.close)
            message = _("rosbridge does not answer at %s. Check its address and that it runs.")
            raise DeviceError(message % urlsplit(url).netloc) from None
        self._ros.on("close", lambda _protocol: self._hear("closed", {}))
        topic = partial(roslibpy.Topic, self._ros, reconnect_on_close=False)
        self._start, self._stop = (topic(n, _STRING) for n in (topics.start, topics.stop))
        self._alive = topic(topics.alive, _EMPTY) if topics.alive else None
        for publisher in filter(None, (self._start, self._stop, self._alive)):
            publisher.advertise()
        for kind, name, type in (
            ("status", topics.status, _STRING),
            ("intervention", topics.intervention, _EMPTY),
            ("power", topics.power, topics.power_type),
        ):
            if name:
                topic(name, type).subscribe(partial(self._hear, kind))

    @property
    def is_open(self) -> bool:
        return bool(self._ros.is_connected)

    def start(self, order: Mapping[str, Any]) -> None:
        self._start.publish({"data": json.dumps(order, ensure_ascii=False)})

    def stop(self) -> None:
        self._stop.publish({"data": "stop"})

    def show_alive(self) -> None:
        if self._alive:
            self._alive.publish({})

    def next(self, seconds: float) -> Heard | None:
        try:
            return self._heard.get(timeout=seconds)
        except Empty:
            return None

    def close(self) -> None:
        with suppress(RosTimeoutError):
            self._ros.close(timeout=1)

    def _hear(self, kind: str, message: object) -> None:
        self._heard.put(Heard(kind, time.monotonic(), message if isinstance(message, dict) else {}))
