"""A build's attempts, graded."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

from common.caching import cached_property
from common.grouping import grouped
from evaluations.outline import CaseOutline
from evaluations.packs.schema import CaseBase
from labsite.evaluating.attempts import Attempt
from labsite.evaluating.hooks import Evaluator, Verdict
from labsite.evaluating.running import Run
from scoring.graders import grader_named
from scoring.graders.attempts import CaseResult

if TYPE_CHECKING:
    from labsite.evaluating.baseline import Comparison


@dataclass
class Sample:
    item: CaseOutline
    attempt: Attempt
    verdict: Verdict

    @property
    def is_missing(self) -> bool:
        """Undecided through a fault, and not because nothing could check it."""
        return self.verdict.passed is None and bool(self.attempt.cause)


@dataclass
class TestedCase:
    case: CaseBase
    samples: Sequence[Sample]

    @property
    def outline(self) -> CaseOutline:
        return self.samples[0].item

    @cached_property
    def deciding(self) -> Sample:
        """A case passes only if all its samples do."""
        return min(self.samples, key=lambda each: (False, None, True).index(each.verdict.passed))

    @property
    def passed(self) -> bool | None:
        return self.deciding.verdict.passed

    @property
    def reason(self) -> str:
        return self.deciding.verdict.reason

    @property
    def rate(self) -> Fraction | None:
        decided = [s.verdict.passed for s in self.samples if s.verdict.passed is not None]
        return Fraction(sum(decided), len(decided)) if decided else None


@dataclass
class Build:
    name: str
    simulated: bool
    cases: list[TestedCase]
    figures: dict[str, Any]
    comparison: "Comparison | None" = None

    @cached_property
    def pass_rate(self) -> Fraction | None:
        """The mean over the cases that have a decided sample."""
        rates = [rate for case in self.cases if (rate := case.rate) is not None]
        return sum(rates, Fraction()) / len(rates) if rates else None

    @property
    def is_incomplete(self) -> bool:
        return any(sample.is_missing for case in self.cases for sample in case.samples)

    def having(self, passed: bool | None) -> list[TestedCase]:
        return [case for case in self.cases if case.passed is passed]


def graded(run: Run) -> Build:
    evaluator, attempts = run.evaluator, run.attempts
    observations = {item: [attempt.record(item)] for item, attempt in attempts.items()}
    grade = grader_named(evaluator.standard.grader)(evaluator.standard, run.plan, observations)
    samples = (
        Sample(result.case, attempts[item], _verdict(evaluator, grade, result, attempts[item]))
        for item, result in grade.cases.items()
    )
    by_case = grouped(samples, lambda sample: sample.item.key)
    cases = [TestedCase(run.cases[key], its) for key, its in by_case.items()]
    return Build(run.name, run.simulated or evaluator.simulated, cases, evaluator.figures(grade))


def _verdict(evaluator: Evaluator, grade: Any, result: CaseResult, attempt: Attempt) -> Verdict:
    if attempt.is_lost:
        return Verdict(None, attempt.note)
    verdict = evaluator.verdict(grade, result)
    if result.attempts[-1].late:
        return Verdict(False, _("The time limit passed."), verdict.scores)
    if verdict.passed is None and attempt.cause:
        return Verdict(None, attempt.note, verdict.scores)
    return verdict
