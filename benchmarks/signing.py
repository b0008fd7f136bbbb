"""Submitting, reviewing and signing 30,000 cases in three builds, and verifying the bundle.

Run `python -m benchmarks.signing`, or under `python -m tools.servers` for PostgreSQL. With
`--large` it does the same with ten times the cases.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks import other_writer
from benchmarks.bulk import CASES, GROWTH, PACK, Browser, field
from benchmarks.bundle import metered
from benchmarks.setting import open_lab
from tools import servers

ANSWER_SECONDS = 1
AIMS = {"submit": 10.0, "review": 10.0, "sign": 10.0, "verify": 3.0}
# The least that any verifier does: unpack, hash and parse each line.
_BARE = """
import hashlib, sys, zipfile, orjson
with zipfile.ZipFile(sys.argv[1]) as archive:
    for name in archive.namelist():
        text = archive.read(name)
        hashlib.sha256(text)
        for line in text.splitlines() if name.endswith(".jsonl") else ():
            orjson.loads(line)
"""


def prepare(cases: int, builds: int) -> Any:
    """A lab whose one commission has a nightly import for each build."""
    from evaluations import packs
    from methods.voice.practice import PracticeAssistant
    from methods.voice.services import results
    from scoring.history import Evaluation
    from tests.lab import SmallLab
    from tests.methods.voice.cabin import results_file, use_cases

    starters, lab = packs.load_cases(PACK), SmallLab(PACK)
    listed = [
        starters[n % len(starters)].model_copy(update={"key": f"B-{n:06}"}) for n in range(cases)
    ]
    commission = use_cases(lab, listed)
    file = results_file(PracticeAssistant(build="1.0"), listed)
    rows = results.read(Evaluation.of(commission), file, "results.csv")
    by = {"actor": lab.tester, "commission": commission, "sample": commission.samples.get()}
    for night in range(1, builds + 1):
        results.enter(**by, build=f"1.{night}", listed=rows, request_key="night", simulated=True)
    return lab


def _submit(get: Callable[[str], Any], commission: Any) -> tuple[str, dict[str, str]]:
    get(path := f"/commissions/{commission.id}/report/submit/")
    return path, {}


def _review(get: Callable[[str], Any], commission: Any) -> tuple[str, dict[str, str]]:
    get(path := f"/reports/{commission.reports.get().id}/review/")
    return path, {"approved": "yes"}


def _sign(get: Callable[[str], Any], commission: Any) -> tuple[str, dict[str, str]]:
    from tests.lab import PASSWORD

    page = get(path := f"/reports/{commission.reports.get().id}/issue/")
    return path, {"password": PASSWORD, "inputs": field(page, "inputs")}


# Each with its person, and the stage that it leads to.
_FORMS = {
    "submit": (_submit, "tester", "review"),
    "review": (_review, "reviewer", "approved"),
    "sign": (_sign, "signatory", "issued"),
}


def measure(step: str) -> dict[str, float]:
    """From opening the form to the last PDF. `answer` is the slower of the form and its reply."""
    from evaluations.models import Commission
    from scoring.history import Evaluation

    form, person, stage = _FORMS[step]
    browser, commission, answers = Browser(person), Commission.objects.get(), []
    # A server has long since loaded its code, its templates and the plan.
    browser.get("/")
    assert Evaluation.of(commission).outline

    def timed(request: Callable[..., Any], path: str, **data: str) -> Any:
        began = time.perf_counter()
        page = request(path, **data)
        answers.append(time.perf_counter() - began)
        return page

    with other_writer.writing() as other:
        began, used = time.perf_counter(), time.process_time()
        path, data = form(lambda path: timed(browser.get, path), commission)
        timed(browser.send, path, **data)
        browser.work()
        taken = {"seconds": time.perf_counter() - began, "CPU": time.process_time() - used}
    commission.refresh_from_db()
    if commission.stage != stage or commission.reports.get().documents.count() < 2:
        raise RuntimeError(f"It ended at {commission.stage}, or without PDFs")
    # Not `ru_maxrss`, which a child inherits.
    peak = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    return {**taken, **other, "answer": max(answers), "MB": peak}


def verify() -> dict[str, float]:
    from labsite.demo.export import write_bundle
    from reports.bundles import Bundle
    from reports.models import IssuedReport

    began, path = time.perf_counter(), Path(os.environ["GRADELAB_HOME"], "bundle.zip")
    write_bundle(Bundle(IssuedReport.objects.get(), assessor=True), path)
    export = time.perf_counter() - began
    found = dict(
        zip(("seconds", "CPU", "MB"), metered("-m", "labsite", "verify", path), strict=True)
    )
    size = path.stat().st_size / 2**20
    return {**found, "bare": metered("-c", _BARE, path)[0], "export": export, "ZIP MB": size}


def in_a_process(home: str, *arguments: object) -> Any:
    """So that its peak of memory is its own."""
    command = [sys.executable, "-m", "benchmarks.signing", "--home", home, *map(str, arguments)]
    return json.loads(subprocess.check_output(command).splitlines()[-1])


def certify(home: str, aims: dict[str, float], answer: float) -> tuple[dict[str, float], bool]:
    """Prints each step. Returns their seconds, and whether all met their aims."""
    seconds, met = {}, True
    for step, aim in aims.items():
        got = in_a_process(home, "--step", step)
        seconds[step] = got.pop("seconds")
        figures = ", ".join(f"{name} {value:.2f}" for name, value in got.items())
        print(f"{step:8}{seconds[step]:6.2f} s (aim {aim:.1f}): {figures}", flush=True)
        met &= seconds[step] <= aim and got.get("answer", 0) <= answer
        met &= got.get("wait", 0) < other_writer.AIM_SECONDS
    return seconds, met


def _in_a_new_lab(cases: int, aims: dict[str, float]) -> tuple[dict[str, float], bool]:
    print(f"{cases:,} cases in three builds", flush=True)
    os.environ.update(servers.afresh())
    with tempfile.TemporaryDirectory(prefix="gradelab-benchmark-") as home:
        in_a_process(home, "--step", "prepare", "--cases", cases)
        return certify(home, aims, ANSWER_SECONDS)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=CASES)
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--home", help=argparse.SUPPRESS)
    parser.add_argument("--step", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.step:
        open_lab(Path(options.home))
        if options.step == "prepare":
            prepare(options.cases, builds=3)
            print("null")
        else:
            print(json.dumps(verify() if options.step == "verify" else measure(options.step)))
        return 0
    seconds, met = _in_a_new_lab(options.cases, AIMS)
    if options.large:
        met &= _in_a_new_lab(10 * options.cases, {s: GROWTH * t for s, t in seconds.items()})[1]
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
