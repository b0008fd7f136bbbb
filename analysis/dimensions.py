"""The labels that results are sliced by, with their order and their words."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from django.utils.translation import gettext as _

from evaluations.outline import CaseOutline
from evaluations.packs.schema import Standard
from web.tags import say

# The value of a case that lacks the label.
NONE = "-"
# Before a dimension's name in a page's address.
FILTER = "f-"
_MOST_FURTHER = 500
Where = Mapping[str, str]
# By plan item, its case's `further_dimensions`.
ByItem = dict[str, dict[str, str]]


def as_query(where: Where) -> dict[str, str]:
    return {FILTER + dimension: value for dimension, value in where.items()}


class Dimensions:
    """The standard's and the cases' further ones, in the viewer's language."""

    def __init__(self, standard: Standard, further: ByItem | None = None) -> None:
        self.titles: dict[str, str] = {}
        self._words: dict[str, dict[str, str]] = {}
        self._standards = standard.dimensions()
        for name, dimension in self._standards.items():
            self.titles[name] = say(dimension.title)
            words = {value: say(text) for value, text in dimension.values.items()}
            # Two groups may each have an "Other", which a chart would merge.
            uses = Counter(words.values())
            self._words[name] = {
                **{v: f"{word} ({v})" if uses[word] > 1 else word for v, word in words.items()},
                NONE: _("Not given"),
            }
        self.labels, self._further = set(self.titles), further or {}
        uses = Counter(chain.from_iterable(self._further.values()))
        for name in sorted(name for name, _uses in uses.most_common(_MOST_FURTHER)):
            self.titles[name] = say(standard.further_title(name))
            self._words[name] = {NONE: _("Not given")}

    def value(self, case: CaseOutline, dimension: str) -> str:
        return self.column([case], dimension)[0]

    def column(self, cases: Iterable[CaseOutline], dimension: str) -> list[str]:
        if dimension in self.labels:
            return [case.slices.get(dimension) or NONE for case in cases]
        return [self._further.get(case.item, {}).get(dimension) or NONE for case in cases]

    def within(self, cases: Sequence[CaseOutline], where: Where) -> Sequence[CaseOutline]:
        for dimension, wanted in where.items():
            both = zip(cases, self.column(cases, dimension), strict=True)
            cases = [case for case, value in both if value == wanted]
        return cases

    def of_case(self, case: CaseOutline) -> dict[str, str]:
        return case.slices | self._further.get(case.item, {})

    def word(self, dimension: str, value: str) -> str:
        if word := self._words.get(dimension, {}).get(value):
            return word
        return self._standards[dimension].word(value, say) if dimension in self.labels else value

    def ordered(self, dimension: str, values: Iterable[str]) -> list[str]:
        """The pack's values in its own order, then any others."""
        present, known = set(values), self._words[dimension]
        listed = [value for value in known if value in present] + sorted(present - known.keys())
        return sorted(listed, key=lambda value: value == NONE)

    def said(self, where: Where) -> str:
        part = _("%(dimension)s: %(value)s")
        return " × ".join(
            part % {"dimension": self.titles.get(name, name), "value": self.word(name, value)}
            for name, value in where.items()
        )

    def from_query(self, query: Mapping[str, object]) -> dict[str, str]:
        return {name: str(value) for name in self.titles if (value := query.get(FILTER + name))}
