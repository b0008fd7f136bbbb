"""The five metrics of YD/T 6770, and the gap between simulation and reality.

The project's copy of the standard has no formulas. The pack states each choice made here.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from common.grouping import grouped
from common.stats.arithmetic import rounded
from common.stats.intervals import Estimate, Share, bootstrap_mean, difference, ratio, wilson
from methods.robots.rules.schema import BASELINE

# Canonical JSON: whole numbers, decimal strings and None.
Figures = dict[str, Any]


@dataclass(frozen=True, slots=True, kw_only=True)
class Trial:
    """One counted trial. A measure that nobody took is None."""

    task: str
    number: int
    completed: bool
    condition: str = BASELINE
    seconds: Decimal | None = None
    interventions: int | None = None
    energy: Decimal | None = None

    @property
    def succeeded(self) -> bool:
        return self.completed and not self.interventions


class Baseline:
    """The undisturbed trials of one environment, which perturbed ones are held against."""

    def __init__(self, trials: Iterable[Trial]) -> None:
        self._succeeded = {
            (trial.task, trial.number): trial.succeeded
            for trial in trials
            if trial.condition == BASELINE
        }

    def decay(self, trials: Iterable[Trial]) -> Figures | None:
        """(baseline − perturbed) ÷ baseline, over the trials whose twin has been run."""
        paired = [
            trial
            for trial in trials
            if trial.condition != BASELINE and (trial.task, trial.number) in self._succeeded
        ]
        if not paired:
            return None
        uses = Counter((trial.task, trial.number) for trial in paired)
        held = sum(times for twin, times in uses.items() if self._succeeded[twin])
        # A baseline trial that serves several perturbations is still one observation (Kish).
        size = Decimal(len(paired) ** 2) / sum(times**2 for times in uses.values())
        before, after = wilson(Decimal(held) / len(paired), size), _success(paired)
        found = {
            "of": len(paired),
            "baseline": _text(before.value),
            "perturbed": _text(after.value),
        }
        if not held:
            return {**found, "value": None, "low": None, "high": None}
        kept = ratio(after, before)
        return {**found, **_figures(Estimate(1 - kept.value, 1 - kept.high, 1 - kept.low))}


def five_metrics(trials: Sequence[Trial], baseline: Baseline) -> Figures:
    """A metric that no trial can give is None."""
    watched = [t.interventions > 0 for t in trials if t.interventions is not None]
    return {
        "trials": len(trials),
        "success": _rate([trial.succeeded for trial in trials]),
        "time": _mean([t.seconds for t in trials if t.succeeded and t.seconds is not None]),
        "intervention": _rate(watched),
        "decay": baseline.decay(trials),
        "energy": _mean([trial.energy for trial in trials if trial.energy is not None]),
    }


def reality_gap(simulated: Iterable[Trial], real: Iterable[Trial]) -> Figures | None:
    """Success in simulation minus success on site, over trials that were run in both."""
    twins = grouped((*simulated, *real), lambda t: (t.task, t.condition, t.number))
    pairs = [pair for pair in twins.values() if len(pair) == 2]
    if not pairs:
        return None
    first, second = (_success(side) for side in zip(*pairs, strict=True))
    rates = {"of": len(pairs), "simulation": _text(first.value), "real": _text(second.value)}
    return {**rates, **_figures(difference(first, second))}


def _success(trials: Sequence[Trial]) -> Share:
    return wilson(Decimal(sum(trial.succeeded for trial in trials)) / len(trials), len(trials))


def _rate(happened: Sequence[bool]) -> Figures | None:
    if not happened:
        return None
    count, size = sum(happened), len(happened)
    return {"count": count, "of": size, **_figures(wilson(Decimal(count) / size, size))}


def _mean(values: Sequence[Decimal]) -> Figures | None:
    return {"of": len(values), **_figures(bootstrap_mean(values), 3)} if values else None


def _figures(estimate: Estimate | Share, places: int = 4) -> Figures:
    return {
        name: None if value is None else _text(value, places)
        for name, value in estimate._asdict().items()
    }


def _text(value: Decimal, places: int = 4) -> str:
    return f"{rounded(value, places):f}"
