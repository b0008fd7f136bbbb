"""What the run engine adds to an attempt, and 20 practice phones at once, through a real worker.

Run `python -m benchmarks.runs` for the embedded defaults, and
`python -m tools.servers python -m benchmarks.runs --servers` for PostgreSQL and Redis.
"""

import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from decimal import Decimal
from itertools import accumulate, pairwise
from typing import Any

from devices.adapters import ADAPTERS
from devices.adapters.contract import Connection, Finish, Job, Memory, Watcher

CASES = 1000
ATTEMPTS = 100
LIMIT_MS = 50
PHONES = 20
CASES_A_PHONE = 2
_NOISE = os.urandom(300_000)


class Instant:
    """A device that takes no time, and leaves as much evidence as a phone with no recording."""

    most_at_once = 1
    retry_is_safe = True

    def __init__(self, connection: Connection) -> None: ...
    def restore(self, snapshot: Memory) -> None: ...
    def close(self) -> None: ...

    def is_simulated(self) -> bool:
        return True

    def snapshot(self) -> Memory:
        return {}

    def prepare(self, side: str, watcher: Watcher) -> list[str]:
        return []

    def run(self, job: Job, watcher: Watcher) -> Finish:
        sizes = {"screen.png": 300_000, "tree.xml": 40_000, "log.txt": 1000}
        # Each file is new, but making its bytes is the device's time and should cost none.
        evidence = [(name, os.urandom(16) + _NOISE[16:size]) for name, size in sizes.items()]
        watcher.picture(evidence[0][1])
        measures = {"worker_cpu": Decimal(f"{time.process_time():.4f}")}
        return Finish(outcome="pass", seconds=Decimal(1), evidence=evidence, measures=measures)


def finished(auto_runs: list[Any], attempts: int) -> list[tuple[Any, Any]]:
    """Wait for the runs, and return when each attempt started and ended."""
    from devices.models import AutomaticRun, Lease
    from scoring.models import Attempt

    deadline = time.monotonic() + 600
    while Lease.objects.exists() and time.monotonic() < deadline:
        time.sleep(0.5)
    made = Attempt.objects.filter(run__in=[auto_run.pk for auto_run in auto_runs])
    passed = made.filter(judgements__value__outcome="pass").count()
    if AutomaticRun.objects.exclude(state="finished").exists() or {made.count(), passed} != {
        attempts
    }:
        raise RuntimeError(f"{passed} of {made.count()} attempts passed, not all of {attempts}")
    return list(made.order_by("started").values_list("started", "ending__ended"))


def overhead(lab: Any, commission: Any, cases: list[Any]) -> float:
    from tests.devices.rig import register, start

    auto_run = start(lab, register(commission, "Instant", kind="instant"), cases)
    starts = [started for started, _ended in finished([auto_run], len(cases))]
    gaps = [1000 * (later - earlier).total_seconds() for earlier, later in pairwise(starts)]
    median, high = statistics.median(gaps), statistics.quantiles(gaps, n=20)[-1]
    cpu = [float(a.ending.measures["worker_cpu"]) for a in auto_run.run.attempts.all()]
    print(
        f"Overhead of {len(cases)} attempts: median {median:.0f} ms, "
        f"mean {statistics.mean(gaps):.0f} ms, 95th percentile {high:.0f} ms, "
        f"the worker's CPU {1000 * (max(cpu) - min(cpu)) / len(gaps):.0f} ms"
    )
    return median


def side_by_side(
    lab: Any, commission: Any, cases: list[Any], contents: list[Any], phones: int
) -> int:
    from devices.models import Profile
    from devices.practice.phone import PROFILE, PracticePhone
    from tests.devices.rig import register, start

    content = PROFILE | {"poll_seconds": 0.2, "check_seconds": 5, "network_seconds": 5}
    profile = Profile.objects.create(name=f"For {phones}", content=content)
    with ExitStack() as stack:
        devices = []
        for number in range(phones):
            phone = stack.enter_context(PracticePhone(delay=6))
            phone.learn(contents)
            name = f"{number + 1} of {phones}"
            devices.append(
                register(commission, name, kind="appium", url=phone.url, profile=profile)
            )
        auto_runs = [start(lab, device, cases[n::phones]) for n, device in enumerate(devices)]
        spans = finished(auto_runs, len(cases))
    changes = sorted(change for began, ended in spans for change in [(began, 1), (ended, -1)])
    most = max(accumulate(step for _time, step in changes))
    seconds = (changes[-1][0] - changes[0][0]).total_seconds()
    print(f"Practice phones: {phones}; {len(cases)} attempts in {seconds:.1f} s, {most} at once")
    return most


def run() -> bool:
    from methods.levels.services import drafts
    from tests.devices.processes import add_quizzes, quizzes
    from tests.lab import SmallLab

    lab = SmallLab()
    for_phones = (1 + PHONES) * CASES_A_PHONE
    contents = add_quizzes(lab, online=for_phones + ATTEMPTS)[:for_phones]
    commission = lab.drafted(CASES, target=3)
    drafts.freeze(actor=lab.tester, commission=commission)
    lab.start_run(commission)
    cases = sorted(quizzes(commission), key=lambda case: case.key)
    median = overhead(lab, commission, cases[for_phones:])
    side_by_side(lab, commission, cases[:CASES_A_PHONE], contents, 1)
    most = side_by_side(lab, commission, cases[CASES_A_PHONE:for_phones], contents, PHONES)
    return median < LIMIT_MS and most == PHONES


def main() -> int:
    ADAPTERS["instant"] = "benchmarks.runs:Instant"
    if "--worker" in sys.argv:
        from labsite.commands.worker import worker

        worker(["--until-input-ends"])
    on_servers = "--servers" in sys.argv
    if not on_servers:
        for server in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(server, None)
    with tempfile.TemporaryDirectory(prefix="gradelab-benchmark-") as home:
        os.environ.update(GRADELAB_HOME=home, DJANGO_SETTINGS_MODULE="labsite.settings")
        from labsite.startup import set_up

        set_up()
        print("PostgreSQL and Redis" if on_servers else "Embedded defaults", end=", ")
        print(f"{CASES} cases, Python {platform.python_version()}, {os.cpu_count()} cores")
        command = [sys.executable, "-m", "benchmarks.runs", "--worker"]
        with subprocess.Popen(command, stdin=subprocess.PIPE):
            met = run()
    if not met:
        print(f"Wanted: a median under {LIMIT_MS} ms, and {PHONES} attempts at once")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
