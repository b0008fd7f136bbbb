"""Template tags for standards and their methods."""

from collections.abc import Mapping

from django import template
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from evaluations import case_text, commissions, labels, packs, registry, self_service, standards
from evaluations.case_sets import importing
from evaluations.hooks import Method, every_method, method_of, templates
from evaluations.models import Commission, PlanItem
from evaluations.outline import CaseOutline
from evaluations.packs.parts import Text
from evaluations.packs.schema import CaseBase, Standard
from web.pages import Words
from web.tags import commas, say

register = template.Library()
register.simple_tag(labels.level)
register.filter("of", templates)
register.filter("acts_for_client", commissions.acts_for_client)
register.filter("has_self_service", self_service.is_on)
register.filter("self_service_offer", self_service.offer_of)
register.filter("import_queue", importing.queue_of)
register.filter("find_standard", standards.find)
register.filter("case_yaml", case_text.write)


@register.filter
def name_in(case: CaseOutline | PlanItem, commission: Commission) -> str:
    if isinstance(case, PlanItem):
        return labels.item_name(commission.pack, case)
    return labels.case_name(commission.pack, case) if case.variant else case.key


@register.filter
def may_resubmit(user: User, commission: Commission) -> bool:
    return user.has_role(*commissions.submitters(commission))


@register.filter
def clauses_in(ids: list[str], standard: Standard) -> str:
    return commas(labels.clause(standard, id) for id in ids)


@register.filter
def method(commission: Commission) -> Method:
    return method_of(commission.pack)


@register.filter
def level_code(standard: Standard | None, level: int) -> str:
    return standard.level_code(level) if standard else ""


@register.filter
def own_fields(case: CaseBase) -> list[tuple[str, object]]:
    """What a method's case class adds, as labels and values."""
    return [
        (field.title or name, say(value) if isinstance(value, Text) else value)
        for name, field in type(case).model_fields.items()
        if name not in (*CaseBase.model_fields, "method") and (value := getattr(case, name))
    ]


register.filter("revision_name", labels.revision_name)


@register.simple_tag
def all_standards() -> list[Standard]:
    return standards.every()


@register.simple_tag
def new_standard_pages() -> list[str]:
    return [page for each in every_method() if (page := each.pages.new_standard)]


@register.simple_tag
def library_tabs(standard: Standard) -> list[tuple[str, Words]]:
    tabs = [*method_of(standard).pages.library_tabs, ("verifications", _("Method verification"))]
    if registry.spec_of(standard.method).writing:
        tabs.insert(0, ("writing", _("Writing cases")))
    if method_of(standard).planning.utterances:
        tabs.insert(0, ("voices", _("Voice library")))
    if standard.id in packs.names():
        tabs.append(("revisions", _("The lab's revisions")))
    return [(reverse(page, args=[standard.id]), label) for page, label in tabs]


@register.simple_tag(name="labels", takes_context=True)
def case_labels(context: template.Context, standard: Standard, values: Mapping[str, str]) -> str:
    """The rows of one list share the words."""
    kept, key = context.render_context, f"labels {id(standard)}"
    if key not in kept:
        # With the standard, so that no other takes its id.
        kept[key] = labels.labeller(standard), standard
    return kept[key][0](values)
