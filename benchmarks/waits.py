"""How long another user waits to write, during the largest requests of phones and robots.

Run `python -m benchmarks.waits`, or under `python -m tools.servers` for PostgreSQL.
"""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from pathlib import Path
from typing import Any

from benchmarks import other_writer
from benchmarks.bulk import Browser, field
from benchmarks.setting import open_lab

CASES, READINGS = 5000, 5000
# A name, the number of rows that must be stored, and the work, which counts those that were.
Step = tuple[str, int, Callable[[], int]]


def library_cases(lab: Any) -> Iterator[Step]:
    from django.core.files.base import ContentFile

    from evaluations import library, packs
    from methods.levels import case_sheets

    plain = [c for c in library.contents_of(lab.standard) if not (c.task or c.sample)]
    cases = [plain[n % len(plain)].model_copy(update={"key": f"B-{n:05}"}) for n in range(CASES)]
    sheet = case_sheets.write_cases(cases, standard=packs.load_standard(lab.standard))
    browser, path = Browser("tester"), f"/standards/{lab.standard}/cases/import/"

    def upload() -> int:
        preview = browser.post(path, file=ContentFile(sheet, "cases.xlsx"))
        browser.post(path, confirm=field(preview, "confirm"))
        return library.cases_of(lab.standard).filter(key__startswith="B-").count()

    yield "Import cases into the library", CASES, upload


def phone_results(lab: Any) -> Iterator[Step]:
    from evaluations import planning
    from labsite.api.bulk import MAX_CHANGES
    from methods.levels.services import drafts, outputs
    from scoring import bench
    from scoring.models import Judgement
    from tests.labsite.api.caller import Caller, done

    commission, api = lab.drafted(1000, target=3), Caller(lab.tester)
    job, browser = f"commissions/{commission.id}", Browser("tester")

    def freeze() -> int:
        drafts.freeze(actor=lab.tester, commission=commission)
        return len(planning.current_plan(commission).outline.cases)

    yield "Freeze a phone's plan", 1000, freeze
    lab.start_run(commission)
    on_device = [case for case in lab.cases(commission) if case.side == "on-device"]
    rows: list[dict[str, Any]] = []
    for case in [case for case in on_device if not case.pooled][:MAX_CHANGES]:
        bench.stop(actor=lab.tester, attempt=(attempt := lab.start(commission, case)))
        rows.append({"attempt": attempt.id, "outcome": "pass", "observation": f"Did {case.key}"})
    yield (
        "Verdicts",
        len(rows),
        lambda: len(done(api, f"{job}/bulk/verdicts", rows=rows)["attempts"]),
    )

    samples = outputs.samples_of(commission, [case.item for case in on_device])
    rows = [{"item": i, "text": s.references[0], "seconds": 2} for i, s in samples.items()]
    made: list[Any] = []

    def enter() -> int:
        made.extend(done(api, f"{job}/bulk/outputs", rows=rows)["attempts"])
        return len(made)

    yield "Text outputs", len(rows), enter

    def confirm() -> int:
        browser.send(f"/{job}/generation/confirm/", **{each["id"]: 1 for each in made})
        return Judgement.objects.filter(dimension="alpha").exclude(judge=None).count()

    yield "Confirm α", len(made), confirm


def room_readings(lab: Any) -> Iterator[Step]:
    from django.utils import timezone

    from scoring.rooms import readings
    from tests.labsite.api.caller import Caller, done

    room, api = readings.room_named(lab.tester, "Room 2"), Caller(lab.tester)
    times = (timezone.now() - timedelta(seconds=10 * n + 60) for n in range(READINGS))
    rows = [{"time": at.isoformat(), "values": {"temperature": 22}} for at in times]

    def send() -> int:
        done(api, f"rooms/{room.id}/readings", instrument=lab.meter.id, readings=rows)
        return room.readings.count()

    yield "Readings as JSON", READINGS, send


def robot_trials(lab: Any) -> Iterator[Step]:
    from evaluations import library
    from labsite.api.bulk import MAX_ROWS
    from tests.labsite.api.caller import Caller, done
    from tests.methods.robots.site_lab import on_site

    library.install_packs(standard := "ydt-6770")
    lab.standard, api = standard, Caller(lab.tester)
    tasks = [case.key for case in library.contents_of(standard) if case.conditions("real")][:20]
    commission = on_site(lab, tasks=tasks, perturbations=[], trials=MAX_ROWS // len(tasks))
    seen = {"result": "completed", "task_seconds": 5, "interventions": 0, "observation": "Filmed"}
    rows = [
        {"task": case.key, **{n: case.labels[n] for n in ("condition", "trial")}, **seen}
        for case in lab.cases(commission)
    ]
    path = f"commissions/{commission.id}/bulk/trials"
    yield "A robot's trials", len(rows), lambda: done(api, path, rows=rows)["recorded"]


def main() -> int:
    with tempfile.TemporaryDirectory(prefix="gradelab-benchmark-") as home:
        open_lab(Path(home))
        from tests.lab import SmallLab

        lab, met = SmallLab(), True
        with other_writer.watching() as longest:
            for steps in (phone_results, library_cases, room_readings, robot_trials):
                for name, rows, work in steps(lab):
                    longest()
                    began, stored = time.perf_counter(), work()
                    seconds, wait = time.perf_counter() - began, longest()
                    if not stored == rows > 0:
                        raise RuntimeError(f"{name}: {stored} of {rows} rows were stored")
                    said = f"{rows:7,} rows {seconds:6.2f} s, another's longest write {wait:.2f} s"
                    print(f"{name:32}{said}", flush=True)
                    met &= wait < other_writer.AIM_SECONDS
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
