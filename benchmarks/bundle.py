"""Time and memory of `gradelab verify` on 30,000 results, and on evidence of two sizes.

Run `python -m benchmarks.bundle`. It works in a temporary data folder, on SQLite.
"""

import json
import os
import platform
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

from tabulate import tabulate

from benchmarks.setting import temporary_lab

CASES, COPIES = 1000, 30
REPEATS = 3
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
    runs = [json.loads(subprocess.check_output(command)) for _ in range(REPEATS)]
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

    from audit import chains
    from methods.levels.services import drafts
    from scoring.models import Attempt, AttemptEnd, Judgement

    commission = lab.drafted(CASES, target=3)
    drafts.freeze(actor=lab.tester, commission=commission)
    with transaction.atomic():
        run = lab.start_run(commission)
        lab.finish(commission)
        attempts = list(run.attempts.select_related("ending").prefetch_related("judgements"))
        for copy in range(1, COPIES):
            for old in attempts:
                new = _copied(Attempt, old, seq=old.seq + copy, request_key=f"copy-{copy}")
                with chains.change(commission.id, lab.tester, "attempt.started") as change:
                    change.add(new)
                with chains.change(commission.id, lab.tester, "attempt.judged") as change:
                    change.add(
                        _copied(AttemptEnd, old.ending, attempt_id=new.id),
                        *(_copied(Judgement, j, attempt_id=new.id) for j in old.judgements.all()),
                    )
    if run.attempts.count() != CASES * COPIES:
        raise RuntimeError(f"There are {run.attempts.count()} results")
    return lab.issued(commission)


def _copied(model: Any, row: Any, **changes: object) -> Any:
    fields = {f.attname: getattr(row, f.attname) for f in model._meta.fields if not f.primary_key}
    return model(**{**fields, **changes})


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
