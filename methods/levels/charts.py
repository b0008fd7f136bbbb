"""The charts of the Grade and Generation quality pages."""

from collections import Counter
from html import escape

from django.utils.translation import gettext as _

from methods.levels.rules.generation import TaskResult
from methods.levels.rules.grader import LevelsGrade
from methods.levels.rules.schema import LevelsStandard, Measure
from scoring import labels
from scoring.graders.records import Status
from web.pages import Figure
from web.tags import say

_COLOURS = {Status.MET: "#2f855a", Status.NOT_MET: "#c53030", Status.UNDETERMINED: "#cbd5e0"}


def requirements_by_level(standard: LevelsStandard, grade: LevelsGrade) -> Figure:
    counts = Counter(
        (r.requirement.side, r.requirement.level, r.status) for r in grade.requirements.values()
    )
    bars = list(dict.fromkeys((side, level) for side, level, _status in counts))
    # Plotly reads its labels as HTML.
    names = {str(side): escape(say(title)) for side, title in standard.sides.items()}
    return {
        "data": [
            {
                "type": "bar",
                "orientation": "h",
                "name": str(labels.STATES[status]),
                "y": [f"{names.get(side, '')} L{level} " for side, level in bars],
                "x": [counts[side, level, status] or None for side, level in bars],
                "texttemplate": "%{x}",
                "textangle": 0,
                "marker": {"color": colour},
            }
            for status, colour in _COLOURS.items()
        ],
        "layout": {
            "barmode": "stack",
            "yaxis": {"autorange": "reversed"},
            "xaxis": {"title": {"text": _("Requirements")}},
        },
    }


def sample_scores(task: TaskResult, measure: Measure) -> Figure | None:
    """Each sample's speed against its α × score, with both limits."""
    points = [
        (s.result.case.key, float(s.speed), float(s.alpha * s.score))
        for s in task.samples
        if s.speed is not None and s.alpha is not None and s.score is not None
    ]
    if not points:
        return None
    keys, speeds, scores = zip(*points, strict=True)
    speed, quality = float(measure.speed_above), float(measure.quality_at_least)
    limit = {"type": "line", "line": {"color": _COLOURS[Status.NOT_MET], "dash": "dot", "width": 1}}
    return {
        "data": [
            {
                "type": "scatter",
                "mode": "markers",
                "x": speeds,
                "y": scores,
                # Plotly reads its labels as HTML.
                "text": [escape(key) for key in keys],
                "marker": {"color": "#2b6cb0", "size": 9},
            }
        ],
        "layout": {
            "xaxis": {
                "title": {"text": _("Characters a second")},
                "range": [0, 1.1 * max(speed, *speeds)],
            },
            "yaxis": {"title": {"text": _("α × score")}, "range": [-0.05, 1.05]},
            "shapes": [
                {**limit, "x0": speed, "x1": speed, "yref": "paper", "y0": 0, "y1": 1},
                {**limit, "y0": quality, "y1": quality, "xref": "paper", "x0": 0, "x1": 1},
            ],
        },
    }
