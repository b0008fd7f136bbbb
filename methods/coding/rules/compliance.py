"""Rule compliance of a set of answers, from a linter's findings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from common.stats.sets import mean

_FULL_MARKS = Decimal(100)


@dataclass(frozen=True)
class Linted:
    """One answer."""

    # How many entries its rule set has, and how many of them it breaks.
    rules: int
    broken: int
    # The severity of each finding.
    severities: Sequence[str]


@dataclass(frozen=True)
class Compliance:
    """Each is from 0 to 100."""

    # The share of rules kept, of answers that keep all rules, and the mean of their points.
    p1: Decimal
    p2: Decimal
    p3: Decimal


def deducted(severities: Iterable[str], deductions: Mapping[str, Decimal]) -> Decimal:
    """The points of 100 that one answer loses."""
    return min(_FULL_MARKS, sum((deductions[severity] for severity in severities), Decimal(0)))


def compliance(
    answers: Sequence[Linted | None], deductions: Mapping[str, Decimal]
) -> Compliance | None:
    """Undetermined, so None, without answers or while one of them could not be linted."""
    linted = [answer for answer in answers if answer]
    if not linted or len(linted) < len(answers):
        return None
    return Compliance(
        p1=mean([_FULL_MARKS * (a.rules - a.broken) / max(a.rules, 1) for a in linted]),
        p2=mean([_FULL_MARKS * (not a.severities) for a in linted]),
        p3=mean([_FULL_MARKS - deducted(a.severities, deductions) for a in linted]),
    )
