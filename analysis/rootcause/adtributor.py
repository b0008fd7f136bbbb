"""Adtributor (Bhagwan et al., NSDI 2014) on the count of failures. One dimension at a time."""

import numpy as np
from numpy.typing import NDArray

from analysis.rootcause.cube import Cube, Flags, Slice

_EACH_EXPLAINS = 0.10
_ALL_EXPLAIN = 0.67


def search(cube: Cube, before: Flags, after: Flags, *, top: int = 1) -> list[Slice]:
    """Each dimension is a rival explanation of the whole change; the `top` ones are named."""
    change = int(before.sum()) - int(after.sum())
    if change <= 0:
        return []
    candidates: list[tuple[float, list[Slice]]] = []
    for dimension, (values, codes) in enumerate(zip(cube.values, cube.codes, strict=True)):
        baseline, actual = (np.bincount(codes[~r], minlength=len(values)) for r in (before, after))
        power = (actual - baseline) / change
        surprise = _surprise(baseline / max(baseline.sum(), 1), actual / actual.sum())
        order = np.argsort(-surprise, kind="stable")
        order = order[(power[order] > _EACH_EXPLAINS) & cube.nameable((dimension,), order)]
        enough = np.flatnonzero(np.cumsum(power[order]) > _ALL_EXPLAIN)
        if len(enough):
            named = order[: enough[0] + 1]
            candidates.append((surprise[named].sum(), [((dimension, int(c)),) for c in named]))
    candidates.sort(key=lambda candidate: -candidate[0])
    return [each for _surprise, slices in candidates[:top] for each in slices]


def _surprise(p: NDArray[np.float64], q: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each value's term of the Jensen-Shannon divergence."""

    def term(share: NDArray[np.float64]) -> NDArray[np.float64]:
        return share * np.log2(np.divide(2 * share, p + q, np.ones_like(p), where=share > 0))

    return (term(p) + term(q)) / 2
