"""Long computing in a child process that gives way to pages, devices and the database.

A thread of low priority would hold the interpreter's lock while it waits for a core.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import psutil

T = TypeVar("T")
_NICE = 10


class Child:
    """It starts on first use, keeps what it has loaded, and ends with this process."""

    def __init__(self) -> None:
        # A command that serves nobody else computes in its own process.
        self.enabled = False
        self._lock = threading.Lock()
        self._process: Any = None

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        """One at a time. The function stands at the top of a module that needs no Django."""
        with self._lock:
            if not self.enabled:
                return function(*arguments)
            if self._process is None or self._process.poll() is not None:
                self.stop()
                self._process = _start()
            try:
                self._process.stdin.write(pickle.dumps((function, arguments)))
                self._process.stdin.flush()
                value, error = pickle.load(self._process.stdout)
            except (EOFError, OSError, pickle.UnpicklingError) as lost:
                self.stop()
                raise ChildProcessError(f"The process for {function.__name__} died.") from lost
        if error:
            raise error
        return value

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()


def _start() -> subprocess.Popen[bytes]:
    # A library's threads wait for each other, so they must not count on the last core.
    threads = str(max(1, (psutil.cpu_count(logical=False) or 1) - 1))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={"OMP_NUM_THREADS": threads, **os.environ},
        start_new_session=True,
    )


def _serve() -> None:
    with suppress(psutil.AccessDenied):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", _NICE))
    # Linux may share the cores among sessions first, and only then by each process's priority.
    with suppress(OSError):
        Path("/proc/self/autogroup").write_text(str(_NICE))
    answers = os.fdopen(os.dup(1), "wb")
    # Whatever a library prints must not get among the answers.
    os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            try:
                answer: tuple[object, object] = function(*arguments), None
            except Exception as error:
                answer = None, error
            answers.write(pickle.dumps(answer))
            answers.flush()
    # Unloading a model takes a second, and nothing is left to save.
    os._exit(0)


child = Child()

if __name__ == "__main__":
    _serve()
