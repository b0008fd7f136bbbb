"""How a panel's ratings fold into verdicts, and whether its round is valid."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from common.stats.agreement import Agreement, agreement
from common.stats.arithmetic import rounded_fraction
from scoring.graders.attempts import AttemptState, CaseResult

DIMENSION = "panel"
RATERS = 3
# What was rated, such as `s1`, and whether it passed.
Marks = Mapping[str, bool]


@dataclass
class Round:
    number: int
    # A plan item's marks by rater, for the cases that every rater has rated.
    ratings: dict[str, dict[str, Marks]]
    agreement: dict[str, Agreement]

    @property
    def valid(self) -> bool:
        return bool(self.agreement) and all(each.valid for each in self.agreement.values())

    @property
    def disagreements(self) -> list[str]:
        return [
            item
            for item, by_rater in self.ratings.items()
            if any(marks != next(iter(by_rater.values())) for marks in by_rater.values())
        ]


@dataclass
class Panel:
    rounds: list[Round] = field(default_factory=list)
    # Plan items whose verdict came from an earlier build. They are not in σ.
    inherited: set[str] = field(default_factory=set)
    # Finished cases that the last round has yet to rate.
    unrated: int = 0
    # By plan item; empty unless the panel is `reportable`. A pass needs every rater's.
    verdicts: dict[str, Marks] = field(default_factory=dict)

    @property
    def started(self) -> bool:
        return bool(self.rounds or self.inherited)

    @property
    def reportable(self) -> bool:
        return self.started and not self.unrated and (not self.rounds or self.rounds[-1].valid)

    def figures(self) -> dict[str, Any]:
        """For `Grade.figures`."""
        rounds = [
            {
                "number": each.number,
                "cases": len(each.ratings),
                "valid": each.valid,
                "sigma": {
                    name: rounded_fraction(found.sigma) for name, found in each.agreement.items()
                },
            }
            for each in self.rounds
        ]
        return {"rounds": rounds, "inherited": len(self.inherited), "unrated": self.unrated}


def is_answered(result: CaseResult) -> bool:
    """It is finished, or its attempt has ended and no machine could judge it."""
    return result.finished or (
        bool(result.attempts) and result.attempts[-1].state == AttemptState.STOPPED
    )


def fold(results: Iterable[CaseResult]) -> Panel:
    """A panel rates each answered case's last attempt. The last round stands."""
    by_round: dict[int, dict[str, dict[str, Marks]]] = defaultdict(lambda: defaultdict(dict))
    carried: dict[str, Marks] = {}
    finished = [result for result in results if is_answered(result)]
    for result in finished:
        for call in result.attempts[-1].record.calls.get(DIMENSION, ()):
            if call.inherited:
                carried[result.case.item] = call.value
            else:
                by_round[call.round][result.case.item][str(call.judge)] = call.value
    panel = Panel([_round(*each) for each in sorted(by_round.items())], set(carried))
    rated = panel.rounds[-1].ratings if panel.rounds else {}
    panel.unrated = len(finished) - len(rated.keys() | carried.keys())
    if panel.reportable:
        panel.verdicts = carried | {item: _unanimous(each) for item, each in rated.items()}
    return panel


def _round(number: int, ratings: dict[str, dict[str, Marks]]) -> Round:
    whole = {
        item: dict(sorted(each.items())) for item, each in ratings.items() if len(each) == RATERS
    }
    rows: dict[str, list[list[int]]] = defaultdict(list)
    for by_rater in whole.values():
        for name in next(iter(by_rater.values())):
            rows[name].append([int(marks[name]) for marks in by_rater.values()])
    return Round(number, whole, {name: agreement(rows[name]) for name in sorted(rows)})


def _unanimous(by_rater: dict[str, Marks]) -> Marks:
    rated = list(by_rater.values())
    return {name: all(marks[name] for marks in rated) for name in rated[0]}
