"""95 % intervals that come out the same on any machine: decimal and whole-number arithmetic."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

_Z = Decimal("1.959963984540054")
_RESAMPLES = 2000
_SEED = 6770
_DRAWS_AT_ONCE = 2**15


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
    sums = np.sort(np.concatenate([data.take(rows).sum(axis=1) for rows in _resamples(size)]))
    tail = _RESAMPLES // 40
    return int(sums[tail - 1]), int(sums[-tail])


def _resamples(size: int) -> Iterator[np.ndarray]:
    """The rows of `RandomState(_SEED).randint(size, size=(_RESAMPLES, size))`, some at a time.

    Like `randint` it masks the stream and drops what is too large, but three times as fast.
    """
    mask, wanted, stream = 2 ** (size - 1).bit_length() - 1, _RESAMPLES, _stream()
    spare = np.empty(0, dtype=np.uint32)
    while wanted:
        masked = next(stream) & mask
        places = np.concatenate([spare, masked.compress(masked < size)])
        rows = min(len(places) // size, wanted)
        yield places[: rows * size].reshape(rows, size)
        spare, wanted = places[rows * size :], wanted - rows


def _stream() -> Iterator[np.ndarray]:
    kept, generator = _start_of_stream()
    yield from kept
    generator = deepcopy(generator)
    while True:
        yield _draw(generator)


@cache
def _start_of_stream() -> tuple[list[np.ndarray], np.random.RandomState]:
    """Every slice takes the same draws. These 17 MB are enough for one of 2,048 values."""
    # RandomState's stream never changes.
    generator = np.random.RandomState(_SEED)
    return [_draw(generator) for _ in range(128)], generator


def _draw(generator: np.random.RandomState) -> np.ndarray:
    return generator.randint(2**32, size=_DRAWS_AT_ONCE, dtype=np.uint32)
