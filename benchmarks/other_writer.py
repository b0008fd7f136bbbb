"""Another user, in a process of their own, who writes while a benchmark works."""

import os
import select
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.setting import open_lab

AIM_SECONDS = 0.5
_PAUSE = 0.1


@contextmanager
def watching() -> Iterator[Callable[[], float]]:
    """Its function gives the longest that one write has taken since it was last called."""
    command, pipe = [sys.executable, "-m", "benchmarks.other_writer"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, bufsize=0) as writer:

        def longest() -> float:
            assert writer.stdin
            assert writer.stdout
            with suppress(BrokenPipeError):
                writer.stdin.write(b"\n")
            # A write that failed has ended the process.
            return float(writer.stdout.readline() or "inf")

        longest()
        yield longest


@contextmanager
def writing() -> Iterator[dict[str, float]]:
    """On leaving, `wait` is the longest that one write took."""
    with watching() as longest:
        yield (found := {})
        found["wait"] = longest()


def main() -> None:
    open_lab(Path(os.environ["GRADELAB_HOME"]))
    from audit import chains

    longest = 0.0
    while True:
        while not select.select([sys.stdin], [], [], _PAUSE)[0]:
            began = time.perf_counter()
            # The lab's chain, which case sets and readings lock too.
            with chains.change(chains.LAB, None, "room.added") as change:
                change.note(name="Benchmark")
            longest = max(longest, time.perf_counter() - began)
        if not sys.stdin.readline():
            return
        print(longest, flush=True)
        longest = 0.0


if __name__ == "__main__":
    main()
