"""Template tags for states, verdicts and progress."""

from typing import Any

from django import template

from accounts.languages import for_reader
from accounts.tags import badge
from evaluations import words as plan_words
from evaluations.models import Commission
from scoring import words
from scoring.history import Work
from scoring.progress import progress_of

register = template.Library()
register.simple_tag(words.verdict)
register.simple_tag(words.conditions)
register.simple_tag(words.remarks)
register.filter(for_reader)
register.filter(plan_words.swap)
register.simple_tag(words.shortfall)
register.filter(words.sensitivity)
register.simple_tag(plan_words.level)
register.simple_tag(plan_words.scenario)
register.filter(plan_words.text_task)
register.filter("metric", lambda task: words.METRICS[task])


@register.simple_tag
def state(name: str, is_sample: object = False) -> str:
    name = words.shown_state(name, is_sample)
    return badge(name, str(words.STATES[name]))


@register.inclusion_tag("scoring/progress.html")
def progress_bar(commission: Commission) -> dict[str, Any]:
    return {"progress": progress_of(Work.of(commission))}
