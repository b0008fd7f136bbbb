from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluations.outline import CaseOutline, PlanOutline
from evaluations.packs import load_standard
from methods.levels.rules.generation import standing_alpha
from scoring.graders import grader_named
from scoring.graders.records import AttemptRecord, JudgementRecord

STANDARD = load_standard("gbz-177.3").model_copy(update={"conditions": {}})
GENERATION = "5.2.3.3.2"
SAMPLES = 2


class Sample(NamedTuple):
    score: str = "0.5"
    alpha: int | None = 1
    characters: int = 21
    seconds: int = 1
    outcome: str | None = "pass"


def record(task, sample, others):
    scores = {STANDARD.conventions.metrics[task]: sample.score, **others}
    return AttemptRecord(
        id="a",
        seconds=Decimal(sample.seconds),
        verdicts=[JudgementRecord("v", {"outcome": sample.outcome})] if sample.outcome else [],
        calls={
            "alpha": []
            if sample.alpha is None
            else [JudgementRecord("α", {"alpha": sample.alpha})],
            "score": [JudgementRecord("s", {"scores": scores, "characters": sample.characters})],
        },
    )


def decide(tasks, others=None):
    cases, observations = [], {}
    for task, samples in tasks.items():
        for index, sample in enumerate(samples):
            item = f"{task}{index}"
            facts = {"side": "on-device", "level": 3, "requirements": [GENERATION]}
            cases.append(CaseOutline(item=item, key=item, sample_task=task, **facts))
            # An interrupted output first, and a perfect second try last: neither may count.
            tries = [Sample("1", outcome="interrupted"), sample]
            tries += [Sample("1", characters=999)] if sample.outcome else []
            observations[item] = [record(task, one, others or {}) for one in tries]
    conventions = STANDARD.conventions.model_copy(update={"samples": SAMPLES})
    plan = PlanOutline(target=3, conventions=conventions, cases=cases)
    grade = grader_named(STANDARD.grader)(STANDARD, plan, observations, check_coverage=False)
    return grade.requirements[GENERATION]


def expected_status(samples):
    if len(samples) < SAMPLES or any(s.outcome is None for s in samples):
        return "undetermined"
    if Fraction(sum(s.characters for s in samples), sum(s.seconds for s in samples)) <= 20:
        return "not met"
    delivered = [s for s in samples if s.outcome == "pass"]
    if any(s.alpha is None for s in delivered):
        return "undetermined"
    total = sum((s.alpha * Fraction(s.score) for s in delivered), Fraction(0))
    return "met" if round(total / len(samples), 4) >= Fraction("0.4") else "not met"


samples = st.builds(
    Sample,
    st.sampled_from(["0.9", "0.4", "0.39995", "0.3999", "0"]),
    st.sampled_from([1, 1, 1, 1, 0, None]),
    st.sampled_from([90, 40, 21, 20]),
    st.sampled_from([1, 2]),
    st.sampled_from([*["pass"] * 6, "fail", None]),
)
sets = st.lists(samples, min_size=1, max_size=4)


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.dictionaries(st.sampled_from(["summary", "translation"]), sets, min_size=1))
def test_one_task_must_meet_both_limits(tasks):
    statuses = {task: expected_status(its) for task, its in tasks.items()}
    overall = next(s for s in ("met", "undetermined", "not met") if s in statuses.values())
    got = decide(tasks)
    assert ({task.task: task.status for task in got.tasks}, got.status) == (statuses, overall)


@pytest.mark.parametrize(
    ("sample", "status"),
    [
        (Sample("0.39995"), "met"),
        (Sample("0.39994"), "not met"),
        (Sample(characters=20), "not met"),
        (Sample(alpha=None), "undetermined"),
    ],
)
def test_quality_may_equal_its_limit_and_speed_may_not(sample, status):
    assert decide({"summary": [sample] * SAMPLES}).status == status


def test_one_tasks_speed_and_the_others_quality_do_not_add_up():
    tasks = {"summary": [Sample("0.1")] * 2, "translation": [Sample(characters=5)] * 2}
    assert decide(tasks).status == "not met"


def test_a_convention_that_would_change_the_verdict_is_named():
    (task,) = decide({"summary": [Sample()] * 2}, {"char-f1": "0.6", "word-recall": "0.3"}).tasks
    assert task.sensitive_to == {"word-recall": Decimal("0.3")}


@pytest.mark.parametrize(("approved", "alpha"), [(None, None), (True, 1), (False, 0)])
def test_raising_alpha_needs_a_reviewer(approved, alpha):
    assert (
        standing_alpha(
            [JudgementRecord("a", {"alpha": 0}), JudgementRecord("b", {"alpha": 1}, approved)]
        )[0]
        == alpha
    )
