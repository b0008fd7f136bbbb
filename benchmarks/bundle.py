"""Time and memory of `gradelab verify` on 30,000 results, and on evidence of two sizes.

Run `python -m benchmarks.bundle`. It works in a temporary data folder, on SQLite.
"""

import json
import os
import platform
import statistics
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from tabulate import tabulate

from benchmarks.setting import temporary_lab

CASES, COPIES = 1000, 30
REPEATS = 3
# A run that is longer evens out the machine's variation by itself.
_LONG_SECONDS = 5
LIMIT_SECONDS = 10
LIMIT_GROWTH_MB = 20
# A child inherits its parent's peak memory, so a small process starts the one that is measured.
_METER = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, text=True)
if done.returncode:
    sys.exit(done.stdout or done.returncode)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
seconds = time.perf_counter() - start
print(json.dumps([seconds, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024]))
"""
_PEER = "import sys, zipfile; sys.exit(zipfile.ZipFile(sys.argv[1]).testzip())"


class Timing(NamedTuple):
    name: str
    archive_mb: float
    seconds: float
    cpu_seconds: float
    memory_mb: float
    peer_seconds: float


def metered(*arguments: object) -> list[float]:
    command = [sys.executable, "-c", _METER, sys.executable, *map(str, arguments)]
    runs = [json.loads(subprocess.check_output(command))]
    if runs[0][0] < _LONG_SECONDS:
        runs += [json.loads(subprocess.check_output(command)) for _ in range(1, REPEATS)]
    return [statistics.median(column) for column in zip(*runs, strict=True)]


def measure(name: str, issue: Any, folder: Path) -> Timing:
    from labsite.demo.export import write_bundle
    from reports import tasks
    from reports.bundles import Bundle

    tasks.render_documents(str(issue.report_id))
    path = write_bundle(Bundle(issue, assessor=True), folder / "bundle.zip")
    seconds, cpu, memory = metered("-m", "labsite", "verify", path)
    peer = metered("-c", _PEER, path)[0]
    return Timing(name, path.stat().st_size / 2**20, seconds, cpu, memory, peer)


def many_results(lab: Any) -> Any:
    """Each case's first attempt goes through the services, and the rest are copies of it."""
    from django.db import transaction

    from methods.levels.services import drafts

    commission = lab.drafted(CASES, target=3)
    drafts.freeze(actor=lab.tester, commission=commission)
    with transaction.atomic():
        run = lab.start_run(commission)
        lab.finish(commission)
        attempts = list(run.attempts.select_related("ending").prefetch_related("judgements"))
        for copy in range(1, COPIES):
            changes = []
            for old in attempts:
                new = _copied(old, seq=old.seq + copy, request_key=f"copy-{copy}")
                rest = [_copied(r, attempt_id=new.id) for r in (old.ending, *old.judgements.all())]
                changes += [("attempt.started", [new]), ("attempt.judged", rest)]
            _append(commission, lab.tester, changes)
    if run.attempts.count() != CASES * COPIES:
        raise RuntimeError(f"There are {run.attempts.count()} results")
    return lab.issued(commission)


def _copied(row: Any, **changes: object) -> Any:
    fields = {f.attname: getattr(row, f.attname) for f in row._meta.fields if not f.primary_key}
    return type(row)(**{**fields, **changes})


def _append(commission: Any, actor: Any, changes: list[tuple[str, list[Any]]]) -> None:
    """An entry for each action and its records, without a transaction for each."""
    from audit.models import AuditChain, AuditEntry
    from common import canonical
    from common.grouping import grouped

    chain, rows = AuditChain.objects.get(key=str(commission.id)), []
    for action, records in changes:
        listed = [[each.KIND, str(each.id), each.record_digest()] for each in records]
        place = {"chain": chain, "seq": chain.seq + 1, "previous": chain.head}
        entry = AuditEntry(
            **place, time=datetime.now(UTC), actor=actor, action=action, details={}, records=listed
        )
        chain.seq = entry.seq
        chain.head = entry.digest = canonical.digest("entry", entry.sealed())
        rows += [*records, entry]
    for model, some in grouped(rows, type).items():
        model.objects.bulk_create(some)
    chain.save()


def with_evidence(lab: Any, megabytes: int) -> Any:
    from django.core.files.base import ContentFile

    commission = lab.on_bench()
    for case in lab.cases(commission)[:5]:
        recording = ContentFile(os.urandom(megabytes * 2**20 // 5), "recording.mp4")
        lab.attempt(commission, case, evidence=[recording])
    lab.finish(commission)
    return lab.issued(commission)


def main() -> int:
    with temporary_lab() as folder:
        from tests.lab import SmallLab

        lab = SmallLab()
        small, large = (
            measure(f"L1, {size} MB of evidence", with_evidence(lab, size), folder)
            for size in (5, 500)
        )
        many = measure(f"L3, {CASES * COPIES:,} results", many_results(lab), folder)
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores\n")
    headers = ["Bundle", "ZIP MB", "Median s", "CPU s", "Peak MB", "zipfile's CRC test, s"]
    print(tabulate([many, small, large], headers, tablefmt="github", floatfmt=".1f"))
    return many.seconds >= LIMIT_SECONDS or large.memory_mb - small.memory_mb > LIMIT_GROWTH_MB


if __name__ == "__main__":
    sys.exit(main())
