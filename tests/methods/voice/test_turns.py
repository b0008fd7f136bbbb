"""Expectations of a dialogue's earlier turns."""

import pytest

from evaluations import case_text, packs
from evaluations.case_sets import reading, views
from evaluations.outline import CaseOutline
from methods.voice.explanations import EXPLAINING
from methods.voice.rules import checks
from methods.voice.rules.checks import AssistantAnswer
from methods.voice.sheets.result_rows import read_results
from tests.evaluations.set_files import read_set

STANDARD = packs.load_standard("voice-assistant")
ROWS = """id,轮次,话术,期望意图,槽位
d1,1,打给妈妈,dial,contact=妈妈
d1,2,嗯,,
d1,3,挂了吧,hang_up,
"""
COLUMNS = """id,第一轮,第二轮,第三轮,第一轮期望意图,槽位1,turn 3 intent,turn 3 slots
d1,打给妈妈,嗯,挂了吧,dial,contact=妈妈,hang_up,
"""


def read(text):
    [case], problems = read_set(STANDARD, text.encode(), "cases.csv")
    assert problems == []
    return case


def answered(*intents, slots=None):
    first = AssistantAnswer(reply="好", intents=[intents[0]], slots=slots or {"contact": "妈妈"})
    later = [AssistantAnswer(reply="好", intents=[intent], slots={}) for intent in intents[1:]]
    return AssistantAnswer.of_turns([first, *later])


def test_rows_columns_yaml_and_an_export_give_the_same_dialogue():
    case = read(ROWS)
    assert [(e.turn, e.intents, e.slots) for e in case.earlier] == [
        (1, ("dial",), {"contact": "妈妈"})
    ]
    assert read(COLUMNS) == case
    assert case_text.read(STANDARD, case_text.write(case)) == case
    assert read_set(STANDARD, views._workbook(STANDARD, [case]), "cases.xlsx") == ([case], [])


def test_a_dialogue_without_them_is_stored_as_before():
    case = read(ROWS.replace("dial,contact=妈妈", ","))
    assert "earlier" not in case.model_dump()


def test_expectations_of_a_turn_that_is_never_said_are_refused():
    _cases, [(_row, problem)] = read_set(STANDARD, COLUMNS.replace("挂了吧", "").encode(), "a.csv")
    assert "turn 3" in problem


@pytest.mark.parametrize(
    ("answer", "outcome", "first"),
    [
        (answered("dial", "any", "hang_up"), "pass", [True, True]),
        (answered("chat", "any", "hang_up"), "fail", [True, False]),
        (answered("dial", "any", "hang_up", slots={"contact": "爸爸"}), "fail", [False, True]),
        (AssistantAnswer(intents=["hang_up"], slots={}), "unjudged", [None, None]),
        (AssistantAnswer(intents=["chat"], slots={}), "fail", [None, None]),
    ],
)
def test_every_turn_decides_and_an_unreported_one_is_no_pass(answer, outcome, first):
    value, scorer = checks.recheck(None, None, read(ROWS), answer.as_output())
    assert (checks.outcome(value), scorer["version"]) == (outcome, "2")
    assert [value["turns"]["1"][score] for score in ("s1", "s2")] == first
    assert "妈妈" not in str(value)


def test_version_1_reads_the_last_turn_alone():
    output = answered("chat", "any", "hang_up").as_output()
    value, scorer = checks.recheck_1(None, None, read(ROWS), output)
    assert (checks.outcome(value), scorer["version"]) == ("pass", "1")


def test_a_misheard_earlier_reply_is_left_to_people():
    case = read("id,轮次,话术,意图,关键词\nd,1,打电话,,给谁\nd,2,算了,cancel,取消\n")
    heard = AssistantAnswer(reply="取消", transcript="取消", earlier=["给水"])
    assert checks.outcome(checks.check(case, heard)) == "unjudged"
    heard.transcript = None
    assert checks.outcome(checks.check(case, heard)) == "fail"


def test_imported_results_take_a_row_a_turn():
    cases = [CaseOutline(item=k, key=k, side="", level=1, requirements=[]) for k in ("d1", "d2")]
    text = "id,轮次,意图,槽位,秒\nd1,1,dial,contact=妈妈,1\n,2,-,,4\nd1,3,hang_up,,2\nd2,2,x,,1\n"
    dialogue, single = read_results(cases, text.encode(), "results.csv").whole()
    assert (dialogue.seconds, single.answer.before_last()) == (4, [])
    assert checks.outcome(checks.check(read(ROWS), dialogue.answer)) == "pass"
    assert checks.outcome(checks.check(read(ROWS), answered("dial", "hang_up"))) == "unjudged"


@pytest.mark.parametrize(
    ("cases", "number", "outcome"),
    [
        ("id,话术,意图\nd1,打给妈妈||挂了吧,hang_up", "1", "unjudged"),
        ("id,话术,意图\nd1,打给妈妈||挂了吧,hang_up", "", "fail"),
        ("id,话术,意图\nd1,打给妈妈,dial", "1", "pass"),
        (ROWS, "1", "unjudged"),
    ],
)
def test_a_first_turn_alone_is_not_checked_as_the_last(cases, number, outcome):
    planned = [CaseOutline(item="d1", key="d1", side="", level=1, requirements=[])]
    [row] = read_results(planned, f"id,轮次,意图\nd1,{number},dial".encode(), "r.csv").whole()
    case = read(cases)
    value, _scorer = checks.recheck(None, None, case, row.answer_to(case).as_output())
    assert checks.outcome(value) == outcome


def test_expected_and_actual_are_told_turn_by_turn():
    expected = EXPLAINING.case(read(ROWS))[1]
    actual = EXPLAINING.actual(answered("chat", "any", "hang_up").as_output())
    assert expected.startswith("Turn 1\nIntent: dial")
    assert actual.startswith("Turn 1\nIntent: chat")


def test_a_later_file_keeps_or_replaces_them_and_the_further_columns():
    def again(text):
        grid = reading.open_grid(STANDARD, text.encode(), "cases.csv")
        mapping = reading.suggest(STANDARD, grid.headings)
        return reading.read_changes(STANDARD, grid, mapping, known=[old]).whole()[0]

    old = read(ROWS).model_copy(update={"columns": {"车型": "SUV"}})
    assert again("id,话术\nd1,打给妈妈 || 嗯 || 挂了吧\n") == old
    assert again("id,话术,车型\nd1,打给妈妈 || 嗯 || 挂了吧,\n").columns == {}
    assert again("id,话术\nd1,挂了吧\n").earlier == ()
    assert again(ROWS.replace("dial,contact=妈妈", ",")).earlier == ()
    changed = again(COLUMNS.replace("dial", "call").replace("hang_up", "end"))
    assert (changed.earlier[0].intents, changed.intents) == (("call",), ("end",))
