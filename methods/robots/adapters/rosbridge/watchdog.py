"""A process beside the worker that stops the rig if the worker dies or freezes in a trial."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from queue import Empty, SimpleQueue

from common.errors import gettext as _
from devices.adapters.contract import Connection, DeviceError
from methods.robots.adapters.rosbridge.topics import Topics
from methods.robots.adapters.rosbridge.trial import Rig

_PATIENCE_SECONDS = 3.0
_BEAT_SECONDS = 0.25
_TRIES = 3


class Watchdog:
    """Its pipe closes however the worker ends. Close it once the motion is over."""

    def __init__(self, connection: Connection) -> None:
        # A session of its own, so that a signal to the worker's group spares it.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
        )
        # On the pipe, where other users' `ps` does not show the credentials.
        self._write(json.dumps([connection.url, connection.credentials, dict(connection.options)]))
        self._beaten = 0.0
        # Whether the worker was silent for so long that the rig may have been stopped.
        self.lapsed = False

    def close(self) -> None:
        with self._process:
            self._process.kill()

    def arm(self) -> None:
        assert self._process.stdout, "it was started with a pipe"
        if not self._process.stdout.readline():
            raise DeviceError(_("The rig's watchdog did not start. See the worker's log."))
        self._beaten = time.monotonic()
        self._write("")

    def beat(self) -> None:
        now = time.monotonic()
        if (gap := now - self._beaten) > _BEAT_SECONDS:
            self.lapsed |= gap > _PATIENCE_SECONDS - _BEAT_SECONDS
            self._beaten = now
            self._write("")

    def _write(self, line: str) -> None:
        assert self._process.stdin, "it was started with a pipe"
        with suppress(OSError):
            self._process.stdin.write(f"{line}\n".encode())


def _watch() -> None:
    url, credentials, options = json.loads(sys.stdin.buffer.readline())
    topics = Topics.model_validate(options)
    print("ready", flush=True)
    if not sys.stdin.buffer.readline():
        return
    beats: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        # Unbuffered, since a thread that waits in `sys.stdin` would abort the interpreter's exit.
        while beat := os.read(sys.stdin.fileno(), 1024):
            beats.put(beat)
        beats.put(b"")

    threading.Thread(target=listen, daemon=True).start()
    with suppress(Empty):
        while beats.get(timeout=_PATIENCE_SECONDS):
            pass
    for _try in range(_TRIES):
        with suppress(DeviceError), closing(Rig(url, credentials, topics)) as rig:
            return rig.halt()
    sys.exit("The worker was lost, and the rig did not confirm the stop. Press its emergency stop.")


if __name__ == "__main__":
    _watch()
