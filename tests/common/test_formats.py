from datetime import datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from common.tables.formats import Formatted
from tests.common.test_tables import quick


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        ("0.1235", "0.0%", "12.4%"),
        ("2.5", "0_);[Red]\\(0\\)", "3"),
        ("-2.5", "0.00", "-2.50"),
        ("0", '0;-0;"-"', "-"),
        ("0.5", "#.##", ".5"),
        ("24", '0"℃"', "24℃"),
        ("24", 'General"度"', "24度"),
        ("1500", "[$¥-804]#,##0", "¥1,500"),
        ("1500000", "0.0", "1500000.0"),
        ("1.5", 12, "1 1/2"),
        ("12345", 11, "1.23E+04"),
        ("5", "[DBNum1]General", "5"),
        ("13800138000", "000-0000-0000", "13800138000"),
        ("5", 999, "5"),
    ],
)
def test_a_number_is_shown_by_its_format_or_else_as_it_is_stored(value, code, text):
    assert str(Formatted(Decimal(value), code)) == text


@pytest.mark.parametrize(
    ("code", "text"),
    [
        (14, "2026/3/4"),
        (18, "8:05 PM"),
        (55, "下午8时05分"),
        ("yyyy\\-mm\\-dd\\ hh:mm:ss;@", "2026-03-04 20:05:09"),
        ("mm:ss.0", "05:09.3"),
        ("[$-409]d-mmm-yy", "4-Mar-26"),
        ("aaaa", "星期三"),
    ],
)
def test_a_date_is_shown_by_its_format(code, text):
    span = datetime.fromisoformat("2026-03-04 20:05:09.25") - datetime.fromisoformat("0001-01-01")
    assert str(Formatted("", code, seconds=Decimal(str(span.total_seconds())))) == text


@quick
@given(st.text('0#?.,%;/ "\\[]hmsyde+_*', max_size=12), st.integers(), st.booleans())
def test_any_format_gives_a_text(code, value, is_date):
    assert isinstance(str(Formatted(value, code, seconds=value if is_date else None)), str)
