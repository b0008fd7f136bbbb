"""The four-layer roll-up: overall, dimension, first level, second level.

Each layer is the arithmetic mean of the one below, so a small skill weighs as much as a large one.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from statistics import mean

from methods.voice.rules.classification import share

# A first-level and a second-level name, to the cases that passed and the cases with a result.
Leaves = Mapping[tuple[str, str], tuple[int, int]]


@dataclass(frozen=True)
class Node:
    passed: int
    cases: int
    # None where no case below has a result.
    mean: Fraction | None
    parts: dict[str, "Node"] = field(default_factory=dict)

    @property
    def pooled(self) -> Fraction | None:
        return share(self.passed, self.cases)


def roll_up(dimensions: Mapping[str, Leaves]) -> Node:
    """Each dimension divides the same cases. A leaf without results is left out of the means."""
    parts = {name: _dimension(leaves) for name, leaves in dimensions.items()}
    # A dimension may lack the cases that have no label for it.
    widest = max(parts.values(), key=lambda part: part.cases, default=_above({}))
    return Node(widest.passed, widest.cases, _above(parts).mean, parts)


def _dimension(leaves: Leaves) -> Node:
    groups: dict[str, dict[str, Node]] = {}
    for (group, name), (passed, cases) in sorted(leaves.items()):
        groups.setdefault(group, {})[name] = Node(passed, cases, share(passed, cases))
    return _above({group: _above(parts) for group, parts in groups.items()})


def _above(parts: dict[str, Node]) -> Node:
    means = [part.mean for part in parts.values() if part.mean is not None]
    return Node(
        sum(part.passed for part in parts.values()),
        sum(part.cases for part in parts.values()),
        mean(means) if means else None,
        parts,
    )
