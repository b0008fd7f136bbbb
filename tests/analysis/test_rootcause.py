import random
from itertools import product
from math import exp

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.rootcause import ALGORITHMS, Changes
from analysis.rootcause.cube import Cube
from analysis.rootcause.significance import _Search
from benchmarks.rootcause import trial
from common.stats.paired import mcnemar, wilcoxon

quick = settings(max_examples=25, deadline=None, derandomize=True)
GROUPS = {"route": "maps", "poi": "maps", "traffic": "maps", "call": "phone", "radio": "media"}
GROUPS |= {"music": "media", "news": "media", "seat": "car", "window": "car", "light": "car"}
CASES = [
    {
        "group": group,
        "skill": skill,
        "level": level,
        "road": road,
        "text": f"{skill}{level}{road}{n}",
    }
    for (skill, group), level, road, n in product(GROUPS.items(), "1234", ("city", ""), range(20))
]


def within(case, *slices):
    return any(where.items() <= case.items() for where in slices)


def changes(broken=(), mended=(), unsteady=(), seed=0, cases=CASES):
    dice, before, after = random.Random(seed), [], []
    for case in cases:
        was = dice.random() < 0.9
        now = was != (dice.random() < 0.02)
        if within(case, *unsteady):
            was, now = dice.random() < 0.5, dice.random() < 0.5
        if within(case, *mended):
            was, now = False, True
        if within(case, *broken):
            now = was and dice.random() < 0.2
        before.append(was)
        after.append(now)
    return Changes(before, after, {name: [case[name] for case in cases] for name in cases[0]})


def named(causes):
    return {frozenset(cause.where.items()) for cause in causes}


def slices(*wheres):
    return {frozenset(where.items()) for where in wheres}


@pytest.mark.parametrize(
    "broken",
    [
        [{"skill": "route"}],
        [{"group": "media"}],
        [{"skill": "route"}, {"skill": "poi"}],
        [{"skill": "call"}],
        [{"group": "car", "level": "4"}],
        [{"skill": "seat", "level": "2", "road": ""}],
        [{"skill": "news"}, {"level": "1", "road": "city"}],
    ],
    ids=str,
)
def test_a_fault_is_named_by_its_smallest_explanation(broken):
    assert named(changes(broken).causes()) == slices(*broken)


def test_a_group_whose_skills_all_broke_is_one_cause():
    broken = [{"skill": skill} for skill in ("route", "poi", "traffic")]
    assert named(changes(broken).causes()) == slices({"group": "maps"})


def test_a_spared_skill_clears_its_group_also_with_few_cases():
    skills = [skill for skill in GROUPS for _case in range(14)]
    after = [skill not in ("route", "poi") or n % 14 >= 10 for n, skill in enumerate(skills)]
    dimensions = {"group": [GROUPS[skill] for skill in skills], "skill": skills}
    causes = Changes([True] * len(skills), after, dimensions).causes()
    assert named(causes) == slices({"skill": "route"}, {"skill": "poi"})


def test_a_larger_improvement_elsewhere_does_not_hide_a_fault():
    found = changes([{"skill": "route", "level": "3"}], mended=[{"group": "media"}])
    assert named(found.causes()) == slices({"skill": "route", "level": "3"})
    assert named(found.improvements()) == slices({"group": "media"})
    assert 0.5 < found.causes()[0].share <= 1


def test_results_that_come_and_go_are_no_cause():
    found = changes([{"skill": "route"}], unsteady=[{"group": "car"}])
    assert (named(found.causes()), found.improvements()) == (slices({"skill": "route"}), [])


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_algorithm_finds_a_plain_fault_and_names_nothing_in_noise(algorithm):
    assert {"skill": "seat"} in [c.where for c in changes([{"skill": "seat"}]).causes(algorithm)]
    assert changes().causes(algorithm) == []


def test_hotspot_sees_two_dimensions_at_once_and_adtributor_one():
    found = changes([{"group": "car", "level": "4"}])
    assert named(found.causes("hotspot")) == slices({"group": "car", "level": "4"})
    assert named(found.causes("adtributor")) in (slices({"group": "car"}), slices({"level": "4"}))


def test_a_case_in_two_causes_counts_for_the_larger():
    cases = list(product("abcdef", "1234", range(10)))
    after = [skill != "a" and level != "1" for skill, level, _n in cases]
    dimensions = {"skill": [c[0] for c in cases], "level": [c[1] for c in cases]}
    causes = Changes([True] * len(cases), after, dimensions).causes()
    assert [(c.where, c.share, c.newly_failing) for c in causes] == [
        ({"level": "1"}, 60 / 90, 60),
        ({"skill": "a"}, 30 / 90, 40),
    ]


def test_the_default_finds_injected_faults_and_is_silent_without_them():
    right = every = alarms = 0
    for seed in range(40):
        faulty = trial(1000, seed)
        found = named(faulty.changes().causes())
        right, every = right + len(found & faulty.faults), every + len(found) + len(faulty.faults)
        alarms += bool(trial(1000, seed, faulty=False).changes().causes())
    assert 2 * right / every >= 0.95
    assert alarms <= 2


@quick
@given(
    st.lists(st.tuples(st.booleans(), st.booleans(), *[st.sampled_from("abc")] * 2), max_size=12),
    st.sampled_from(list(ALGORITHMS)),
)
def test_shares_fall_sum_to_one_at_most_and_ignore_the_order_of_rows(rows, algorithm):
    def causes(rows):
        before, after, x, y = ([row[i] for row in rows] for i in range(4))
        return Changes(before, after, {"x": x, "y": y}).causes(algorithm, even_for_noise=True)

    found = causes(rows * 9)
    shares = [cause.share for cause in found]
    assert shares == sorted(shares, reverse=True)
    assert sum(shares) <= 1 + 1e-9
    assert found == causes(rows[::-1] * 9)


@quick
@given(*[st.integers(0, 40)] * 4)
def test_a_slices_chance_is_never_below_fishers_and_close_where_it_is_small(a, b, c, d):
    from scipy.stats import fisher_exact

    cases = a + b + c + d
    search = _Search(Cube({}, cases), *[np.ones(cases, bool)] * 3)
    bound = exp(search.log_tail(np.array([a + b]), np.array([a]), cases, a + c)[0])
    exact = fisher_exact([[a, b], [c, d]], alternative="greater").pvalue
    assert exact * (1 - 1e-9) <= bound <= (1.1 * exact if exact < 0.001 else 1)


@quick
@given(st.integers(0, 2000), st.integers(0, 60))
def test_mcnemars_test_equals_that_of_statsmodels(lost, won):
    from statsmodels.stats.contingency_tables import mcnemar as peer

    assert mcnemar(lost, won) == pytest.approx(
        peer([[5, lost], [won, 5]]).pvalue, rel=1e-9, abs=1e-300
    )


@pytest.mark.parametrize(
    ("differences", "method"),
    [([1, -2, 3, 4, 5, 6, -7, 8.5], "exact"), ([0, 1, 1, -1, 2, 0.5, -2] * 12, "asymptotic")],
)
def test_the_signed_rank_test_equals_that_of_scipy(differences, method):
    from scipy.stats import wilcoxon as peer

    assert wilcoxon(differences) == pytest.approx(peer(differences, method=method).pvalue)


@pytest.mark.parametrize(("broken", "expected"), [(1, []), (10, [{"scenario": "0"}])])
@pytest.mark.parametrize("algorithm", ["significance", "hotspot"])
def test_samples_of_one_case_are_no_evidence_against_its_slice(broken, expected, algorithm):
    cases = [case for case in range(60) for _sample in range(10)]
    runs = [True] * 600, [case >= broken for case in cases]
    labels, keys = {"scenario": [str(case // 10) for case in cases]}, list(map(str, cases))
    assert Changes(*runs, labels).causes(algorithm)
    assert [c.where for c in Changes(*runs, labels, keys).causes(algorithm)] == expected
    assert [c.where for c in Changes(*runs[::-1], labels, keys).improvements()] == expected
