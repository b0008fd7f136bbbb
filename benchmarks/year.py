"""A year of nightly builds in one commission: its pages, its certificate and its bundle.

Run `python -m benchmarks.year`, or under `python -m tools.servers` for PostgreSQL.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks import signing
from benchmarks.bulk import CASES
from benchmarks.setting import open_lab

# Three ratings a case make the build's records twice as many.
AIMS = {step: 2 * seconds for step, seconds in signing.AIMS.items()}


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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--builds", type=int, default=120)
    parser.add_argument("--cases", type=int, default=CASES)
    parser.add_argument("--pages", action="store_true", help="stop before the certificate")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="gradelab-benchmark-") as home:
        open_lab(Path(home))
        from benchmarks.year_pages import time_pages
        from evaluations.models import Commission
        from reports.models import Certificate

        began, lab = time.perf_counter(), signing.prepare(options.cases, options.builds)
        rate(lab, commission := Commission.objects.get())
        results, taken = options.cases * options.builds, time.perf_counter() - began
        print(f"{results:,} results in {options.builds} builds, made in {taken:.0f} s", flush=True)
        met = time_pages(commission)
        if options.pages:
            return int(not met)
        met &= signing.certify(home, AIMS, signing.ANSWER_SECONDS)[1]
        if not Certificate.objects.exists():
            raise RuntimeError("No certificate was issued")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
