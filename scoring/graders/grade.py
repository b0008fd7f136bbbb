"""What a grader returns. A method may subclass both."""

from dataclasses import dataclass, field
from typing import Any

from evaluations.packs.schema import Requirement
from scoring.graders.attempts import CaseResult
from scoring.graders.records import Status


@dataclass(slots=True)
class RequirementResult:
    requirement: Requirement
    cases: list[CaseResult]
    status: Status = Status.UNDETERMINED
    passed: list[CaseResult] = field(default_factory=list)
    failed: list[CaseResult] = field(default_factory=list)
    unfinished: list[CaseResult] = field(default_factory=list)


@dataclass(slots=True)
class Grade:
    # A key of `Standard.levels`, or 0 for none. The commission's target earns a certificate.
    outcome: int
    # Each a `RequirementResult`, of the method's own class.
    requirements: dict[str, Any]
    cases: dict[str, CaseResult]
    # What the method measures. It is signed and recomputed, so it holds no floats.
    figures: dict[str, Any] = field(default_factory=dict)
    # The outcome of each part of the product, where they are graded apart.
    parts: dict[str, int] = field(default_factory=dict)

    def up_to(self, target: int) -> list[Any]:
        return [r for r in self.requirements.values() if r.requirement.level <= target]
