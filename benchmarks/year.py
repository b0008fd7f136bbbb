"""A year of nightly builds in one commission: its pages, its certificate and its bundle.

Run `python -m benchmarks.year`, or under `python -m tools.servers` for PostgreSQL.
"""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks import signing
from benchmarks.bulk import CASES, Browser
from benchmarks.setting import open_lab

PAGE_SECONDS = 0.3
# Three ratings a case make the build's records twice as many.
AIMS = {step: 2 * seconds for step, seconds in signing.AIMS.items()}
_REPEATS = 3
_OF_THE_COMMISSION = ("commission", "plan", "bench", "grade", "report", "timeline")


def rate(lab: Any, commission: Any) -> None:
    """A voice assistant's certificate needs a panel, which here passes every reply."""
    from audit.batches import split
    from scoring.history import Evaluation
    from scoring.panels import rounds

    raters = [lab.tester, lab.person("second", "tester"), lab.person("third", "tester")]
    opened = rounds.open_round(actor=lab.tester, commission=commission, raters=raters)
    evaluation = Evaluation.of(commission)
    marks = dict.fromkeys(evaluation.method.judging.panel, True)
    attempts = list(rounds.rateable(evaluation).values_list("id", flat=True))
    for rater in raters:
        for some in split(attempts):
            rounds.rate(actor=rater, panel_round=opened, ratings=dict.fromkeys(some, marks))


def time_pages(commission: Any) -> bool:
    """The median after a first visit, which loads the code and the plan."""
    from django.urls import reverse

    paths = {"home": "/", "commissions": reverse("commissions")}
    paths |= {name: reverse(name, args=[commission.id]) for name in _OF_THE_COMMISSION}
    browser, met = Browser("tester"), True
    for name, path in paths.items():
        taken = []
        for _visit in range(1 + _REPEATS):
            began = time.perf_counter()
            if (status := browser.get(path).status_code) != 200:
                raise RuntimeError(f"{path} answered {status}")
            taken.append(time.perf_counter() - began)
        median = statistics.median(taken[1:])
        print(f"{name:12}{median * 1000:7.0f} ms (aim {PAGE_SECONDS * 1000:.0f})", flush=True)
        met &= median <= PAGE_SECONDS
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--builds", type=int, default=120)
    parser.add_argument("--cases", type=int, default=CASES)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="gradelab-benchmark-") as home:
        open_lab(Path(home))
        from evaluations.models import Commission
        from reports.models import Certificate

        began, lab = time.perf_counter(), signing.prepare(options.cases, options.builds)
        rate(lab, commission := Commission.objects.get())
        results, taken = options.cases * options.builds, time.perf_counter() - began
        print(f"{results:,} results in {options.builds} builds, made in {taken:.0f} s", flush=True)
        met = time_pages(commission)
        met &= signing.certify(home, AIMS, signing.ANSWER_SECONDS)[1]
        if not Certificate.objects.exists():
            raise RuntimeError("No certificate was issued")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
