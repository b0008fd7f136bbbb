"""The states of an attempt and of a case. `scoring.graders.rules` works them out."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from evaluations.outline import CaseOutline
from scoring.graders.records import AttemptRecord, JudgementRecord

Value = Mapping[str, Any]


class AttemptState(StrEnum):
    RUNNING = "running"
    STOPPED = "stopped"
    REVIEW = "review"
    PASSED = "passed"
    FAILED = "failed"
    INTERRUPTED = "interrupted"
    VOID = "void"
    UNMEASURED = "unmeasured"


class CaseState(StrEnum):
    OPEN = "open"
    REVIEW = "review"
    PASSED = "passed"
    FAILED = "failed"


@dataclass(slots=True)
class JudgedAttempt:
    record: AttemptRecord
    state: AttemptState
    verdict: Value | None = None
    # The judgement that waits for a reviewer.
    pending: JudgementRecord | None = None
    late: bool = False


@dataclass(slots=True)
class CaseResult:
    case: CaseOutline
    attempts: list[JudgedAttempt]
    state: CaseState
    counted: int
    # The attempt that passed the case, or its last failure.
    deciding: JudgedAttempt | None

    @property
    def finished(self) -> bool:
        return self.state in (CaseState.PASSED, CaseState.FAILED)

    @property
    def active(self) -> JudgedAttempt | None:
        """The attempt that is still on the bench."""
        unjudged = (AttemptState.RUNNING, AttemptState.STOPPED)
        return next((attempt for attempt in self.attempts if attempt.state in unjudged), None)

    def failed_on(self, requirement: str) -> bool:
        if self.state != CaseState.FAILED or not self.deciding or not self.deciding.verdict:
            return False
        return requirement in (self.deciding.verdict.get("failed") or self.case.requirements)
