"""What a grader returns."""

from dataclasses import dataclass, field
from typing import Any

from evaluations.packs.schema import Requirement
from methods.levels.rules import coverage, generation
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
    kinds_passed: list[str] = field(default_factory=list)
    kinds_needed: int = 0
    tasks: list[generation.TaskResult] = field(default_factory=list)


@dataclass(slots=True)
class Grade:
    level: int
    sides: dict[str, int]
    requirements: dict[str, RequirementResult]
    cases: dict[str, CaseResult]
    # Clause 6 for each level up to the plan's target; empty where coverage was not checked.
    gaps: dict[int, list[coverage.Gap]] = field(default_factory=dict)
    # What another method measures. It is signed and recomputed, so it holds no floats.
    figures: dict[str, Any] = field(default_factory=dict)

    def up_to(self, level: int) -> list[RequirementResult]:
        return [r for r in self.requirements.values() if r.requirement.level <= level]

    def missing(self, level: int) -> list[RequirementResult]:
        return [result for result in self.up_to(level) if result.status != Status.MET]

    @property
    def tasks(self) -> list[generation.TaskResult]:
        return [task for result in self.requirements.values() for task in result.tasks]
