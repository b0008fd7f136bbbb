"""95 % intervals that come out the same on any machine: decimal and whole-number arithmetic."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from common.stats import arithmetic

_Z = Decimal("1.959963984540054")
_RESAMPLES = 2000
_SEED = 6770
_DRAWS_AT_ONCE = 2**16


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
    size, mean = len(values), arithmetic.mean(values)
    if size < 2:
        return Estimate(mean)
    # Sorted, so that the order of trials does not matter.
    sums = _extreme_sums(tuple(sorted(round(value.scaleb(3)) for value in values)))
    low, high = (Decimal(total).scaleb(-3) / size for total in sums)
    return Estimate(mean, low, high)


# A page is graded again and again, while most of its slices stay as they were.
@lru_cache(maxsize=512)
def _extreme_sums(values: tuple[int, ...]) -> tuple[int, int]:
    """Over the rows of `RandomState(_SEED).randint(size, size=(_RESAMPLES, size))`.

    `randint` masks the stream and drops what is too large. Here such a draw adds zero, which
    saves moving the others together.
    """
    size, data = len(values), np.array([*values, 0], dtype=np.int64)
    places, drawn = np.empty(_DRAWS_AT_ONCE, np.intp), np.empty(_DRAWS_AT_ONCE, np.int64)
    sums = np.zeros(_RESAMPLES + 1, np.int64)
    for (row, starts), draws in zip(_rows(size), _stream(size), strict=False):
        places[:] = draws
        data.take(places, out=drawn, mode="clip")
        sums[row : row + len(starts)] += np.add.reduceat(drawn, starts)
    ordered, tail = np.sort(sums[:_RESAMPLES]), _RESAMPLES // 40
    return int(ordered[tail - 1]), int(ordered[-tail])


# Slices of one size, such as a plan's tasks, have the same rows.
@lru_cache(maxsize=64)
def _rows(size: int) -> list[tuple[int, np.ndarray]]:
    """For each part of the stream: the row that it begins in, and where its rows begin."""
    starts = _starts(size)
    edges = np.arange(0, starts[-1] + _DRAWS_AT_ONCE, _DRAWS_AT_ONCE)
    rows = starts.searchsorted(edges, "right") - 1
    return [
        (row, np.maximum(starts[row:following] - edge, 0))
        for row, following, edge in zip(rows, starts.searchsorted(edges[1:]), edges, strict=False)
    ]


def _starts(size: int) -> np.ndarray:
    """Where in the stream each row begins, and where the last one ends."""
    flags, taken, stream = [], 0, _stream(size)
    while taken <= _RESAMPLES * size:
        kept = next(stream) < size
        flags.append(np.packbits(kept, bitorder="little"))
        taken += int(np.count_nonzero(kept))
    # Counted 64 draws to a word, and then by halving within the word where a row begins.
    words = np.concatenate(flags).view("<u8")
    counts = np.bitwise_count(words).cumsum(dtype=np.int64)
    wanted = np.arange(_RESAMPLES + 1) * size
    word = counts.searchsorted(wanted, "right")
    bits, from_end, offset = words[word], counts[word] - wanted, np.zeros(len(word), np.uint8)
    for step in np.array([32, 16, 8, 4, 2, 1], np.uint8):
        offset += step * (np.bitwise_count(bits >> (offset + step)) >= from_end)
    starts = 64 * word + offset
    starts[0] = 0
    return starts


def _stream(size: int) -> Iterator[np.ndarray]:
    """Masked for the size."""
    mask = (1 << (size - 1).bit_length()) - 1
    kept, generator = _start_of_stream() if mask < 2**16 else ([], np.random.RandomState(_SEED))
    for draws in kept:
        yield draws & mask
    generator = deepcopy(generator)
    while True:
        yield _draw(generator) & mask


@cache
def _start_of_stream() -> tuple[list[np.ndarray], np.random.RandomState]:
    """Every slice takes the same draws. The low halves of these, 8 MB, serve 2,048 values."""
    # RandomState's stream never changes.
    generator = np.random.RandomState(_SEED)
    return [_draw(generator).astype(np.uint16) for _ in range(64)], generator


def _draw(generator: np.random.RandomState) -> np.ndarray:
    return generator.randint(2**32, size=_DRAWS_AT_ONCE, dtype=np.uint32)
