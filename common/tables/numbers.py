"""Numbers as people type them: with a decimal point or comma, grouped or not."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from decimal import Decimal
from functools import lru_cache

from common.errors import Refusal
from common.errors import gettext as _

_GROUPING = {".": ", '’", ",": ". '’"}
_FORMS = {
    mark: re.compile(
        rf"[+-]?(?=[{mark}]?\d)(\d*|[1-9]\d{{0,2}}([{grouping}])\d{{3}}(\2\d{{3}})*)"
        rf"([{mark}]\d*)?([eE][+-]?\d{{1,3}})?",
        re.ASCII,
    )
    for mark, grouping in _GROUPING.items()
}
_LONGEST = 100


def readings(text: str) -> Mapping[str, Decimal]:
    """The value of `text` under each decimal mark that can explain it."""
    return _readings(text) if len(text) <= _LONGEST else {}


@lru_cache(maxsize=2**14)
def _readings(text: str) -> Mapping[str, Decimal]:
    # Only full-width forms and spaces are folded: NFKC would also turn 10² into 102.
    text = re.sub(r"[！-～\s]", lambda m: unicodedata.normalize("NFKC", m[0]), text)
    text = text.replace("−", "-")
    return {
        mark: Decimal(re.sub(f"[{_GROUPING[mark]}]", "", text).replace(mark, "."))
        for mark, form in _FORMS.items()
        if form.fullmatch(text)
    }


def marks_in(texts: Iterable[str]) -> set[str]:
    """The decimal marks that some of the numbers clearly use."""
    return {mark for text in texts if len(found := readings(text)) == 1 for mark in found}


def parse(text: str, marks: Callable[[], Collection[str]], most: Decimal | None = None) -> Decimal:
    """`marks` gives the decimal marks in use around it. No value can be above `most`."""
    found = readings(text)
    shown = {"value": text[:40]}
    if not found:
        raise Refusal(_("“%(value)s” is not a number. Write digits only, such as 12.5.") % shown)
    small, *larger = sorted(set(found.values()), key=abs)
    if not larger or (most is not None and abs(small) <= most < abs(larger[0])):
        return small
    if {mark for mark, value in found.items() if value == small} == set(marks()):
        return small
    # With a fourth decimal, or without the zeros at its end, it cannot be grouped digits.
    plain = format(small.normalize(), "f")
    shown |= {"small": plain + "0" * (plain == str(small)), "large": str(larger[0])}
    raise Refusal(_("“%(value)s” is ambiguous. Write %(small)s or %(large)s.") % shown)
