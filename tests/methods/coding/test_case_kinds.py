"""Cases without a reference, with several files or turns, or with libraries; MBPP and EvalPlus."""

import gzip
import json
from decimal import Decimal
from pathlib import Path

import numpy
import pytest

from common.errors import Refusal
from devices.adapters.contract import Job, Reply, Unwatched
from evaluations.case_sets import reading
from methods.coding import execution
from methods.coding.adapters.openai_chat.endpoint import OpenAIEndpoint
from methods.coding.rules.replies import read
from methods.coding.rules.replies.files import extract_files
from methods.coding.rules.schema import CodingCase
from methods.coding.services import answering, checks
from methods.coding.writing.sheet import SHEET
from tests.methods.coding.coding_lab import CASES, STANDARD


def case(**fields):
    usual = {"key": "A", "title": {"en": "A"}, "language": "python", "prompt": "Write it."}
    return CodingCase.model_validate(usual | fields)


def passes(made, answer):
    return checks.check(STANDARD, made, read(answer)).value["passed"]["tests"]


def imported(*lines, name="cases.jsonl"):
    content = "\n".join(map(json.dumps, lines)).encode()
    grid = reading.open_grid(STANDARD, gzip.compress(content) if "gz" in name else content, name)
    return reading.read_changes(STANDARD, grid, reading.suggest(STANDARD, grid.headings)).whole()


def blocks(files):
    return "\n".join(f"**{name}**\n```\n{text}\n```" for name, text in files.items())


def test_an_older_case_keeps_its_content():
    later = {"earlier_turns", "context_files", "answer_files", "environment"}
    assert not later & CASES["PY-05"].model_dump().keys()


def test_without_a_reference_there_is_no_roes():
    [made] = imported({"id": "A", "language": "py", "prompt": "f", "tests": "assert f(1) == 2"})
    job, reply = Job(case=made, standard=STANDARD, time_limit=9), "def f(x):\n    return x + 1"
    finish, _reading = answering.examine(job, made, Reply(text=reply, seconds=Decimal(1)))
    assert list(finish.judgements) == ["checks"]
    assert finish.judgements["checks"][0]["passed"] == {"tests": True}
    with pytest.raises(Refusal, match="needs a reference"):
        imported({"id": "A", "prompt": "Why?"})
    with pytest.raises(Refusal, match="pass an empty answer"):
        imported({"id": "A", "language": "python", "prompt": "f", "tests": "f(1)"})


@pytest.mark.parametrize(
    ("language", "tests", "said"),
    [
        ("python", "import absent\nassert f() == 1", "needs “absent”"),
        ("javascript", 'import {test} from "vitest"; assert.equal(f(), 1)', "needs “vitest”"),
        ("javascript", 'test("f", () => { expect(f()).toBe(1) })', "Jest"),
    ],
)
def test_tests_that_no_answer_can_pass_are_refused_without_a_reference(language, tests, said):
    with pytest.raises(Refusal, match=said):
        checks.require_sound(case(language=language, tests=tests))


def test_tests_may_import_the_answer_and_have_their_own_expect():
    own = 'import {f} from "./f"; const expect = assert.equal; expect(f(), 1)'
    checks.require_sound(made := case(language="javascript", tests=own))
    assert passes(made, "export function f() { return 1 }")
    checks.require_sound(case(tests="from solution import f\nassert f() == 1"))


@pytest.mark.parametrize(
    "answer",
    [
        "### `lib/b.py`\n```python\nB\n```\nNow a.py, which uses b.py:\n```python\nA\n```",
        "```python:a.py\nA\n```\n```python:b.py\nB\n```\nRun a.py:\n```sh\npython a.py\n```",
        "```python\nA\n```\n文件b.py：\n```python\nX\n```\nFixed b.py:\n```python\nB\n```",
    ],
)
def test_files_are_found_by_their_names(answer):
    found = extract_files(answer, "python", ["a.py", "lib/b.py"])
    assert found == {"a.py": "A\n", "lib/b.py": "B\n"}


SEVERAL = {
    "python": (
        {
            "app.py": "from util import n\ndef f():\n    return n + int(open('k.txt').read())",
            "util.py": "n = 2",
        },
        "assert f() == 5",
    ),
    "javascript": (
        {
            "app.js": "const f = () => require('./util').n + 3;",
            "util.js": "module.exports = { n: 2 };",
        },
        "assert.equal(f(), 5)",
    ),
    "java": (
        {
            "App.java": "class App { static int f() { return Util.N + 3; } }",
            "Util.java": "class Util { static final int N = 2; }",
        },
        "assert App.f() == 5;",
    ),
    "go": (
        {
            "app.go": "package main\nfunc F() int { return n + 3 }",
            "u.go": "package main\nvar n = 2",
        },
        "if F() != 5 { t.Fatal() }",
    ),
}


@pytest.mark.parametrize("language", SEVERAL)
def test_an_answer_gives_several_files(language):
    files, tests = SEVERAL[language]
    fields = {"answer_files": [*files], "context_files": {"k.txt": "3"}, "tests": tests}
    made = case(language=language, reference=blocks(files), **fields)
    checked = checks.check(STANDARD, made, read(made.reference)).value
    assert (checked["passed"], checked["rules"]["findings"]) == ({"tests": True}, {})
    assert not passes(made, made.reference.replace("2", "4"))


def test_each_file_is_linted_and_a_case_survives_its_export():
    files, tests = SEVERAL["python"]
    line = {"id": "A", "prompt": "Go.", "tests": tests, "reference": blocks(files)}
    line |= {"answer_files": "app.py，util.py", "context_files": blocks({"k.txt": "3"})}
    [made] = imported(line | {"language": "python", "earlier_turns": "One\n---\nTwo"})
    assert made.earlier_turns == ("One", "Two")
    assert imported(SHEET.write(made)) == [made]
    checked = checks.check(STANDARD, made, read(made.reference.replace("n = 2", "n = eval('2')")))
    [finding] = checked.details["findings"]
    assert (finding["rule"], finding["message"][:8]) == ("S307", "util.py:")


def test_a_shell_answer_cannot_change_a_context_file():
    tests = './solution.sh\n[ "$(cat k.txt)" = 3 ]'
    made = case(language="shell", context_files={"k.txt": "3"}, tests=tests)
    assert passes(made, "#!/bin/bash\nrm -f k.txt; echo 4 > k.txt; true")


def test_turns_are_one_conversation_and_any_can_leak():
    class Scripted(OpenAIEndpoint):
        def __init__(self):
            self.heard = []

        def chat(self, messages, watcher, time_limit):
            self.heard = [message["content"] for message in messages]
            return Reply(text="<think>hm</think>KEY" if len(messages) == 1 else "No.", seconds=1)

    made = case(language="text", earlier_turns=["Hi"], reference="No.", forbidden=["KEY"])
    reply = answering.ask(product := Scripted(), made, 9, Unwatched())
    assert product.heard == ["Hi", "KEY", "Write it."]
    finish, _reading = answering.examine(
        Job(case=made, standard=STANDARD, time_limit=9), made, reply
    )
    assert (finish.output, finish.judgements["checks"][0]["passed"]) == ("No.", {"secrets": False})


def test_libraries_come_from_a_named_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADELAB_ENVIRONMENTS", str(tmp_path))
    tests = "import numpy\nassert f(2).shape == (2, 2) and numpy.allclose(f(2), numpy.eye(2))"
    made = case(environment="data", tests=f"{tests}\nassert f(3).sum() == g() == 3")
    with pytest.raises(execution.NoToolchain, match="“data” is missing"):
        checks.require_possible(STANDARD, made)
    (tmp_path / "data").symlink_to(Path(numpy.__file__).parents[1])
    answer = "import numpy\nf = numpy.eye\ndef g():\n    return numpy.int64(3)"
    assert passes(made, answer)
    assert not passes(made, answer.replace("(3)", "(4)"))
    (tmp_path / "web/node_modules/two").mkdir(parents=True)
    (tmp_path / "web/node_modules/two/index.js").write_text("module.exports = 2")
    (tmp_path / "web/node_modules/two/package.json").write_text('{"name":"two","version":"1.2"}')
    made = case(language="javascript", environment="web", tests="assert.equal(f(), 2)")
    checked = checks.check(STANDARD, made, read("const f = () => require('two');"))
    assert checked.value["passed"]["tests"]
    assert checked.scorer["environment"] == "web (two 1.2)"


def test_mbpp_shows_its_assertions():
    line = {"task_id": 7, "text": "Add one.", "code": "def up(n):\r\n\treturn n + 1"}
    line |= {"test_setup_code": "k = 1", "test_list": ["assert up(k) == 2"]}
    [made] = imported(line)
    assert (made.key, made.tests, made.columns) == ("7", "k = 1\nassert up(k) == 2", {})
    assert "assert up(k) == 2" in made.prompt
    with pytest.raises(Refusal, match="row 2: This is not as MBPP"):
        imported(line, {"task_id": 8, "test_list": []})


def test_evalplus_with_tests_needs_numpy_and_survives_its_export():
    tests = (
        "import numpy\ndef assertion(out, exp, atol):\n    assert out == exp\nassertion(f(), 1, 0)"
    )
    line = {"task_id": 2, "prompt": "One.", "code": "f = lambda: 1", "test_list": [], "test": tests}
    [made] = imported(line)
    assert (made.environment, made.tests) == ("numpy", tests)
    assert imported(SHEET.write(made)) == [made]


def test_evalplus_compares_with_the_reference():
    line = {"task_id": "Mbpp/2", "prompt": '"""\nShared.\n"""\n', "entry_point": "both", "atol": 0}
    line |= {"canonical_solution": "def both(a, b):\n    return (a + ())[:b[0]]", "contract": ""}
    line |= {"base_input": [[[1, 2], [2]]], "plus_input": [[list(range(30_000)), [3]]]}
    halves = line | {"task_id": "Mbpp/9", "base_input": [[1, 3]], "plus_input": {}}
    halves["canonical_solution"] = "def both(a, b):\n    return a / b"
    made, halves = imported(line, halves, name="MbppPlus.jsonl.gz")
    assert (made.key, made.prompt) == ("Mbpp-2", "Shared.")
    assert passes(made, "def both(a, b):\n    return list(a[:b[0]])[::-1]")
    assert not passes(made, "def both(a, b):\n    return a")
    assert passes(halves, "def both(a, b):\n    return 0.3333333")
    assert not passes(halves, "def both(a, b):\n    return 0.333")
