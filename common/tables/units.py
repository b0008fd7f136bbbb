"""The unit of a number, given after it, in the next column or in a row under the header."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal

# A spelling to its size in the column's own unit.
Units = Mapping[str, Decimal]


def _sized(sizes: Mapping[str, str], own: str = "1") -> Units:
    return {w: Decimal(n) / Decimal(own) for n, words in sizes.items() for w in words.split()}


_TIMES = {
    "1": "s sec secs second seconds 秒",
    "0.001": "ms msec millisecond milliseconds 毫秒",
    "60": "min mins minute minutes 分 分钟",
}
_ENERGIES = {"1": "j 焦 焦耳", "1000": "kj 千焦", "3600": "wh 瓦时", "3600000": "kwh 千瓦时"}
SECONDS, MILLISECONDS = _sized(_TIMES), _sized(_TIMES, "0.001")
JOULES, WATT_HOURS = _sized(_ENERGIES), _sized(_ENERGIES, "3600")

_HEADING = re.compile(r"(.*?)[\s_]*(?:(?<![a-z])units?|单位) *\d*")
# Besides the value's own name. 送检单位 is an organisation.
_BEFORE_UNIT = ("计量", "时间", "time")
_AFTER_NUMBER = re.compile(r"(.*\d)\s*([^\W\d]+)")


def spelling(text: str) -> str:
    return unicodedata.normalize("NFKC", text[:100]).casefold().strip("()[] ")


def unit_columns(headings: Sequence[str], values: Collection[int]) -> dict[int, int]:
    """For the places of columns of `values`, that of their units: the next, or the only one."""
    named = {
        n: found[1] for n, h in enumerate(headings) if (found := _HEADING.fullmatch(spelling(h)))
    }

    def fits(value: int, unit: int) -> bool:
        return named[unit] in _BEFORE_UNIT or named[unit] in spelling(headings[value])

    if len(values) == len(named) == 1:
        return {value: unit for value in values for unit in named if fits(value, unit)}
    return {n: n + 1 for n in values if n + 1 in named and fits(n, n + 1)}


def column_of(name: str) -> str:
    """What a column's column of units is read as."""
    return f"{name} unit"


def split(text: str) -> tuple[str, str]:
    found = _AFTER_NUMBER.fullmatch(text) if len(text) <= 100 else None
    return (found[1], found[2]) if found else (text, "")
