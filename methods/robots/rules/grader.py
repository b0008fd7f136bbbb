"""The grader of YD/T 6770: every trial counts towards five metrics, and there is no pass mark."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from evaluations.outline import PlanOutline
from evaluations.packs.schema import Standard
from methods.robots.rules.metrics import Baseline, Figures, Trial, five_metrics, reality_gap
from methods.robots.rules.schema import REAL, RobotsConventions
from scoring.graders.attempts import AttemptState, CaseResult, JudgedAttempt
from scoring.graders.grade import Grade
from scoring.graders.records import AttemptRecord, Observations, Outcome, Status
from scoring.graders.rules import case_results

SIMULATION = "simulation"
DIMENSIONS = ("tier", "domain", "category", "condition", "task")
# The dimension of the judgement that a press of the bench's intervention button leaves.
INTERVENTION = "intervention"

Labelled = list[tuple[Mapping[str, str], Trial]]


def grade(standard: Standard, plan: PlanOutline, observations: Observations) -> Grade:
    assert isinstance(plan.conventions, RobotsConventions)
    cases = case_results(standard, plan, observations)
    counted: dict[str, Labelled] = {environment(case.labels): [] for case in plan.cases}
    for result in cases.values():
        if trial := counted_trial(result):
            counted[environment(result.case.labels)].append((result.case.labels, trial))
    environments = {name: _metrics(trials) for name, trials in sorted(counted.items())}
    deciding = environments.get(REAL) or environments.get(SIMULATION)
    finished = sum(result.finished for result in cases.values())
    figures = {
        "planned": len(cases),
        "finished": finished,
        "environments": environments,
        "gap": _gaps(counted[SIMULATION], counted[REAL]) if len(counted) == 2 else None,
        "targets": {
            name: _target(name, limit, deciding["overall"], finished == len(cases))
            for name, limit in sorted(plan.conventions.targets.items())
            if deciding
        },
    }
    return Grade(
        outcome=int(0 < finished == len(cases)), requirements={}, cases=cases, figures=figures
    )


def environment(labels: Mapping[str, str]) -> str:
    return REAL if labels["mode"] == REAL else SIMULATION


def counted_trial(result: CaseResult) -> Trial | None:
    attempt = next(filter(_counts, result.attempts), None)
    if attempt is None:
        return None
    labels, record = result.case.labels, attempt.record
    completed = (attempt.verdict or {}).get("outcome") == Outcome.PASS and not attempt.late
    completed &= not cut_short(record)
    if environment(labels) == SIMULATION:
        first = record.verdicts[0]
        completed &= first.judge is None and first.value["outcome"] == Outcome.PASS
    seconds, energy = (_measure(record, name) for name in ("task_seconds", "energy_joules"))
    return Trial(
        task=labels["task"],
        condition=labels["condition"],
        number=int(labels["trial"]),
        completed=completed,
        seconds=record.seconds if seconds is None else seconds,
        interventions=interventions(record),
        energy=energy,
    )


def cut_short(record: AttemptRecord) -> bool:
    """Stopped with nothing measured, so it has no task time and no count of interventions."""
    stopped = any(call.value["outcome"] == Outcome.INTERRUPTED for call in record.verdicts[:1])
    return stopped and "task_seconds" not in record.measures


def _counts(attempt: JudgedAttempt) -> bool:
    """A stop that waits for a reviewer is a failure until the reviewer says otherwise."""
    if attempt.state == AttemptState.REVIEW:
        return attempt.verdict is None or attempt.verdict["outcome"] in (Outcome.PASS, Outcome.FAIL)
    return attempt.state in (AttemptState.PASSED, AttemptState.FAILED)


def _measure(record: AttemptRecord, name: str) -> Decimal | None:
    return Decimal(record.measures[name]) if name in record.measures else None


def interventions(record: AttemptRecord) -> int | None:
    count = _measure(record, "interventions")
    return (len(record.calls.get(INTERVENTION, ())) or None) if count is None else int(count)


def _metrics(trials: Labelled) -> Figures:
    everything = [trial for _labels, trial in trials]
    baseline = Baseline(everything)
    by = {
        dimension: {name: five_metrics(part, baseline) for name, part in _slices(trials, dimension)}
        for dimension in DIMENSIONS
    }
    return {"overall": five_metrics(everything, baseline), **by}


def _gaps(simulated: Labelled, real: Labelled) -> Figures:
    on_site = [trial for _labels, trial in real]
    by = {
        dimension: {
            name: gap
            for name, part in _slices(simulated, dimension)
            if (gap := reality_gap(part, on_site))
        }
        for dimension in DIMENSIONS
    }
    return {"overall": reality_gap([trial for _labels, trial in simulated], on_site), **by}


def _slices(trials: Labelled, dimension: str) -> Iterator[tuple[str, list[Trial]]]:
    parts = defaultdict(list)
    for labels, trial in trials:
        parts[labels[dimension]].append(trial)
    return iter(sorted(parts.items()))


def _target(name: str, limit: Decimal, overall: Figures, complete: bool) -> dict[str, Any]:
    figure, status = overall[name], Status.UNDETERMINED
    value = figure and figure["value"]
    partly_measured = (
        name in ("energy", "intervention") and value and figure["of"] < overall["trials"]
    )
    if complete and value and not partly_measured:
        holds = Decimal(value) >= limit if name == "success" else Decimal(value) <= limit
        status = Status.MET if holds else Status.NOT_MET
    return {"limit": f"{limit:f}", "value": value, "status": status.value}
