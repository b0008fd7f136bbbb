"""HotSpot (Sun et al., IEEE Access 2018) on the count of passes.

It names one set of slices of one cuboid. Where the paper samples sets by Monte Carlo tree search,
this ranks a cuboid's slices by their own potential score and tries each prefix, so it repeats.
"""

import numpy as np
from numpy.typing import NDArray

from analysis.rootcause.cube import Cube, Cuboid, Flags, Numbers, Slice

# Scores are tied, and the simpler set wins, unless each further condition adds this much.
_TIE = 0.01
_LARGEST_SET = 50


def search(cube: Cube, before: Flags, after: Flags) -> list[Slice]:
    rows, leaf_of = _leaves(cube)
    baseline, actual = np.bincount(leaf_of, before), np.bincount(leaf_of, after)
    distance = float(np.square(actual - baseline).sum())
    if not distance:
        return []
    terms = np.array([baseline, actual, baseline * baseline, baseline * actual])
    best: list[Slice] = []
    highest = 0.0
    promising = np.ones(len(rows), bool)
    for layer in cube.layers():
        # Hierarchical pruning: the next layer is searched below this layer's best sets alone.
        below = np.zeros(len(rows), bool)
        for cuboid in layer:
            keys, slice_of = np.unique(cube.keys(cuboid, rows), return_inverse=True)
            sums = np.array([np.bincount(slice_of, term) for term in terms], np.float64)
            allowed = (np.bincount(slice_of, ~promising) == 0) & (sums[1] < sums[0])
            allowed &= cube.nameable(cuboid, keys)
            score, chosen = _best_set(cuboid, sums, np.flatnonzero(allowed), distance)
            below |= np.isin(slice_of, chosen)
            if score > highest:
                highest, best = score, [cube.slice_of(cuboid, int(key)) for key in keys[chosen]]
        promising = below
    return best


def _leaves(cube: Cube) -> tuple[Numbers, Numbers]:
    """A row of each leaf, which is a value of every dimension, and the leaf of each row."""
    rows, leaf_of = np.zeros(1, np.int64), np.zeros(cube.cases, np.int64)
    for values, codes in zip(cube.values, cube.codes, strict=True):
        keys = leaf_of * len(values) + codes
        _keys, rows, leaf_of = np.unique(keys, return_index=True, return_inverse=True)
    return rows, leaf_of


def _best_set(
    cuboid: Cuboid, sums: NDArray[np.float64], allowed: Numbers, distance: float
) -> tuple[float, Numbers]:
    if not len(allowed):
        return 0.0, allowed
    ranked = allowed[np.argsort(-_potential(sums[:, allowed], distance), kind="stable")]
    ranked = ranked[:_LARGEST_SET]
    scores = _potential(np.cumsum(sums[:, ranked], axis=1), distance)
    scores -= _TIE * (len(cuboid) * np.arange(1, len(ranked) + 1) - 1)
    return float(scores.max()), ranked[: scores.argmax() + 1]


def _potential(sums: NDArray[np.float64], distance: float) -> NDArray[np.float64]:
    """If a set is the cause, its leaves all move by its own ratio and the others stay."""
    baseline, actual, squares, products = sums
    ratio = actual / baseline
    remaining = distance + (ratio**2 - 1) * squares - 2 * (ratio - 1) * products
    return np.maximum(1 - np.sqrt(np.maximum(remaining, 0) / distance), 0)
