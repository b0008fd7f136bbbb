"""Template tags for states, verdicts and progress."""

from typing import Any

from django import template

from evaluations.models import Commission
from methods.levels import plan_labels
from scoring import labels
from scoring.history import Evaluation
from scoring.progress import progress_of
from web.languages import for_reader
from web.tags import badge

register = template.Library()
register.simple_tag(labels.verdict)
register.simple_tag(labels.conditions)
register.simple_tag(labels.remarks)
register.filter(for_reader)
register.simple_tag(labels.shortfall)
register.filter(labels.sensitivity)
register.filter(plan_labels.text_task)
register.filter("metric", lambda task: labels.METRICS[task])


@register.simple_tag
def state(name: str, is_sample: object = False) -> str:
    name = labels.shown_state(name, is_sample)
    return badge(name, str(labels.STATES[name]))


@register.inclusion_tag("scoring/progress.html")
def progress_bar(commission: Commission) -> dict[str, Any]:
    return {"progress": progress_of(Evaluation.of(commission))}
