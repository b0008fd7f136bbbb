"""What is read off the tests must agree with what the sandbox finds."""

import pytest

from methods.coding import execution
from methods.coding.rules import idle

CHECK = "def check(candidate):\n    "


@pytest.mark.parametrize(
    ("tests", "rejected"),
    [
        ("assert f(1) == 0", True),
        ("METADATA = {}\n" + CHECK + "assert True\n    assert candidate(1) == []", True),
        ("assert f(1) == None", False),
        ("assert f(1) != 2", False),
        ("assert len('a') == 1", False),
        ("f = abs\nassert f(1) == 1", False),
        ("(f := abs)\nassert f(1) == 1", False),
        (CHECK + "return\n    assert candidate(1) == 1", False),
        ("def f(x): return x\n" + CHECK + "assert candidate(1) == 1", False),
    ],
)
def test_only_tests_that_an_idle_answer_fails_are_spared_the_trial(tests, rejected):
    entry_point = "f" if "check" in tests else ""
    answer = execution.idle_answer("python", "def f(x): return x", entry_point)
    tried = execution.run_tests("python", answer, tests, entry_point=entry_point)
    assert idle.is_rejected(tests, entry_point, ["f"]) == rejected == (not tried.passed)
