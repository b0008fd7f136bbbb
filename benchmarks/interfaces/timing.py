"""The timings of each feature through each interface, as a table and against their aims."""

import resource
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tabulate import tabulate

from benchmarks import other_writer

PAGE, API, COMMAND = INTERFACES = ("Page", "API", "Command")
RATIO = 2
# A smaller difference between two interfaces is within the machine's variation.
NOISE_SECONDS = 0.5


class Timing(NamedTuple):
    seconds: float
    cpu: float
    # Another user's longest write meanwhile.
    wait: float


class Timings:
    """Each feature is timed on a small input, and then on a large one."""

    def __init__(self, longest_write: Callable[[], float]) -> None:
        self._longest_write = longest_write
        self.rows: dict[str, dict[str, list[Timing]]] = defaultdict(lambda: defaultdict(list))

    @contextmanager
    def of(self, feature: str, interface: str) -> Iterator[None]:
        self._longest_write()
        began, used = time.perf_counter(), _cpu()
        yield
        seconds, cpu = time.perf_counter() - began, _cpu() - used
        self.rows[feature][interface].append(Timing(seconds, cpu, self._longest_write()))

    def table(self, figure: str) -> str:
        rows = [
            [
                feature,
                *(
                    ", ".join(f"{getattr(t, figure):.2f}" for t in row.get(i, ()))
                    for i in INTERFACES
                ),
                f"{_wait(row):.2f}",
            ]
            for feature, row in self.rows.items()
        ]
        headers = ["Seconds: small, large", *INTERFACES, "Another's longest write"]
        return tabulate(rows, headers, tablefmt="github", disable_numparse=True)

    def missed(self, figure: str) -> Iterator[str]:
        for feature, row in self.rows.items():
            if (wait := _wait(row)) >= other_writer.AIM_SECONDS:
                yield f"{feature}: another user waited {wait:.2f} s"
            # The small input's time stands for start-up.
            work = {i: getattr(t[-1], figure) - getattr(t[0], figure) for i, t in row.items()}
            quickest = min(work.values())
            for interface, seconds in work.items():
                if seconds > max(RATIO * quickest, quickest + NOISE_SECONDS):
                    yield f"{feature}: {interface} {seconds:.2f} s, the quickest {quickest:.2f} s"


def expect(found: object, wanted: object) -> None:
    """A call that did less than its work must not pass for a quick one."""
    if found != wanted:
        raise RuntimeError(f"Expected {wanted!r}, and found {found!r}")


def _wait(row: dict[str, list[Timing]]) -> float:
    return max(timing.wait for timings in row.values() for timing in timings)


def _cpu() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime
