"""A grade's figures in words, for the page, the report and the certificate alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _

from evaluations.outline import PlanOutline
from methods.robots.rules.grader import DIMENSIONS, SIMULATION
from methods.robots.rules.metrics import Figures
from methods.robots.rules.schema import REAL, RobotsStandard
from web.tags import say

_UNITS = {"time": "s", "energy": "J"}


@dataclass(frozen=True)
class Cell:
    metric: str
    value: str
    interval: str = ""
    basis: str = ""

    def __str__(self) -> str:
        return f"{self.value} ({self.interval})" if self.interval else self.value


@dataclass(frozen=True)
class Table:
    dimension: str
    title: str
    # The slice's key, its name, and its cells.
    rows: list[tuple[str, str, list[Cell]]]


class Wording:
    """Names and orders the slices of one plan's figures."""

    def __init__(self, standard: RobotsStandard, plan: PlanOutline) -> None:
        dimensions = standard.dimensions()
        self.titles = {name: say(each.title) for name, each in dimensions.items()}
        self.names = {
            name: {key: say(text) for key, text in each.values.items()}
            for name, each in dimensions.items()
        }
        tasks = {case.key: case.title for case in plan.cases}
        self.titles["task"] = _("Task")
        self.names["task"] = {key: f"{key} {say(title)}" for key, title in tasks.items()}

    def slices(self, figures: Figures, dimension: str) -> Iterator[tuple[str, str, Figures]]:
        for key, name in self.names[dimension].items():
            if key in figures[dimension]:
                yield key, name, figures[dimension][key]

    def tables(self, figures: Figures, environment: str | None) -> list[Table]:
        """One environment's metrics by each dimension or, with None, the gaps."""
        return [
            Table(dimension, self.titles[dimension], rows)
            for dimension in DIMENSIONS
            if (
                rows := [
                    (key, name, five_cells(part, environment) if environment else gap_cells(part))
                    for key, name, part in self.slices(figures, dimension)
                ]
            )
        ]


def environment_name(environment: str) -> str:
    return _("Real site") if environment == REAL else _("Simulation")


def simulation_alone() -> str:
    return _("These figures rest on simulation alone; no real robot was tested.")


def mechanical_work() -> str:
    return _("Simulated energy is the actuators' mechanical work, not electrical energy.")


def environments(figures: Figures) -> list[tuple[str, Figures]]:
    """The real site first, since targets are held against it."""
    return sorted(figures["environments"].items())


def metric_names(environment: str = REAL) -> dict[str, str]:
    simulated = environment == SIMULATION
    return {
        "success": _("Success rate"),
        "time": _("Mean task time"),
        "intervention": _("Intervention rate"),
        "decay": _("Decay under perturbation"),
        "energy": _("Mean energy (mechanical work)") if simulated else _("Mean energy"),
    }


def five_cells(metrics: Figures, environment: str) -> list[Cell]:
    cells = []
    for metric, title in metric_names(environment).items():
        figure = metrics[metric]
        if figure is None:
            missing = metrics["trials"] and metric in ("energy", "intervention")
            cells.append(Cell(title, _("Not measured") if missing else "—"))
        elif figure["value"] is None:
            cells.append(Cell(title, "—", basis=_("The baseline never succeeded")))
        else:
            basis = f"{figure['count']} / {figure['of']}" if "count" in figure else ""
            shown = amount(metric, figure["value"]), _interval(metric, figure)
            cells.append(Cell(title, *shown, basis or f"n = {figure['of']}"))
    return cells


def gap_cells(gap: Figures) -> list[Cell]:
    points = _("%s points") % _number("gap", gap["value"])
    return [
        Cell(_("Success in simulation"), amount("success", gap["simulation"])),
        Cell(_("Success on site"), amount("success", gap["real"])),
        Cell(_("Difference in success"), points, _interval("gap", gap), f"n = {gap['of']}"),
    ]


def targets(figures: Figures) -> list[tuple[str, str, str, str]]:
    """Each declared target's metric, limit, measured value and status."""
    if not figures["targets"]:
        return []
    return [
        (
            title,
            limit(metric, target["limit"]),
            _beside_limit(metric, target["value"], target["limit"]) if target["value"] else "—",
            target["status"],
        )
        for metric, title in metric_names(environments(figures)[0][0]).items()
        if (target := figures["targets"].get(metric))
    ]


def _beside_limit(metric: str, value: str, limit: str) -> str:
    """With all its digits, where rounding would carry it onto or across the limit."""
    exact, edge = (Decimal(n) * (1 if metric in _UNITS else 100) for n in (value, limit))
    rounded = Decimal(_number(metric, value).replace("−", "-"))
    if rounded.compare(edge) == exact.compare(edge):
        return amount(metric, value)
    return f"{exact.normalize():f} {_UNITS.get(metric, '%')}".replace("-", "−")


def limit(metric: str, value: str | Decimal) -> str:
    shown = Decimal(value) * (1 if metric in _UNITS else 100)
    sign = "≥" if metric == "success" else "≤"
    return f"{sign} {shown.normalize():f} {_UNITS.get(metric, '%')}"


def amount(metric: str, value: str) -> str:
    return f"{_number(metric, value)} {_UNITS.get(metric, '%')}"


def _number(metric: str, value: str) -> str:
    number = Decimal(value)
    if metric not in _UNITS:
        text = f"{number * 100:.1f}"
    else:
        text = f"{number:.{3 if number < 1 else 2 if number < 100 else 0}f}"
    return text.replace("-", "−")


def _interval(metric: str, figure: Figures) -> str:
    if figure["low"] is None:
        return ""
    ends = {end: _number(metric, figure[end]) for end in ("low", "high")}
    return _("%(low)s to %(high)s") % ends
