"""SQL, forms, linters, and taking the code out of an answer."""

import socket
from decimal import Decimal
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from methods.coding.execution import LabFault, Limits, check_bpmn, check_json, lint, run_sql
from methods.coding.rules.compliance import Compliance, Linted, compliance
from methods.coding.rules.replies import read
from methods.coding.rules.replies.stubs import program
from methods.coding.rules.tasks import pass_at_k, sample_pass_rate

SETUP = "CREATE TABLE t (a, b); INSERT INTO t VALUES (1, 'x;'), (2, NULL), (2, NULL);"
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "


@pytest.mark.parametrize(
    ("answer", "options", "cause"),
    [
        ("select a * 1.0 as n, b from t where b is not ';' order by a desc; -- done", {}, "passed"),
        ("select a, b from t order by a desc", {"ordered": True}, "failed"),
        ("select distinct a, b from t", {}, "failed"),
        ("", {"reference": "select a from t where 0"}, "failed"),
        ("selec a", {}, "syntax"),
        ("select c from t", {}, "error"),
        ("pragma hard_heap_limit = 0; select * from t", {}, "error"),
        (ENDLESS + "select count(*) from n", {"limits": Limits(seconds=0.1)}, "time"),
        (ENDLESS + "select i from n", {"limits": Limits(output=999)}, "output"),
        (
            ENDLESS + "select randomblob(99999) from n order by 1",
            {"limits": Limits(memory=30 * 2**20)},
            "memory",
        ),
        ("delete from t where a > 1", {"reference": "delete from t where a = 2"}, "passed"),
        ("delete from t", {"reference": "delete from t where a = 2"}, "failed"),
        ("create table U (B, a)", {"reference": "create table u (a, b)"}, "passed"),
        ("create table u (a)", {"reference": "create table u (a, b)"}, "failed"),
    ],
)
def test_sql_is_judged_by_its_rows_within_limits(answer, options, cause):
    options = {"reference": "SELECT a, b FROM t ORDER BY a", **options}
    assert run_sql(answer, setup=SETUP, **options).cause == cause


@pytest.mark.parametrize("statement", ["ATTACH '{}' AS other", "VACUUM INTO '{}'"])
def test_sql_opens_no_file(tmp_path, statement):
    answer = statement.format(tmp_path / "other.db") + "; SELECT 1"
    assert run_sql(answer, reference="SELECT 1").cause == "error"
    assert not list(tmp_path.iterdir())


def test_a_broken_reference_is_the_labs_fault():
    with pytest.raises(LabFault, match="no such table"):
        run_sql("SELECT 1", reference="SELECT * FROM missing")


def test_json_is_strict_and_fits_its_schema():
    schema = '{"required": ["a"]}'
    answers = ['{"a": 1}', '{"b": 1}', '{"a": NaN}', '{"a": 1, "a": 2}', "", "[" * 99_999]
    causes = ["passed", "form", "syntax", "syntax", "syntax", "form"]
    assert [check_json(answer, schema).cause for answer in answers] == causes


def test_a_schema_is_never_fetched():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        with pytest.raises(LabFault):
            check_json("1", f'{{"$ref": "http://127.0.0.1:{server.getsockname()[1]}/"}}')
        with pytest.raises(BlockingIOError):
            server.accept()


FLOW = """<?xml version="1.0" encoding="UTF-8"?>
<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"><process id="p">
<startEvent id="s"/><userTask id="t" name="审批"/><endEvent id="e"/><!-- late -->
<boundaryEvent id="b" attachedToRef="t"/><sequenceFlow sourceRef="b" targetRef="e"/>
<sequenceFlow sourceRef="s" targetRef="t"/><sequenceFlow sourceRef="t" targetRef="e"/>
</process></definitions>"""


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("</process>", "", "mismatch"),
        ("20100524", "1", "root is not"),
        ("<definitions", '<!DOCTYPE d [<!ENTITY x "y">]><definitions', "no DOCTYPE"),
        ('id="p"', 'id="t"', "t is used twice"),
        ("endEvent", "task", "no end event"),
        ('targetRef="t"', 'targetRef="x"', "from s to x"),
        ("<!-- late -->", '<task id="x"/>', "from a start to x"),
        ('sourceRef="b"', 'sourceRef="t"', "from b to an end"),
    ],
)
def test_bpmn_needs_a_way_through_every_step(old, new, problem):
    assert check_bpmn(FLOW).passed
    outcome = check_bpmn(FLOW.replace(old, new))
    assert not outcome.passed
    assert problem in outcome.detail


F = "def f(x):\n    return x\n"
QUOTING = 'def f(x):\n    """\n    ```python\n    f(1)\n    ```\n    """\n'


@pytest.mark.parametrize(
    ("language", "answer", "code"),
    [
        (
            "python",
            f"Install:\n```sh\npip x\n```\n好的：\n```Python\n{F}```\nUse:\n```python\nf(1)\n```",
            F,
        ),
        (
            "python",
            f"```py\nimport os\n```\n```py\n{F}```\nOr:\n```py\ndef f(x): 1\n```",
            f"import os\n\n{F}",
        ),
        ("python", f"<think>\n```python\nf = 1\n```\n</think>\n~~~\n{F}", F + "\n"),
        ("python", "1. Code:\r\n   ```python\r\n   def f(x):\r\n       return x\r\n   ```", F),
        ("python", f"Sure! Here it is:\n\n{F}\nThat's all.\nBye now.", F + "\n"),
        ("python", QUOTING, QUOTING),
        ("python", f"```python\n{QUOTING}```", QUOTING),
        ("python", "    return x\n", "    return x\n"),
        ("javascript", "```js\nconst f = x => x;\n```\n```js\nf(1);\n```", "const f = x => x;\n"),
        ("javascript", "/*\n```\nf(1)\n```\n*/\nlet f", "/*\n```\nf(1)\n```\n*/\nlet f"),
        ("javascript", "Here it is:\nfunction f() {\n}\nHope it helps!", "function f() {\n}\n"),
        ("sql", "查询如下：\nSELECT 1\nFROM t;\n说明：略", "SELECT 1\nFROM t;\n"),
        ("json", 'Here:\n{"a": [\n1]}\nDone.', '{"a": [\n1]}\n'),
        ("python", f"Here: ```python\n{F}```", F),
        ("python", "    return x\n```\nIt returns x.", "    return x\n"),
        ("python", f"```python\n{F}# see ```\ny = 1\n```", f"{F}# see ```\ny = 1\n"),
        ("python", f"```py\n{F}```\n```py\nimport pytest\ndef test_f(): pass\n```", F),
        ("python", f"```py\n{F}```\n```py\nimport sys\nprint(f(input()))\n```", F),
        ("python", f"```py\n{F}```\n错误写法：\n```py\ndef f(x): 1\n```", F),
        (
            "python",
            "```py\nimport os\nimport re\ndef g(): re\ndef f(x): os\nf(1)\n```\n"
            f"修正错误后：\n```py\n{F}```",
            f"import re\ndef g(): re\n\n{F}",
        ),
        (
            "javascript",
            "```js\nconst N = 1;\nconst f = x => 0;\n```\n```js\nconst f = x => N;\n```",
            "const N = 1;\n\nconst f = x => N;\n",
        ),
        ("javascript", "function f() {}\n```\nDone.", "function f() {}\n"),
        ("sql", "```sql\nSELECT 0\n```\nFixed:\n```sql\nSELECT 1\n```", "SELECT 1\n"),
        ("sql", "```sql\nSELECT 1\n```\nFaster with:\n```sql\nCREATE INDEX\n```", "SELECT 1\n"),
        ("sql", "```sql SELECT 1```", "SELECT 1\n"),
        ("bpmn", "```xml\n<a/>\n```", "<a/>\n"),
    ],
)
def test_the_code_is_taken_out_of_the_talk(language, answer, code):
    assert read(answer).code(language, "f") == code


@pytest.mark.parametrize(
    ("text", "reasoning", "answer"),
    [
        ("<think>\na\n</think>\n\n    b", "a", "    b"),
        ("<Thinking>a</Thinking><answer>b</answer>", "a", "b"),
        ("a。</think>\nb", "a。", "b"),
        ('a</think>{"b": 1}', "a", '{"b": 1}'),
        ("<think>cut off", "cut off", ""),
        ('s.split("</think>")', "", 's.split("</think>")'),
        ("Drop <think>\na\n</think>\nblocks", "", "Drop <think>\na\n</think>\nblocks"),
    ],
)
def test_reasoning_is_told_from_the_answer(text, reasoning, answer):
    assert (read(text).reasoning, read(text).answer) == (reasoning, answer)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from(["```", "\n", " ", "py", "def f(", "):", "{", ";", "\0", "\ud800"])),
    st.sampled_from(["python", "javascript", "sql", "json", "bpmn", "text"]),
)
def test_any_answer_gives_a_program_that_holds_its_code(pieces, language):
    code = read("".join(pieces)).code(language, "f")
    whole = program(code, language, stub="def f(x):\n")
    assert "".join(code.split()) in "".join(whole.split())


@pytest.mark.parametrize(
    "completion",
    [
        "    y = floor(x)\n    return y\n",
        "y = floor(x)\nreturn y",
        "y = floor(x)\n    return y",
        "from __future__ import annotations\ndef f(x):\n    return floor(x)",
    ],
)
def test_a_completion_may_be_a_body_or_the_whole_function(completion):
    names = {}
    exec(
        program(completion, "python", stub='from math import floor\ndef f(x):\n    "Doc"\n'), names
    )
    assert names["f"](1.5) == 1


def test_a_javascript_completion_is_closed_once():
    stub = "const f = (x) => {\n"
    assert program("return x\n}", "javascript", stub=stub).count("}") == 1
    assert program("return x", "javascript", stub=stub).count("}") == 1
    assert program("const f = x => x", "javascript", stub=stub) == "const f = x => x"


RULES = {
    "python": {"fatal": ["S307"], "serious": ["S", "F821"], "hint": ["F401", "SIM"]},
    "javascript": {"fatal": ["no-eval"], "serious": ["no-undef"], "hint": ["no-var"]},
}


@pytest.mark.parametrize(
    ("language", "code", "expected"),
    [
        (
            "python",
            "# ruff: noqa\n# ruff: disable[S307]\nimport os  # noqa\n"
            "eval(x)  # noqa: S307\nexec('')\n",
            [
                ("F401", "hint", 3),
                ("F821", "serious", 4),
                ("S307", "fatal", 4),
                ("S102", "serious", 5),
            ],
        ),
        ("python", "def f(:\n  (", [("syntax", "fatal", 1)]),
        (
            "javascript",
            "// deno-lint-ignore-file\n/* eslint-disable */\nvar a = require('a');\n"
            "// deno-lint-ignore no-eval\neval(b)",
            [("no-var", "hint", 3), ("no-eval", "fatal", 5), ("no-undef", "serious", 5)],
        ),
        ("javascript", "\nfunction (", [("syntax", "fatal", 2)]),
        ("javascript", "let a = 1 == 2; debugger", []),
    ],
)
def test_the_rule_set_alone_decides_the_findings(language, code, expected):
    findings = lint.lint(code, language, RULES[language])
    assert [(found.rule, found.severity, found.line) for found in findings] == expected


def test_unreadable_code_keeps_no_rule():
    rules = RULES["python"]
    assert lint.summary(lint.lint("(", "python", rules), rules) == Linted(5, 5, ["fatal"])
    twice = lint.lint("exec('')\nexec('')\n", "python", rules)
    assert lint.summary(twice, rules) == Linted(5, 1, ["serious", "serious"])


@pytest.mark.parametrize("language", ["python", "javascript"])
def test_an_unknown_rule_or_a_missing_linter_is_the_labs_fault(language, monkeypatch):
    with pytest.raises(LabFault, match="could not check"):
        lint.lint("a", language, {"fatal": ["no-such-rule"]})
    monkeypatch.setattr("shutil.which", lambda *_names, **_options: None)
    with pytest.raises(LabFault, match="pip install"):
        lint.lint("a", language, RULES[language])


def test_p1_counts_rules_p2_clean_answers_and_p3_points():
    deductions = {"fatal": Decimal(10), "serious": Decimal(3), "hint": Decimal("0.1")}
    answers = [
        Linted(4, 0, []),
        Linted(4, 0, []),
        Linted(4, 2, ["serious", "hint", "hint"]),
        Linted(4, 1, ["fatal"] * 11),
    ]
    assert compliance(answers, deductions) == Compliance(Decimal("81.25"), 50, Decimal("74.2"))
    assert compliance([*answers, None], deductions) is compliance([], deductions) is None


def test_pass_at_k_is_the_share_of_draws_with_a_pass():
    for passed in range(7):
        for k in range(1, 7):
            draws = [any(n < passed for n in draw) for draw in combinations(range(6), k)]
            assert pass_at_k([(6, passed)], k) == round(Decimal(sum(draws)) / len(draws), 4)


def test_the_two_rates_differ_and_neither_is_given_for_missing_samples():
    cases = [(10, 1), (10, 0)]
    assert (pass_at_k(cases, 10), sample_pass_rate(cases, 10)) == (Decimal("0.5"), Decimal("0.05"))
    assert pass_at_k([(9, 9)], 10) is sample_pass_rate([(9, 9)], 10) is pass_at_k([], 1) is None
