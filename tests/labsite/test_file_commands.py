import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from evaluations.packs import load_standard
from labsite.cli import main
from methods.levels.alpha import embeddings

STANDARD = load_standard("gbz-177.3")
SUMMARY = ("score", "--task", "summary")
TRANSLATION = ("score", "--task", "translation")
GRADE = ("grade", "--standard", "gbz-177.3")
SAMPLES = "id,source,reference,output,alpha,seconds\n"
ATTEMPTS = "case,requirements,outcome,kind,speed,enrouge_l,enbleu,level\n"
FIRST, GENERATION = STANDARD.requirements[0].id, "5.2.3.3.2"


@pytest.fixture
def run(tmp_path):
    def invoke(command, content, *options, encoding="utf-8"):
        (tmp_path / "table").write_text(content, encoding)
        return CliRunner().invoke(main, [*command, str(tmp_path / "table"), *options])

    return invoke


@pytest.fixture
def answer(run):
    def parse(command, content, *options, **saving):
        result = run(command, content, "--json", *options, **saving)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return parse


def test_score_weighs_each_sample_by_alpha_and_counts_empty_outputs(answer):
    rows = "1,,今天下雨,今天下雨,1,0.1\n2,,明天 晴,明天 晴,0,0.1\n3,,多云,,1,0.2\n"
    got = answer(SUMMARY, SAMPLES + rows)
    assert (got["samples"], got["mean"], got["enhanced"], got["speed"]) == (3, 0.6667, 0.3333, 17.5)
    assert [(r["id"], r["score"], r["alpha"]) for r in got["rows"]] == [
        ("1", 1, 1),
        ("2", 1, 0),
        ("3", 0, 1),
    ]
    assert (got["interval"], got["interval_of"], got["verdict"]) == ([0, 1], "enhanced", "not met")


def test_speed_needs_every_samples_time(answer):
    got = answer(SUMMARY, SAMPLES + "1,,下雨,下雨,1,0.01\n2,,下雨,下雨,1,\n")
    assert (got["speed"], got["verdict"]) == (None, "undetermined")


def test_with_alpha_given_neither_model_nor_django_is_loaded(tmp_path):
    (tmp_path / "s.csv").write_text("id,reference,output,alpha\n1,下雨,下雨,1", "utf-8")
    program = (
        "import sys; from labsite.cli import main; main(standalone_mode=False);"
        "assert not {'torch', 'sentence_transformers', 'django'} & set(sys.modules)"
    )
    command = [sys.executable, "-c", program, *TRANSLATION, tmp_path / "s.csv", "--json"]
    assert json.loads(subprocess.check_output(command))["enhanced"] == 1


def test_a_doubtful_sample_leaves_enhanced_open(answer, monkeypatch):
    asked = []
    monkeypatch.setattr(embeddings, "cosine", lambda source, output: asked.append(source) or 0.9)
    rows = "1,Thanks,谢谢,谢谢,1,\n2,Buy 3 apples,买4个苹果,买4个苹果,,\n"
    got = answer(TRANSLATION, SAMPLES + rows)
    assert asked == ["Buy 3 apples"]
    assert (got["enhanced"], got["enhanced_range"], got["interval_of"]) == (None, [0.5, 1], "mean")
    assert (got["rows"][1]["alpha"], got["rows"][1]["reasons"]) == (None, ["number-missing"])


def test_without_the_model_alpha_waits_and_the_output_says_why(answer, monkeypatch):
    monkeypatch.setattr(embeddings, "_models", {})
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    got = answer(TRANSLATION, SAMPLES + "1,Thanks,谢谢,谢谢\n2,Hello,你好,Hello\n")
    assert ([row["alpha"] for row in got["rows"]], got["enhanced"]) == ([None, 0], None)
    assert "not installed" in got["notes"][0]


@pytest.mark.parametrize(
    "content",
    [
        '{"id": 1, "reference": ["晴天", "下雨"], "output": "下雨", "alpha": 1}',
        '{"id": 1, "reference": "晴天", "reference_b": "下雨", "output": "下雨", "alpha": 1}',
        "编号;参考答案;参考答案2;输出;α\n1;晴天;下雨;下雨;1",
    ],
)
def test_every_reference_counts(answer, content):
    assert answer(SUMMARY, content)["mean"] == 1


def test_a_convention_that_would_change_the_verdict_is_named(answer):
    content = SAMPLES + "1,,北京大学,北京的大学,1,0.1"
    by_word, by_character = answer(SUMMARY, content), answer(SUMMARY, content, "--tokens", "char")
    assert (by_word["verdict"], by_word["sensitive_to"]["char-f1"]) == ("not met", 0.8889)
    assert by_character["verdict"] == "met"
    assert by_character["rows"][0]["score"] == pytest.approx(8 / 9, abs=1e-9)


def test_the_table_shows_ids_as_text_and_names_unread_columns(run):
    content = "id,reference,output,alpha,secs\n1.10,café,café,1,2\n\x1bc,a,a,1,2"
    output = run(SUMMARY, content, "--encoding", "cp1252", encoding="cp1252").stdout
    assert "1.10" in output
    assert "\x1b" not in output
    assert "not read: secs" in output


@pytest.mark.parametrize("level", [1, 2, 3])
def test_passing_every_requirement_up_to_a_level_achieves_it(answer, level):
    rows = [
        f"{r.id}{kind},{r.id},pass,{kind},25,0.4\n"
        for r in STANDARD.up_to(level)
        for kind in (r.count.kinds if r.count else [""])
    ]
    got = answer(GRADE, ATTEMPTS + "".join(rows))
    assert (got["level"], got["sides"]) == (level, {"on-device": level, "device-cloud": level})
    assert len(got["requirements"]) == 77
    assert got["requirements"] == {
        r.id: "met" if r.level <= level else "undetermined" for r in STANDARD.requirements
    }
    assert "coverage was not checked" in got["notes"][0]


def test_the_readable_grade_also_says_that_coverage_was_not_checked(run):
    assert "coverage was not checked" in run(GRADE, f"{ATTEMPTS}a,{FIRST},pass").stdout


@pytest.mark.parametrize(
    ("outcomes", "status", "note"),
    [
        ("fail interrupted fail PASS", "met", ""),
        ("失败 不通过 中断", "undetermined", "still open"),
        ("fail fail fail pass", "not met", "ignored"),
        ("中断 中断 中断 通过", "met", "reviewer"),
    ],
)
def test_grade_follows_the_attempt_rules(answer, outcomes, status, note):
    rows = [f"a,{'' if n else FIRST},{word}\n" for n, word in enumerate(outcomes.split())]
    got = answer(GRADE, ATTEMPTS + "".join(rows), encoding="gb18030")
    assert got["requirements"][FIRST] == status
    assert [note in each for each in got["notes"][1:]] == ([True] if note else [])


def test_kinds_may_be_chinese_and_count_once_each(answer):
    rows = (
        "a,5.3.2.3.2 5.3.3.3.2,通过,文本\nb,5.3.2.3.2、5.3.3.3.2,通过,图像\nc,5.3.3.3.2,pass,Text"
    )
    got = answer(GRADE, ATTEMPTS + rows)["requirements"]
    assert (got["5.3.2.3.2"], got["5.3.3.3.2"]) == ("met", "not met")


@pytest.mark.parametrize(("level", "status"), [("", "undetermined"), ("L1", "not met")])
def test_a_failed_case_does_not_count_below_its_level(answer, level, status):
    got = answer(GRADE, ATTEMPTS + f"a,{FIRST} 5.2.3.1.1 a),fail,,,,,{level}\n" * 3)["requirements"]
    assert (got[FIRST], got["5.2.3.1.1a"]) == (status, "not met")


@pytest.mark.parametrize(
    ("rows", "status"),
    [
        (["a,pass,20.01,0.4,"], "met"),
        (["a,pass,20,0.9,"], "not met"),
        (["a,pass,25,0.39,0.4"], "met"),
        (["a,pass,25,0.39,"], "not met"),
        (["a,pass,,0.9,"], "undetermined"),
        (["a,pass,25,,"], "undetermined"),
        (["a,fail,25,0.9,"], "not met"),
        (["a,interrupted,,,", "a,pass,25,,0.5"], "met"),
        (["a,pass,25,0.1,", "a,pass,25,0.9,"], "not met"),
        (["a,pass,25,0.3,", "b,pass,25,0.5,"], "met"),
        (["a,pass,25,0.1,", "b,pass,25,0.5,"], "not met"),
        (["a,pass,25,0.1,", "b,pass,5,,0.9"], "not met"),
    ],
)
def test_generation_needs_speed_and_quality_in_one_task(answer, rows, status):
    header = "requirements,case,outcome,speed,enROUGE-L,enBLEU\n"
    got = answer(GRADE, header + "".join(f"{GENERATION},{row}\n" for row in rows))
    assert got["requirements"][GENERATION] == status


def test_a_case_may_be_a_sample_and_an_ordinary_case_at_once(answer):
    got = answer(GRADE, f"{ATTEMPTS}a,{FIRST} {GENERATION},fail,,25,0.5\na,,pass,,25,0.5")
    assert (got["requirements"][FIRST], got["requirements"][GENERATION]) == ("met", "not met")


@pytest.mark.parametrize(
    ("command", "content", "row", "column"),
    [
        (SUMMARY, SAMPLES + "1,源,,好,1", 2, "reference"),
        (SUMMARY, SAMPLES + "1,源,。,好,1", 2, "reference"),
        (SUMMARY, SAMPLES + "1,源,好", 2, "output"),
        (SUMMARY, SAMPLES + "1,,好,好", 2, "source"),
        (SUMMARY, SAMPLES + "1,源,好,好,0.5", 2, "alpha"),
        (SUMMARY, SAMPLES + "1,源,好,好,1,0", 2, "seconds"),
        (SUMMARY, SAMPLES + "1,源,好,好,1\n1,源,好,好,1", 3, "id"),
        (GRADE, f"{ATTEMPTS},{FIRST},pass", 2, "case"),
        (GRADE, f"{ATTEMPTS}a,,pass", 2, "requirements"),
        (GRADE, f"{ATTEMPTS}a,5.9,pass", 2, "requirements"),
        (GRADE, f"{ATTEMPTS}a,{FIRST},maybe", 2, "outcome"),
        (GRADE, f'{ATTEMPTS}a,{FIRST},"two\nlines"', 2, "outcome"),
        (GRADE, f"{ATTEMPTS}a,5.3.3.4.2,pass,text", 2, "kind"),
        (GRADE, f"{ATTEMPTS}a,5.3.2.3.2,fail,text\na,,pass,image", 3, "kind"),
        (GRADE, f"{ATTEMPTS}a,{FIRST},fail\na,{GENERATION},pass", 3, "requirements"),
        (GRADE, f"{ATTEMPTS}a,{FIRST},fail,,,,,2", 2, "level"),
        (GRADE, f"{ATTEMPTS}a,{GENERATION},pass,,-1", 2, "speed"),
        (GRADE, f"{ATTEMPTS}a,{GENERATION},pass,,25,,45", 2, "enbleu"),
    ],
)
def test_bad_input_exits_2_with_one_message(run, command, content, row, column):
    result = run(command, content, "--json")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert f"row {row}, column “{column}”" in result.stderr


def test_a_missing_file_exits_2(tmp_path):
    result = CliRunner().invoke(main, [*GRADE, str(tmp_path / "absent.csv")])
    assert (result.exit_code, "cannot be read" in result.stderr) == (2, True)
