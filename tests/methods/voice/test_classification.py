import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from methods.voice.rules.classification import Tally, micro, rounded, top_at, with_rejections
from methods.voice.rules.rollup import roll_up

quick = settings(max_examples=25, deadline=None, derandomize=True)
label_sets = st.frozensets(st.integers(0, 4), max_size=3)


def assert_as_scikit_learn(tally, truth, found, average):
    theirs = metrics.precision_recall_fscore_support(
        truth, found, average=average, zero_division=np.nan
    )
    for ours, their in zip((tally.precision, tally.recall, tally.f1), theirs, strict=False):
        assert math.isnan(their) if ours is None else float(ours) == pytest.approx(their)


@quick
@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=30))
def test_precision_recall_and_f1_with_rejection_cases_equal_scikit_learns(cases):
    tasks = [passed for is_task, passed in cases if is_task]
    others = [passed for is_task, passed in cases if not is_task]
    tally = with_rejections(
        tasks=len(tasks), tasks_passed=sum(tasks), rejections=len(others), rejected=sum(others)
    )
    acted = [passed == is_task for is_task, passed in cases]
    assert_as_scikit_learn(tally, [is_task for is_task, _ in cases], acted, "binary")


@quick
@given(st.lists(st.tuples(label_sets, label_sets), min_size=1, max_size=20))
def test_micro_averages_of_intents_or_slots_equal_scikit_learns(cases):
    truth, found = ([[n in case[side] for n in range(5)] for case in cases] for side in (0, 1))
    assert_as_scikit_learn(micro(Tally.of(*case) for case in cases), truth, found, "micro")


@quick
@given(st.lists(st.permutations(range(5)), min_size=1, max_size=20), st.integers(1, 4))
def test_top_at_n_equals_scikit_learns(orders, n):
    scores = [[-order.index(label) for label in range(5)] for order in orders]
    theirs = metrics.top_k_accuracy_score([0] * len(orders), scores, k=n, labels=range(5))
    assert float(top_at(n, [order.index(0) + 1 for order in orders])) == pytest.approx(theirs)


def test_a_candidate_that_was_not_offered_is_a_miss_and_no_cases_give_no_figure():
    assert top_at(3, [0, 1]) == Fraction(1, 2)
    assert top_at(3, []) is None
    assert micro([]).f1 is None


def test_figures_are_rounded_half_to_even():
    figures = [rounded(Fraction(n, 100_000)) for n in (5, 15, 100_000)]
    assert figures == ["0.0000", "0.0002", "1.0000"]


def test_each_layer_is_the_mean_of_the_one_below_and_skips_what_has_no_result():
    skills = {("a", "x"): (90, 90), ("a", "y"): (0, 6), ("b", "z"): (1, 4), ("c", "w"): (0, 0)}
    top = roll_up({"skill": skills, "semantic": {("m", "n"): (91, 100)}})
    assert top.parts["skill"].parts["a"].mean == Fraction(1, 2)
    assert top.parts["skill"].mean == Fraction(3, 8)
    assert top.mean == (Fraction(3, 8) + Fraction(91, 100)) / 2
    assert top.pooled == Fraction(91, 100)


@quick
@given(st.lists(st.tuples(st.integers(0, 3), st.booleans()), min_size=1, max_size=30))
def test_the_mean_over_leaves_is_scikit_learns_macro_recall(cases):
    leaves = {
        ("all", str(leaf)): (cases.count((leaf, True)), sum(c[0] == leaf for c in cases))
        for leaf, _ in cases
    }
    truth, found = [leaf for leaf, _ in cases], [leaf if ok else -1 for leaf, ok in cases]
    top = roll_up({"skill": leaves})
    macro = metrics.recall_score(truth, found, labels=sorted(set(truth)), average="macro")
    assert float(top.mean) == pytest.approx(macro)
    assert float(top.pooled) == pytest.approx(metrics.accuracy_score(truth, found))
