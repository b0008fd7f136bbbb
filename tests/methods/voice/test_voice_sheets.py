import json
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common.errors import Refusal
from common.tables import write_xlsx
from evaluations import packs
from methods.voice.matrix import matrix
from methods.voice.services import results
from methods.voice.sheets.case_rows import SHEET
from methods.voice.sheets.cells import Spellings
from tests.evaluations.set_files import read_set
from tests.methods.voice.cabin import PACK, case

STANDARD = packs.load_standard(PACK)


def read(content, name="cases.csv"):
    content = content if isinstance(content, bytes) else content.encode()
    return read_set(STANDARD, content, name)


def with_slots(cell):
    return read(write_xlsx(["text", "intent", "slots"], [["x", "i", cell]]), "cases.xlsx")


def read_results(text):
    cases = [SimpleNamespace(key=f"C{n}", item=str(n), variant="") for n in (0, 1)]
    evaluation = SimpleNamespace(outline=SimpleNamespace(cases=cases))
    return results.read(evaluation, text.encode(), "results.csv")


def test_a_teams_chinese_sheet_is_read_with_its_own_spellings():
    [first, second], problems = read(
        "语音用例表\n"
        "用例编号,一级功能,二级功能,语义点,智能等级,困难程度,环境,第一轮,第二轮,预期意图,槽位\n"
        "A1,空调控制,风量,意图联想,l3,难,高速,好闷,再大点,set_fan；dial,挡位：3，音区：主驾\n"
        "A2,音乐,哼唱搜歌,拒识,2,中,隧道,啦啦啦,,,\n"
    )
    assert problems == []
    assert list(first.labels.values()) == [
        *("climate", "climate/fan", "meaning", "meaning/implied"),
        *("L3", "hard", "highway"),
    ]
    assert (first.turns, first.intents) == (("好闷", "再大点"), ("set_fan", "dial"))
    assert first.slots == {"挡位": "3", "音区": "主驾"}
    assert (second.skill, second.environment, second.reject) == ("music/哼唱搜歌", "隧道", True)


@pytest.mark.parametrize(
    ("words", "name"),
    [
        *((words, "climate/fan") for words in ("Climate > Fan speed", "空调-风量", "风量")),
        ("HVAC", "climate"),
        ("play", "play"),
        ("video.play", "video/play"),
        ("菜谱/查询", "菜谱/查询"),
    ],
)
def test_a_skill_is_the_packs_only_where_that_is_unambiguous(words, name):
    assert Spellings(STANDARD.skills).path("", words) == name


def test_json_lines_may_hold_slots_as_an_object_and_lack_the_labels():
    line = {"text": "打开uc", "domain": "app", "intent": "LAUNCH", "slots": {"name": "uc", "n": 2}}
    [found], _problems = read(json.dumps(line), "cases.jsonl")
    assert (found.slots, found.semantic) == ({"name": "uc", "n": "2"}, "unlabelled")
    assert found.key == read("intent,text\nother,打开uc")[0][0].key


@pytest.mark.parametrize(
    "cell",
    [
        "time=8:30; text=a, b",
        "time：8:30，text：a, b",
        '{"time": "8:30", "text": "a, b"}',
        "{'time': '8:30', 'text': 'a, b'}",
        '[{"name": "time", "value": "8:30"}, {"name": "text", "value": "a, b"}]',
    ],
)
def test_slots_read_the_same_however_they_are_written(cell):
    assert with_slots(cell)[0][0].slots == {"time": "8:30", "text": "a, b"}


@pytest.mark.parametrize(
    "cell", ["just words", "a=1; a=2", "{broken", r'{"a": "\u0000"}', "[" * 999]
)
def test_unreadable_slots_make_a_bad_row(cell):
    cases, [(row, message)] = with_slots(cell)
    assert (cases, row, "slots" in message) == ([], 2, True)


def test_each_bad_row_is_named_with_its_column():
    cases, problems = read(
        "id,text,semantic,level,intent,reject\n"
        "a,x,否定、数值,L1,i,\nb,x,否定,L9,i,\nc,x,,L1,i,\nd,x,否定,L1,,\ne,x,否定,L1,i,yes\n"
        "f,,否定,L1,i,\ng,x,否定,L1,i,\n"
    )
    columns = [message.split("“")[1].split("”")[0] for _row, message in problems]
    assert columns == ["semantic", "level", "semantic", "intent", "reject", "text"]
    assert [each.key for each in cases] == ["g"]


def round_trip(cases):
    rows = [SHEET.write(each) for each in cases]
    found, problems = read(write_xlsx(list(rows[0]), [list(r.values()) for r in rows]), "x.xlsx")
    assert problems == []
    return [[each.model_dump(exclude={"title"}) for each in side] for side in (found, cases)]


def test_the_starter_set_survives_an_export_and_import():
    found, given = round_trip(packs.load_cases(PACK)[::7])
    assert found == given


phrases = st.text('[]|;,"\n=a导', min_size=1, max_size=6).filter(str.strip)


@settings(max_examples=4, deadline=None, derandomize=True)
@given(st.lists(st.lists(phrases, min_size=1, max_size=3), min_size=15, max_size=15))
def test_separators_inside_a_cases_words_survive_an_export_and_import(lists):
    cases = [
        case(f"C{n}", turns=words, intents=words, contains=words, slots={words[0]: words[-1]})
        for n, words in enumerate(lists)
    ]
    found, given = round_trip(cases)
    assert found == given


def test_a_missing_column_is_not_reported_and_an_empty_cell_is_reported_as_empty():
    [row] = read_results("用例编号,实际意图,耗时（毫秒）,拒识\nc1,,1500,\n")
    assert row.answer.rejected is None
    assert (row.answer.intents, row.answer.slots, str(row.seconds)) == ([], None, "1.500")


def test_where_other_rows_have_a_time_only_a_rejection_may_lack_one():
    timed = "id,intent,milliseconds\nC1,set_fan,900\n"
    with pytest.raises(Refusal, match=r"row 3.*milliseconds.*needs one too"):
        read_results(timed + "C0,set_fan,\n")
    assert read_results(timed + "C0,reject,\n")[1].seconds is None


def test_a_lost_case_is_not_timed_and_so_cannot_fail_as_late():
    [row] = read_results("id,intent,seconds,lost\nC1,,60,yes\n")
    assert (row.answer, row.seconds) == (None, None)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("id,intent\nC2,x", "row 2.*no case"),
        ("id,intent\nC1,x\nC1,y", "row 3.*Row 2"),
        ("id,intent,lost\nC1,x,maybe", "yes or no"),
        ("id,intent,seconds\nC1,x,-1", "negative"),
        ("id,reply,action\n" + "C1,x,\n" * 20, "action.*empty throughout"),
        ("id,reply,action\n" + "C1,,x\n" * 20, "reply.*empty throughout"),
        ("id,reply,intent,lost\nC1,,,no", "row 2.*only an id"),
        ("id,passed\nC1,1", "needs a column"),
    ],
)
def test_a_bad_file_of_results_is_refused_with_its_cause(text, said):
    with pytest.raises(Refusal, match=said):
        read_results(text)


def test_the_matrix_names_thin_skills_and_names_outside_the_pack():
    found = matrix(STANDARD, [each.labels for each in [case()] * 3 + [case(skill="空挑")]])
    assert "climate/fan" not in [line.id for line in found["thin_skills"]]
    assert (len(found["thin_skills"]), len(found["thin_items"])) == (64, 30)
    assert [line.id for line in found["own"]] == ["空挑"]
