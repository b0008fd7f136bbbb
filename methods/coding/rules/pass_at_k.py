"""How often sampled code passes its tests. Each case is given as (samples, passed)."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import comb

from common.stats.arithmetic import rounded


def pass_at_k(cases: Sequence[tuple[int, int]], k: int) -> Decimal | None:
    """The chance that one of k samples passes: the mean of 1 − C(n − c, k) ÷ C(n, k).

    It is unbiased, and exists only where every case has at least k samples.
    """
    if not cases or any(samples < k for samples, _passed in cases):
        return None
    chance = sum((1 - Fraction(comb(n - c, k), comb(n, k)) for n, c in cases), Fraction())
    return rounded(Decimal(chance.numerator) / (chance.denominator * len(cases)))


def sample_pass_rate(cases: Sequence[tuple[int, int]], k: int) -> Decimal | None:
    """Passed ÷ (k × cases), which the method calls pass@k. It needs k samples of every case."""
    if not cases or any(samples != k for samples, _passed in cases):
        return None
    return rounded(Decimal(sum(passed for _samples, passed in cases)) / (k * len(cases)))
