"""`gradelab eval` on sheets with a team's own headings."""

from pathlib import Path

import pytest

from tests.labsite.test_eval import CODE, VOICE, builds, evaluate, verdicts

RESULTS = "编号,用例编号,回复,意图\n7,A,晴,weather\n8,B,好的,weather\n"
ROWS = "\n1,A,天气,weather,晴\n2,B,下雨吗,weather,雨\n"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GRADELAB_LANGUAGE", "en")


def files(cases, answers=RESULTS):
    Path("cases.csv").write_text(cases)
    Path("answers.csv").write_text(answers)
    return "cases.csv", "--answers", "answers.csv"


@pytest.mark.parametrize(
    ("header", "options"),
    [
        ("序号,用例编号,测试语料,意图,期望回复关键词", ()),
        ("序号,用例编号,问法,意图,要点", ("--column=utterance=问法", "--column=关键词=要点")),
        ("序号,用例编号,话术,意图,动作", ("--column=contains=动作",)),
    ],
)
def test_a_running_number_is_not_the_id_and_expected_words_are_checked(header, options):
    [build] = builds(*files(header + ROWS), *VOICE, *options)
    assert verdicts(build) == {"A": True, "B": False}


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ((), "It has: 序号, 问法, 要点. Name the right one with --column utterance=HEADING."),
        (("--column=words=问法",), "no column “words”. Choose from: id, utterance"),
        (("--column=utterance=说法",), "exactly one column headed “说法”"),
    ],
)
def test_a_heading_that_is_not_found_is_named(options, said):
    done = evaluate(*files("序号,用例编号,问法,意图,要点" + ROWS), *VOICE, *options)
    assert done.exit_code == 2
    assert said in done.output


def test_cases_are_skipped_by_a_further_column():
    [build] = builds(*files("序号,用例编号,话术,意图,天气" + ROWS), *VOICE, "--skip=天气=雨")
    assert verdicts(build) == {"A": True}


def test_code_is_read_with_its_tests_or_refused_with_what_was_not_read():
    row = "\nA,python,写 one,assert one() == 1\n"
    answers = "编号,模型回答\nA,def one(): return 2\n"
    [build] = builds(*files("编号,语言,问题,测试用例" + row, answers), *CODE)
    assert verdicts(build) == {"A": False}
    done = evaluate(*files("编号,语言,问题,校验" + row, answers), *CODE)
    assert "not checked, and are kept to slice results by: 校验" in done.output
    done = evaluate(*files("编号,语言,问题,测试" + row, "编号,作答\nA,x\n"), *CODE)
    assert "missing: completion/生成代码" in done.output
