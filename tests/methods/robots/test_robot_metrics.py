from decimal import Decimal
from itertools import product
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common import canonical
from common.stats.intervals import bootstrap_mean, difference, ratio, wilson
from methods.robots.rules.metrics import Baseline, Trial, five_metrics, reality_gap


def table(text):
    """Rows of: task, condition, trial, completed, seconds, interventions, joules."""
    return [
        Trial(
            task=task,
            condition=condition,
            number=int(number),
            completed=completed == "yes",
            seconds=Decimal(seconds),
            interventions=None if helped == "-" else int(helped),
            energy=None if joules == "-" else Decimal(joules),
        )
        for task, condition, number, completed, seconds, helped, joules in map(
            str.split, text.strip().splitlines()
        )
    ]


def outcomes(task, condition, marks):
    return [
        Trial(task=task, condition=condition, number=number, completed=mark == "+")
        for number, mark in enumerate(marks, 1)
    ]


def metrics(trials):
    return five_metrics(trials, Baseline(trials))


def share(count, size):
    return wilson(Decimal(count) / size, size)


TEN = table("""
    pick baseline 1 yes 10 0 100
    pick baseline 2 yes 12 0 120
    pick baseline 3 yes 14 0 -
    pick baseline 4 yes 16 0 140
    pick baseline 5 no  60 0 300
    pick dim      1 yes 20 0 200
    pick dim      2 yes 18 0 180
    pick dim      3 yes 40 2 260
    pick dim      4 no  60 1 -
    pick dim      5 no   5 - 60
""")


def test_a_hand_computed_table_gives_the_five_metrics():
    found = metrics(TEN)
    # Six unaided completions; the third dim trial was helped.
    assert found["success"] == {
        "count": 6, "of": 10, "value": "0.6000", "low": "0.3127", "high": "0.8318",
    }  # fmt: skip
    # (10 + 12 + 14 + 16 + 20 + 18) / 6
    assert (found["time"]["value"], found["time"]["of"]) == ("15.000", 6)
    # Two of the nine trials that were watched.
    assert (found["intervention"]["value"], found["intervention"]["of"]) == ("0.2222", 9)
    # (0.8 - 0.4) / 0.8
    assert [found["decay"][key] for key in ("baseline", "perturbed", "value")] == [
        "0.8000", "0.4000", "0.5000",
    ]  # fmt: skip
    # 1360 / 8: the two unmetered trials are left out, not taken as zero.
    assert (found["energy"]["value"], found["energy"]["of"]) == ("170.000", 8)
    assert canonical.plain(found) == found


def test_what_nobody_measured_is_absent_and_not_zero():
    found = metrics(outcomes("pick", "baseline", "--"))
    assert found["success"]["value"] == "0.0000"
    assert [found[name] for name in ("time", "intervention", "decay", "energy")] == [None] * 4
    assert metrics([])["success"] is None


def test_decay_is_held_against_the_same_tasks_and_trial_numbers():
    trials = [
        *outcomes("easy", "baseline", "++++"),
        *outcomes("hard", "baseline", "++--"),
        *outcomes("hard", "dim", "+--"),
        *outcomes("unmatched", "dim", "----"),
    ]
    decay = metrics(trials)["decay"]
    assert (decay["of"], decay["baseline"], decay["value"]) == (3, "0.6667", "0.5000")


def test_a_baseline_of_zero_gives_no_decay():
    decay = metrics(outcomes("t", "baseline", "--") + outcomes("t", "dim", "+-"))["decay"]
    assert (decay["baseline"], decay["perturbed"], decay["value"]) == ("0.0000", "0.5000", None)


def test_doing_better_under_a_perturbation_is_a_negative_decay():
    trials = outcomes("t", "baseline", "+-") + outcomes("t", "dim", "++")
    assert metrics(trials)["decay"]["value"] == "-1.0000"


def test_a_faultless_record_still_has_an_uncertain_decay():
    trials = outcomes("t", "baseline", "+" * 20) + outcomes("t", "dim", "+" * 20)
    decay = metrics(trials)["decay"]
    assert (decay["value"], decay["low"], decay["high"]) == ("0.0000", "-0.1921", "0.1611")


def test_a_baseline_shared_by_perturbations_is_not_taken_for_more_trials():
    trials = outcomes("t", "baseline", "+" * 20)
    for condition in "abcde":
        trials += outcomes("t", condition, "+" * 20)
    assert metrics(trials)["decay"]["low"] == "-0.1921"


def test_the_gap_covers_only_trials_run_in_both_environments():
    simulated = outcomes("t", "baseline", "++++") + outcomes("other", "baseline", "----")
    gap = reality_gap(simulated, outcomes("t", "baseline", "+++-"))
    assert [gap[key] for key in ("of", "simulation", "real", "value")] == [
        4, "1.0000", "0.7500", "0.2500",
    ]  # fmt: skip
    assert reality_gap(simulated, []) is None


@pytest.mark.parametrize(
    ("first", "second", "limits"),
    [((56, 70), (48, 80), (0.0524, 0.3339)), ((10, 10), (0, 20), (0.6791, 1.0))],
)
def test_the_difference_agrees_with_statsmodels(first, second, limits):
    found = difference(share(*first), share(*second))
    assert (float(found.low), float(found.high)) == pytest.approx(limits, abs=5e-5)


@pytest.mark.parametrize(("top", "bottom"), [(0.4, 0.8), (0.9, 0.9), (0.2, 0.5)])
def test_the_ratios_interval_covers_the_truth_about_95_times_in_100(top, bottom):
    def chance(count, rate):
        return comb(20, count) * rate**count * (1 - rate) ** (20 - count)

    covered = sum(
        chance(a, top) * chance(b, bottom)
        for a, b in product(range(21), range(1, 21))
        if (found := ratio(share(a, 20), share(b, 20))).low <= top / bottom <= found.high
    )
    assert 0.93 < covered < 0.99


def test_the_bootstrap_repeats_and_is_near_the_normal_interval():
    values = [Decimal(n) for n in range(1, 101)]
    assert bootstrap_mean(values) == (Decimal("50.5"), Decimal("44.67"), Decimal("56.13"))
    assert bootstrap_mean([Decimal(3)]) == (3, None, None)


@pytest.mark.parametrize("size", [2, 3, 64, 65, 1000, 2049])
def test_the_bootstrap_draws_what_numpys_seeded_randint_draws(size):
    places = np.random.RandomState(6770).randint(size, size=(2000, size), dtype=np.int64)
    sums = np.sort((places**2).sum(axis=1))
    found = bootstrap_mean([Decimal(n**2) for n in range(size)])
    assert found[1:] == (Decimal(int(sums[49])) / size, Decimal(int(sums[-50])) / size)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.booleans(), st.booleans(), st.decimals(0, 1000, places=3)), min_size=2),
    st.randoms(),
)
def test_every_interval_holds_its_value_whatever_the_order(rows, random):
    trials = [
        Trial(task="t", condition=name, number=n, completed=done, seconds=size, energy=size)
        for n, (before, after, size) in enumerate(rows)
        for name, done in (("baseline", before), ("dim", after))
    ]
    found = metrics(trials)
    random.shuffle(trials)
    assert metrics(trials) == found
    for figure in found.values():
        if isinstance(figure, dict) and figure["low"] is not None:
            assert Decimal(figure["low"]) <= Decimal(figure["value"]) <= Decimal(figure["high"])
