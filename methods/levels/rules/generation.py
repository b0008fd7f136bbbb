"""Speed and quality of summaries and translations (5.2.3.3.2, A.2.3.3.2)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from common import canonical
from common.stats import sets
from methods.levels.rules.schema import LevelsCase, LevelsConventions, Measure, Sample
from scoring.graders.attempts import CaseResult, CaseState
from scoring.graders.records import AttemptRecord, JudgementRecord, Status


@dataclass(slots=True)
class SampleResult:
    result: CaseResult
    # The metric under each convention; empty until an output is scored.
    scores: dict[str, Decimal] = field(default_factory=dict)
    score: Decimal | None = None
    alpha: int | None = None
    # A change of α that waits for a reviewer.
    pending: JudgementRecord | None = None
    characters: Decimal | None = None
    seconds: Decimal | None = None

    @property
    def speed(self) -> Decimal | None:
        if self.characters is None or not self.seconds:
            return None
        return sets.speed([self.characters], [self.seconds])

    def enhanced(self, variant: str) -> Decimal | None:
        if self.result.state == CaseState.FAILED:
            return Decimal(0)
        if self.alpha is None or variant not in self.scores:
            return None
        return self.alpha * self.scores[variant]


@dataclass(slots=True)
class TaskResult:
    task: str
    samples: list[SampleResult]
    status: Status = Status.UNDETERMINED
    speed: Decimal | None = None
    quality: Decimal | None = None
    interval: tuple[Decimal, Decimal] | None = None
    # Other conventions under which the task's verdict would differ, with their value.
    sensitive_to: dict[str, Decimal] = field(default_factory=dict)


def alphas_of(record: AttemptRecord) -> Sequence[JudgementRecord]:
    return record.calls.get("alpha", ())


def score_of(record: AttemptRecord) -> Mapping[str, Any]:
    """The output's latest `scores` and `characters`; empty if it has none."""
    return calls[-1].value if (calls := record.calls.get("score")) else {}


def standing_alpha(calls: Sequence[JudgementRecord]) -> tuple[int | None, JudgementRecord | None]:
    """α, and the judgement that waits for a reviewer: raising it is in the device's favour."""
    alpha = None
    for call in calls:
        if call.approved is None and (alpha, call.value["alpha"]) == (0, 1):
            return None, call
        if call.approved is not False:
            alpha = call.value["alpha"]
    return alpha, None


def task_results(
    measure: Measure, conventions: LevelsConventions, results: Sequence[CaseResult]
) -> list[TaskResult]:
    variants = {str(task): variant for task, variant in conventions.metrics.items()}
    tasks = []
    for name in sorted({result.case.sample_task for result in results}):
        variant = variants.get(name, "")
        samples = [_sample(r, variant) for r in results if r.case.sample_task == name]
        tasks.append(TaskResult(name, samples))
        if len(samples) >= conventions.samples and all(s.result.finished for s in samples):
            _decide(tasks[-1], measure, variant)
    return tasks


def requirement_status(tasks: Sequence[TaskResult]) -> Status:
    """One task must meet both limits; lacking the other fails nothing."""
    statuses = {task.status for task in tasks}
    if Status.MET in statuses:
        return Status.MET
    return Status.NOT_MET if statuses == {Status.NOT_MET} else Status.UNDETERMINED


def _sample(result: CaseResult, variant: str) -> SampleResult:
    sample = SampleResult(result)
    if result.deciding:
        record = result.deciding.record
        sample.alpha, sample.pending = standing_alpha(alphas_of(record))
        sample.seconds = record.seconds
        if scored := score_of(record):
            sample.scores = {name: Decimal(value) for name, value in scored["scores"].items()}
            sample.score = sample.scores.get(variant)
            if scored["characters"] is not None:
                sample.characters = Decimal(scored["characters"])
    return sample


def _decide(task: TaskResult, measure: Measure, variant: str) -> None:
    characters = [s.characters for s in task.samples if s.characters is not None]
    seconds = [s.seconds for s in task.samples if s.seconds is not None]
    if len(characters) == len(seconds) == len(task.samples) and any(seconds):
        task.speed = sets.speed(characters, seconds)
    if values := _enhanced(task, variant):
        task.quality, task.interval = sets.mean(values), sets.interval(values)
    task.status = limits_status(measure, task.speed, task.quality)
    for other in sorted({name for sample in task.samples for name in sample.scores} - {variant}):
        if values := _enhanced(task, other):
            quality = sets.mean(values)
            if limits_status(measure, task.speed, quality) != task.status:
                task.sensitive_to[other] = quality


def _enhanced(task: TaskResult, variant: str) -> list[Decimal]:
    """Every sample's α × score, or nothing while one is missing."""
    values = [v for sample in task.samples if (v := sample.enhanced(variant)) is not None]
    return values if len(values) == len(task.samples) else []


def limits_status(measure: Measure, speed: Decimal | None, quality: Decimal | None) -> Status:
    if speed is not None and speed <= measure.speed_above:
        return Status.NOT_MET
    if quality is not None and quality < measure.quality_at_least:
        return Status.NOT_MET
    return Status.UNDETERMINED if speed is None or quality is None else Status.MET


def rescore(
    _standard: object, _conventions: object, case: LevelsCase, output: str
) -> tuple[dict[str, Any], dict[str, str]]:
    from common import text_metrics

    assert case.sample, "only a text sample has a score"
    return score_output(case.sample, output), text_metrics.scorer()


def score_output(sample: Sample, output: str) -> dict[str, Any]:
    from common import text_metrics

    scores = text_metrics.score_variants(sample.task, output, sample.references)
    return canonical.plain({"scores": scores, "characters": text_metrics.count_characters(output)})
