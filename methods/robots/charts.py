"""The category radar, decay by perturbation, and success by tier, for one subject or two."""

from collections.abc import Sequence
from html import escape
from typing import Any

from django.utils.translation import gettext as _

from methods.robots.figures import Wording, metric_names
from methods.robots.rules.metrics import Figures
from web.pages import Figure

# A name for the legend, and one environment's figures.
Series = Sequence[tuple[str, Figures]]
_COLOURS = ("#2b6cb0", "#c05621")


def radar(wording: Wording, series: Series) -> Figure | None:
    """Success by category. An untested category is named so and has no point: it is not a zero."""
    tested = {key for _name, figures in series for key in figures["category"]}
    if not tested:
        return None
    untested = _("not tested")
    axes = {
        key: name if key in tested else f"{name}<br>({untested})"
        for key, name in wording.names["category"].items()
    }
    data = []
    for (name, figures), colour in zip(series, _COLOURS, strict=False):
        rates = [_percent(figures["category"].get(key, {}).get("success")) for key in axes]
        data.append(
            {
                "type": "scatterpolar",
                "mode": "lines+markers",
                "name": escape(name),
                "theta": [*axes.values(), next(iter(axes.values()))],
                "r": [*rates, rates[0]],
                "line": {"color": colour},
                "hovertemplate": "%{theta}: %{r:.1f} %<extra></extra>",
            }
        )
    polar = {
        "radialaxis": {"range": [0, 105], "tickvals": [50, 100], "ticksuffix": " %", "angle": 67.5},
        "angularaxis": {
            "direction": "clockwise",
            "categoryorder": "array",
            "categoryarray": list(axes.values()),
        },
    }
    margin = {"l": 130, "r": 130, "t": 30, "b": 80}
    legend = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "x": 0}
    layout = {"polar": polar, "margin": margin, "legend": legend, "height": 360, "showlegend": True}
    return {"data": data, "layout": layout}


def bars(wording: Wording, series: Series, metric: str, dimension: str) -> Figure | None:
    """`success` or `decay` by one dimension, with intervals."""
    data: list[dict[str, Any]] = []
    for (name, figures), colour in zip(series, _COLOURS, strict=False):
        found = {
            f"{escape(label)} ": part[metric]
            for _key, label, part in wording.slices(figures, dimension)
            if _percent(part[metric]) is not None
        }
        value, low, high = (
            [100 * float(figure[end]) for figure in found.values()]
            for end in ("value", "low", "high")
        )
        reach = {
            "array": [end - middle for middle, end in zip(value, high, strict=True)],
            "arrayminus": [middle - end for middle, end in zip(value, low, strict=True)],
        }
        data.append(
            {
                "type": "scatter",
                "mode": "markers",
                "orientation": "h",
                "name": escape(name),
                "y": list(found),
                "x": value,
                "error_x": {**reach, "thickness": 1.5},
                "marker": {"color": colour, "size": 9},
            }
        )
    if not (rows := len({label for trace in data for label in trace["y"]})):
        return None
    # A decay's interval can reach far below zero, which must not squeeze the rest.
    least = min(0 if metric == "success" else -50, *(x for trace in data for x in trace["x"]))
    title = metric_names()[metric]
    layout = {
        "scattermode": "group",
        "showlegend": True,
        "height": max(360, 90 + rows * 15 * (len(data) + 1)),
        "yaxis": {"autorange": "reversed"},
        "xaxis": {"title": {"text": title}, "ticksuffix": " %", "range": [least - 5, 105]},
    }
    return {"data": data, "layout": layout}


def _percent(figure: Figures | None) -> float | None:
    return 100 * float(figure["value"]) if figure and figure["value"] else None
