from decimal import Decimal

import pytest

from common.stats import sets


@pytest.mark.parametrize(
    ("value", "rounded"), [("0.39995", "0.4000"), ("0.39985", "0.3998"), ("0.399949", "0.3999")]
)
def test_a_mean_is_rounded_to_four_decimals_half_to_even(value, rounded):
    assert str(sets.mean([Decimal(value)] * 3)) == rounded


def test_speed_is_total_characters_over_total_time():
    assert sets.speed([Decimal(100), Decimal(100)], [Decimal(1), Decimal(9)]) == 20


def test_one_value_has_no_interval():
    assert sets.interval([Decimal(1)]) is None


def test_the_interval_does_not_depend_on_the_order_of_samples():
    values = [Decimal(n * n % 17) / 17 for n in range(12)]
    assert sets.interval(values) == sets.interval(values[::-1])


def test_a_large_sets_interval_is_the_normal_one():
    low, high = sets.interval([Decimal(0), Decimal(1)] * 450)
    half_width = 1.96 * 0.5 / 30
    assert (float(low), float(high)) == pytest.approx(
        (0.5 - half_width, 0.5 + half_width), abs=3e-3
    )
