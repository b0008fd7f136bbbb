"""Template tags for standards and their methods."""

from django import template
from django.urls import reverse

from evaluations import labels, library, packs, standards
from evaluations.hooks import Method, method_of
from evaluations.models import Commission, PlanItem
from evaluations.outline import CaseOutline
from evaluations.packs.schema import Standard
from web.pages import Words
from web.tags import commas

register = template.Library()
register.simple_tag(labels.labels)


@register.filter
def name_in(case: CaseOutline | PlanItem, commission: Commission) -> str:
    if isinstance(case, PlanItem):
        return labels.item_name(commission.pack, case)
    return labels.case_name(commission.pack, case) if case.variant else case.key


@register.filter
def clauses_in(ids: list[str], standard: Standard) -> str:
    return commas(labels.clause(standard, id) for id in ids)


@register.filter
def method(commission: Commission) -> Method:
    return method_of(commission.pack)


@register.filter
def has_levels(name: str) -> bool:
    return name not in packs.names() or packs.load_standard(name).has_levels


@register.simple_tag
def all_standards() -> list[Standard]:
    return standards.every()


@register.filter
def runs_automatically(standard: Standard) -> bool:
    if standard.sides or not standard.has_levels:
        return True
    return library.cases_of(standard.id).filter(versions__facts__scripted=True).exists()


@register.simple_tag
def library_tabs(standard: Standard) -> list[tuple[str, Words]]:
    tabs = method_of(standard).pages.library_tabs
    return [(reverse(page, args=[standard.id]), label) for page, label in tabs]
