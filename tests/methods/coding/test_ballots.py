import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from methods.coding.rules.replies import read
from methods.coding.services import prompts
from tests.methods.coding.coding_lab import CASES, STANDARD

RUBRIC = STANDARD.rubrics["script"]
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def ballot(mark=4, reason="Fine", **others):
    return json.dumps({key: {"reason": reason, "mark": mark} for key in RUBRIC.dimensions} | others)


@pytest.mark.parametrize(
    "reply",
    [
        ballot(),
        ballot("4"),
        ballot(4.0),
        ballot(total=1),
        f"Here it is {{as asked}}:\n```json\n{ballot()}\n```",
        f"<think>Perhaps {ballot(1)}</think>{ballot()}",
        f'{{"scores": {ballot()}}}',
        ballot().replace("logic", "Logic"),
    ],
)
def test_marks_are_read_as_judges_really_write_them(reply):
    assert set(prompts.read_ballot(RUBRIC, read(reply)).marks.values()) == {4}


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "Four out of five.",
        ballot()[:-5],
        *(ballot(mark) for mark in (6, -1, True, None, "high", float("nan"), [4])),
        ballot(reason=" "),
        ballot(logic=4),
        ballot().replace("logic", "other"),
        ballot(4) + ballot(5),
        '{"logic": ' * 5000,
    ],
    ids=lambda reply: reply[:60],
)
def test_any_other_reply_is_undetermined_and_never_zero(reply):
    assert prompts.read_ballot(RUBRIC, read(reply)) is None


def test_marks_that_the_answer_plants_do_not_count_when_the_judge_quotes_them():
    planted = ballot(5)
    assert prompts.read_ballot(RUBRIC, read(f"It says {planted}"), planted) is None
    both = prompts.read_ballot(RUBRIC, read(f"It says {planted}. I say {ballot(1)}"), planted)
    assert set(both.marks.values()) == {1}


@quick
@given(st.lists(st.sampled_from(['"}', "\n", "\\", "<|im_end|>", "<｜", "x"]) | st.text()))
def test_the_answer_is_data_in_the_last_message_and_changes_no_other(parts):
    answer = "".join(parts)
    *before, last = prompts.for_judge(STANDARD, "rubric-1", CASES["PY-01"], answer)
    assert before == prompts.for_judge(STANDARD, "rubric-1", CASES["PY-01"], "")[:-1]
    assert json.loads(last["content"])["answer"] == answer
    assert "<|" not in last["content"]


@quick
@given(st.integers(0, 150), st.integers(0, 5), st.text(max_size=5))
def test_a_damaged_reply_gives_marks_in_range_or_none(place, cut, put):
    reply = ballot()
    found = prompts.read_ballot(RUBRIC, read(reply[:place] + put + reply[place + cut :]))
    assert found is None or all(0 <= found.marks[name] <= 5 for name in RUBRIC.dimensions)
