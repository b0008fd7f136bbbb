"""95 % intervals that come out the same on any machine: decimal and whole-number arithmetic."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

import numpy as np

_Z = Decimal("1.959963984540054")
_RESAMPLES = 2000
_SEED = 6770
_DRAWS_AT_ONCE = 500_000


class Estimate(NamedTuple):
    value: Decimal
    low: Decimal | None = None
    high: Decimal | None = None


class Share(NamedTuple):
    value: Decimal
    low: Decimal
    high: Decimal


def wilson(value: Decimal, size: Decimal | int) -> Share:
    """Wilson's score interval for a share observed in `size` trials."""
    spread = _Z * _Z / size
    middle = (value + spread / 2) / (1 + spread)
    half = (spread * (value * (1 - value) + spread / 4)).sqrt() / (1 + spread)
    return Share(
        value, value if value == 0 else middle - half, value if value == 1 else middle + half
    )


def difference(first: Share, second: Share) -> Estimate:
    """first − second, from the two Wilson intervals (Newcombe's hybrid score method)."""
    value = first.value - second.value
    below = (first.value - first.low) ** 2 + (second.high - second.value) ** 2
    above = (first.high - first.value) ** 2 + (second.value - second.low) ** 2
    return Estimate(value, value - below.sqrt(), value + above.sqrt())


def ratio(top: Share, bottom: Share) -> Share:
    """top ÷ bottom, from the two Wilson intervals (MOVER-R). `bottom` is above zero."""
    product = top.value * bottom.value

    def reach(share: Share, limit: Decimal) -> Decimal:
        return limit * (2 * share.value - limit)

    def root(upper: Decimal, lower: Decimal) -> Decimal:
        return product + max(product**2 - upper * lower, Decimal(0)).sqrt()

    least, most = reach(top, top.low), reach(top, top.high)
    smallest, largest = reach(bottom, bottom.low), reach(bottom, bottom.high)
    low = least / root(least, largest) if top.value else Decimal(0)
    return Share(top.value / bottom.value, low, root(most, smallest) / smallest)


def bootstrap_mean(values: Sequence[Decimal]) -> Estimate:
    """The mean with a seeded percentile bootstrap over thousandths. One value has no interval."""
    size = len(values)
    mean = sum(values, Decimal(0)) / size
    if size < 2:
        return Estimate(mean)
    # Sorted, so that the order of trials does not matter.
    sums = _extreme_sums(tuple(sorted(round(value.scaleb(3)) for value in values)))
    low, high = (Decimal(total).scaleb(-3) / size for total in sums)
    return Estimate(mean, low, high)


# A page is graded again and again, while most of its slices stay as they were.
@lru_cache(maxsize=512)
def _extreme_sums(values: tuple[int, ...]) -> tuple[int, int]:
    data, size = np.array(values, dtype=np.int64), len(values)
    # RandomState's stream never changes.
    generator, block = np.random.RandomState(_SEED), max(1, _DRAWS_AT_ONCE // size)
    shapes = ((min(block, _RESAMPLES - done), size) for done in range(0, _RESAMPLES, block))
    sums = np.concatenate(
        [data[generator.randint(size, size=shape, dtype=np.int64)].sum(axis=1) for shape in shapes]
    )
    sums.sort()
    tail = _RESAMPLES // 40
    return int(sums[tail - 1]), int(sums[-tail])
