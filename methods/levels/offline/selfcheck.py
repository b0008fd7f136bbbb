"""A manufacturer's table of attempts through the lab's grader, for `gradelab grade`. No Django."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from common.errors import gettext as _
from common.tables import Row
from evaluations.outline import CaseOutline, PlanOutline
from methods.levels.offline.attempt_table import (
    METRIC_COLUMNS,
    ListedAttempt,
    ListedCase,
    read_cases,
)
from methods.levels.rules.generation import score_of
from methods.levels.rules.grader import LevelsGrade
from methods.levels.rules.schema import LevelsStandard
from scoring.graders import grader_named
from scoring.graders.attempts import AttemptState, CaseResult, CaseState
from scoring.graders.records import AttemptRecord, JudgementRecord, Outcome


@dataclass(slots=True)
class SelfCheck:
    grade: LevelsGrade
    notes: list[str]


def self_check(standard: LevelsStandard, table: Sequence[Row]) -> SelfCheck:
    variants = {str(task): variant for task, variant in standard.conventions.metrics.items()}
    outlines, observations = [], {}
    for case in read_cases(standard, table):
        for outline in _outlines(case):
            outlines.append(outline)
            observations[outline.item] = [
                _record(attempt, outline.sample_task, variants) for attempt in case.attempts
            ]
    plan = PlanOutline(
        target=max(standard.levels),
        # A row's speed and metric may already be the mean over the manufacturer's own samples.
        conventions=standard.conventions.model_copy(update={"samples": 1}),
        cases=outlines,
    )
    without_room = standard.model_copy(update={"conditions": {}})
    grader: Any = grader_named(standard.grader)
    grade = grader(without_room, plan, observations, check_coverage=False)
    notes = (note for result in grade.cases.values() for note in _notes(standard, result))
    return SelfCheck(grade, list(dict.fromkeys(notes)))


def _outlines(case: ListedCase) -> Iterator[CaseOutline]:
    """An ordinary case, a sample for each task that it measures, or both."""
    measured = [r.id for r in case.requirements if r.measure]
    ordinary = CaseOutline(
        item=f"case:{case.key}",
        key=case.key,
        side=case.requirements[0].side,
        level=case.level,
        requirements=[r.id for r in case.requirements if not r.measure],
        kind=case.kind,
    )
    if ordinary.requirements:
        yield ordinary
    if measured:
        first = next((a for a in case.attempts if a.outcome != Outcome.INTERRUPTED), None)
        # Without a metric nothing names the task, so the sample joins neither.
        for task in (first or case.attempts[0]).metrics or [f"unmeasured:{case.key}"]:
            item = f"{task}:{case.key}"
            yield replace(ordinary, item=item, requirements=measured, sample_task=task)


def _record(attempt: ListedAttempt, task: str, variants: Mapping[str, str]) -> AttemptRecord:
    name = str(attempt.row)
    scores = {variants[task]: attempt.metrics[task]} if task in attempt.metrics else {}
    # The speed is given, so it stands as the characters of one second; α is in the metric.
    return AttemptRecord(
        id=name,
        seconds=Decimal(1),
        verdicts=[JudgementRecord(name, {"outcome": attempt.outcome}, approved=True)],
        calls={
            "alpha": [JudgementRecord(name, {"alpha": 1}, approved=True)],
            "score": [JudgementRecord(name, {"scores": scores, "characters": attempt.speed})],
        },
    )


def _notes(standard: LevelsStandard, result: CaseResult) -> Iterator[str]:
    case, rows = result.case, [attempt.record.id for attempt in result.attempts]
    used = rows.index(result.deciding.record.id) + 1 if result.deciding else len(rows)
    names: dict[str, object] = {"case": case.key, "ids": " ".join(case.requirements)}
    if ignored := rows[used:]:
        yield _(
            "Case %(case)s: these rows come after the attempt that decided it and were ignored "
            "for %(ids)s: %(rows)s."
        ) % {**names, "rows": ", ".join(ignored)}
    interruptions = sum(a.state == AttemptState.INTERRUPTED for a in result.attempts[:used])
    if interruptions > standard.conventions.interruptions_before_review:
        yield _(
            "Case %(case)s was interrupted %(count)s times. In a lab a reviewer must approve that."
        ) % {**names, "count": interruptions}
    if not result.finished:
        yield _("Case %(case)s is still open: it needs another attempt.") % names
    spared = [name for name in case.requirements if not case.can_fail(standard.by_id[name])]
    if spared and result.state == CaseState.FAILED:
        yield _(
            "Case %(case)s failed at level %(level)s, so it does not count against %(ids)s. "
            "Give it a lower level if it should."
        ) % {**names, "level": case.level, "ids": " ".join(spared)}
    if case.sample_task and result.deciding:
        if case.sample_task not in METRIC_COLUMNS:
            yield _("Case %(case)s has neither enrouge_l nor enbleu, so it is in no mean.") % names
        if score_of(result.deciding.record)["characters"] is None:
            yield _("Case %(case)s has no speed, so its task cannot be met.") % names
