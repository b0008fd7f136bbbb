"""List, bench and grade pages on PostgreSQL, with 1,000 commissions and a million attempts.

Run `python -m tools.servers python -m benchmarks.scale`. DATABASE_URL names an empty database.
"""

import argparse
import gc
import math
import os
import platform
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import psycopg
from tabulate import tabulate

from benchmarks.setting import open_lab

if TYPE_CHECKING:
    from benchmarks.large_lab.pages import Page

COMMISSIONS, ATTEMPTS = 1000, 1_000_000
LIMIT_MS = 200


class Timing(NamedTuple):
    name: str
    median_ms: float
    p95_ms: float
    queries: int
    first_ms: float


def forget() -> None:
    """Empty the caches that hold only a few commissions, so that every request pays in full."""
    from analysis import builds
    from common.stats import intervals
    from evaluations.models import plans

    for kept in (plans._outline, builds._measured, intervals._extreme_sums, intervals._rows):
        kept.cache_clear()


def measure(page: "Page") -> Timing:
    """The first request, which imports the page's code and compiles its template, stands apart."""
    from django.db import connection

    def counted(execute: Any, *arguments: Any) -> Any:
        counts[-1] += 1
        return execute(*arguments)

    times, counts = [], list[int]()
    with connection.execute_wrapper(counted):
        for address in [page.addresses[-1], *page.addresses]:
            forget()
            counts.append(0)
            began = time.perf_counter()
            response = page.browser.get(address, follow=True)
            times.append(1000 * (time.perf_counter() - began))
            if response.status_code != 200 or response.resolver_match.url_name == "login":
                raise RuntimeError(f"{address} answered {response.status_code}, or asks to sign in")
    first, times = times[0], sorted(times[1:])
    p95 = times[math.ceil(0.95 * len(times)) - 1]
    return Timing(page.name, statistics.median(times), p95, max(counts[1:]), first)


def census() -> str:
    from django.apps import apps
    from django.db import connection

    kinds = ("Attempt", "AttemptEnd", "Judgement", "Result")
    labels = ("evaluations.Commission", *(f"scoring.{kind}" for kind in kinds), "audit.AuditEntry")
    rows = {label: apps.get_model(label).objects.count() for label in labels}
    if rows["evaluations.Commission"] < COMMISSIONS or rows["scoring.Attempt"] < ATTEMPTS:
        raise RuntimeError(f"The lab is too small: {rows}")
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database()), split_part(version(), ' ', 2)")
        size, version = cursor.fetchone()
    counts = ", ".join(f"{label.partition('.')[2]} {count:,}" for label, count in rows.items())
    return f"Rows: {counts}. {size / 2**30:.1f} GB in PostgreSQL {version}"


def run(home: Path) -> int:
    built = home / "built"
    if not built.exists():
        # Building drops indexes and adds rows that no chain records: never in a real lab.
        with psycopg.connect(os.environ["DATABASE_URL"]) as database:
            if database.execute("SELECT FROM pg_stat_user_tables").rowcount:
                sys.exit("DATABASE_URL must name an empty database.")
    open_lab(home)
    from benchmarks.large_lab import originals, pages

    if not built.exists():
        originals.build()
        built.touch()
    print(f"{census()}. Python {platform.python_version()}, {os.cpu_count()} cores\n", flush=True)
    listed = list(pages.pages())
    # What building the lab and the list left behind is not the pages' to clear away.
    gc.collect()
    timings = [measure(page) for page in listed]
    headers = ["Page", "Median ms", "95th percentile", "Queries", "First request, ms"]
    print(tabulate(timings, headers, tablefmt="github", floatfmt=".0f"))
    if slow := [timing.name for timing in timings if timing.p95_ms > LIMIT_MS]:
        print(f"\nOver {LIMIT_MS} ms: {'; '.join(slow)}")
    return bool(slow)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--home", type=Path, help="a data folder to keep, so that the next run need not build"
    )
    options = parser.parse_args()
    if not os.environ.get("DATABASE_URL", "").startswith("postgres"):
        parser.error("DATABASE_URL must name a PostgreSQL database.")
    with tempfile.TemporaryDirectory(prefix="gradelab-benchmark-") as home:
        return run(options.home or Path(home))


if __name__ == "__main__":
    sys.exit(main())
