"""The endings and judgements of many attempts, as the rows of a batch."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from audit.batch_writing import BatchWriter
from audit.batches import Columns
from audit.models import new_salts
from common import canonical
from scoring import bench
from scoring.graders.records import AttemptRecord, Conditions, JudgementRecord
from scoring.history import Evaluation
from scoring.models import AttemptEnd, Judgement

_NO_ROOM = Conditions()


@dataclass(slots=True, kw_only=True)
class Entered:
    """One attempt. Measures and judgements are as `canonical.plain` gives them."""

    item: str
    # A verdict's outcome, or `unjudged`.
    outcome: str
    cause: str = ""
    failed: Collection[str] = ()
    note: str = ""
    output: str = ""
    # `seconds` is always there.
    measures: Mapping[str, Any]
    # A dimension's value and scorer.
    judgements: Mapping[str, tuple[Any, Any]] = field(default_factory=dict)

    def record(self, room: Conditions = _NO_ROOM, verdict: Any = None) -> AttemptRecord:
        """As the rules would read it back."""
        verdict = verdict or {"outcome": self.outcome, "cause": self.cause}
        calls = {} if self.outcome == "unjudged" else {"verdict": [JudgementRecord("", verdict)]}
        return AttemptRecord.of("", self.measures, calls, room, voided=False)


def add(
    batch: BatchWriter,
    evaluation: Evaluation,
    attempts: Mapping[str, Entered],
    ending: AttemptEnd,
    scorer: Mapping[str, str],
) -> dict[str, AttemptRecord]:
    """End attempts that have no judgement, given by id. Returns their records by plan item."""
    outputs, salts = [each.output for each in attempts.values()], new_salts(len(attempts))
    columns: Columns = {
        "id": batch.ids(len(attempts)),
        "attempt_id": list(attempts),
        "output": outputs,
        "salt": salts,
        "measures": [each.measures for each in attempts.values()],
    }
    hidden = [{"salt": salt, "text": text} for salt, text in zip(salts, outputs, strict=True)]
    batch.add(ending, columns, {"output": canonical.digests_of_plain("output", hidden)})
    records, rows = {}, list[tuple[Any, ...]]()
    # Where no requirement is named, a verdict is the same for every case.
    known: dict[object, Any] = {}
    for id, each in attempts.items():
        said, verdict = [(name, *rest, "") for name, rest in each.judgements.items()], None
        if each.outcome != "unjudged":
            if (kind := (each.outcome, each.cause, each.item if each.failed else "")) not in known:
                case = evaluation.case(each.item)
                known[kind] = bench.verdict(evaluation.standard, case, *kind[:2], each.failed)
            said.insert(0, ("verdict", verdict := known[kind], scorer, each.note))
        rows += [(id, seq, *row) for seq, row in enumerate(said, 1)]
        records[each.item] = each.record(verdict=verdict)
    if rows:
        names = ("attempt_id", "seq", "dimension", "value", "scorer", "note")
        columns = dict(zip(names, zip(*rows, strict=True), strict=True))
        batch.add(Judgement(), {"id": batch.ids(len(rows)), **columns})
    return records
