"""A pivot as a Plotly figure, drawn in the browser by static/app.js."""

from collections.abc import Sequence
from colorsys import hls_to_rgb
from html import escape
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analysis.builds import PASS_RATE
from analysis.pivot import CASES, FAILURES, Key, Pivot
from web.pages import Figure

SERIES = "series"
KINDS = {
    "table": gettext_lazy("Table"),
    "bar": gettext_lazy("Bar chart"),
    "pie": gettext_lazy("Pie chart"),
    "heat": gettext_lazy("Heat map"),
    SERIES: gettext_lazy("Time series"),
}
_COLOURS = ["#2b6cb0", "#dd6b20", "#2f855a", "#805ad5", "#c53030", "#319795", "#b7791f", "#718096"]
_SYMBOLS = ["circle", "square", "diamond", "triangle-up", "x"]
_HEIGHT = 360
_COLUMNS_WITH_FIGURES = 12


def draw(kind: str, pivot: Pivot, measure: str) -> tuple[str, Figure] | None:
    """The heading and the figure. `measure` is the measure's label."""
    if kind == "table" or not pivot.cells:
        return None
    if kind == "pie":
        return _pie(pivot)
    return measure, {"bar": _bars, "heat": _heat, SERIES: _series}[kind](pivot)


def _axis(pivot: Pivot, place: int) -> Sequence[tuple[Key, str]]:
    # Plotly reads its labels as HTML.
    named = [(key, escape(word, quote=False)) for key, word in pivot.axis(place)]
    return named or [(None, _("All"))]


def _colours(count: int) -> list[str]:
    """One for each series. Past the palette, hues a golden angle apart in three shades."""
    more = (
        hls_to_rgb(n * 0.382 % 1, (0.3, 0.5, 0.68)[n % 3], 0.65)
        for n in range(count - len(_COLOURS))
    )
    return _COLOURS + ["#" + bytes(round(255 * part) for part in rgb).hex() for rgb in more]


def _scale(pivot: Pivot) -> dict[str, Any]:
    return {"tickformat": ".0%", "hoverformat": ".1%"} if pivot.is_rate else {}


def _bars(pivot: Pivot) -> Figure:
    rows, columns = _axis(pivot, 0), _axis(pivot, 1)
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": name,
            "y": [word for _row, word in rows],
            "x": [pivot.value(row, column) for row, _word in rows],
            "text": [pivot.shown(row, column) for row, _word in rows],
            # Outside, so that a zero is not taken for a missing value.
            "textposition": "outside",
            "cliponaxis": False,
            "hoverinfo": "x+y+name",
        }
        for column, name in columns
    ]
    layout = {
        "height": min(max(len(rows) * (10 + 16 * len(columns)) + 80, 200), 3000),
        "margin": {"l": 10, "r": 50, "t": 10, "b": 10},
        "colorway": _colours(len(columns)),
        "showlegend": len(columns) > 1,
        "xaxis": {**_scale(pivot), "rangemode": "tozero"},
        "yaxis": {"type": "category", "autorange": "reversed", "ticksuffix": " "},
    }
    return {"data": traces, "layout": layout}


def _pie(pivot: Pivot) -> tuple[str, Figure]:
    """Means are not parts of a whole, so a pie always shows a count."""
    count = FAILURES if pivot.measure in (PASS_RATE, FAILURES) else CASES
    parts = {
        " · ".join(word for key, word in (row, column) if key) or row[1]: size
        for row in _axis(pivot, 0)
        for column in _axis(pivot, 1)
        if (size := pivot.value(row[0], column[0], count))
    }
    trace = {
        "type": "pie",
        "labels": list(parts),
        "values": list(parts.values()),
        "textposition": "inside",
        "direction": "clockwise",
    }
    layout = {"height": _HEIGHT, "colorway": _colours(len(parts)), "legend": {"orientation": "v"}}
    heading = _("Failed cases") if count == FAILURES else _("Cases with a result")
    return heading, {"data": [trace], "layout": layout}


def _heat(pivot: Pivot) -> Figure:
    rows, columns = _axis(pivot, 0), _axis(pivot, 1)
    colours = ["#e06666", "#fff1d6", "#6aa8d8"] if pivot.is_rate else ["#f4f6f9", "#6aa8d8"]
    trace = {
        "type": "heatmap",
        "x": [word for _column, word in columns],
        "y": [word for _row, word in rows],
        "z": [[pivot.value(row, column) for column, _name in columns] for row, _word in rows],
        "colorscale": [[n / (len(colours) - 1), colour] for n, colour in enumerate(colours)],
        "colorbar": {"tickformat": ".0%" if pivot.is_rate else "", "thickness": 12},
        "zhoverformat": ".1%" if pivot.is_rate else ".3~f",
        "hoverongaps": False,
        "text": [[pivot.shown(row, column) for column, _name in columns] for row, _word in rows],
        "texttemplate": "%{text}" if len(columns) <= _COLUMNS_WITH_FIGURES else "",
        "hoverinfo": "x+y+z",
        "xgap": 1,
        "ygap": 1,
        **({"zmin": 0, "zmax": 1} if pivot.is_rate else {}),
    }
    plain = {"type": "category", "showgrid": False, "ticks": ""}
    layout = {
        "height": min(22 * len(rows) + 160, 3000),
        "xaxis": {**plain, "side": "top"},
        "yaxis": {**plain, "autorange": "reversed", "ticksuffix": " "},
    }
    return {"data": [trace], "layout": layout}


def _series(pivot: Pivot) -> Figure:
    """A line for each row. The columns are the builds."""
    rows, builds = _axis(pivot, 0), _axis(pivot, 1)
    traces = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": name,
            "marker": {"symbol": _SYMBOLS[place % len(_SYMBOLS)]},
            "x": [word for _build, word in builds],
            "y": [pivot.value(row, build) for build, _word in builds],
        }
        for place, (row, name) in enumerate(rows)
    ]
    layout = {
        "height": _HEIGHT,
        "colorway": _colours(len(rows)),
        "showlegend": len(rows) > 1,
        "legend": {"orientation": "v"},
        "xaxis": {"type": "category"},
        "yaxis": _scale(pivot),
    }
    return {"data": traces, "layout": layout}
