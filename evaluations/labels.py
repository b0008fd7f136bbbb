"""Levels, cases and declarations in words, for pages and reports alike."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from evaluations.hooks import method_of
from evaluations.models import Commission, PlanItem
from evaluations.outline import CaseOutline
from evaluations.packs.changes import PackChange
from evaluations.packs.schema import Standard
from web.tags import commas, say


def level(standard: Standard, number: int, figures: Mapping[str, Any] | None = None) -> str:
    """For a grade's level, give the grade's figures too."""
    if not number:
        method = method_of(standard)
        return str((figures and method.reporting.missed_for(figures)) or method.reporting.missed)
    return f"{standard.level_code(number)} {say(standard.levels[number])}".lstrip()


def declared(standard: Standard, commission: Commission) -> list[tuple[str, str]]:
    """What the client declared beforehand, as labels and values."""
    rows = []
    for name, field in method_of(standard).planning.declaration(standard).items():
        value = commission.declared.get(name)
        names = {str(key): label for key, label in getattr(field, "choices", ())}
        if isinstance(value, bool):
            value = _("Yes") if value else _("No")
        parts = value if isinstance(value, list) else [value]
        if shown := [str(names.get(str(part), part)) for part in parts if part not in (None, "")]:
            rows.append((str(field.label), commas(shown)))
    return rows


def labels(standard: Standard, values: Mapping[str, str]) -> str:
    """A case's labels in words."""
    return labeller(standard)(values)


def labeller(standard: Standard) -> Callable[[Mapping[str, str]], str]:
    """`labels` for many cases, in the current language."""
    dimensions = standard.dimensions()
    word = cache(lambda name, value: dimensions[name].word(value, say))

    def in_words(values: Mapping[str, str]) -> str:
        named = (word(name, value) for name in dimensions if values and (value := values.get(name)))
        return " · ".join(dict.fromkeys(named))

    return in_words


def clause(standard: Standard, id: str) -> str:
    """A requirement by its number or, where its id is an English word, by its title."""
    return say(standard.by_id[id].title) if id.isalpha() and id in standard.by_id else id


def case_name(standard: Standard, case: CaseOutline) -> str:
    """For people. Programs get `case.name`, which is the same in every language."""
    return f"{case.key} {variant_name(standard, case)}".strip()


def item_name(standard: Standard, item: PlanItem) -> str:
    """As `case_name`, without reading the plan, which the item may have left."""
    return _named(standard, item.version.facts["key"], item.variant)


def item_names(standard: Standard, items: QuerySet[PlanItem]) -> dict[UUID, str]:
    rows = items.values_list("id", "version__case__key", "variant")
    return {id: _named(standard, key, variant) for id, key, variant in rows}


def _named(standard: Standard, key: str, variant: str) -> str:
    if not variant:
        return key
    parts = [part for part in variant.split("/") if not part.isdigit()]
    dimensions = standard.dimensions().items()
    names = {part: name for name, each in dimensions for part in parts if part in each.values}
    return f"{key} {_variant(standard, variant, {name: part for part, name in names.items()})}"


def variant_name(standard: Standard, case: CaseOutline) -> str:
    return _variant(standard, case.variant, case.labels)


def _variant(standard: Standard, variant: str, known: Mapping[str, str]) -> str:
    # A variant is made of English ids.
    if not variant or get_language() == "en":
        return variant
    numbered = {"sample": _("sample %s"), "repeat": _("repeat %s"), "load": _("%s at once")}
    word, _dash, number = variant.rpartition("-")
    if word in numbered:
        return numbered[word] % number
    return "/".join(
        labels(standard, {name: id for name, id in known.items() if id == part}) or part
        for part in variant.split("/")
    )


def revision_name(standard: Standard) -> str:
    if (revision := standard.revision) is None:
        return ""
    return _("The lab's revision %(number)d (%(name)s)") % dict(revision)


def change_rows(changes: Iterable[PackChange]) -> list[tuple[str, str, str]]:
    return [(change.place, _plain(change.before), _plain(change.after)) for change in changes]


def _plain(value: Any) -> str:
    if isinstance(value, dict):
        if value.keys() == {"zh", "en"}:
            return " / ".join(filter(None, (value["zh"], value["en"])))
        return "; ".join(f"{k}: {_plain(v)}" for k, v in value.items() if v not in (None, "", []))
    if isinstance(value, list):
        return ", ".join(map(_plain, value))
    return "—" if value is None else str(value)
