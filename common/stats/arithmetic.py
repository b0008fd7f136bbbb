"""Roundings, means and percentiles. Never through a float, so every machine gets the same digits.

Signed grades hold their results: a change here needs new versions of the graders.
"""

from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_EVEN, Decimal
from fractions import Fraction


def rounded(value: Decimal, places: int = 4, rounding: str = ROUND_HALF_EVEN) -> Decimal:
    # Adding zero turns −0.0000 into 0.0000.
    return value.quantize(Decimal(1).scaleb(-places), rounding) + 0


def rounded_fraction(value: Fraction | None, places: int = 4) -> Decimal | None:
    """Half to even, from the exact value."""
    return None if value is None else Decimal(round(value * 10**places)).scaleb(-places)


def mean(values: Sequence[Decimal]) -> Decimal:
    return sum(values, Decimal(0)) / len(values)


def mean_or_none(values: Iterable[Decimal]) -> Decimal | None:
    return mean(listed) if (listed := list(values)) else None


def percentile(ordered: Sequence[Decimal], rank: int) -> Decimal:
    """By nearest rank, so it is a value that was measured."""
    return ordered[-(-rank * len(ordered) // 100) - 1]
