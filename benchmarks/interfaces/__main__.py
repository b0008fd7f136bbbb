"""Each feature through page, API and command.

Run `python -m benchmarks.interfaces`, or under `python -m tools.servers` for PostgreSQL.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import click

from benchmarks import other_writer
from benchmarks.bulk import PACK
from benchmarks.interfaces.timing import Timings
from benchmarks.setting import open_lab
from tools import servers

SMALL, LARGE = 100, 10_000
PARTS = ("reads", "features")


def reads(home: Path) -> list[str]:
    open_lab(home)
    from benchmarks.interfaces.reads import report
    from labsite import demo

    demo.load(lambda _said: None)
    return report()


def features(home: Path, size: int, figure: str) -> list[str]:
    open_lab(home / "lab")
    from benchmarks.interfaces.commands import Commands
    from benchmarks.interfaces.features import Job
    from benchmarks.interfaces.inputs import Inputs
    from benchmarks.interfaces.ways import Api, Pages
    from tests.lab import SmallLab

    lab = SmallLab(PACK)
    for rater in ("second", "third"):
        lab.person(rater, "tester")
    ways, sizes = (Pages(), Api(lab)), (Inputs(home / "small", SMALL), Inputs(home / "large", size))
    with other_writer.watching() as longest_write:
        # A server has long since loaded its code and templates.
        Job(lab, ways[0], sizes[0], Timings(longest_write)).run()
        timings = Timings(longest_write)
        for inputs in sizes:
            bundles = [Job(lab, way, inputs, timings).run() for way in ways]
            Commands(inputs, timings).run(bundles[0])
    print(timings.table(figure))
    return list(timings.missed(figure))


@click.command()
@click.argument("part", required=False, type=click.Choice(PARTS))
@click.option("--cases", default=LARGE, help="The large input's size.")
@click.option("--cpu", is_flag=True, help="Give the features' CPU time, for busy cores.")
@click.option("--demo", type=Path, help="A data folder in which to keep the demo lab.")
def main(part: str | None, cases: int, cpu: bool, demo: Path | None) -> None:
    """Time the reads of the demo lab and the heavy features, or one PART. Exits 1 on a miss."""
    if part is None:
        # Each has a lab, and so a process, of its own.
        command = [sys.executable, "-m", "benchmarks.interfaces", *sys.argv[1:]]
        ended = [subprocess.run([*command, each], env=servers.afresh()) for each in PARTS]
        sys.exit(any(process.returncode for process in ended))
    with tempfile.TemporaryDirectory(prefix="gradelab-benchmark-") as home:
        figure = "cpu" if cpu else "seconds"
        missed = (
            reads(demo or Path(home)) if part == "reads" else features(Path(home), cases, figure)
        )
    print("".join(f"\nMissed: {each}" for each in missed), flush=True)
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
