from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluations.outline import CaseOutline
from evaluations.packs import load_standard
from scoring.graders.records import AttemptRecord, Conditions, JudgementRecord
from scoring.graders.rules.v1 import Rules

STANDARD = load_standard("gbz-177.3")
ROOM = {name: quantity.indoor.low or Decimal(40) for name, quantity in STANDARD.conditions.items()}


def attempt(*verdicts, seconds=10, voided=False, room=ROOM):
    """A verdict is an outcome, or an outcome and the reviewer's answer."""
    pairs = [verdict if isinstance(verdict, tuple) else (verdict, None) for verdict in verdicts]
    return AttemptRecord(
        id="a",
        seconds=None if seconds is None else Decimal(seconds),
        verdicts=[
            JudgementRecord("v", {"outcome": outcome}, approved) for outcome, approved in pairs
        ],
        conditions=Conditions(tuple(room.items())),
        voided=voided,
    )


def result(*attempts, **facts):
    case = CaseOutline(item="c", key="c", side="on-device", level=1, requirements=["r"], **facts)
    return Rules(STANDARD, STANDARD.conventions).case_result(case, attempts)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["pass", "fail", "fail", "interrupted"]),
            st.sampled_from([1, 300, 301]),
            st.sampled_from(["fit", "fit", "fit", "voided", "loud", "unread"]),
        ),
        max_size=9,
    ),
    st.booleans(),
)
def test_a_case_is_decided_by_its_first_counted_attempts(history, is_sample):
    limit = 1 if is_sample else 3
    passes = [
        outcome == "pass" and seconds <= 300
        for outcome, seconds, room in history
        if room == "fit" and (outcome != "interrupted" or seconds > 300)
    ][:limit]
    if True in passes:
        expected = ("passed", passes.index(True) + 1)
    else:
        expected = ("failed" if len(passes) == limit else "open", len(passes))

    rooms = {"loud": {**ROOM, "noise": Decimal(55)}, "unread": {}}
    attempts = [
        attempt((outcome, True), seconds=s, voided=room == "voided", room=rooms.get(room, ROOM))
        for outcome, s, room in history
    ]
    got = result(*attempts, sample_task="summary" if is_sample else "")
    assert (got.state, got.counted) == expected
    assert len(got.attempts) == len(history)


def test_a_third_interruption_waits_for_the_reviewer():
    twice = [attempt("interrupted")] * 2
    assert result(*twice).state == "open"
    assert result(*twice, attempt("interrupted")).state == "review"
    assert result(*twice, attempt(("interrupted", True))).counted == 0
    assert result(*twice, attempt(("interrupted", False))).counted == 1


@pytest.mark.parametrize(
    ("verdicts", "state"),
    [
        (["pass", "fail"], "failed"),
        (["fail", "pass"], "review"),
        (["fail", "interrupted"], "review"),
        (["interrupted", "pass"], "review"),
        (["fail", ("pass", True)], "passed"),
        (["fail", ("pass", False)], "failed"),
    ],
)
def test_only_a_correction_in_the_devices_favour_needs_approval(verdicts, state):
    assert result(attempt(*verdicts)).attempts[0].state == state


def test_an_attempt_without_a_verdict_keeps_the_case_open():
    for unfinished in (attempt(seconds=None), attempt()):
        got = result(attempt("fail"), attempt("fail"), unfinished)
        assert (got.state, got.active.record) == ("open", unfinished)


def test_a_case_may_vary_a_quantity_on_purpose():
    loud = attempt("pass", room={**ROOM, "noise": Decimal(70)})
    assert (result(loud).state, result(loud, varies=["noise"]).state) == ("open", "passed")
