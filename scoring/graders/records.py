"""What a grader is given: observations as plain data."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Any, NamedTuple, Self

from evaluations.packs.schema import Standard


class Outcome(StrEnum):
    """What a verdict can say."""

    PASS = "pass"
    FAIL = "fail"
    INTERRUPTED = "interrupted"
    ABANDONED = "abandoned"


class Status(StrEnum):
    MET = "met"
    NOT_MET = "not met"
    UNDETERMINED = "undetermined"


@dataclass(slots=True)
class JudgementRecord:
    """One judgement, with a reviewer's answer where there is one."""

    id: str
    value: Mapping[str, Any]
    approved: bool | None = None
    # The person's id; None where a scorer judged.
    judge: str | None = None
    round: int = 1
    # Carried over from an attempt on an earlier build.
    inherited: bool = False


@dataclass(frozen=True, slots=True)
class Conditions:
    """The room at the start of an attempt."""

    values: tuple[tuple[str, Decimal], ...] = ()
    outdoor: bool = False

    @classmethod
    def of(cls, readings: Mapping[str, Mapping[str, Any]]) -> Self:
        """From the fields of the reading that gave each quantity."""
        return cls(
            tuple((name, Decimal(reading["values"][name])) for name, reading in readings.items()),
            outdoor=any(reading["outdoor"] for reading in readings.values()),
        )


@dataclass(slots=True, kw_only=True)
class AttemptRecord:
    id: str
    # None while the clock runs.
    seconds: Decimal | None
    # Oldest first.
    verdicts: Sequence[JudgementRecord] = ()
    conditions: Conditions = Conditions()
    voided: bool = False
    # The ending's measures, and the judgements of every dimension.
    measures: Mapping[str, Any] = field(default_factory=dict)
    calls: Mapping[str, Sequence[JudgementRecord]] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        id: str,
        measures: Mapping[str, Any] | None,
        calls: Mapping[str, Sequence[JudgementRecord]],
        conditions: Conditions,
        voided: bool,
    ) -> Self:
        return cls(
            id=id,
            seconds=Decimal(measures["seconds"]) if measures else None,
            verdicts=calls.get("verdict", ()),
            conditions=conditions,
            voided=voided,
            measures=measures or {},
            calls=calls,
        )

    @property
    def measured_seconds(self) -> Decimal | None:
        """To show. `seconds` is 0 for an imported result that has no time."""
        return None if "untimed" in self.measures else self.seconds


# A plan item's id to its attempts, oldest first.
Observations = Mapping[str, Sequence[AttemptRecord]]


class RoomCheck(NamedTuple):
    missing: tuple[str, ...] = ()
    outside: tuple[str, ...] = ()


def check_room(
    standard: Standard, conditions: Conditions, varies: Collection[str] = ()
) -> RoomCheck:
    """Whether the room was fit for an attempt (A.1.4)."""
    values = dict(conditions.values)
    return RoomCheck(
        missing=tuple(name for name in standard.conditions if name not in values),
        outside=tuple(
            name
            for name, quantity in standard.conditions.items()
            if name in values
            and name not in varies
            and not quantity.limits(conditions.outdoor).holds(values[name])
        ),
    )
