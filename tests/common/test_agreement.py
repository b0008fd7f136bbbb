from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from common.stats.agreement import agreement
from common.stats.arithmetic import rounded_fraction

quick = settings(max_examples=30, deadline=None, derandomize=True)


def panel(passed, failed, split):
    dissent = [tuple(int(rater != case % 3) for rater in range(3)) for case in range(split)]
    return [(1, 1, 1)] * passed + [(0, 0, 0)] * failed + dissent


def ratings(raters):
    return st.lists(st.tuples(*[st.integers(0, 2)] * raters), min_size=2, max_size=30)


@pytest.mark.parametrize(
    ("counts", "sigma", "ac1", "valid", "lopsided"),
    [
        ((485, 485, 30), Decimal("0.960"), "0.960", True, False),
        ((870, 100, 30), Decimal("0.898"), "0.975", True, False),
        ((950, 20, 30), Decimal("0.656"), "0.979", False, True),
        ((1000, 0, 0), None, "1.000", True, False),
    ],
)
def test_sigma_falls_as_nearly_everything_passes_and_ac1_does_not(
    counts, sigma, ac1, valid, lopsided
):
    found = agreement(panel(*counts))
    assert (rounded_fraction(found.sigma, 3), str(rounded_fraction(found.gwet_ac1, 3))) == (
        sigma,
        ac1,
    )
    assert (found.valid, found.lopsided, found.split) == (valid, lopsided, counts[2])
    assert found.unanimous_pass_rate == Fraction(counts[0], 1000)


def test_a_sigma_of_exactly_the_threshold_is_not_valid():
    found = agreement([(1, 1)] * 9 + [(0, 0)] * 9 + [(0, 1), (1, 0)])
    assert (found.sigma, found.valid, found.lopsided) == (Fraction(4, 5), False, False)


def test_a_round_without_cases_has_no_figures_and_is_not_valid():
    found = agreement([])
    assert (found.observed, found.sigma, found.valid) == (None, None, False)


@pytest.mark.parametrize("rows", [[(1,), (0,)], [(1, 1, 1), (1, 0)]])
def test_every_case_needs_every_rater(rows):
    with pytest.raises(ValueError, match="at least two raters"):
        agreement(rows)


@quick
@given(ratings(2))
def test_sigma_of_two_raters_is_cohens_kappa(rows):
    from sklearn.metrics import cohen_kappa_score

    found = agreement(rows)
    assume(found.sigma is not None)
    assert float(found.sigma) == pytest.approx(cohen_kappa_score(*zip(*rows, strict=True)))


@quick
@given(st.integers(2, 5).flatmap(ratings))
def test_fleiss_kappa_equals_that_of_statsmodels(rows):
    from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

    found = agreement(rows)
    assume(found.fleiss_kappa is not None)
    assert float(found.fleiss_kappa) == pytest.approx(fleiss_kappa(aggregate_raters(rows)[0]))
