"""Java: one JVM compiles the answer and the tests in memory, and then runs them."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from lxml import etree
from tree_sitter import Node

from common.errors import gettext as _
from methods.coding.execution import linters, processes, sandbox, toolchains
from methods.coding.execution.languages import compiled
from methods.coding.execution.languages.base import HARNESS, Program, Suite, at_hand
from methods.coding.execution.outcomes import MEBIBYTE, Limits, NoToolchain, NotRun, Outcome
from methods.coding.rules.languages.java import LANGUAGE

PROBE = "assert true;"
_QUICK = (
    *("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xlog:disable"),
    *("-XX:ActiveProcessorCount=2", "-Xms32m", "-Xss8m", "-Dfile.encoding=UTF-8"),
)
# What the JVM needs beside the heap.
_OWN_MEMORY, _OWN_THREADS = 512 * MEBIBYTE, 16
_DEBIAN_JARS = Path("/usr/share/java")
_JUNIT = (
    *(f"junit-jupiter-{part}" for part in ("api", "engine", "params")),
    *(f"junit-platform-{part}" for part in ("commons", "engine", "launcher")),
    *("junit-vintage-engine", "junit4", "hamcrest", "opentest4j", "apiguardian-api"),
    "univocity-parsers",
)
_JUPITER = "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;"
_AROUND_ASSERTIONS = "class Tests { static void main(String[] a_) throws Throwable { %s\n} }"
_IS_JUNIT = re.compile(r"@(?:[\w.]+\.)?(?:Parameterized|Repeated)?Test(?:Factory)?\b|\bTestCase\b")
_PACKAGE = re.compile(r"(?m)^[ \t]*package +([\w.]+) *;")
_IMPORT = re.compile(r"(?m)^[ \t]*import +[\w.* ]+;")
_ZEROS = {"void_type": "", "boolean_type": "return false;"}
_ZEROS |= dict.fromkeys(("integral_type", "floating_point_type"), "return 0;")
# Checkstyle's checks of a file's text. All others are of its tree.
_OF_TEXT = ("FileLength", "FileTabCharacter", "LineLength", "NewlineAtEndOfFile")


def run(suite: Suite, program: Program, limits: Limits) -> Outcome:
    home, junit = toolchain(), bool(_IS_JUNIT.search(suite.tests))
    if junit and not _junit():
        raise NoToolchain(_("JUnit is missing. Install junit5 from Debian."))
    sources = sorted((HARNESS / "java").glob("*.java"))
    folder = toolchains.prepared("java", [home / "lib/modules", *_junit(), *sources], _prepare)
    own = [
        f"{place}/{jar.name}"
        for place, library in zip(suite.search_path, suite.libraries, strict=True)
        for jar in sorted(library.glob("*.jar"))
    ]
    command = _java(folder, own, "-XX:SharedArchiveFile", f"-Xmx{limits.memory // MEBIBYTE}m")
    # Debian keeps the JDK's settings in /etc.
    settings = (home / "lib/jvm.cfg").resolve().parent
    needs = [*toolchains.conda_prefix(home), home, settings, folder, _DEBIAN_JARS]
    files = at_hand({n: text for n, text in program.files.items() if not n.endswith(".java")})
    environment = toolchains.library_path(home / "bin/java")
    view = sandbox.View(needs, suite.shown_libraries, files, environment)
    package, tests, asked = _tests(suite)
    code = _answer(suite, program.code, asked)
    named = {"Answer.java": package + _PACKAGE.sub("", code), **program.sources(".java")}
    class_path = ":".join([*map(str, _junit() if junit else ()), *own])
    job = ["junit" * junit, class_path, " ".join(asked), package + tests]
    job += [text for pair in named.items() for text in pair]
    memory, threads = limits.memory + _OWN_MEMORY, limits.processes + _OWN_THREADS
    limits = replace(limits, memory=memory, processes=threads)
    outcome = processes.run_with_token(command, view, job, limits, compiles=True)
    if outcome.cause == "syntax":
        raise NotRun(outcome)
    return outcome


def idle_answer(suite: Suite) -> str:
    def idle(method: Node) -> str:
        result = method.child_by_field_name("type")
        return _ZEROS.get(result.type if result else "", "return null;")

    return compiled.emptied(LANGUAGE, suite.reference, idle)


@lru_cache(maxsize=256)
def _tests(suite: Suite) -> tuple[str, str, frozenset[str]]:
    """The package line for all, the tests as a class with the case's imports, and `asked_for`."""
    given = suite.reference or suite.stub
    package = _PACKAGE.search(given) or _PACKAGE.search(suite.tests)
    imports = ["import java.util.*;", *_IMPORT.findall(given), *_IMPORT.findall(suite.tests)]
    tests = _IMPORT.sub("", _PACKAGE.sub("", suite.tests))
    if _IS_JUNIT.search(tests) and "junit" not in "".join(imports):
        imports.append(_JUPITER)
    if _IS_JUNIT.search(tests) or re.search(r"\bvoid\s+main\s*\(", tests):
        tests = _in_class(tests, "Tests")
    else:
        tests = _AROUND_ASSERTIONS % tests
    compiled.require_called(
        LANGUAGE, tests, lambda _name, text: text.startswith("@") or "TestCase" in tests
    )
    failure = r'if ((\1) != 0) throw new AssertionError("The tests ended with a failure.");'
    tests = compiled.without_closing_exit(LANGUAGE, tests, r"System\.exit\(([^;]*)\);", failure)
    # The entry point is usually a method.
    entry_class = suite.entry_point if suite.entry_point[:1].isupper() else ""
    asked = compiled.asked_for(LANGUAGE, replace(suite, tests=tests, entry_point=entry_class))
    return package[0] if package else "", " ".join([*imports, tests]), frozenset(asked)


def _answer(suite: Suite, code: str, asked: frozenset[str]) -> str:
    """Its class gets the name that the tests use, where the question left that open."""
    compiled.require_real_equality(LANGUAGE, suite, code)
    found = LANGUAGE.definitions(code)
    wanted = {d.name: d.owner.name for d in LANGUAGE.definitions(suite.reference) if d.owner}
    missing = asked - compiled.top_names(LANGUAGE, code)
    code = _in_class(code, min(missing, default="Answer"))
    holders = {
        each.owner.name: wanted[each.name]
        for each in found
        if each.owner and each.owner.name not in asked and each.name != "main"
        if wanted.get(each.name) in missing
    }
    code = compiled.renamed(LANGUAGE, code, dict([*holders.items()][:1]))
    clashing = compiled.top_names(LANGUAGE, code) & compiled.top_names(LANGUAGE, _tests(suite)[1])
    return compiled.with_given(LANGUAGE, suite, compiled.hidden(LANGUAGE, code, clashing))


def _in_class(code: str, name: str) -> str:
    """Bare methods need one. Lines keep their numbers."""
    if not any(LANGUAGE.is_function(d) and not d.owner for d in LANGUAGE.definitions(code)):
        return code
    headers = [*_PACKAGE.finditer(code), *_IMPORT.finditer(code)]
    start = max((header.end() for header in headers), default=0)
    return f"{code[:start]} public class {name} {{ {code[start:]}\n}}\n"


def toolchain() -> Path:
    return toolchains.find("javac", "default-jdk-headless", "openjdk").parents[1]


def _junit() -> list[Path]:
    jars = [_DEBIAN_JARS / f"{name}.jar" for name in _JUNIT]
    return jars if all(jar.exists() for jar in jars) else []


def _java(folder: Path, jars: Sequence[str], archive: str, *options: str) -> list[str]:
    class_path = ":".join([str(folder / "judge.jar"), *map(str, _junit()), *jars])
    java = [str(toolchain() / "bin/java"), *_QUICK, f"{archive}={folder / 'classes.jsa'}", *options]
    return [*java, "-cp", class_path, "gradelab.Judge"]


def _prepare(folder: Path) -> None:
    """Compiles the harness, and archives the classes that one run loads."""
    tools, jars = toolchain() / "bin", ":".join(map(str, _junit()))
    sources = [HARNESS / "java" / f"{name}.java" for name in ("Judge", "Junit")[: 1 + bool(jars)]]
    toolchains.call(
        [tools / "javac", "-XDstringConcat=inline", "-cp", jars, "-d", folder, *sources]
    )
    toolchains.call([tools / "jar", "cf0", "judge.jar", "gradelab"], cwd=folder)
    body = "{ assert List.of(1).stream().map(n -> n + 1).count() == Answer.one(); }"
    tests = f"class Tests {{ public static void main(String[] given) {body} }}"
    if jars:
        tests = f"{_JUPITER} class Tests {{ @Test void one() {body} }}"
    answer = "class Answer { static int one() { for (var n : new int[] {1}) return n; return 0; } }"
    job = [
        "",
        "junit" * bool(jars),
        jars,
        "",
        f"import java.util.*; {tests}",
        "Answer.java",
        answer,
    ]
    with tempfile.TemporaryFile() as given:
        given.write("".join(f"{text}\0" for text in job).encode())
        given.seek(0)
        toolchains.call(_java(folder, [], "-XX:ArchiveClassesAtExit"), stdin=given)


def _findings(code: str, rules: Sequence[str]) -> Iterator[linters.Finding]:
    def archive(folder: Path) -> None:
        option = f"-XX:ArchiveClassesAtExit={folder / 'classes.jsa'}"
        list(_checkstyle_findings("class A { int a() { return 1; } }", ["MagicNumber"], option))

    java = toolchains.find("java", "default-jdk-headless", "openjdk")
    folder = toolchains.prepared("checkstyle", [java, _checkstyle()], archive)
    option = f"-XX:SharedArchiveFile={folder / 'classes.jsa'}"
    return _checkstyle_findings(_in_class(code, "Answer"), rules, option)


def _checkstyle_findings(code: str, rules: Sequence[str], option: str) -> Iterator[linters.Finding]:
    linters.require_known("checkstyle", rules, [rule for rule in rules if rule.isalnum()])
    of_text, of_tree = (
        "".join(f'<module name="{rule}"/>' for rule in rules if (rule in _OF_TEXT) == wanted)
        for wanted in (True, False)
    )
    settings = f"""<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "">
    <module name="Checker"><property name="severity" value="warning"/>
    <property name="charset" value="UTF-8"/><property name="localeLanguage" value="en"/>
    {of_text}<module name="TreeWalker">{of_tree}</module></module>"""
    done = linters.call(
        [_checkstyle(), "-c", "rules.xml", "-f", "xml", "Answer.java"],
        {"rules.xml": settings, "Answer.java": code},
        JAVA_TOOL_OPTIONS=" ".join([*_QUICK, "-Xmx512m", f'"{option}"']),
    )
    if "while processing" in done.stderr:
        if not (error := _syntax_error(code)):
            raise linters.failed(
                "checkstyle", _("It is older than this Java. Install a newer one.")
            )
        yield linters.SYNTAX, int(error[1]), error[2]
        return
    if done.returncode:
        raise linters.failed("checkstyle", done.stderr.partition("\n")[2] or done.stdout)
    for found in etree.fromstring(done.stdout.encode(), etree.XMLParser(recover=True)).iter(
        "error"
    ):
        rule = found.get("source").rpartition(".")[2].removesuffix("Check")
        yield rule, int(found.get("line")), found.get("message")


def _syntax_error(code: str) -> re.Match[str] | None:
    only_parse = [f"-XDshould-stop.{when}=PARSE" for when in ("ifError", "ifNoError")]
    options = [*(f"-J{option}" for option in _QUICK), "-J-Duser.language=en", "-proc:none"]
    done = linters.call(
        [toolchain() / "bin/javac", *options, *only_parse, "A.java"], {"A.java": code}
    )
    return re.search(r"(?m)^A\.java:(\d+): error: (?!.* is public, should be)(.*)", done.stderr)


def _checkstyle() -> Path:
    return toolchains.find("checkstyle", "checkstyle", "checkstyle")


LINTER = linters.Linter("checkstyle", _checkstyle, _findings)
