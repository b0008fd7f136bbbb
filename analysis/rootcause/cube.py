"""Cases by their dimensions, as integers that numpy can count."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations, permutations
from math import comb

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Numbers = NDArray[np.int64]
# Some dimensions, by position.
Cuboid = tuple[int, ...]
# A dimension's position and a value's code for each condition, in the dimensions' order.
Slice = tuple[tuple[int, int], ...]

_DEEPEST = 3
_MOST_IN_A_LAYER = 500


class Cube:
    def __init__(self, dimensions: Mapping[str, Sequence[str]], cases: int) -> None:
        self.cases = cases
        self.names: list[str] = []
        self.values: list[list[str]] = []
        self.codes: list[Numbers] = []
        for name, column in dimensions.items():
            # Sorted, so that the order of the rows never settles a tie.
            values = sorted(set(column))
            if 1 < len(values) < cases:
                code = {value: index for index, value in enumerate(values)}
                self.names.append(name)
                self.values.append(values)
                self.codes.append(np.fromiter(map(code.__getitem__, column), np.int64, cases))

    def where(self, conditions: Slice) -> dict[str, str]:
        return {self.names[d]: self.values[d][code] for d, code in conditions}

    def inside(self, conditions: Slice) -> Flags:
        found = np.ones(self.cases, bool)
        for dimension, code in conditions:
            found &= self.codes[dimension] == code
        return found

    def layers(self, without: Sequence[int] = ()) -> Iterator[list[Cuboid]]:
        """Cuboids of one dimension, then of two, and so on. None has a skill and its group."""
        free = [d for d in range(len(self.names)) if d not in without]
        for depth in range(1, _DEEPEST + 1):
            if depth == 1 or comb(len(free), depth) <= _MOST_IN_A_LAYER:
                every = combinations(free, depth)
                if layer := [c for c in every if self.nested.isdisjoint(permutations(c, 2))]:
                    yield layer

    def keys(self, cuboid: Cuboid, rows: Numbers) -> Numbers:
        """For each row, a number that stands for its slice of the cuboid."""
        keys = self.codes[cuboid[0]][rows]
        for dimension in cuboid[1:]:
            keys = keys * len(self.values[dimension]) + self.codes[dimension][rows]
        return keys

    def slice_of(self, cuboid: Cuboid, key: int) -> Slice:
        codes = np.unravel_index(key, [len(self.values[d]) for d in cuboid])
        return tuple(zip(cuboid, map(int, codes), strict=True))

    @cached_property
    def nested(self) -> set[tuple[int, int]]:
        """Pairs of a dimension and one that follows from it, as a group does from a skill."""
        pairs = set()
        for fine, coarse in permutations(range(len(self.names)), 2):
            if len(self.values[fine]) >= len(self.values[coarse]):
                parents = np.empty(len(self.values[fine]), np.int64)
                parents[self.codes[fine]] = self.codes[coarse]
                if np.array_equal(parents[self.codes[fine]], self.codes[coarse]):
                    pairs.add((fine, coarse))
        return pairs

    def simplest(self, conditions: Slice) -> Slice:
        """The same cases under the fewest conditions. A group of one skill is that skill."""
        size = self.inside(conditions).sum()
        for condition in sorted(conditions, key=lambda c: len(self.values[c[0]])):
            fewer = tuple(other for other in conditions if other != condition)
            if fewer and self.inside(fewer).sum() == size:
                conditions = fewer
        return tuple(sorted({self._finest(*condition) for condition in conditions}))

    def _finest(self, dimension: int, code: int) -> tuple[int, int]:
        for fine, coarse in sorted(self.nested):
            if coarse == dimension and (coarse, fine) not in self.nested:
                members = self.codes[fine][self.codes[coarse] == code]
                if members.min() == members.max():
                    return self._finest(fine, int(members[0]))
        return dimension, code


def tally(keys: Numbers) -> tuple[Numbers, Numbers]:
    """The distinct keys in order, and how often each occurs."""
    if len(keys) and keys.max() < 8 * len(keys):
        counts = np.bincount(keys)
        distinct = np.flatnonzero(counts)
        return distinct, counts[distinct]
    return np.unique(keys, return_counts=True)
