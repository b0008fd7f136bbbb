"""One answer's total: RoES × w1 + the rubric's score × w2 − deductions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from statistics import median
from typing import Any

from common.stats.arithmetic import rounded
from methods.coding.rules.compliance import deducted
from methods.coding.rules.schema import CodingConventions, Criterion, Rubric

FULL = Decimal(5)
# Points of 100 to one point of 5.
SCALE = 20
MOST_FAULTS = 99

Marks = Mapping[str, Decimal]
Value = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Total:
    score: Decimal
    passed: bool
    # Where the rest of the 5 points went: `roes`, `rules`, `checks`, `empty` or a dimension.
    lost: dict[str, Decimal]
    rubric: Decimal | None = None


def most_mark(rubric: Rubric) -> int:
    return MOST_FAULTS if rubric.bands else int(FULL)


def lost_on(dimension: Criterion, mark: Decimal) -> Decimal:
    """In points of 5."""
    if dimension.per_fault:
        return min(mark * dimension.per_fault / SCALE, dimension.weight * FULL)
    return (FULL - mark) * dimension.weight


def rubric_score(rubric: Rubric, marks: Marks) -> Decimal:
    return FULL - sum(lost_on(each, marks[name]) for name, each in rubric.dimensions.items())


def band(rubric: Rubric, score: Decimal) -> str:
    """The grade under a deduction scheme, or "" under any other rubric."""
    reached = [
        (b.at_least, name) for name, b in rubric.bands.items() if score * SCALE >= b.at_least
    ]
    return max(reached)[1] if reached else ""


def read_marks(marks: Value) -> Marks:
    return {name: Decimal(mark) for name, mark in marks.items()}


def elect(votes: Sequence[Value]) -> Marks | None:
    """Each dimension's median, if more than half of the judges gave marks."""
    given = [read_marks(vote["marks"]) for vote in votes if vote["marks"]]
    if 2 * len(given) <= len(votes):
        return None
    return {name: median(marks[name] for marks in given) for name in given[0]}


def needs_marks(conventions: CodingConventions, checks: Value, roes: Decimal | None) -> bool:
    if conventions.tests_decide:
        return not checks["empty"] and _by_checks(checks) is None
    return not checks["empty"] and (roes is None or conventions.judge_weight > 0)


def severities(rules: Value) -> list[str]:
    """One for each of a linter's findings, which are kept as a rule's severity and count."""
    return [severity for severity, count in rules["findings"].values() for _ in range(count)]


def total(
    rubric: Rubric,
    conventions: CodingConventions,
    checks: Value,
    roes: Decimal | None,
    marks: Marks | None,
    *,
    rounds: bool = True,
) -> Total | None:
    """None while the rubric counts and nobody has marked it. `rounds` is `rounds_roes`."""
    if checks["empty"]:
        return Total(Decimal(0), False, {"empty": FULL})
    if conventions.tests_decide:
        return _by_checks(checks)
    lost: dict[str, Decimal] = {}
    if roes is not None:
        lost["roes"] = (FULL - roes) * conventions.roes_weight
        if rounds:
            # To RoES's own four places, or 0.3 × 2.3333 would fall short of 0.7.
            lost["roes"] = rounded(lost["roes"])
    if needs_marks(conventions, checks, roes):
        if marks is None:
            return None
        weight = 1 if roes is None else conventions.judge_weight
        lost |= {name: lost_on(d, marks[name]) * weight for name, d in rubric.dimensions.items()}
    sound = all(checks["passed"].values())
    if rules := checks["rules"]:
        deductions = {str(level): points for level, points in conventions.deductions.items()}
        lost["rules"] = deducted(severities(rules), deductions) / SCALE
    lost["checks"] = Decimal(0) if sound else conventions.failed_check
    all_lost = sum(lost.values(), Decimal(0))
    if all_lost > FULL:
        lost = {reason: points * FULL / all_lost for reason, points in lost.items()}
    score = max(FULL - all_lost, Decimal(0))
    return Total(
        score,
        sound and score >= conventions.pass_mark,
        {reason: points for reason, points in lost.items() if points},
        rubric_score(rubric, marks) if marks else None,
    )


def _by_checks(checks: Value) -> Total | None:
    """None for an answer that fails no check and has no tests, SQL comparison or schema."""
    if not all(checks["passed"].values()):
        return Total(Decimal(0), False, {"checks": FULL})
    return Total(FULL, True, {}) if "cause" in checks else None
