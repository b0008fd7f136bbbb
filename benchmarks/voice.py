"""Rolling up a build's results, comparing two builds and finding the cause.

Run `python -m benchmarks.voice`. With `--large` it does the same with ten times the results.
"""

import argparse
import gc
import json
import os
import platform
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

AIMS = {"roll-up": 2, "comparison": 2, "root cause": 2}
GROWTH = 12
PACK = "voice-assistant"
# A file may have 20 MB.
_CASES_A_FILE = 100_000


def prepare(size: int) -> None:
    """A plan of the starter cases over and over, with the results of two builds."""
    from evaluations import packs
    from methods.voice.practice import PracticeAssistant
    from tests.lab import SmallLab
    from tests.methods.voice.cabin import enter, results_file, use_cases

    starters, lab = packs.load_cases(PACK), SmallLab(PACK)
    cases = [
        starters[n % len(starters)].model_copy(update={"key": f"B-{n:06}"}) for n in range(size)
    ]
    commission = use_cases(lab, cases)
    for build in ("1.0", "1.1"):
        assistant = PracticeAssistant(build=build)
        for at in range(0, size, _CASES_A_FILE):
            enter(lab, commission, build, results_file(assistant, cases[at : at + _CASES_A_FILE]))


def measure() -> dict[str, float]:
    from analysis.builds import Build, builds_of
    from analysis.comparison import compare
    from evaluations.models import Commission
    from scoring.history import Evaluation

    commission = Commission.objects.get()
    taken: dict[str, float] = {}

    def timed(name: str, step: Callable[[], Any]) -> Any:
        gc.collect()
        began, used = time.perf_counter(), time.process_time()
        value = step()
        taken[name], taken[f"{name} CPU"] = time.perf_counter() - began, time.process_time() - used
        return value

    # A server has long since loaded the method's code and the plan.
    evaluation = Evaluation.of(commission)
    assert evaluation.method.planning.case_sheet
    count = len(evaluation.outline.cases)
    figures = timed("roll-up", lambda: Evaluation.of(commission).grade().figures)
    found = timed("comparison", lambda: _tested(compare(*map(Build.of, builds_of(commission)))))
    causes = timed("root cause", lambda: found.changes.causes("significance"))
    if {figures["machine"]["s2"]["cases"], len(found.pairs)} != {count} or not causes:
        raise RuntimeError("results were lost, or the regression was not found")
    print(f"  first cause: {causes[0].where}", file=sys.stderr)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return {**taken, "peak MB": peak}


def _tested(comparison: Any) -> Any:
    assert comparison.p < 0.05, "build 1.1 is worse"
    return comparison


def _in_a_new_lab(size: int, times: int = 1) -> dict[str, float]:
    """Medians. Each run has a process of its own, so that importing is not in the peak."""
    with tempfile.TemporaryDirectory(prefix="gradelab-benchmark-") as home:
        _step("prepare", size, Path(home))
        runs = [_step("measure", size, Path(home)) for _run in range(times)]
    return {name: median(run[name] for run in runs) for name in runs[0]}


def _step(step: str, size: int, home: Path) -> Any:
    env = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL")}
    env |= {"GRADELAB_HOME": str(home), "DJANGO_SETTINGS_MODULE": "labsite.settings"}
    command = [sys.executable, "-m", "benchmarks.voice", "--results", str(size), "--step", step]
    # Otherwise the disk is still busy with the step before.
    os.sync()
    return json.loads(subprocess.check_output(command, env=env).splitlines()[-1])


def _report(size: int, taken: dict[str, float], aims: dict[str, float]) -> bool:
    print(f"{size:,} results")
    for name, aim in aims.items():
        unit = "" if name == "peak MB" else f" s, of which CPU {taken[f'{name} CPU']:.2f} s"
        print(f"  {name}: {taken[name]:.2f}{unit} (aim: under {aim:.2f})")
    if "peak MB" not in aims:
        print(f"  peak MB: {taken['peak MB']:.0f}")
    return all(taken[name] < aim for name, aim in aims.items())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=30_000)
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--step", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.step:
        from labsite.startup import set_up

        set_up()
        steps = {"prepare": lambda: prepare(options.results), "measure": measure}
        print(json.dumps(steps[options.step]()))
        return 0
    print(f"SQLite, Python {platform.python_version()}, {os.cpu_count()} cores")
    small = _in_a_new_lab(options.results, times=3)
    met = _report(options.results, small, dict(AIMS))
    if options.large:
        large = _in_a_new_lab(10 * options.results)
        aims = {name: GROWTH * small[name] for name in (*AIMS, "peak MB")}
        met &= _report(10 * options.results, large, aims)
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
