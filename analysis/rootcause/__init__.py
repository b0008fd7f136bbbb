"""Which combinations of dimensions explain the cases that passed before and fail now."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from analysis.rootcause import adtributor, hotspot, significance
from analysis.rootcause.cube import Cube, Flags, Slice


def _vote(cube: Cube, before: Flags, after: Flags) -> list[Slice]:
    """HotSpot's slices that have a condition in one of Adtributor's best three explanations."""
    backed = {condition for (condition,) in adtributor.search(cube, before, after, top=3)}
    return [each for each in hotspot.search(cube, before, after) if backed.intersection(each)]


ALGORITHMS: dict[str, Callable[[Cube, Flags, Flags], list[Slice]]] = {
    "significance": significance.search,
    "adtributor": adtributor.search,
    "hotspot": hotspot.search,
    "vote": _vote,
}
DEFAULT = "significance"


@dataclass(frozen=True)
class Cause:
    where: dict[str, str]
    # Its part of all newly failing cases (of the newly passing, for an improvement). A case
    # that lies in two causes counts for the larger.
    share: float
    cases: int
    passed_before: int
    passed_after: int
    newly_failing: int
    newly_passing: int


class Changes:
    """The cases of two runs: each one's two results, and its value of each dimension.

    Rows with the same one of `sample_of` are samples of one case, and no independent evidence.
    `further` holds each row's `CaseBase.further_dimensions`.
    """

    def __init__(
        self,
        before: Sequence[bool],
        after: Sequence[bool],
        dimensions: Mapping[str, Sequence[str]],
        sample_of: Sequence[str] = (),
        further: Sequence[Mapping[str, str]] = (),
    ) -> None:
        self._case = np.unique(sample_of, return_inverse=True)[1]
        self._before, self._after = np.array(before, bool), np.array(after, bool)
        self._cube = Cube(dimensions, len(self._before), further)

    def causes(self, algorithm: str = DEFAULT, *, even_for_noise: bool = False) -> list[Cause]:
        """Best first. Only the default can tell noise, so it is asked before any other."""
        before, after = self._before, self._after
        found = []
        if algorithm == DEFAULT or not even_for_noise:
            found = self._borne_out(significance.search(self._cube, before, after), before, after)
        if algorithm != DEFAULT and (found or even_for_noise):
            found = ALGORITHMS[algorithm](self._cube, before, after)
        return self._described(found, before & ~after)

    def improvements(self) -> list[Cause]:
        found = significance.improvements(self._cube, self._before, self._after)
        found = self._borne_out(found, ~self._before, ~self._after)
        return self._described(found, self._after & ~self._before)

    def _borne_out(self, slices: list[Slice], before: Flags, after: Flags) -> list[Slice]:
        if not (slices and len(self._case)):
            return slices
        return significance.borne_out(self._cube, before, after, slices, self._case)

    def _described(self, slices: list[Slice], changed: Flags) -> list[Cause]:
        cube, unclaimed, total = self._cube, changed.copy(), int(changed.sum())
        simplest = dict.fromkeys(map(cube.simplest, slices))
        causes = []
        for conditions in sorted(simplest, key=lambda each: -changed[cube.inside(each)].sum()):
            inside = cube.inside(conditions)
            before, after = self._before[inside], self._after[inside]
            if claimed := int(unclaimed[inside].sum()):
                cause = Cause(
                    where=cube.where(conditions),
                    share=claimed / total,
                    cases=len(before),
                    passed_before=int(before.sum()),
                    passed_after=int(after.sum()),
                    newly_failing=int((before & ~after).sum()),
                    newly_passing=int((after & ~before).sum()),
                )
                causes.append(cause)
            unclaimed &= ~inside
        return sorted(causes, key=lambda cause: -cause.share)
