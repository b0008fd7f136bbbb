"""The search by significance: slices whose passes were lost more often than the rest's.

A slice is never tested against "no change", since random flips alone lower a high pass rate.
"""

from collections import Counter
from collections.abc import Iterator
from math import log

import numpy as np
from numpy.typing import NDArray

from analysis.rootcause.cube import Cube, Cuboid, Flags, Numbers, Slice, tally
from common.stats.paired import sign_tail

# The chance of naming anything when there is only noise, over all slices together.
LEVEL = 0.005
MOST_CAUSES = 100
_FEWEST_LOST = 2
# A group is a shorter explanation than more of its members than this.
_MOST_MEMBERS = 3


def search(cube: Cube, before: Flags, after: Flags) -> list[Slice]:
    return _Search(cube, before, after, among=before).causes(np.ones(cube.cases, bool), ())


def improvements(cube: Cube, before: Flags, after: Flags) -> list[Slice]:
    found = search(cube, ~before, ~after)
    if found or 2 * np.sum(after & ~before) <= np.sum(~before):
        return found
    # Most failures are fixed, so too few are left to compare with: compare with every case.
    every = np.ones(cube.cases, bool)
    return _Search(cube, ~before, ~after, among=every).causes(every, ())


def borne_out(
    cube: Cube, before: Flags, after: Flags, slices: list[Slice], case: Numbers
) -> list[Slice]:
    """Those of `slices` that still stand out when the rows of one `case` count once."""

    def broken(rows: Flags) -> Flags:
        """For each case among the rows, whether it lost at least half of its passes there."""
        place = np.unique(case[rows], return_inverse=True)[1]
        was, now = (np.bincount(place, passed[rows]) for passed in (before, after))
        return (was > 0) & (2 * now <= was)

    rest = np.ones(cube.cases, bool)
    for conditions in slices:
        rest &= ~cube.inside(conditions)
    others, fisher, kept = broken(rest), _Search(cube, before, after, among=before), []
    for conditions in slices:
        own = broken(cube.inside(conditions))
        both = np.append(own, others)
        size, lost = np.array([len(own)]), np.array([own.sum()])
        chance = fisher.log_tail(size, lost, len(both), int(both.sum()))[0]
        rivals = cube.values[: cube.labels] if conditions[-1][0] < cube.labels else cube.values
        if chance < log(LEVEL / sum(map(len, rivals))):
            kept.append(conditions)
    return kept


class _Search:
    def __init__(self, cube: Cube, before: Flags, after: Flags, among: Flags) -> None:
        self.cube, self.among = cube, among
        self.lost, self.won = before & ~after, after & ~before
        self.log_factorial = np.append(0, np.cumsum(np.log(np.arange(1, cube.cases + 1))))

    def causes(self, scope: Flags, parent: Slice) -> list[Slice]:
        """Take the slice of `scope` that stands out most, set its cases aside, and repeat."""
        left = scope.copy()
        slices = _Slices(self, np.flatnonzero(left & self.among), parent)
        taken: list[tuple[Slice, Flags]] = []
        while len(taken) < MOST_CAUSES and (best := slices.best()):
            conditions = tuple(sorted(parent + best))
            inside = left & self.cube.inside(conditions)
            left &= ~inside
            slices.remove(np.flatnonzero(inside & self.among))
            taken.append((conditions, inside))
        return [
            cause
            for conditions, inside in taken
            for cause in self._narrowed(conditions, inside, left)
        ]

    def _worsened(self, inside: Flags) -> bool:
        """Not so where results merely come and go: about as many passes were won as lost."""
        lost, won = int(self.lost[inside].sum()), int(self.won[inside].sum())
        return 5 * won <= lost or sign_tail(lost, won) < LEVEL

    def _narrowed(self, conditions: Slice, inside: Flags, sound: Flags) -> list[Slice]:
        """Its parts in place of a slice that is sound without them: two skills of three."""
        parts = self.causes(inside, conditions)
        if not self._worsened(inside):
            return parts
        parts = parts or self._members(conditions, inside)
        rest = inside & self.among
        for part in parts:
            rest &= ~self.cube.inside(part)
        both = rest | (sound & self.among)
        size, lost = (np.array([flags.sum()]) for flags in (rest, rest & self.lost))
        chance = self.log_tail(size, lost, int(both.sum()), int(self.lost[both].sum()))[0]
        return parts if parts and chance > log(LEVEL) else [conditions]

    def _members(self, conditions: Slice, inside: Flags) -> list[Slice]:
        """A group's members other than those that were clearly spared, if any were.

        Where most members broke, none stands out from the rest, but a spared one does.
        """
        cube, rows = self.cube, np.flatnonzero(inside & self.among)
        for fine, coarse in sorted(cube.nested):
            if coarse in dict(conditions) and fine not in dict(conditions):
                codes, member = np.unique(cube.codes[fine][rows], return_inverse=True)
                sizes = np.bincount(member)
                kept = np.bincount(member[~self.lost[rows]], minlength=len(codes))
                chances = self.log_tail(sizes, kept, len(rows), int(kept.sum()))
                spared = chances < log(LEVEL / len(codes))
                broken = codes[~spared & (sizes - kept >= _FEWEST_LOST)]
                if spared.any() and len(broken) <= _MOST_MEMBERS:
                    return [tuple(sorted((*conditions, (fine, int(code))))) for code in broken]
        return []

    def log_tail(
        self, size: Numbers, lost: Numbers, all_size: int, all_lost: int
    ) -> NDArray[np.float64]:
        """The logarithm of Fisher's one-sided p for each slice against the other cases.

        Each term of the tail is a smaller part of the one before, so a geometric series bounds
        the sum from above, and closely where p is small.
        """

        def log_choose(n: Numbers | int, k: Numbers | int) -> NDArray[np.float64]:
            return self.log_factorial[n] - self.log_factorial[k] - self.log_factorial[n - k]

        first = log_choose(size, lost) + log_choose(all_size - size, all_lost - lost)
        others_kept = all_size - size - all_lost + lost
        ratio = (size - lost) * (all_lost - lost) / ((lost + 1) * (others_kept + 1))
        bound = first - log_choose(all_size, all_lost) - np.log(np.maximum(1 - ratio, 1e-300))
        return np.where(lost * all_size > size * all_lost, np.minimum(bound, 0), 0)


class _Slices:
    """How many passes each slice had and lost, among the cases not yet set aside."""

    def __init__(self, search: _Search, rows: Numbers, parent: Slice) -> None:
        self._search, self._cube = search, search.cube
        self._size, self._lost = len(rows), int(search.lost[rows].sum())
        self._tables = list(self._count(rows, parent))

    def _count(
        self, rows: Numbers, parent: Slice
    ) -> Iterator[tuple[Cuboid, float, Numbers, Numbers, Numbers]]:
        cube, lost_rows = self._cube, rows[self._search.lost[rows]]
        fixed = [dimension for dimension, _code in parent]
        settled = fixed + [coarse for fine, coarse in cube.nested if fine in fixed]
        layers = list(cube.layers(without=settled))
        for depth, layer in enumerate(layers, 1):
            # Bonferroni's correction, with half of what is left of the level for each layer,
            # so a longer explanation needs more evidence than a shorter one.
            # Labels share their own part of it, so that further columns hardly weaken them.
            kinds = Counter(cuboid[-1] < cube.labels for cuboid in layer)
            for cuboid in layer:
                parts = 2 ** min(depth, len(layers) - 1) * len(kinds)
                parts *= kinds[cuboid[-1] < cube.labels]
                keys, lost = tally(cube.keys(cuboid, lost_rows))
                tested = (lost >= _FEWEST_LOST) & cube.nameable(cuboid, keys)
                keys, lost = keys[tested], lost[tested]
                if len(keys):
                    every, sizes = tally(cube.keys(cuboid, rows))
                    penalty = log(parts * np.count_nonzero(sizes >= _FEWEST_LOST))
                    yield cuboid, penalty, keys, sizes[np.searchsorted(every, keys)], lost

    def best(self) -> Slice | None:
        found, least = None, log(LEVEL)
        for cuboid, penalty, keys, sizes, lost in self._tables:
            chances = self._search.log_tail(sizes, lost, self._size, self._lost)
            place = chances.argmin()
            if chances[place] + penalty < least:
                found = self._cube.slice_of(cuboid, int(keys[place]))
                least = chances[place] + penalty
        return found

    def remove(self, rows: Numbers) -> None:
        was_lost = self._search.lost[rows]
        self._size -= len(rows)
        self._lost -= int(was_lost.sum())
        for cuboid, _penalty, keys, sizes, lost in self._tables:
            removed = self._cube.keys(cuboid, rows)
            places = np.searchsorted(keys, removed).clip(max=len(keys) - 1)
            counted = keys[places] == removed
            np.subtract.at(sizes, places[counted], 1)
            np.subtract.at(lost, places[counted & was_lost], 1)
