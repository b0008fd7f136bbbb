"""Taking Java, Shell, TypeScript, Go and C++ out of a reply, and importing cases in them."""

import gzip
import json

import pytest

from common.errors import Refusal
from common.tables import read_table
from methods.coding.rules.languages import LANGUAGES
from methods.coding.rules.replies import read
from methods.coding.rules.replies.stubs import program
from methods.coding.rules.roes import roes
from methods.coding.writing.sheet import SHEET
from tests.methods.coding.coding_lab import STANDARD

JAVA = "class Solution {\n    int f(int x) { return x; }\n}\n"
GO = "func F(x int) int {\n\treturn x\n}\n"
CPP = "int f(int x) {\n    return x;\n}\n"
SCRIPT = "#!/bin/bash\ncat <<END\nAll is done.\nEND\n"
TS = "export const f = (x: number): number => x;\n"
WHOLE = {"java": JAVA, "go": GO, "cpp": CPP, "shell": SCRIPT, "typescript": TS}
# Each has an import, a helper `g` and an open function; then a body, and that function whole.
STUBS = {
    "java": (
        "import java.util.*;\nclass Solution {\n  int g() { return 1; }\n  /** Doc. */\n"
        "  int f(int x) {\n",
        "    return x;\n",
        "int f(int x) { return x; }\n",
    ),
    "go": (
        'import "sort"\nfunc g() int { return 1 }\n// Doc.\nfunc F(x int) int {\n',
        "return x",
        GO,
    ),
    "cpp": (
        "#include<map>\nint g() { return 1; }\nint f(int x) {\n  /* Doc. */\n",
        "return x;",
        CPP,
    ),
    "shell": ("source a.sh\ng() { :; }\nf() {\n", "  echo $1\n", "f() { echo $1; }\n"),
    "typescript": (
        'import "a";\nfunction g() { return 1; }\nexport function f(x: number) {\n',
        "  return x;\n",
        "export function f(x: number) { return x; }\n",
    ),
}


def squeezed(code):
    return "".join(code.split())


@pytest.mark.parametrize("language", WHOLE)
@pytest.mark.parametrize(
    "reply",
    [
        "{code}",
        "Here is the code:\n\n{code}\nIt returns its input.\n",
        "代码如下：\n{code}\n该函数返回输入。",
        "Sure: ```{tag}\n{code}```\nIt prints:\n```\n1\n```",
        "```text\n1\n```\n```{tag}\n{code}",
    ],
)
def test_the_code_is_taken_from_among_prose(language, reply):
    text = reply.format(code=WHOLE[language], tag=LANGUAGES[language].tags[-1])
    assert read(text).code(language).strip() == WHOLE[language].strip()


@pytest.mark.parametrize(
    ("language", "blocks", "expected"),
    [
        ("java", [JAVA, "public class Main { public static void main(String[] a) {} }"], JAVA),
        ("java", [JAVA, "class SolutionTest { @Test void works() {} }"], JAVA),
        ("java", [JAVA, "import a.B;\nclass C {}"], f"import a.B;\n{JAVA}class C {{}}"),
        ("go", ["func F() {}", GO, "func main() { F(1) }", "func TestF(t *testing.T) {}"], GO),
        (
            "go",
            ['package a\nimport (\n"io"\n"os"\n)\nfunc g() {}', f'package a\nimport "os"\n{GO}'],
            f'package a import "io" import "os" func g() {{}} {GO}',
        ),
        (
            "cpp",
            ["void g() {}\nint main() { g(); }", CPP + "int main() {}"],
            "void g() {}" + CPP + "int main() {}",
        ),
        ("shell", ["apt install jq", SCRIPT, "chmod +x a.sh"], SCRIPT),
        ("typescript", ["interface A {}", TS, "const y = f(1);"], "interface A {}" + TS),
    ],
)
def test_several_blocks_make_one_program_without_its_examples(language, blocks, expected):
    reply = "".join(f"Next:\n```{language}\n{block}\n```\n" for block in blocks)
    assert squeezed(read(reply).code(language)) == squeezed(expected)


@pytest.mark.parametrize("language", STUBS)
def test_a_body_a_function_and_a_whole_file_complete_a_stub_alike(language):
    stub, body, function = STUBS[language]
    rules, whole = LANGUAGES[language], program(body, language, stub=stub)
    assert rules.is_stub(stub, "")
    assert not rules.is_stub("Write f(x), which starts with {", "")
    for completion in (body, f"{body}\n}}", function, whole):
        code = program(read(completion).code(language), language, stub=stub)
        assert rules.parses(code)
        assert roes(whole, code, language, stub=stub).score == 5
        assert code.count("g()") == code.count(stub.splitlines()[0]) == 1


def test_a_body_is_closed_though_the_grammar_cannot_read_it():
    assert program("return a == typeid(int);", "cpp", stub="int f() {").endswith(";\n}\n")


def test_a_java_class_without_the_stubs_helper_gets_it():
    code = program(f"package a;\n{JAVA}", "java", stub=STUBS["java"][0])
    assert code.startswith("package a;\nimport java.util.*;")
    assert [each.name for each in LANGUAGES["java"].definitions(code)] == ["Solution", "g", "f"]


def cases(*rows, name="set.jsonl", pack=bytes):
    content = pack("\n".join(map(json.dumps, rows)).encode())
    return [SHEET.read(STANDARD, row) for row in read_table(content, name, SHEET.columns)]


def test_humaneval_x_is_read_as_it_is_published():
    rows = [
        {"task_id": f"{name}/0", "prompt": stub, "canonical_solution": body, "test": "a"}
        for name in ("Java", "Go", "CPP")
        for stub, body, _function in [STUBS[name.lower()]]
    ]
    found = cases(*rows, name="humaneval.jsonl.gz", pack=gzip.compress)
    assert [(c.language, c.stub) for c in found] == [
        (n, STUBS[n][0]) for n in ("java", "go", "cpp")
    ]
    assert found[2].prompt == "Complete the following C++ function."
    with pytest.raises(Refusal, match="Tests in Rust cannot be run"):
        cases({**rows[0], "task_id": "Rust/0", "test": "let a = 1;"})
    with pytest.raises(Refusal, match="damaged"):
        cases(*rows, name="a.jsonl.gz", pack=lambda content: gzip.compress(content)[:-20])


def test_a_packed_table_keeps_to_the_limit_of_size(monkeypatch):
    monkeypatch.setattr("common.tables.reading.MAX_BYTES", 1000)
    with pytest.raises(Refusal, match="larger than"):
        cases({"id": " " * 2000}, name="a.jsonl.gz", pack=gzip.compress)


@pytest.mark.parametrize(
    ("language", "reference", "tests"),
    [
        ("java", JAVA, "@Test void a() {}"),
        ("go", GO, "var a = 1\nfunc TestF(t *testing.T) {}"),
        ("cpp", CPP, "#include <cassert>\nconst int a = 1;"),
        ("shell", SCRIPT, "bash solution.sh"),
        ("typescript", TS, "assert(f(1))"),
        ("javascript", "const f = x => x", "assert(f(1))"),
    ],
)
def test_a_cases_language_is_inferred(language, reference, tests):
    row = {"id": "a", "prompt": "Do it.", "reference": reference, "tests": tests}
    assert cases(row)[0].language == language


def test_another_languages_tag_does_not_change_how_python_is_read():
    assert read("```bash x = 1```").code("python") == "bash x = 1\n"
