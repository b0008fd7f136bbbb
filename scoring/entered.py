"""The endings, judgements and evidence of many attempts, as the rows of a batch."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from accounts.models import User
from audit.batch_writing import BatchWriter
from audit.models import new_salts
from common import canonical
from common.grouping import grouped
from evaluations.outline import CaseOutline
from scoring import bench
from scoring.graders.attempts import CaseResult
from scoring.graders.records import AttemptRecord, Conditions, JudgementRecord, Outcome
from scoring.graders.rules.v1 import Rules
from scoring.history import Evaluation
from scoring.models import AttemptEnd, Evidence, Judgement

NO_ROOM = Conditions()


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
    # As `audit.files.store` gives them, each with its `source` if it has one.
    evidence: Sequence[Mapping[str, Any]] = ()

    def verdict(self, evaluation: Evaluation) -> dict[str, Any]:
        if self.outcome == Outcome.ABANDONED:
            return {"outcome": self.outcome, "cause": self.cause}
        case = evaluation.case(self.item)
        return bench.verdict(evaluation.standard, case, self.outcome, self.cause, self.failed)

    def record(self, room: Conditions = NO_ROOM) -> AttemptRecord:
        """As the rules would read it back, but for the requirements that it failed."""
        verdict = {"outcome": self.outcome, "cause": self.cause}
        calls = {} if self.outcome == "unjudged" else {"verdict": [JudgementRecord("", verdict)]}
        return AttemptRecord.of("", self.measures, calls, room, voided=False)


def first_results(
    rules: Rules, room: Conditions = NO_ROOM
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
    scorer: Mapping[str, str] | None,
) -> None:
    """End attempts that have no judgement, given by id.

    With no `scorer`, the verdicts and the evidence are those of the ending's actor.
    """
    person = None if scorer else ending.actor
    outputs, salts = [each.output for each in attempts.values()], new_salts(len(attempts))
    columns: dict[str, Sequence[Any]] = {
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
                known[kind] = each.verdict(evaluation)
            rows.append((id, seq := 1, "verdict", known[kind], scorer, each.note))
        for dimension, (value, by) in each.judgements.items():
            rows.append((id, seq := seq + 1, dimension, value, by, ""))
    if rows:
        names = ("attempt_id", "seq", "dimension", "value", "scorer", "note")
        columns = dict(zip(names, zip(*rows, strict=True), strict=True))
        if person:
            columns["judge_id"] = [None if by else str(person.id) for by in columns["scorer"]]
        batch.add(Judgement(), {"id": batch.ids(len(rows)), **columns})
    _add_evidence(batch, attempts, person)


def _add_evidence(batch: BatchWriter, attempts: Mapping[str, Entered], actor: User | None) -> None:
    attached = [(id, file) for id, each in attempts.items() for file in each.evidence]
    for source, own in grouped(attached, lambda pair: str(pair[1].get("source", ""))).items():
        files = [
            {"name": file["name"], "size": file["size"], "sha256": file["sha256"], "salt": salt}
            for (_id, file), salt in zip(own, new_salts(len(own)), strict=True)
        ]
        columns = {name: [file[name] for file in files] for name in files[0]}
        batch.add(
            Evidence(actor=actor, source=source),
            {"id": batch.ids(len(own)), "attempt_id": [id for id, _file in own], **columns},
            {"file": canonical.digests_of_plain("file", files)},
        )
