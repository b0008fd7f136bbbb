"""From the signatory's click to the signed PDFs, for a report of 1,000 cases.

Run `python -m benchmarks.report`. It works in a temporary data folder, on SQLite.
"""

import json
import multiprocessing
import os
import platform
import resource
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest import mock

import click
from tabulate import tabulate

from benchmarks.pages import CASES
from benchmarks.setting import temporary_lab

REPEATS = 5
LIMIT_SECONDS = 10
WHOLE = "In all, s"
_BARE_TABLE = """
#set text(font: "Noto Sans CJK SC", size: 7.5pt)
#let rows = json(bytes(sys.inputs.rows))
#table(columns: (1fr,) * rows.first().len(), ..rows.flatten())
"""
Figures = dict[str, float]


def approved_report() -> tuple[Any, Any]:
    """Every case is finished, and every tenth has failed three times."""
    from django.db import transaction

    from methods.levels.services import drafts
    from tests.lab import SmallLab

    lab = SmallLab()
    commission = lab.drafted(CASES, target=3)
    drafts.freeze(actor=lab.tester, commission=commission)
    failing = {case.item for case in lab.cases(commission)[::10]}
    with transaction.atomic():
        lab.start_run(commission)
        lab.finish(commission, fails=lambda case: case.item in failing)
    return lab, lab.approved(commission)


def issue(lab: Any, report: Any, folder: Path) -> Figures:
    """Leaves the PDFs and the rows of each annex in `folder`, and the report as it was."""
    from django.db import transaction

    from audit import files
    from reports import content, pades, pdf, tasks

    figures: Counter[str] = Counter()

    def timed(name: Callable[..., str], function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            started = time.perf_counter()
            result = function(*arguments)
            figures[name(*arguments)] += time.perf_counter() - started
            return result

        return call

    def document(kind: str, printed: dict[str, Any], *_more: object) -> str:
        return f"Setting the {kind} in {printed['language']}, s"

    with (
        mock.patch.object(content, "compose", timed(lambda *_: "Content, s", content.compose)),
        mock.patch.object(pdf, "render", timed(document, pdf.render)),
        mock.patch.object(pades, "sign", timed(lambda *_: "Signing the PDFs, s", pades.sign)),
        transaction.atomic(),
    ):
        wall, cpu = time.perf_counter(), time.process_time()
        issued = lab.sign(report)
        tasks.render_documents(str(report.id))
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        for each in issued.report.documents.all():
            (folder / each.name).write_bytes(files.read(each.sha256))
        transaction.set_rollback(True)
    annexes = [each["report"]["sections"][-1]["blocks"][0] for each in issued.content.values()]
    (folder / "rows.json").write_text(json.dumps([annex["rows"] for annex in annexes]))
    return {
        **figures,
        "Password, grade, manifest and storing, s": wall - figures.total(),
        WHOLE: wall,
        "CPU time, s": cpu,
        "Peak memory, MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    }


def bare_tables(folder: Path) -> Figures:
    from reports import pdf

    annexes = json.loads((folder / "rows.json").read_text())
    if (count := sum(bool(row[0]) for row in annexes[0])) != CASES:
        raise RuntimeError(f"The annex lists {count} cases")
    started = time.perf_counter()
    for annex in annexes:
        rows = [[cell["text"] if isinstance(cell, dict) else cell for cell in row] for row in annex]
        pdf.typeset(_BARE_TABLE.encode(), rows=json.dumps(rows))
    name = f"A bare Typst table of the annex's {len(annexes[0]):,} rows in each language, s"
    return {name: time.perf_counter() - started}


def _afresh(function: Callable[..., Figures], *arguments: object) -> Figures:
    """In a process of its own, since Typst remembers what it has set before."""
    from django.db import connection

    connection.close()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(function, arguments)


@click.command()
@click.option("--keep", type=click.Path(exists=True, path_type=Path), help="A folder for the PDFs.")
def main(keep: Path | None) -> None:
    with temporary_lab() as home:
        lab, report = approved_report()
        folder = keep or home
        runs = [
            _afresh(issue, lab, report, folder) | _afresh(bare_tables, folder)
            for _ in range(REPEATS)
        ]
    medians = {name: statistics.median(run[name] for run in runs) for name in runs[0]}
    print(f"{CASES} cases, Python {platform.python_version()}, {os.cpu_count()} cores\n")
    print(tabulate(medians.items(), ["", f"Median of {REPEATS}"], "github", floatfmt=".2f"))
    sys.exit(medians[WHOLE] >= LIMIT_SECONDS)


if __name__ == "__main__":
    main()
