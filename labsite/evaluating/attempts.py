"""What is kept of one attempt, as plain data."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Self

from common import canonical
from common.storable import storable
from devices.adapters.contract import Finish
from scoring.graders.records import AttemptRecord, Conditions, JudgementRecord


@dataclass(kw_only=True)
class Attempt:
    outcome: str
    # Set if a fault left it undecided.
    cause: str = ""
    note: str = ""
    output: str = ""
    detail: str = ""
    measures: dict[str, Any] = field(default_factory=lambda: {"seconds": "0", "untimed": "1"})
    judgements: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, finish: Finish, detail: str) -> Self:
        return cls(
            outcome=finish.outcome,
            cause=finish.cause,
            note=storable(finish.note),
            output=finish.output,
            detail=storable(detail),
            measures=canonical.plain({**finish.measures, "seconds": finish.seconds}),
            judgements=canonical.plain({n: value for n, (value, _by) in finish.judgements.items()}),
        )

    @classmethod
    def lost(cls, cause: str, note: str) -> Self:
        return cls(outcome="interrupted", cause=cause, note=storable(note))

    @property
    def is_lost(self) -> bool:
        return self.outcome == "interrupted"

    @property
    def seconds(self) -> Decimal | None:
        timed = not (self.is_lost or "untimed" in self.measures)
        return Decimal(self.measures["seconds"]) if timed else None

    def record(self, id: str) -> AttemptRecord:
        """As a grader takes it."""
        values = dict(self.judgements)
        if self.outcome != "unjudged":
            values["verdict"] = {"outcome": self.outcome}
        calls = {name: [JudgementRecord(id, value)] for name, value in values.items()}
        return AttemptRecord.of(id, self.measures, calls, Conditions(), voided=False)
