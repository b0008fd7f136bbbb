"""The labels that results are sliced by, with their order and their words."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from django.utils.translation import gettext as _

from evaluations.outline import CaseOutline
from evaluations.packs.schema import Standard
from web.tags import say

# The value of a case that lacks the label.
NONE = "-"
# Before a dimension's name in a page's address.
FILTER = "f-"
Where = Mapping[str, str]


def column(cases: Iterable[CaseOutline], dimension: str) -> list[str]:
    return [case.slices.get(dimension) or NONE for case in cases]


def within(cases: Sequence[CaseOutline], where: Where) -> Sequence[CaseOutline]:
    for dimension, wanted in where.items():
        values = column(cases, dimension)
        cases = [case for case, value in zip(cases, values, strict=True) if value == wanted]
    return cases


def as_query(where: Where) -> dict[str, str]:
    return {FILTER + dimension: value for dimension, value in where.items()}


class Dimensions:
    """In the viewer's language."""

    def __init__(self, standard: Standard) -> None:
        self.titles: dict[str, str] = {}
        self._words: dict[str, dict[str, str]] = {}
        for name, dimension in standard.dimensions().items():
            self.titles[name] = say(dimension.title)
            words = {value: say(text) for value, text in dimension.values.items()}
            # Two groups may each have an "Other", which a chart would merge.
            uses = Counter(words.values())
            self._words[name] = {
                **{v: f"{word} ({v})" if uses[word] > 1 else word for v, word in words.items()},
                NONE: _("Not given"),
            }

    def word(self, dimension: str, value: str) -> str:
        return self._words.get(dimension, {}).get(value, value)

    def ordered(self, dimension: str, values: Iterable[str]) -> list[str]:
        """The pack's values in its own order, then any others."""
        present, known = set(values), self._words[dimension]
        return [value for value in known if value in present] + sorted(present - known.keys())

    def said(self, where: Where) -> str:
        part = _("%(dimension)s: %(value)s")
        return " × ".join(
            part % {"dimension": self.titles[name], "value": self.word(name, value)}
            for name, value in where.items()
        )

    def from_query(self, query: Mapping[str, object]) -> dict[str, str]:
        return {name: str(value) for name in self.titles if (value := query.get(FILTER + name))}
