"""The endings and judgements of many attempts, as the rows of a batch."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from audit.batch_writing import BatchWriter
from audit.batches import Columns
from audit.models import new_salts
from common import canonical
from evaluations.outline import CaseOutline
from scoring import bench
from scoring.graders.attempts import CaseResult
from scoring.graders.records import AttemptRecord, Conditions, JudgementRecord
from scoring.graders.rules.v1 import Rules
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

    def record(self, room: Conditions = _NO_ROOM) -> AttemptRecord:
        """As the rules would read it back, but for the requirements that it failed."""
        verdict = {"outcome": self.outcome, "cause": self.cause}
        calls = {} if self.outcome == "unjudged" else {"verdict": [JudgementRecord("", verdict)]}
        return AttemptRecord.of("", self.measures, calls, room, voided=False)


def first_results(
    rules: Rules, room: Conditions = _NO_ROOM
) -> Callable[[CaseOutline, Entered], CaseResult]:
    """For the states that a case's only attempt gives. Like attempts at like cases share one."""
    known: dict[object, CaseResult] = {}

    def result(case: CaseOutline, each: Entered) -> CaseResult:
        seconds = each.measures["seconds"]
        kind = (each.outcome, each.cause, seconds, case.time_limit, case.pooled, *case.varies)
        if kind not in known:
            known[kind] = rules.case_result(case, [each.record(room)])
        return known[kind]

    return result


def add(
    batch: BatchWriter,
    evaluation: Evaluation,
    attempts: Mapping[str, Entered],
    ending: AttemptEnd,
    scorer: Mapping[str, str],
) -> None:
    """End attempts that have no judgement, given by id."""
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
    rows: list[tuple[Any, ...]] = []
    # Where no requirement is named, a verdict is the same for every case.
    known: dict[object, Any] = {}
    for id, each in attempts.items():
        seq = 0
        if each.outcome != "unjudged":
            if (kind := (each.outcome, each.cause, each.item if each.failed else "")) not in known:
                case = evaluation.case(each.item)
                known[kind] = bench.verdict(evaluation.standard, case, *kind[:2], each.failed)
            rows.append((id, seq := 1, "verdict", known[kind], scorer, each.note))
        for dimension, (value, by) in each.judgements.items():
            rows.append((id, seq := seq + 1, dimension, value, by, ""))
    if rows:
        names = ("attempt_id", "seq", "dimension", "value", "scorer", "note")
        columns = dict(zip(names, zip(*rows, strict=True), strict=True))
        batch.add(Judgement(), {"id": batch.ids(len(rows)), **columns})
