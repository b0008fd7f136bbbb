"""What an attempt's judgements say about the answer that it brought."""

from dataclasses import dataclass
from decimal import Decimal

from evaluations.outline import CaseOutline
from methods.coding.rules import totals
from methods.coding.rules.schema import SECURITY, CodingConventions, CodingStandard, Rubric
from methods.coding.rules.totals import Marks, Total, Value
from scoring.graders.attempts import AttemptState, CaseResult, CaseState, JudgedAttempt
from scoring.graders.records import JudgementRecord

# The judgements that a run records beside the verdict.
CHECKS, ROES, VOTES, TIMINGS = "checks", "roes", "votes", "timings"

_SET_ASIDE = (AttemptState.INTERRUPTED, AttemptState.VOID, AttemptState.RUNNING)


@dataclass(slots=True)
class CodeAnswer:
    result: CaseResult
    rubric: Rubric
    attempt: JudgedAttempt | None = None
    checks: Value | None = None
    roes: Decimal | None = None
    votes: tuple[Value, ...] = ()
    # The verdict in force that carries a person's marks.
    label: JudgementRecord | None = None
    marks: Marks | None = None
    total: Total | None = None
    timings: Value | None = None

    @property
    def case(self) -> CaseOutline:
        return self.result.case

    @property
    def task(self) -> str:
        return self.case.labels["task"]

    @property
    def passed(self) -> bool:
        return self.result.state == CaseState.PASSED

    @property
    def decided(self) -> bool:
        return self.result.finished and (self.total or self.timings) is not None

    @property
    def is_imported(self) -> bool:
        """The lab did not ask the product for it, and so has no time for it."""
        return bool(self.attempt and "untimed" in self.attempt.record.measures)

    @property
    def waits_for_marks(self) -> bool:
        return self.checks is not None and self.total is None and not self.pending

    @property
    def pending(self) -> JudgementRecord | None:
        return self.attempt.pending if self.attempt else None


def rubric_name(case: CaseOutline) -> str:
    return SECURITY if "threat" in case.labels else case.labels["scenario"]


def counting_attempt(result: CaseResult) -> JudgedAttempt | None:
    return result.deciding or next((a for a in result.attempts if a.state not in _SET_ASIDE), None)


def read(
    standard: CodingStandard,
    conventions: CodingConventions,
    result: CaseResult,
    attempt: JudgedAttempt | None = None,
) -> CodeAnswer:
    """Without `attempt`, the one that counts."""
    attempt = attempt or counting_attempt(result)
    answer = CodeAnswer(result, standard.rubrics[rubric_name(result.case)], attempt)
    if attempt is None:
        return answer
    latest = {name: calls[-1].value for name, calls in attempt.record.calls.items() if calls}
    answer.timings, answer.checks = latest.get(TIMINGS), latest.get(CHECKS)
    if answer.checks is None:
        return answer
    answer.roes = Decimal(latest[ROES]["score"]) if ROES in latest else None
    answer.votes = tuple(latest[VOTES]["votes"]) if VOTES in latest else ()
    for call in attempt.record.verdicts:
        if call is attempt.pending:
            break
        if "marks" in call.value and call.approved is not False:
            answer.label = call
    label = answer.label
    answer.marks = totals.read_marks(label.value["marks"]) if label else totals.elect(answer.votes)
    answer.total = totals.total(
        answer.rubric,
        conventions,
        answer.checks,
        answer.roes,
        answer.marks,
        rounds=standard.rounds_roes,
    )
    return answer
