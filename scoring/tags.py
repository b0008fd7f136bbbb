"""Template tags for states, verdicts and progress."""

from collections.abc import Iterable
from functools import cache
from html import escape
from typing import Any

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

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
    return _state(labels.shown_state(name, pooled), get_language())


@cache
def _state(name: str, _language: str) -> str:
    return badge(name, str(labels.STATES[name]))


@register.inclusion_tag("scoring/progress.html")
def progress_bar(commission: Commission) -> dict[str, Any]:
    return {"progress": progress_of(Evaluation.of(commission))}


@register.simple_tag
def reading_cells(cells: Iterable[tuple[str | None, bool]]) -> str:
    """Each value, marked unless it is within its limits. An export has too many for a template."""
    shown = (
        escape(value or "—") + ("" if within else " " + badge("failed", _("Out of range")))
        for value, within in cells
    )
    return SafeString("".join(f"<td>{cell}</td>" for cell in shown))
