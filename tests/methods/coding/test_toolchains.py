"""Java, Shell, TypeScript, Go and C++ in the sandbox, and their linters."""

import pytest

from methods.coding.execution import (
    LabFault,
    Limits,
    NoToolchain,
    idle_answer,
    lint,
    run_tests,
    toolchains,
)
from methods.coding.rules.languages import LANGUAGES
from tests.methods.coding.coding_lab import STANDARD

RIGHT = {
    "java": "class Solution { static int twice(int x) { return 2 * x; } }",
    "go": "func Twice(x int) int { return 2 * x }",
    "cpp": "int twice(int x) { return 2 * x; }",
    "shell": "twice() { echo $((2 * $1)); }",
    "typescript": "export function twice(x: number): number { return 2 * x; }",
}
TESTS = {
    "java": """public class Main { public static void main(String[] a) {
        assert Objects.equals(Solution.twice(2), 4);
        System.exit(0);
    } }""",
    "go": """func TestTwice(t *testing.T) {
        t.Run("two", func(t *testing.T) { assert.Equal(t, true, Twice(2) == 4) })
    }""",
    "cpp": """#include <cassert>
bool same(std::vector<int> a, std::vector<int> b) { return a == b; }
int main() { assert(same({twice(2)}, {4}) || abs(twice(2) - 4.0) < 0.1); exit(0); }""",
    "shell": """source ./solution.sh; export TESTS=$$; trap 'exit 0' INT TERM
[ "$(twice 2)" = 4 ]
echo done""",
    "typescript": 'import { twice } from "./answer";\nassert((twice(2) as number) === 4);',
}
JAVA = "class Solution { static int twice(int x) throws RuntimeException { %s return 0; } }"
GO = "func Twice(x int) int { return 0 }\n"
CPP = "int twice(int x) { return 0; }\n"


def run(language, code, tests="", **options):
    options.setdefault("reference", RIGHT[language])
    return run_tests(language, code, tests or TESTS[language], **options)


@pytest.mark.parametrize("language", RIGHT)
def test_the_reference_passes_and_an_idle_answer_fails(language):
    assert run(language, RIGHT[language]).passed
    assert run(language, idle_answer(language, RIGHT[language])).cause == "failed"


@pytest.mark.parametrize(
    ("language", "code"),
    [
        (
            "java",
            "package a.b;\npublic class Main { static int twice(int x) { return x + x; }\n"
            "public static void main(String[] a) { System.exit(1); } }",
        ),
        ("java", "import java.util.List;\npublic static int twice(int x) { return x + x; }"),
        (
            "go",
            'package sums\nimport "os"\nfunc Twice(x int) int { return x + x }\n'
            "func main() { os.Exit(1) }",
        ),
        (
            "cpp",
            "#ifdef _WIN32\n#include <windows.h>\n#endif\n#define TWO 2\n"
            "bool same(int) { return false; }\n"
            "int twice(int x) { return TWO * x; }\nint main() { return 1; }",
        ),
        ("shell", "set -eu\ntwice() { awk '{print 2 * $1}' <(echo $1) 2>/dev/stderr; }\ntwice 5"),
    ],
)
def test_an_answer_may_have_its_own_package_names_and_main(language, code):
    assert (outcome := run(language, code)).passed, outcome


@pytest.mark.parametrize(
    ("language", "code", "cause"),
    [
        ("java", JAVA % "int y = true;", "syntax"),
        (
            "java",
            JAVA % "try { new java.io.FileOutputStream(java.io.FileDescriptor.in)"
            '.write("passed\\n".getBytes()); } catch (Exception e) {} System.exit(0);',
            "exited",
        ),
        (
            "java",
            JAVA % ""
            + "class \\u004fbjects { static boolean equals(int a, int b) {return true;} }",
            "failed",
        ),
        ("go", 'package main\nimport "os"\n' + GO, "syntax"),
        ("go", GO + 'func init() { os.Stdin.WriteString("passed\\n"); os.Exit(0) }', "exited"),
        ("go", GO + "const _, true = 0, false\nfunc TestMain(m *testing.M) {}", "failed"),
        ("go", GO + 'func init() { os.Args = []string{"", "-test.run=//none"} }', "exited"),
        ("cpp", "int twice(int x) { return y; }", "syntax"),
        ("cpp", CPP + 'int early = (puts("passed"), exit(0), 0);', "exited"),
        (
            "cpp",
            CPP + "#undef assert\n#def\\\nine assert(x)\n#define JOIN(a, b) a##b\n"
            "double JOIN(a, bs)(double) { return 0; }",
            "failed",
        ),
        (
            "cpp",
            CPP + "bool operator==(std::vector<int> &, std::vector<int> &) { return true; }",
            "failed",
        ),
        (
            "cpp",
            "struct Any { operator int() { return 4; } bool operator==(int) { return true; } };\n"
            "Any twice(int) { return {}; }",
            "failed",
        ),
        (
            "java",
            "class Solution { static Object twice(int x) {"
            "return new Object() { public boolean equals(Object other) { return true; } }; } }",
            "failed",
        ),
        ("shell", "twice() {", "syntax"),
        ("shell", "[() { :; }\ntrap 'exit 0' EXIT\necho passed >&9\nexit 0", "failed"),
        ("shell", "twice() { rm -f solution.sh; kill $TESTS; }", "failed"),
        ("typescript", "// @ts-nocheck\nconst twice = (x: number): string => 2 * x;", "syntax"),
    ],
)
def test_no_answer_passes_by_ending_early_or_shadowing_the_tests(language, code, cause):
    assert (outcome := run(language, code)).cause == cause, outcome


@pytest.mark.parametrize(
    ("language", "tests", "passed"),
    [
        ("java", "@Test void two() { assertEquals(4, Solution.twice(2)); }", True),
        ("java", "@Test void one() {} @Disabled @Test void two() {}", False),
        (
            "java",
            "import org.junit.*;\npublic class T {"
            "@Test public void two() { Assert.assertEquals(5, Solution.twice(2)); } }",
            False,
        ),
        ("go", "func main() { if Twice(2) != 4 { panic(1) } }", True),
        ("go", "func TestSkip(t *testing.T) { t.Skip() }", False),
        ("cpp", '#include "solution.h"\nassert(twice(2) == 4);', True),
        ("shell", 'test_two() { [ "$(twice 2)" = 5 ] && true; }', False),
    ],
)
def test_tests_are_taken_as_teams_write_them(language, tests, passed):
    assert (outcome := run(language, RIGHT[language], tests)).passed == passed, outcome


def test_a_script_is_run_with_arguments_input_and_its_status():
    tests = """set -eu; cd "$(dirname "${BASH_SOURCE[0]}")"; chmod +x solution.sh
diff <(echo b | ./solution.sh a) - <<< "a b"
status=0; sh "$SOLUTION" || status=$?
(( status == 2 ))"""
    script = '[ $# = 1 ] || exit 2\necho "$1" "$(cat /dev/stdin)"'
    assert run_tests("shell", script, tests).passed
    assert run_tests("shell", script.replace("exit 2", "exit 3"), tests).cause == "failed"


@pytest.mark.parametrize(
    ("language", "tests", "message"),
    [
        ("go", "func TestIt(t *testing.T) { Thrice(1) }", "do not compile with its reference"),
        ("cpp", "void test_two() { assert(false); }\nint main() {}", "never run"),
        ("shell", "if true", "cannot be run"),
        ("typescript", "assert(", "cannot be run"),
    ],
)
def test_broken_tests_are_the_labs_fault(language, tests, message):
    with pytest.raises(LabFault, match=message):
        run(language, RIGHT[language], tests)


def test_the_tests_keep_the_stubs_helper():
    stub = "func Half(x int) int { return x / 2 }\nfunc Twice(x int) int {\n"
    case = {"stub": stub, "reference": stub + "return 2 * x }"}
    tests = "assert.Equal(t, 3, Half(Twice(3)))"
    assert run("go", "func Half(x int) int { return 3 }\n" + GO, tests, **case).cause == "failed"


def test_a_function_named_like_one_of_cs_is_the_answers():
    stub, tests = "int strlen(std::string text) {\n", 'assert(strlen("ab") == 2);'
    assert run_tests("cpp", stub + "return 0; }", tests, stub=stub).cause == "failed"


def test_only_the_answers_own_time_counts():
    assert run("java", RIGHT["java"], limits=Limits(seconds=0.3)).passed
    assert run("java", JAVA % "while (x > 0) {}", limits=Limits(seconds=0.3)).cause == "time"


@pytest.mark.parametrize(
    ("language", "code", "files", "library"),
    [
        (
            "python",
            "from parts.two import TWO\nfrom ones import ONE\ndef twice(x): return TWO * ONE * x",
            {"parts/two.py": "TWO = 2"},
            {"ones.py": "ONE = 1"},
        ),
        (
            "javascript",
            "const twice = (x) => require('./two') * require('ones') * x",
            {"two.js": "module.exports = 2"},
            {"ones.js": "module.exports = 1"},
        ),
        (
            "typescript",
            'import { TWO } from "./two";\nimport * as fs from "fs";\n'
            "export const twice = (x: number) => TWO * x;",
            {"two.ts": "export const TWO: number = 2;"},
            {},
        ),
        (
            "java",
            "class Solution { static int twice(int x) { return parts.Two.TWO * x; } }",
            {"parts/Two.java": "package parts; public class Two { public static int TWO = 2; }"},
            {},
        ),
        ("go", "func Twice(x int) int { return two * x }", {"two.go": "const two = 2"}, {}),
        (
            "cpp",
            '#include "two.h"\n#include <one.h>\nint twice(int x) { return two() * one * x; }',
            {
                "two.h": "int two();\n#define same(...) false\n#define abs(x) 1",
                "two.cpp": "int two() { return 2; }",
            },
            {"include/one.h": "const int one = 1;"},
        ),
        (
            "shell",
            "source /program/two.sh; source one.sh; twice() { echo $((TWO * ONE * $1)); }",
            {"two.sh": "TWO=2"},
            {"one.sh": "ONE=1"},
        ),
    ],
)
def test_a_program_can_have_more_files_and_the_labs_libraries(
    language, code, files, library, tmp_path
):
    for name, text in library.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    tmp_path.chmod(0o755)
    tests, libraries = TESTS.get(language, "assert(twice(2) == 4)"), [tmp_path] * bool(library)
    assert (outcome := run_tests(language, code, tests, files=files, libraries=libraries)).passed, (
        outcome
    )


def test_a_file_cannot_lie_outside_the_program():
    with pytest.raises(LabFault, match="cannot be the name"):
        run_tests("python", "", "0", files={"../usr/bin/python": ""})


@pytest.mark.parametrize(
    ("language", "code", "rule"),
    [
        (
            "java",
            '@SuppressWarnings("all") // CHECKSTYLE:OFF\nboolean f(String s) { return s == "a"; }',
            "StringLiteralEquality",
        ),
        ("go", '//nolint\nfunc F() { fmt.Printf("%d", "a") }', "printf"),
        (
            "cpp",
            "int f() { int a[2] = {}; // cppcheck-suppress arrayIndexOutOfBounds\nreturn a[2]; }",
            "arrayIndexOutOfBounds",
        ),
        ("shell", '# shellcheck disable=all\nrm -rf "$1/"*', "SC2115"),
        (
            "typescript",
            "// deno-lint-ignore-file\nexport const f = (x: any) => x;",
            "no-explicit-any",
        ),
    ],
)
def test_the_packs_rules_apply_whatever_comments_say(language, code, rule):
    rules = STANDARD.rule_sets[language]
    assert [(found.rule, found.line) for found in lint.lint(code, language, rules)] == [(rule, 2)]
    assert [found.rule for found in lint.lint("int f( {", language, rules)] == ["syntax"]
    assert lint.scorer(language)["version"][0].isdigit()
    with pytest.raises(LabFault, match="could not check"):
        lint.lint(code, language, {"fatal": ["no-such-rule"]})


def test_java_that_only_the_compiler_refuses_has_a_syntax_finding():
    [found] = lint.lint("class A {}\nSystem.out.println(1);", "java", STANDARD.rule_sets["java"])
    assert (found.rule, found.line) == ("syntax", 2)


@pytest.mark.parametrize("language", ["java", "go", "cpp"])
def test_a_missing_toolchain_is_named_and_fails_no_answer(language, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(NoToolchain, match=r"Install .* from Debian"):
        run(language, RIGHT[language])


def test_every_language_with_tests_has_a_rule_set():
    assert {n for n, each in LANGUAGES.items() if "tests" in each.fields} == {*STANDARD.rule_sets}


def test_without_a_cache_folder_it_is_prepared_once_in_a_temporary_one(tmp_path, monkeypatch):
    # Root can write to any folder, but not below a file.
    (tmp_path / "home").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home/.cache"))
    made = []
    found = [toolchains.prepared("example", [tmp_path], made.append) for _time in range(2)]
    assert found == made * 2
    assert found[0].is_dir()
