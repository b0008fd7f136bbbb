"""Large imports and freezing, from the first page to the last, while another user writes.

Run `python -m benchmarks.bulk`, or under `python -m tools.servers` for PostgreSQL. With `--large`
it does the same with ten times the data.
"""

import argparse
import csv
import html
import io
import json
import os
import re
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks import other_writer
from benchmarks.setting import open_lab

PACK = "voice-assistant"
CASES, ROWS = 30_000, 100_000
AIMS = {"case set": 5, "freezing": 2, "results": 3, "logger rows": 4}
MOST_MB = {"results": 300}
GROWTH = 12


class Browser:
    """Django's test client with all middleware, and a worker in the same process."""

    def __init__(self, username: str) -> None:
        from django.conf import settings
        from django.test import Client

        from accounts.models import User

        settings.ALLOWED_HOSTS.append("testserver")
        self._client = Client()
        self._client.force_login(User.objects.get(username=username))

    def get(self, path: str) -> Any:
        return self._client.get(path, follow=True)

    def send(self, path: str, **data: Any) -> Any:
        page = self._client.post(path, data, follow=True)
        assert page.status_code == 200, page.status_code
        return page

    def work(self) -> bool:
        """Does the pending tasks, and those that they send. Says whether there were any."""
        from django.utils.module_loading import import_string

        from jobs.models import PendingTask

        worked = False
        while pending := PendingTask.objects.first():
            import_string(pending.task)(*pending.arguments)
            worked = True
        return worked

    def post(self, path: str, **data: Any) -> Any:
        """The page that the person sees once the worker is done."""
        page = self.send(path, **data)
        return self.get(page.request["PATH_INFO"]) if self.work() else page


def field(page: Any, name: str) -> str:
    found = re.search(rf'name="{name}" value="([^"]*)"', page.text)
    assert found, re.findall(r'class="(?:notice|errorlist).*', page.text)
    return html.unescape(found[1])


def _file(name: str) -> Path:
    return Path(os.environ["GRADELAB_HOME"]) / f"{name}.csv"


def _write(name: str, rows: list[list[Any]]) -> None:
    with _file(name).open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def prepare(scale: float) -> None:
    """The starter cases over and over, no two with the same words, and their results."""
    from evaluations import packs
    from evaluations.case_sets import importing
    from evaluations.case_sets.sheets import sheet_of
    from methods.voice.practice import PracticeAssistant
    from scoring.rooms import readings
    from tests.lab import SmallLab
    from tests.methods.voice.cabin import results_file

    starters, lab = packs.load_cases(PACK), SmallLab(PACK)
    importing.create(actor=lab.tester, standard=PACK, name="Nightly")
    lab.accepted()
    readings.room_named(lab.tester, "Room 1")
    cases = [
        starters[n % len(starters)].model_copy(update={"key": f"B-{n:06}"})
        for n in range(int(CASES * scale))
    ]
    _file("results").write_bytes(results_file(PracticeAssistant(build="1.0"), cases))
    sheet = sheet_of(packs.load_standard(PACK))
    rows = [
        sheet.write(case.model_copy(update={"turns": [f"{n}号，{case.turns[0]}", *case.turns[1:]]}))
        for n, case in enumerate(cases)
    ]
    names = [column.name for column in sheet.columns if any(row.get(column.name) for row in rows)]
    _write("case set", [names, *([row.get(name, "") for name in names] for row in rows)])
    first = datetime.now(UTC) - timedelta(seconds=10 * ROWS * scale + 60)
    log = [
        [f"{first + timedelta(seconds=10 * n):%Y-%m-%d %H:%M:%S}", 20 + n % 499 / 100, 40 + n % 97]
        for n in range(int(ROWS * scale))
    ]
    header = ["Time (UTC)", "Temperature (°C)", "Humidity (%)"]
    _write("logger rows", [header, *([at, f"{t:.2f}", f"{h / 2 + 20:.1f}"] for at, t, h in log)])


def case_set(browser: Browser, file: io.BufferedReader) -> int:
    from evaluations.models import CaseSet, SetImport, SetVersion

    browser.post(f"/case-sets/{CaseSet.objects.get().id}/import/", file=file)
    upload = SetImport.objects.get()
    browser.post(f"/case-imports/{upload.id}/columns/", **upload.mapping)
    browser.post(f"/case-imports/{upload.id}/confirm/")
    return SetVersion.objects.get().counts["cases"]


def freezing(browser: Browser, _file: io.BufferedReader) -> int:
    from evaluations.models import Commission, SetVersion

    commission = Commission.objects.get()
    browser.post(f"/commissions/{commission.id}/plan/choose/", source=SetVersion.objects.get().id)
    return commission.items.count()


def results(browser: Browser, file: io.BufferedReader) -> int:
    from evaluations.models import Commission
    from scoring.models import Result

    commission = Commission.objects.get()
    path, sample = f"/commissions/{commission.id}/bench/results/", commission.samples.get()
    preview = browser.post(path, file=file, build="1.0", sample=sample.id, simulated="on")
    browser.post(path, confirm=field(preview, "confirm"))
    return Result.objects.count()


def logger_rows(browser: Browser, file: io.BufferedReader) -> int:
    from scoring.models import Instrument, Reading, Room

    path = f"/rooms/{Room.objects.get().id}/import/"
    preview = browser.post(path, file=file, instrument=Instrument.objects.get().id)
    browser.post(path, upload=field(preview, "upload"), confirm=field(preview, "confirm"))
    return Reading.objects.count()


STEPS: dict[str, Callable[[Browser, io.BufferedReader], int]] = dict(
    zip(AIMS, (case_set, freezing, results, logger_rows), strict=True)
)


def measure(step: str) -> dict[str, float]:
    from evaluations.models import Commission
    from scoring.history import Evaluation

    browser, source = Browser("tester"), _file("case set" if step == "freezing" else step)
    # A server has long since loaded its code and templates.
    browser.get("/")
    assert Evaluation.of(Commission.objects.get()).method.planning.case_sheet
    with other_writer.writing() as other, source.open("rb") as file:
        began, used = time.perf_counter(), time.process_time()
        stored = STEPS[step](browser, file)
        taken = {"seconds": time.perf_counter() - began, "CPU": time.process_time() - used}
        # What the last page has left to the worker, such as a grade's figures.
        browser.work()
        taken["after"] = time.perf_counter() - began - taken["seconds"]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    bare, rows = _bare_insert(source)
    if stored != rows:
        raise RuntimeError(f"{stored} of {rows} rows were stored")
    return {**taken, **other, "MB": peak, "rows": rows, "bare": bare}


def _bare_insert(source: Path) -> tuple[float, int]:
    """The same file into one SQLite table, with no check, digest or index."""
    began = time.perf_counter()
    with source.open(newline="") as file, tempfile.NamedTemporaryFile() as target:
        header, *rows = csv.reader(file)
        with sqlite3.connect(target.name) as database:
            database.execute(f"CREATE TABLE t ({', '.join(f'c{n}' for n in range(len(header)))})")
            database.executemany(f"INSERT INTO t VALUES ({','.join('?' * len(header))})", rows)
    # A dialogue's rows share an id.
    return time.perf_counter() - began, len({row[0] for row in rows})


def _in_a_new_lab(scale: float, aims: dict[str, float]) -> tuple[dict[str, float], bool]:
    """Each step has a process of its own, so that its peak of memory is its own."""
    # Not in the steps' processes, whose memory would count its drivers.
    from tools import servers

    seconds, met = {}, True
    os.environ.update(servers.afresh())
    with tempfile.TemporaryDirectory(prefix="gradelab-benchmark-") as home:
        command = [sys.executable, "-m", "benchmarks.bulk", "--home", home, "--scale", str(scale)]
        subprocess.run([*command, "--step", "prepare"], check=True)
        for step, aim in aims.items():
            got = json.loads(subprocess.check_output([*command, "--step", step]).splitlines()[-1])
            print(
                f"{step:12}{got['rows']:10,} rows {got['seconds']:6.2f} s (aim {aim:.1f}, "
                f"CPU {got['CPU']:.2f}, bare SQLite {got['bare']:.2f}) {got['MB']:5.0f} MB, "
                f"another's longest write {got['wait']:.2f} s, "
                f"the last page's figures {got['after']:.2f} s later",
                flush=True,
            )
            seconds[step] = got["seconds"]
            longest = other_writer.AIM_SECONDS * (GROWTH if scale > 1 else 1)
            met &= got["seconds"] <= aim and got["wait"] < longest
            met &= scale > 1 or got["MB"] <= MOST_MB.get(step, got["MB"])
    return seconds, met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="a share of the usual sizes")
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--home", help=argparse.SUPPRESS)
    parser.add_argument("--step", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.step:
        open_lab(Path(options.home))
        print(json.dumps(measure(options.step))) if options.step in STEPS else prepare(
            options.scale
        )
        return 0
    seconds, met = _in_a_new_lab(options.scale, dict(AIMS))
    if options.large:
        met &= _in_a_new_lab(10 * options.scale, {s: GROWTH * t for s, t in seconds.items()})[1]
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
