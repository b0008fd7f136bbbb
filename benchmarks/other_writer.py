"""Another user, in a process of their own, who writes while a benchmark works."""

import os
import select
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.setting import open_lab

AIM_SECONDS = 0.5
_PAUSE = 0.1


@contextmanager
def writing() -> Iterator[dict[str, float]]:
    """On leaving, `wait` is the longest that one write took."""
    command, found = [sys.executable, "-m", "benchmarks.other_writer"], {}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        assert writer.stdout
        writer.stdout.readline()
        yield found
        found["wait"] = float(writer.communicate(b"\n")[0] or "inf")


def main() -> None:
    open_lab(Path(os.environ["GRADELAB_HOME"]))
    from audit import chains

    longest = 0.0
    print("ready", flush=True)
    while not select.select([sys.stdin], [], [], _PAUSE)[0]:
        began = time.perf_counter()
        # The lab's chain, which case sets and readings lock too.
        with chains.change(chains.LAB, None, "room.added") as change:
            change.note(name="Benchmark")
        longest = max(longest, time.perf_counter() - began)
    print(longest)


if __name__ == "__main__":
    main()
