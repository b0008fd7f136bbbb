"""Tests of whether the same cases fared differently in two runs."""

from collections.abc import Sequence
from math import erfc, exp, fsum, lgamma, log, sqrt


def sign_tail(most: int, fewest: int) -> float:
    """The chance that a fair coin splits `most + fewest` throws at least this far one way."""
    throws = most + fewest
    every = lgamma(throws + 1) - throws * log(2)
    terms = (exp(every - lgamma(k + 1) - lgamma(throws - k + 1)) for k in range(fewest + 1))
    return min(fsum(terms), 1.0)


def mcnemar(newly_failing: int, newly_passing: int) -> float:
    """The two-sided p of McNemar's exact test."""
    fewest, most = sorted((newly_failing, newly_passing))
    return min(2 * sign_tail(most, fewest), 1.0)


def wilcoxon(differences: Sequence[float]) -> float:
    """The two-sided p of the signed-rank test, without the zeros. Exact up to 50 differences."""
    import numpy as np

    changed = np.array([each for each in differences if each])
    if not len(changed):
        return 1.0
    _sizes, place, ties = np.unique(np.abs(changed), return_inverse=True, return_counts=True)
    # Twice the mid-ranks, which are whole numbers.
    ranks = (2 * np.cumsum(ties) - ties + 1)[place]
    total = int(ranks.sum())
    lesser = min(int(ranks[changed > 0].sum()), int(ranks[changed < 0].sum()))
    if len(changed) > 50:
        spread = sqrt(float(np.square(ranks.astype(float)).sum())) / 2
        return erfc((total / 2 - lesser) / spread / sqrt(2))
    ways = np.zeros(total + 1)
    ways[0] = 1
    for rank in ranks:
        ways[rank:] += ways[:-rank].copy()
    return min(2 * float(ways[: lesser + 1].sum()) / 2 ** len(changed), 1.0)
