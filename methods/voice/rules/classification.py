"""Rates, precision, recall and F1, as exact fractions. What is undefined is None, never zero."""

from collections.abc import Hashable, Iterable, Set
from fractions import Fraction
from typing import NamedTuple, Self

from common.stats.arithmetic import rounded_fraction


class Tally(NamedTuple):
    """True positives, false positives and false negatives."""

    tp: int = 0
    fp: int = 0
    fn: int = 0

    @classmethod
    def of(cls, expected: Set[Hashable], found: Set[Hashable]) -> Self:
        """One case's intents, or its slots as pairs of name and value."""
        both = len(expected & found)
        return cls(both, len(found) - both, len(expected) - both)

    @property
    def precision(self) -> Fraction | None:
        return share(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Fraction | None:
        return share(self.tp, self.tp + self.fn)

    @property
    def f1(self) -> Fraction | None:
        return share(2 * self.tp, 2 * self.tp + self.fp + self.fn)


def share(part: int, whole: int) -> Fraction | None:
    return Fraction(part, whole) if whole else None


def micro(tallies: Iterable[Iterable[int]]) -> Tally:
    """The micro-average adds the counts before it divides."""
    return Tally(*map(sum, zip(*tallies, strict=True)))


def with_rejections(*, tasks: int, tasks_passed: int, rejections: int, rejected: int) -> Tally:
    """The assistant as one classifier, whose positives are requests that it should carry out.

    The source calls a correct rejection FN. That is a true negative; FN is a task not done.
    """
    return Tally(tp=tasks_passed, fp=rejections - rejected, fn=tasks - tasks_passed)


def top_at(n: int, ranks: Iterable[int]) -> Fraction | None:
    """A rank is the right candidate's place from 1, or 0 where it was not offered."""
    hits = [0 < rank <= n for rank in ranks]
    return share(sum(hits), len(hits))


def rounded(value: Fraction | None) -> str | None:
    """Four decimals, half to even, as a figure is signed."""
    return None if value is None else str(rounded_fraction(value))
