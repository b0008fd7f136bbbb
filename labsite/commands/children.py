"""The processes that `serve` keeps alive beside itself."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

# -P keeps a file in the current folder from being imported in place of a library.
GRADELAB = (sys.executable, "-P", "-m", "labsite")
# The exit code of a command that refuses. Starting it again at once would not help.
_REFUSED = 2


@contextmanager
def kept_alive(
    *arguments: str,
    wanted: Callable[[], bool] = lambda: True,
    on_exit: Callable[[], None] = lambda: None,
    descriptors: Sequence[int] = (),
) -> Iterator[None]:
    """Run a command once it is `wanted`, and again whenever it dies, until the block ends."""
    stopping = threading.Event()

    def supervise() -> None:
        while not wanted():
            if stopping.wait(2):
                return
        while not stopping.is_set():
            with subprocess.Popen(
                [*GRADELAB, *arguments],
                stdin=subprocess.PIPE,
                pass_fds=descriptors,
                # Out of the terminal's reach, so that Ctrl+C stops it once, through this process.
                start_new_session=True,
            ) as process:
                while not stopping.wait(0.05) and process.poll() is None:
                    pass
                _stop(process)
            on_exit()
            stopping.wait(60 if process.returncode == _REFUSED else 1)

    supervisor = threading.Thread(target=supervise, daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()


def exit_with_parent() -> None:
    """The system closes `serve`'s end of the pipe however it ends, even on SIGKILL."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(10)
    process.kill()
