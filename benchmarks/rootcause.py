"""Root cause on injected faults, and its cost: python -m benchmarks.rootcause."""

import time
import tracemalloc
from collections import Counter
from dataclasses import dataclass, field

import click
import numpy as np
from tabulate import tabulate

from analysis.rootcause import ALGORITHMS, DEFAULT, Changes

DIMENSIONS = {"skill": 64, "semantic": 31, "level": 4, "difficulty": 3}
PASSING, BREAKS, FLIPS = 0.9, 0.7, 0.02
Fault = frozenset[tuple[str, str]]


@dataclass
class Trial:
    before: list[bool]
    after: list[bool]
    dimensions: dict[str, list[str]]
    faults: set[Fault]
    further: list[dict[str, str]] = field(default_factory=list)

    def changes(self) -> Changes:
        return Changes(self.before, self.after, self.dimensions, further=self.further)


def trial(rows: int, seed: int, *, faulty: bool = True) -> Trial:
    """3 to 5 faults that share no value, each with 10 passes or more and a tenth of the rows
    or fewer."""
    random = np.random.default_rng([rows, seed, faulty])
    codes = {name: random.integers(size, size=rows) for name, size in DIMENSIONS.items()}
    before = random.random(rows) < PASSING
    wanted = random.integers(3, 6) if faulty else 0
    faults: set[Fault] = set()
    broken = np.zeros(rows, bool)
    while len(faults) < wanted:
        names = random.choice(list(DIMENSIONS), random.integers(1, 3), replace=False).tolist()
        where = {name: random.integers(DIMENSIONS[name]) for name in names}
        inside = np.logical_and.reduce([codes[name] == code for name, code in where.items()])
        fault = frozenset((name, str(code)) for name, code in where.items())
        fits = before[inside].sum() >= 10 and inside.sum() <= rows / 10
        if fits and all(map(fault.isdisjoint, faults)):
            faults.add(fault)
            broken |= inside
    chance = random.random(rows)
    after = np.where(broken, before & (chance >= BREAKS), before ^ (chance < FLIPS))
    labels = {name: list(map(str, column.tolist())) for name, column in codes.items()}
    return Trial(before.tolist(), after.tolist(), labels, faults)


def with_further(given: Trial, seed: int) -> Trial:
    """Adds what has no bearing on the results: columns of 5 to 1,000 values, free text, slots."""
    rows = len(given.before)
    random = np.random.default_rng([rows, seed, 2])
    sizes = {"model": 5, "accent": 12, "intent": 100, "batch": 1000, "remark": 5 * rows}
    columns = {name: random.integers(size, size=rows).tolist() for name, size in sizes.items()}
    slots = random.integers(40, size=(rows, 2)).tolist()
    values = random.zipf(1.5, size=(rows, 2)).tolist()
    given.further = [
        {name: str(column[row]) for name, column in columns.items()}
        | {f"slot:{slot}": str(value) for slot, value in zip(slots[row], values[row], strict=True)}
        for row in range(rows)
    ]
    return given


def among_further(rows: int, seeds: int) -> list[object]:
    count = Counter[str]()
    for seed in range(seeds):
        faulty = with_further(trial(rows, seed), seed)
        named = {frozenset(cause.where.items()) for cause in faulty.changes().causes()}
        count.update(right=len(named & faulty.faults), named=len(named), true=len(faulty.faults))
        noise = with_further(trial(rows, seed, faulty=False), seed)
        count.update(silent=not noise.changes().causes())
    return _figures(rows, f"{DEFAULT}, 45 further dimensions", count, seeds)


def _figures(rows: int, name: str, count: Counter[str], seeds: int) -> list[object]:
    return [
        rows,
        name,
        count["right"] / max(count["named"], 1),
        count["right"] / count["true"],
        2 * count["right"] / (count["named"] + count["true"]),
        count["silent"] / seeds,
    ]


def accuracy(rows: int, seeds: int) -> list[list[object]]:
    counts = {name: Counter[str]() for name in ALGORITHMS}
    for seed in range(seeds):
        faulty = trial(rows, seed)
        changes, noise = faulty.changes(), trial(rows, seed, faulty=False).changes()
        for name, count in counts.items():
            named = {frozenset(c.where.items()) for c in changes.causes(name, even_for_noise=True)}
            count.update(right=len(named & faulty.faults), named=len(named))
            count.update(true=len(faulty.faults))
            count.update(silent=not noise.causes(name, even_for_noise=True))
    lines = [_figures(rows, name, count, seeds) for name, count in counts.items()]
    return [*lines, among_further(rows, seeds)]


def cost(rows: int, name: str) -> tuple[float, float]:
    """Processor seconds, the best of three, and peak megabytes."""
    given, seconds = trial(rows, 0), []
    for _round in range(3):
        started = time.process_time()
        given.changes().causes(name)
        seconds.append(time.process_time() - started)
    tracemalloc.start()
    given.changes().causes(name)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds), peak / 1e6


@click.command()
@click.option("--seeds", default=200)
@click.option("--rows", "sizes", multiple=True, default=[1_000, 10_000])
@click.option("--timed", default=30_000, help="Rows to time; ten times as many are timed too.")
def main(seeds: int, sizes: list[int], timed: int) -> None:
    header = ["rows", "algorithm", "precision", "recall", "F1", "silent without a fault"]
    figures = [line for rows in sizes for line in accuracy(rows, seeds)]
    click.echo(tabulate(figures, header, floatfmt=".3f"))
    click.echo(f"{seeds} seeds. Aim for {DEFAULT}: F1 and silence of 0.95 or more.\n")
    costs = []
    for name in ALGORITHMS:
        (seconds, memory), (more_seconds, more_memory) = cost(timed, name), cost(10 * timed, name)
        costs.append([name, seconds, memory, more_seconds / seconds, more_memory / memory])
    header = ["algorithm", f"s for {timed:,}", "MB", "time at 10×", "memory at 10×"]
    click.echo(tabulate(costs, header, floatfmt=".2f"))
    click.echo("Aim: under 2 s for 30,000 rows, and at most twelvefold for ten times as many.")


if __name__ == "__main__":
    main()
