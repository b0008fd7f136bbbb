"""Testers recording at once, first in peace and then while each server is killed.

Run `python -m benchmarks.load`. Unless `--embedded`, it starts a PostgreSQL and a Redis of its own.
"""

import argparse
import math
import os
import platform
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self

import httpx2
import psutil
from tabulate import tabulate

from benchmarks.load_large import LargeWork
from benchmarks.load_tester import Tally, Task, Tester, Verdict
from benchmarks.setting import open_lab
from tests.server import GRADELAB, wait_for
from tools import servers

TESTERS_A_COMMISSION = 5
PHONE_SECONDS = 2
SETTLE_SECONDS = 180
# At the 95th percentile, while nothing is killed.
PAGE_SECONDS = 0.3
PHASES = ("calm", "kills")
_KINDS = ("Open a page", "Start", "Stop", "Verdict", "Output")
_PARTS = ("web server", "worker", "database servers", "testers and phone")


class Service:
    """A `gradelab` command that runs inside a `with` block, as `servers.Process` does."""

    def __init__(self, home: Path, *arguments: str) -> None:
        self.name, self._arguments = arguments[0], arguments
        self.log = home / f"{self.name}.log"

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        self.stop(signal.SIGKILL)

    def start(self) -> None:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen([*GRADELAB, *self._arguments], stdout=log, stderr=log)

    def stop(self, how: signal.Signals) -> None:
        self.process.send_signal(how)
        self.process.wait()


@dataclass
class Site:
    url: str
    web: Service
    worker: Service
    beat: Service
    # None on the embedded defaults.
    redis: servers.Process | None

    def answers(self) -> bool:
        with suppress(httpx2.TransportError):
            health = httpx2.get(f"{self.url}/health/", trust_env=False, verify=False, timeout=60)
            return health.is_success
        return False

    def cpu_seconds(self) -> Counter[str]:
        """So far, for each part of the machine's work."""
        own = psutil.Process()
        names = {self.web.process.pid: "web server", self.worker.process.pid: "worker"}
        names[self.beat.process.pid] = "worker"
        used: Counter[Any] = Counter({"testers and phone": sum(own.cpu_times()[:2])})
        for child in own.children():
            for each in (child, *child.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    # With that of its children that have ended.
                    used[names.get(child.pid, "database servers")] += sum(each.cpu_times()[:4])
        return used

    def kill_each(self, seconds: float, tally: Tally, large: LargeWork) -> None:
        """Each stays dead for a twelfth of the phase."""
        began = time.monotonic()
        for share, victim in ((0.15, self.web), (0.4, self.worker), (0.65, self.redis)):
            if victim is None:
                continue
            time.sleep(max(0, began + share * seconds - time.monotonic()))
            if victim is self.web:
                tally.away = time.monotonic()
            if victim is self.worker:
                large.begin()
            victim.stop(signal.SIGKILL)
            if victim is self.worker:
                print(f"Large jobs under way when the worker died: {large.under_way()} of 2")
            time.sleep(seconds / 12)
            victim.start()
            if victim is self.web:
                wait_for(self.answers)
                tally.back = time.monotonic()


def share_out(lab: Any, testers: int, cases_each: int, model: bool) -> list[list[Task]]:
    """Each tester's cases, in new commissions. Text samples are spread among the others."""
    from django.urls import reverse

    from methods.levels.services import outputs
    from tests.devices.processes import quizzes

    shares, chance = [], random.Random(0)
    for first in range(0, testers, TESTERS_A_COMMISSION):
        commission = lab.on_bench(target=3)
        texts = [c.item for c in lab.cases(commission) if c.sample_task and c.side == "on-device"]
        samples = outputs.samples_of(commission, texts)
        # α is 0 for an answer that is not in Chinese, which a worker sees without the model.
        said = {item: s.references[0] if model else "No idea." for item, s in samples.items()}
        plain = [case.item for case in quizzes(commission)]
        for seat in range(min(TESTERS_A_COMMISSION, testers - first)):
            items = plain[seat::TESTERS_A_COMMISSION]
            for item in texts[seat::TESTERS_A_COMMISSION]:
                items.insert(chance.randrange(cases_each * 2 // 3), item)
            paths = (reverse("bench-case", args=[commission.id, item]) for item in items)
            shares.append([Task(i, p, said.get(i, "")) for i, p in zip(items, paths, strict=True)])
    return shares


def stored_verdicts(items: list[str]) -> list[Verdict]:
    """One for each attempt, verdict and photo, so that a second of any of them shows."""
    from django.db.models import FilteredRelation, Q

    from scoring.models import Attempt

    verdict = FilteredRelation("judgements", condition=Q(judgements__dimension="verdict"))
    file = FilteredRelation("evidence", condition=Q(evidence__source=""))
    rows = Attempt.objects.filter(item__in=items).annotate(verdict=verdict, file=file)
    columns = ("verdict__judge__username", "verdict__value", "verdict__note", "ending__output")
    return [
        Verdict(str(item), judge, (value or {}).get("outcome", ""), note or output, photo or "")
        for item, judge, value, note, output, photo in rows.values_list(
            "item", *columns, "file__name"
        )
    ]


def compare(acknowledged: Iterable[Verdict], stored: Iterable[Verdict]) -> dict[str, int]:
    sent, kept = Counter(acknowledged), Counter(stored)
    return {
        "Verdicts lost or changed": (sent - kept).total(),
        "Verdicts doubled or never acknowledged": (kept - sent).total(),
    }


def workers_misses(items: list[str], auto_run: Any) -> dict[str, int]:
    from django.db.models import Count, Q

    from devices.models import Lease
    from scoring.models import Attempt, AttemptEnd

    entered = Attempt.objects.filter(item__in=items, ending__cause=AttemptEnd.Cause.ENTERED)
    alphas = Count("judgements", filter=Q(judgements__dimension="alpha"))
    judged = auto_run.run.attempts.filter(judgements__dimension="verdict")
    counted = judged.exclude(judgements__value__outcome="interrupted")
    passes = Counter(counted.values_list("item", flat=True))
    auto_run.refresh_from_db()
    return {
        "Outputs without exactly one α": entered.annotate(n=alphas).exclude(n=1).count(),
        "Automatic cases not done exactly once": sum(
            passes[item] != 1 for item in auto_run.queued_cases.values_list("item", flat=True)
        ),
        "Automatic run unfinished": int(auto_run.state != "finished" or Lease.objects.exists()),
    }


def connections() -> int:
    from django.db import connection

    if connection.vendor != "postgresql":
        return 0
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()")
        return cursor.fetchone()[0]


def phase(
    site: Site,
    testers: list[Tester],
    shares: list[list[Task]],
    auto_run: Any,
    seconds: int,
    large: LargeWork | None,
) -> tuple[dict[str, object], dict[str, int]]:
    """The figures, and the counts that must be 0. With `large` work, servers are killed."""
    kill = large is not None
    tally, until, peak = Tally(), time.monotonic() + seconds, 0
    cpu = site.cpu_seconds()
    jobs: list[Callable[[], None]] = [
        partial(tester.work, share, until, tally)
        for tester, share in zip(testers, shares, strict=True)
    ]
    jobs += [partial(site.kill_each, seconds, tally, large)] if large else []
    bare: list[float] = []
    with ThreadPoolExecutor(len(jobs)) as pool, httpx2.Client(trust_env=False) as client:
        running = [pool.submit(job) for job in jobs]
        while wait(running, 0.5).not_done:
            peak = max(peak, connections())
            if not kill:
                icon = client.get(f"{site.url}/static/icon.svg").raise_for_status()
                bare.append(icon.elapsed.total_seconds())
        for job in running:
            job.result()
    cpu, answered = site.cpu_seconds() - cpu, sum(map(len, tally.seconds.values()))
    items, ended = [task.item for share in shares for task in share], time.monotonic()
    while any(
        (left := workers_misses(items, auto_run) | (large.misses() if large else {})).values()
    ):
        if time.monotonic() > ended + SETTLE_SECONDS or auto_run.state == "paused":
            break
        time.sleep(0.5)
    for error in tally.errors[:10]:
        print(error, file=sys.stderr)
    attempts, scale = auto_run.run.attempts, 1000 / max(answered, 1)
    figures = {
        "Verdicts acknowledged": len(tally.acknowledged),
        "Of them, outputs for the worker": entered(shares, tally),
        "Requests answered": answered,
        **{
            f"CPU a request, ms: {part}": "" if kill else f"{cpu[part] * scale:.1f}"
            for part in _PARTS
        },
        "Requests that found no server": len(tally.repeated),
        "Web server away, s": f"{tally.back - tally.away:.1f}" if kill else "",
        **{f"{kind}, ms": spread(tally.seconds[kind]) for kind in _KINDS},
        "A static file meanwhile, ms": spread(bare),
        "Most database connections": peak or "",
        "Automatic cases": auto_run.queued_cases.count(),
        "Automatic attempts interrupted": attempts.filter(
            judgements__value__outcome="interrupted"
        ).count(),
        "Worker done after the testers, s": round(time.monotonic() - ended),
    }
    services = (site.web, site.worker, site.beat)
    return figures, {
        "Errors": len(tally.errors),
        "Pages too slow": int(not kill and high(tally.seconds["Open a page"]) > PAGE_SECONDS),
        "Testers without a verdict": len(testers) - len({v.tester for v in tally.acknowledged}),
        **compare(tally.acknowledged, stored_verdicts(items)),
        "No output for the worker": int(not entered(shares, tally)),
        **left,
        "Processes that died by themselves": sum(s.process.poll() is not None for s in services),
    }


def entered(shares: list[list[Task]], tally: Tally) -> int:
    samples = {task.item for share in shares for task in share if task.output}
    return sum(verdict.item in samples for verdict in tally.acknowledged)


def spread(seconds: list[float]) -> str:
    """The median, the 95th percentile and the slowest."""
    figures = (statistics.median(seconds), high(seconds), max(seconds)) if seconds else ()
    return " / ".join(f"{1000 * each:.0f}" for each in figures)


def high(seconds: list[float]) -> float:
    return sorted(seconds)[math.ceil(0.95 * len(seconds)) - 1]


def run(site: Site, options: argparse.Namespace, stack: ExitStack) -> bool:
    from django.contrib.auth.hashers import make_password
    from django.test import override_settings
    from django.urls import reverse

    from accounts.models import User
    from audit import chains
    from devices.practice.phone import PracticePhone
    from tests.devices.processes import add_quizzes, quizzes, register_phone
    from tests.devices.rig import start
    from tests.lab import PASSWORD, SmallLab

    # Hashing the one password for each person would take most of the preparation.
    with override_settings(PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"]):
        lab = SmallLab()
        names = [lab.person(f"tester-{n + 1}", "tester").username for n in range(options.testers)]
    with chains.change(chains.LAB, None, "password.changed"):
        User.objects.update(password=make_password(PASSWORD))
    # An attempt has three pauses.
    cases_each = math.ceil(options.seconds / (3 * options.think)) + 3
    count = math.ceil(options.seconds / (2 * PHONE_SECONDS))
    size = max(cases_each * TESTERS_A_COMMISSION, count * len(options.phases))
    phone = stack.enter_context(PracticePhone(delay=PHONE_SECONDS))
    phone.learn(add_quizzes(lab, offline=size))
    testers = [Tester(site.url, name, options.think, options.stall) for name in names]
    for tester in testers:
        stack.callback(tester.close)
    driven = lab.on_bench()
    with chains.change(chains.LAB, None, "device.registered"):
        device, scripted = register_phone(driven, phone), quizzes(driven)
    wait_for(site.answers)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda tester: tester.sign_in(reverse("login"), PASSWORD), testers))
    columns, missed = {}, False
    for number, name in enumerate(options.phases):
        shares = share_out(lab, options.testers, cases_each, options.model)
        large = LargeWork(lab, options.cases) if name == "kills" else None
        auto_run = start(lab, device, scripted[number * count :][:count])
        figures, misses = phase(site, testers, shares, auto_run, options.seconds, large)
        columns[name.title()], missed = figures | misses, missed or any(misses.values())
        if misses["Automatic run unfinished"]:
            break
    rows = [
        [row, *(column.get(row, "") for column in columns.values())] for row in figures | misses
    ]
    print(tabulate(rows, ["", *columns], tablefmt="github", disable_numparse=True))
    print("\nTimes are the median, the 95th percentile and the slowest.", flush=True)
    audit = subprocess.run([*GRADELAB, "audit"], check=False)
    return not (missed or audit.returncode)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--testers", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=60, help="The length of a phase.")
    parser.add_argument("--cases", type=int, default=30_000, help="Of the import and the signing.")
    parser.add_argument("--think", type=float, default=3, help="Mean seconds before each press.")
    parser.add_argument("--stall", type=float, default=5, help="Seconds that make an error.")
    parser.add_argument("--phases", nargs="+", choices=PHASES, default=PHASES)
    parser.add_argument("--model", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--embedded", action="store_true", help="On SQLite, without Redis.")
    options = parser.parse_args()
    if (programs := servers.postgresql_programs()) is None and not options.embedded:
        parser.error("PostgreSQL is not installed.")
    # Exiting, unlike dying, stops the servers.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="gradelab-benchmark-")))
        database, broker, redis = "", "", None
        if programs and not options.embedded:
            database = stack.enter_context(servers.running_postgresql(programs))
            broker, redis = stack.enter_context(servers.running_redis())
        # None of a real lab's addresses, folders or mail server.
        for name in [name for name in os.environ if name.startswith("GRADELAB_")]:
            if name not in ("GRADELAB_LEASE_SECONDS", "GRADELAB_ALPHA_MODEL"):
                del os.environ[name]
        os.environ.update(DATABASE_URL=database, REDIS_URL=broker)
        open_lab(home)
        port = str(servers.free_port())
        commands = ["serve", "--no-worker", "--port", port], ["worker", "--no-beat"], ["beat"]
        web, worker, beat = (stack.enter_context(Service(home, *command)) for command in commands)
        print(f"{options.testers} testers, {options.seconds} s a phase, ", end="")
        print(f"Python {platform.python_version()}, {os.cpu_count()} cores\n", flush=True)
        met = False
        try:
            met = run(Site(f"http://127.0.0.1:{port}", web, worker, beat, redis), options, stack)
        finally:
            for service in () if met else (web, worker, beat):
                log = service.log.read_text(errors="replace")
                print(f"The end of {service.name}'s log:\n{log[-3000:]}", file=sys.stderr)
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
