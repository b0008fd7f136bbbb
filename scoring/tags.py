"""Template tags for states, verdicts and progress."""

from typing import Any

from django import template

from evaluations.models import Commission
from scoring import labels
from scoring.history import Evaluation
from scoring.progress import progress_of
from web.languages import for_reader
from web.tags import badge

register = template.Library()
register.simple_tag(labels.verdict)
register.simple_tag(labels.judgement_text)
register.simple_tag(labels.conditions)
register.simple_tag(labels.remarks)
register.filter(for_reader)
register.filter(labels.shortfall)


@register.simple_tag
def state(name: str, pooled: object = False) -> str:
    name = labels.shown_state(name, pooled)
    return badge(name, str(labels.STATES[name]))


@register.inclusion_tag("scoring/progress.html")
def progress_bar(commission: Commission) -> dict[str, Any]:
    return {"progress": progress_of(Evaluation.of(commission))}
