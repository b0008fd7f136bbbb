"""The grader of T/CAICI 126: an agent conforms when every applicable shall is met."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from common.grouping import grouped
from common.stats.arithmetic import percentile
from evaluations.outline import CaseOutline, PlanOutline
from methods.messaging.rules.schema import (
    MessagingConventions,
    MessagingRequirement,
    MessagingStandard,
)
from scoring.graders.attempts import AttemptState, CaseResult, CaseState
from scoring.graders.grade import Grade, RequirementResult
from scoring.graders.records import AttemptRecord, Observations, Outcome, Status
from scoring.graders.rules import case_results

CHECKS = "messaging-checks"
OVERRULED = "overruled"
GROUPS = ("shall", "should", "may", "provisional")


class Breach(NamedTuple):
    """A watched rule that was broken in a conversation."""

    repeat: CaseResult
    attempt: str
    watch: str
    overruled: bool


@dataclass(slots=True)
class Tally:
    """One case's repeats, for one requirement."""

    key: str
    repeats: list[CaseResult]
    needed: int
    # False for another requirement's case, in which this one was seen broken.
    own: bool
    passed: int = 0
    failed: int = 0

    @property
    def status(self) -> Status:
        if len(self.repeats) - self.failed < self.needed:
            return Status.NOT_MET
        done = all(repeat.finished for repeat in self.repeats) and self.passed >= self.needed
        return Status.MET if done or not self.own else Status.UNDETERMINED


@dataclass(slots=True)
class ClauseResult(RequirementResult):
    requirement: MessagingRequirement
    tallies: list[Tally] = field(default_factory=list)
    breaches: list[Breach] = field(default_factory=list)


@dataclass(slots=True)
class MessagingGrade(Grade):
    # The applicable requirements, under each of `GROUPS`.
    groups: dict[str, list[ClauseResult]] = field(default_factory=dict)


def grade(standard: MessagingStandard, plan: PlanOutline, observations: Observations) -> Grade:
    conventions = plan.conventions
    assert isinstance(conventions, MessagingConventions)
    cases = case_results(standard, plan, observations)
    repeats = grouped(cases.values(), lambda result: result.case.key)
    breaches = [breach for result in cases.values() for breach in _breaches(result)]
    results = [
        _decide(requirement, conventions, repeats, breaches)
        for requirement in standard.requirements
        if requirement.id not in conventions.not_applicable
    ]
    groups = {name: [r for r in results if r.requirement.group == name] for name in GROUPS}
    conforms = {result.status for result in groups["shall"]} == {Status.MET}
    figures = {
        **{name: _counts(its) for name, its in groups.items()},
        "not_applicable": sorted(conventions.not_applicable),
        "response_seconds": _response_times(list(cases.values())),
    }
    by_id = {result.requirement.id: result for result in results}
    return MessagingGrade(int(conforms), by_id, cases, figures=figures, groups=groups)


def can_pass(case: CaseOutline, record: AttemptRecord) -> bool:
    """Whether the attempt shows what a pass needs. No person's verdict makes up for that."""
    way = case.labels["decided_by"]
    if way == "inspection":
        points = record.measures.get("checklist")
        return bool(points and all(points) and record.measures.get("files"))
    if not (found := record.calls.get(CHECKS)):
        return way == "tester"
    if any(not call.judge and call.value["outcome"] == Outcome.FAIL for call in record.verdicts):
        return False
    # A label or an error message that the checks cannot read is still there for a tester to read.
    readable = {"", "label-unread", "error-unknown"}
    return {check["fault"] for check in found[-1].value["checks"]} <= readable


def answer_seconds(result: CaseResult) -> list[Decimal]:
    """How long each answer took, in the attempt that decides."""
    found = result.deciding.record.calls.get(CHECKS) if result.deciding else None
    return list(map(Decimal, found[-1].value["seconds"])) if found else []


def _decide(
    requirement: MessagingRequirement,
    conventions: MessagingConventions,
    repeats: dict[str, list[CaseResult]],
    breaches: list[Breach],
) -> ClauseResult:
    result = ClauseResult(requirement, [])
    # In the requirement's own cases a breach is part of the verdict, and is corrected there.
    result.breaches = [
        breach
        for breach in breaches
        if breach.watch in requirement.watched
        and requirement.id not in breach.repeat.case.requirements
    ]
    broken = {breach.repeat.case.item for breach in result.breaches if not breach.overruled}
    share = Decimal(1) if requirement.every_repeat else conventions.pass_share
    for key, its in repeats.items():
        if own := requirement.id in its[0].case.requirements:
            result.cases += its
            result.unfinished += [repeat for repeat in its if not repeat.finished]
            passed = [repeat for repeat in its if _passed(repeat)]
            failed = [repeat for repeat in its if repeat.failed_on(requirement.id)]
            # A repeat that failed on other requirements alone counts neither for nor against.
            its = [r for r in its if r.state != CaseState.FAILED or r.failed_on(requirement.id)]
        else:
            passed, failed = [], [repeat for repeat in its if repeat.case.item in broken]
        if its and (own or failed):
            needed = math.ceil(share * len(its))
            result.tallies.append(Tally(key, its, needed, own, len(passed), len(failed)))
            result.passed += passed
            result.failed += failed
    statuses = {tally.status for tally in result.tallies}
    if Status.NOT_MET in statuses:
        result.status = Status.NOT_MET
    elif result.passed and statuses == {Status.MET}:
        result.status = Status.MET
    return result


def _passed(repeat: CaseResult) -> bool:
    if repeat.state != CaseState.PASSED or not repeat.deciding:
        return False
    return can_pass(repeat.case, repeat.deciding.record)


def _breaches(repeat: CaseResult) -> Iterator[Breach]:
    """Breaches count even in an attempt that was set aside as interrupted."""
    for attempt in repeat.attempts:
        calls = attempt.record.calls
        if attempt.state != AttemptState.VOID and calls.get(CHECKS):
            overruled = {call.value["watch"] for call in calls.get(OVERRULED, ())}
            for watch in sorted({each["watch"] for each in calls[CHECKS][-1].value["breaches"]}):
                yield Breach(repeat, attempt.record.id, watch, watch in overruled)


def _counts(results: Sequence[ClauseResult]) -> dict[str, int]:
    counted = Counter(result.status for result in results)
    return {status.value: counted[status] for status in Status}


def _response_times(cases: Sequence[CaseResult]) -> dict[str, Any]:
    times = sorted(seconds for case in cases for seconds in answer_seconds(case))
    ranks = {"median": 50, "p95": 95, "most": 100} if times else {}
    found = {name: str(percentile(times, rank)) for name, rank in ranks.items()}
    return {"answers": len(times), **found}
