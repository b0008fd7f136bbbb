"""Cases by their dimensions, as integers that numpy can count."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, permutations
from math import comb

import numpy as np
from numpy.typing import NDArray

from common.caching import cached_property

Flags = NDArray[np.bool_]
Numbers = NDArray[np.int64]
# Some dimensions, by position.
Cuboid = tuple[int, ...]
# A dimension's position and a value's code for each condition, in the dimensions' order.
Slice = tuple[tuple[int, int], ...]

_DEEPEST = 3
_MOST_IN_A_LAYER = 500
_MOST_FURTHER = 200
_MOST_PAIRED = 32
# The code of a further dimension for a case that lacks it. It is never part of a cause.
_ABSENT = 0


class Cube:
    """Every case has a value of each label, and of only some `further` dimensions."""

    def __init__(
        self,
        dimensions: Mapping[str, Sequence[str]],
        cases: int,
        further: Sequence[Mapping[str, str]] = (),
    ) -> None:
        self.cases = cases
        self.names: list[str] = []
        self.values: list[list[str]] = []
        self.codes: list[Numbers] = []
        for name, column in dimensions.items():
            # Sorted, so that the order of the rows never settles a tie.
            values = sorted(set(column))
            if 1 < len(values) < cases:
                code = {value: index for index, value in enumerate(values)}
                self._add(name, values, np.fromiter(map(code.__getitem__, column), np.int64, cases))
        # The labels come first.
        self.labels = len(self.names)
        for name, rows_of in _commonest(further):
            values, codes = ["", *sorted(rows_of)], np.full(cases, _ABSENT, np.int64)
            for index, value in enumerate(values[1:], 1):
                codes[rows_of[value]] = index
            self._add(name, values, codes)

    def _add(self, name: str, values: list[str], codes: Numbers) -> None:
        self.names.append(name)
        self.values.append(values)
        self.codes.append(codes)

    def nameable(self, cuboid: Cuboid, keys: Numbers) -> Flags:
        """For each slice of the cuboid, whether none of its conditions is a missing value."""
        found = np.ones(len(keys), bool)
        for dimension in reversed(cuboid):
            if dimension >= self.labels:
                keys, codes = np.divmod(keys, len(self.values[dimension]))
                found &= codes != _ABSENT
        return found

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
        labels = [d for d in free if d < self.labels]
        for depth in range(1, _DEEPEST + 1):
            if depth > 1 and comb(len(labels), depth) > _MOST_IN_A_LAYER:
                continue
            # Further dimensions come alone, and the commonest of them in pairs.
            used = {1: free, 2: free[:_MOST_PAIRED]}.get(depth, [])
            every = combinations(used if len(used) > len(labels) else labels, depth)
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
        """Pairs of a label and one that follows from it, as a group does from a skill."""
        pairs = set()
        for fine, coarse in permutations(range(self.labels), 2):
            if len(self.values[fine]) >= len(self.values[coarse]):
                parents = np.empty(len(self.values[fine]), np.int64)
                parents[self.codes[fine]] = self.codes[coarse]
                if np.array_equal(parents[self.codes[fine]], self.codes[coarse]):
                    pairs.add((fine, coarse))
        return pairs

    def simplest(self, conditions: Slice) -> Slice:
        """The same cases under the fewest conditions. A group of one skill is that skill."""
        size = self.inside(conditions).sum()
        for condition in sorted(
            conditions, key=lambda c: (c[0] < self.labels, len(self.values[c[0]]))
        ):
            fewer = tuple(other for other in conditions if other != condition)
            if fewer and self.inside(fewer).sum() == size:
                conditions = fewer
        return tuple(
            sorted({self._finest(*self._as_label(*condition)) for condition in conditions})
        )

    def _as_label(self, dimension: int, code: int) -> tuple[int, int]:
        """An intent that is exactly one skill is named as the skill."""
        inside = self.codes[dimension] == code
        for label in range(self.labels if dimension >= self.labels else 0):
            own = int(self.codes[label][inside.argmax()])
            if np.array_equal(self.codes[label] == own, inside):
                return label, own
        return dimension, code

    def _finest(self, dimension: int, code: int) -> tuple[int, int]:
        for fine, coarse in sorted(self.nested):
            if coarse == dimension and (coarse, fine) not in self.nested:
                members = self.codes[fine][self.codes[coarse] == code]
                if members.min() == members.max():
                    return self._finest(fine, int(members[0]))
        return dimension, code


def _commonest(further: Sequence[Mapping[str, str]]) -> list[tuple[str, dict[str, list[int]]]]:
    """Each dimension with its values' rows. A value of one row, or of all, explains nothing."""
    found: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row, values in enumerate(further):
        for name, value in values.items():
            found[name][value].append(row)
    shared = {
        name: kept
        for name, rows_of in sorted(found.items())
        if (kept := {v: rows for v, rows in rows_of.items() if 1 < len(rows) < len(further)})
    }
    return sorted(shared.items(), key=lambda each: -sum(map(len, each[1].values())))[:_MOST_FURTHER]


def tally(keys: Numbers) -> tuple[Numbers, Numbers]:
    """The distinct keys in order, and how often each occurs."""
    if len(keys) and keys.max() < 8 * len(keys):
        counts = np.bincount(keys)
        distinct = np.flatnonzero(counts)
        return distinct, counts[distinct]
    return np.unique(keys, return_counts=True)
