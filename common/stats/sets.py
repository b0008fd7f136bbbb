"""The figures of a set of generated texts: formulas A.1, A.2 and A.4 of GB/Z 177.3."""

from collections.abc import Sequence
from decimal import Decimal

from common.stats import arithmetic
from common.stats.arithmetic import rounded

_RESAMPLES = 2000
_SEED = 177


def mean(values: Sequence[Decimal]) -> Decimal:
    return rounded(arithmetic.mean(values))


def speed(characters: Sequence[Decimal], seconds: Sequence[Decimal]) -> Decimal:
    """Total characters over total time, so that a short sample does not weigh as a long one."""
    return rounded(sum(characters, Decimal(0)) / sum(seconds, Decimal(0)))


def interval(values: Sequence[Decimal]) -> tuple[Decimal, Decimal] | None:
    """The 95 % percentile bootstrap of the mean. One value has no interval."""
    if len(values) < 2:
        return None
    # It is slow to load, and a verifier mostly needs only the means.
    import numpy as np

    # Sorted, so that the order of samples does not matter; RandomState's stream never changes.
    data = np.sort(np.array(values, dtype=float))
    generator = np.random.RandomState(_SEED)
    block = max(1, min(_RESAMPLES, 1_000_000 // len(data)))
    means = [
        generator.choice(data, (min(block, _RESAMPLES - done), len(data))).mean(axis=1)
        for done in range(0, _RESAMPLES, block)
    ]
    low, high = np.percentile(np.concatenate(means), [2.5, 97.5])
    return rounded(Decimal(low)), rounded(Decimal(high))
