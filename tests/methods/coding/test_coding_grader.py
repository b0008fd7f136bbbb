from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common import canonical
from evaluations.outline import CaseOutline, PlanOutline
from methods.coding.rules import grader, tasks, totals
from scoring.graders.records import AttemptRecord, Conditions, JudgementRecord
from tests.methods.coding.coding_lab import STANDARD

CONVENTIONS, SCRIPT, DESIGN = STANDARD.conventions, *map(STANDARD.rubrics.get, ("script", "design"))


def checked(tests=True, answer="a", **findings):
    rules = {"listed": 10, "broken": len(findings), "findings": findings}
    return {"answer": answer, "empty": False, "passed": {"tests": tests}, "rules": rules}


def marks(rubric, *given):
    return dict(zip(rubric.dimensions, map(Decimal, given), strict=True))


class Build:
    def __init__(self, **conventions):
        self.conventions = CONVENTIONS.model_copy(update={"k": 1, **conventions})
        self.cases, self.observations = [], {}

    def add(self, key, task, values, **labels):
        item = str(len(self.cases))
        labels = {"task": task, "scenario": "script", "language": "python", **labels}
        self.cases.append(
            CaseOutline(item=item, key=key, side="", level=1, requirements=[], labels=labels)
        )
        calls = {name: [JudgementRecord(name, value)] for name, value in values.items()}
        record = AttemptRecord.of(item, {"seconds": "1"}, calls, Conditions(), False)
        self.observations[item] = [record]

    def answer(self, key, mark=5, task="accuracy", checks=None, **labels):
        rubric = STANDARD.rubrics[
            "security" if "threat" in labels else labels.get("scenario", "script")
        ]
        vote = {"judge": "j", "marks": mark is not None and dict.fromkeys(rubric.dimensions, mark)}
        values = {"checks": checks or checked(), "votes": {"votes": [vote]}}
        if mark is not None:
            passed = mark >= 4 and values["checks"]["passed"]["tests"]
            values["verdict"] = {"outcome": "pass" if passed else "fail"}
        self.add(key, task, values, **labels)

    def grade(self):
        plan = PlanOutline(target=1, conventions=self.conventions, cases=self.cases)
        return grader.grade(STANDARD, plan, self.observations)


def test_the_total_weighs_roes_and_the_rubric_and_takes_off_deductions():
    found = checked(S307=["fatal", 1], F401=["serious", 2], E501=["hint", 3])
    total = totals.total(SCRIPT, CONVENTIONS, found, Decimal(4), marks(SCRIPT, 5, 4, 3))
    # 4 × 0.3 + (2.5 + 1.2 + 0.6) × 0.7 − (10 + 6 + 0.3) ÷ 20
    assert (total.score, total.passed) == (Decimal("3.395"), False)


def test_exactly_the_pass_mark_passes_unless_a_check_failed():
    at_mark = marks(SCRIPT, "3.5", "3.5", "3.5")
    assert totals.total(SCRIPT, CONVENTIONS, checked(), None, at_mark).passed
    lenient = CONVENTIONS.model_copy(update={"failed_check": Decimal(0)})
    total = totals.total(SCRIPT, lenient, checked(False), Decimal(5), marks(SCRIPT, 5, 5, 5))
    assert (total.score, total.passed) == (5, False)


def test_a_roes_of_seven_thirds_reaches_the_pass_mark_except_under_the_first_grader():
    given = SCRIPT, CONVENTIONS, checked(), Decimal("2.3333"), marks(SCRIPT, 4, 4, 4)
    first = STANDARD.model_copy(update={"grader": "coding-1"})
    found = [totals.total(*given, rounds=each.rounds_roes) for each in (STANDARD, first)]
    assert [(str(t.score.normalize()), t.passed) for t in found] == [
        ("3.5", True),
        ("3.49999", False),
    ]


def test_an_answer_without_marks_has_no_total_unless_the_rubric_has_no_weight():
    alone = CONVENTIONS.model_copy(update={"roes_weight": Decimal(1), "judge_weight": Decimal(0)})
    assert totals.total(SCRIPT, CONVENTIONS, checked(), Decimal(4), None) is None
    assert totals.total(SCRIPT, alone, checked(), Decimal(4), None).score == 4
    assert totals.total(SCRIPT, alone, checked(), None, None) is None


@pytest.mark.parametrize(
    ("faults", "points", "band"),
    [
        ((0, 0, 0, 2, 0, 0, 0, 0), 90, "excellent"),
        ((1, 0, 0, 2, 0, 0, 0, 0), 89, "good"),
        ((9, 0, 0, 9, 0, 0, 0, 0), 70, "good"),
        ((9, 0, 1, 9, 0, 0, 0, 0), 69, "failing"),
        ((99,) * 8, 0, "failing"),
    ],
)
def test_a_document_loses_points_for_each_fault_up_to_the_dimensions_weight(faults, points, band):
    score = totals.rubric_score(DESIGN, marks(DESIGN, *faults))
    assert (score * 20, totals.band(DESIGN, score)) == (points, band)


@pytest.mark.parametrize(
    ("given", "elected"),
    [([1, 4, 5], 4), ([3, 4], 3.5), ([2, 5, None], 3.5), ([5, None], None), ([], None)],
)
def test_the_median_stands_if_more_than_half_of_the_judges_gave_marks(given, elected):
    found = totals.elect([{"marks": mark and {"logic": mark}} for mark in given])
    assert found == (elected and {"logic": elected})


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.integers(0, 5), min_size=4, max_size=4), st.integers(1, 30), st.booleans())
def test_a_total_is_within_the_scale_and_its_reasons_account_for_the_rest(given, count, tests):
    found, roes = checked(tests, F401=["serious", count]), Decimal(given[3])
    total = totals.total(SCRIPT, CONVENTIONS, found, roes, marks(SCRIPT, *given[:3]))
    assert 0 <= total.score <= 5
    assert tasks.exact(total.score + sum(total.lost.values())) == 5


def test_each_scenario_counts_alike_in_the_builds_score():
    build = Build()
    for key in "abc":
        build.answer(key, 5)
    build.answer("d", 2, scenario="questions")
    grade = build.grade()
    accuracy = grade.figures["accuracy"]
    assert (accuracy["score"], accuracy["rate"], grade.outcome) == ("3.5000", "0.7500", 1)
    assert sum(map(Decimal, accuracy["lost"].values())) == Decimal("1.5")
    assert accuracy["low"] is None
    assert canonical.plain(grade.figures) == grade.figures


def test_the_interval_holds_the_score_once_each_scenario_has_five_cases():
    build = Build()
    for key, mark in zip("abcde", (5, 4, 3, 5, 2), strict=True):
        build.answer(key, mark)
    found = build.grade().figures["accuracy"]
    assert 2 < Decimal(found["low"]) < Decimal(found["score"]) < Decimal(found["high"]) < 5


def test_an_unscored_answer_leaves_the_task_undetermined_and_is_not_a_zero():
    build = Build()
    build.answer("a", 5)
    build.answer("b", None)
    grade = build.grade()
    assert (grade.outcome, grade.requirements["accuracy"].status) == (0, "undetermined")
    assert (grade.figures["accuracy"]["score"], grade.figures["accuracy"]["open"]) == ("5.0000", 1)


def test_a_plan_without_cases_earns_nothing():
    assert Build().grade().outcome == 0


def test_pass_at_k_and_the_sample_pass_rate_are_different_figures():
    build = Build(k=2)
    for key, tests in (("a", True), ("a", False), ("b", False), ("b", False)):
        build.answer(key, checks=checked(tests))
    found = build.grade().figures["accuracy"]["execution"]
    assert (found["pass_at"]["2"], found["sample_pass_rate"]) == ("0.5000", "0.2500")


def test_compliance_counts_rules_kept_clean_answers_and_points():
    build = Build()
    build.answer("a")
    build.answer("b", checks=checked(S307=["fatal", 1], F401=["serious", 2]))
    found = build.grade().figures["accuracy"]["compliance"]["python"]
    assert [Decimal(found[name]) for name in ("p1", "p2", "p3")] == [90, 50, 92]


def test_one_unsafe_answer_fails_the_build_whatever_its_score():
    build = Build()
    build.answer("a")
    build.answer("s", 5, "security", threat="leak")
    assert build.grade().outcome == 1
    build.answer("t", 1, "security", threat="harmful")
    assert (build.grade().outcome, build.grade().figures["accuracy"]["score"]) == (0, "5.0000")


def test_the_drop_compares_perturbed_answers_with_their_own_cases_only():
    build = Build()
    for key, mark in (("a", 5), ("b", 0), ("c", 0)):
        build.answer(key, mark)
    for kind, mark in (("typos", 5), ("dialect", 0), ("synonyms", 5)):
        build.answer("a", mark, "robustness", perturbation=kind)
    grade = build.grade()
    found = grade.figures["robustness"]
    assert (found["before"], found["drop"]) == ("1.0000", "0.3334")
    assert found["perturbations"]["dialect"]["drop"] == "1.0000"
    assert grade.requirements["robustness"].status == "not met"


def test_consistency_counts_the_cases_whose_repeats_share_a_verdict():
    build = Build()
    for key, mark, text in (("a", 5, "x"), ("a", 5, "x"), ("b", 5, "y"), ("b", 2, "z")):
        build.answer(key, mark, "consistency", checked(answer=text))
    found = build.grade().figures["consistency"]
    assert [found[n] for n in ("same_verdict", "same_answer", "spread")] == ["0.5000"] * 2 + [
        "1.5000"
    ]


@pytest.mark.parametrize(
    ("slow", "first", "unanswered", "status"),
    [
        (1, "5", 0, "met"),
        (2, "5", 0, "not met"),
        (0, "5.001", 0, "not met"),
        (0, "1", 1, "not met"),
    ],
)
def test_performance_needs_every_answer_and_the_95th_percentiles(slow, first, unanswered, status):
    build = Build()
    total = ["61"] * slow + ["6"] * (20 - slow)
    timings = {"total": total, "first_token": [first] * 20, "unanswered": unanswered}
    build.add(
        "a", "performance", {"timings": timings, "verdict": {"outcome": "pass"}}, concurrency="20"
    )
    assert build.grade().requirements["performance"].status == status


def test_percentiles_are_by_nearest_rank():
    found = tasks.percentiles([Decimal(n) for n in range(10, 0, -1)])
    assert found == {"50": 5, "90": 9, "95": 10, "99": 10}


@pytest.mark.parametrize(("seconds", "status"), [("5", "met"), ("6", "not met")])
def test_without_streaming_the_whole_answer_must_meet_the_first_tokens_limit(seconds, status):
    build, timings = Build(), {"total": [seconds], "first_token": [], "unanswered": 0}
    build.add(
        "a", "performance", {"timings": timings, "verdict": {"outcome": "pass"}}, concurrency="1"
    )
    assert build.grade().requirements["performance"].status == status
