"""How a panel's ratings fold, without a database."""

from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from evaluations.outline import CaseOutline
from scoring.graders.attempts import AttemptState, CaseResult, CaseState, JudgedAttempt
from scoring.graders.panels import fold
from scoring.graders.records import AttemptRecord, JudgementRecord


def rated(item, *calls, state=CaseState.PASSED):
    record = AttemptRecord(id=item, seconds=Decimal(1), calls={"panel": calls})
    attempt = JudgedAttempt(record, AttemptState.PASSED)
    case = CaseOutline(item=item, key=item, side="", level=1, requirements=[])
    return CaseResult(case, [attempt], state, 1, attempt)


def votes(*passes, round=1):
    return [
        JudgementRecord("", {"s1": bool(p)}, judge=f"rater {n}", round=round)
        for n, p in enumerate(passes)
    ]


def cases(passing, failing, split):
    rows = [(1, 1, 1)] * passing + [(0, 0, 0)] * failing
    rows += [tuple(rater != n % 3 for rater in range(3)) for n in range(split)]
    return [rated(str(n), *votes(*row)) for n, row in enumerate(rows)]


def test_a_case_passes_only_when_all_three_pass_it():
    panel = fold(cases(485, 485, 30))
    assert panel.figures()["rounds"][0]["sigma"] == {"s1": Decimal("0.9600")}
    assert sum(marks["s1"] for marks in panel.verdicts.values()) == 485
    assert len(panel.rounds[0].disagreements) == 30


def test_an_invalid_round_gives_no_verdicts_and_says_that_nearly_all_passed():
    panel = fold(cases(950, 20, 30))
    assert (panel.reportable, panel.verdicts) == (False, {})
    assert panel.rounds[0].agreement["s1"].lopsided


def test_one_score_below_the_limit_makes_the_round_invalid():
    results = cases(5, 5, 0)
    for n, result in enumerate(results):
        for place, call in enumerate(result.attempts[0].record.calls["panel"]):
            call.value = {**call.value, "s2": place != n % 3}
    agreement = fold(results).rounds[0].agreement
    assert (agreement["s1"].valid, agreement["s2"].valid) == (True, False)
    assert not fold(results).reportable


def test_the_last_round_stands_and_a_raters_last_word_in_it():
    slip = JudgementRecord("", {"s1": False}, judge="rater 0", round=2)
    panel = fold([rated("a", *votes(1, 0, 1), slip, *votes(1, 1, 1, round=2))])
    assert [each.valid for each in panel.rounds] == [False, True]
    assert panel.verdicts == {"a": {"s1": True}}


def test_a_case_that_a_rater_has_skipped_holds_the_round_open_but_a_lost_one_does_not():
    assert fold([*cases(2, 2, 0), rated("x", *votes(1, 1))]).unrated == 1
    assert fold([*cases(2, 2, 0), rated("x", state=CaseState.OPEN)]).reportable


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(*[st.booleans()] * 3), min_size=1, max_size=30), st.integers(1, 30))
def test_inherited_verdicts_never_move_sigma(rows, count):
    own = [rated(str(n), *votes(*row)) for n, row in enumerate(rows)]
    carried = [
        rated(f"i{n}", JudgementRecord("", {"s1": True}, inherited=True)) for n in range(count)
    ]
    assert fold(own + carried).rounds == fold(own).rounds
    assert len(fold(own + carried).inherited) == count
