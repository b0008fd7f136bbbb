"""C++: g++ builds answer and tests into a library, which the harness loads."""

import re
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from tree_sitter import Node

from methods.coding.execution import linters, processes, sandbox, toolchains
from methods.coding.execution.languages import compiled
from methods.coding.execution.languages.base import HARNESS, Program, Suite, at_hand, placed
from methods.coding.execution.outcomes import Limits, NotRun, Outcome
from methods.coding.rules.languages.cpp import LANGUAGE
from methods.coding.rules.syntax import descendants, edited, text_of

PROBE = "assert(std::string().empty());"
_FLAGS = ("-std=gnu++17", "-fPIC", "-w", "-pipe")
_BUILD = f""""$CXX" {" ".join(_FLAGS)} -fmax-errors=3 -include "$PRELUDE" -shared -s \\
-Wl,-Bsymbolic,-z,defs -o /tmp/built -x c++ - -x none $LIBRARIES"""
_EXPAND = '"$CXX" -std=gnu++17 -E -P -w -nostdinc -iquote /program -o /tmp/built -x c++ -'
_INCLUDE = re.compile(r"""(?m)^[ \t]*#[ \t]*include[ \t]*([<"]((?:[\w+-]+[./])*[\w+-]+)[>"])""")
_ANSWER = re.compile(r"(?i)(solution|answer)\.\w+")
_DIRECTIVE = re.compile(r"(?m)^[ \t]*(?:#|%:)[ \t]*(\w*).*")
_USING = re.compile(r"(?m)^using namespace [\w:]+;")
_COMPARISON = re.compile(r"(?:.*::)?operator\s*(?:[=!<>]=|<=>|[<>!-]|not_eq|not)")
_SOURCES = (".h", ".hpp", ".cpp", ".cc")
_CLASSES = ("class_specifier", "struct_specifier", "union_specifier", "enum_specifier")


def toolchain() -> Path:
    return toolchains.find("g++", "g++", "gxx")


def run(suite: Suite, program: Program, limits: Limits) -> Outcome:
    compiler = toolchain()
    # The compiler proper is what a precompiled header belongs to.
    inputs = [_compiler_proper(compiler), HARNESS / "cpp" / "judge.cpp"]
    folder = toolchains.prepared("cpp", inputs, lambda folder: _prepare(compiler, folder))
    runtime = [*toolchains.conda_prefix(compiler), folder]
    needs = [*runtime, *map(Path, ("/usr/include", "/usr/libexec/gcc", "/usr/libexec/gcc-cross"))]
    environment = {**toolchains.library_path(compiler), "CXX": str(compiler)}
    given, tests = _tests(suite)
    code = _without_macros(program, sandbox.View(needs, environment=environment))
    code = _set_apart(suite, compiled.with_given(LANGUAGE, suite, code), tests)
    entry = f"tests_{secrets.token_hex(8)}"
    frame = (HARNESS / "cpp" / "tests.cpp").read_text("utf-8").replace("UNIQUE", entry)
    before, _marker, after = frame.partition("// tests\n")
    headers = "".join(f"#include {name}\n" for name in _headers(given, program))
    # The answer's may be meant for another system, under an `#ifdef`.
    for name in _headers("\n".join([program.code, *program.files.values()]), program):
        headers += f"#if __has_include({name})\n#include {name}\n#endif\n"
    source = f'{headers}#line 1 "answer.cpp"\n{code}\n\n{before}{tests}\n\n{after}'
    libraries = [
        f"{place}/lib/{file.name}"
        for place, library in zip(suite.search_path, suite.libraries, strict=True)
        for file in sorted(library.glob("lib/*.a"))
    ]
    # Of the system's libraries with code to link, this is the one that published sets use.
    libraries += ["-lcrypto"] * ("<openssl/" in headers)
    environment |= {
        "PRELUDE": str(folder / "prelude.h"),
        "CPLUS_INCLUDE_PATH": ":".join(f"{place}/include" for place in suite.search_path),
        "LIBRARIES": " ".join(libraries),
    }
    built = processes.build(
        _BUILD, sandbox.View(needs, suite.shown_libraries, {}, environment), source
    )
    files = {**at_hand(program.files), f"{sandbox.PROGRAM}/tests.so": built}
    view = sandbox.View(runtime, {}, files, toolchains.library_path(compiler))
    return processes.run_with_token([str(folder / "judge")], view, [entry], limits)


def idle_answer(suite: Suite) -> str:
    def idle(function: Node) -> str:
        pointer = compiled.field_text(function, "declarator").startswith("*")
        nothing = compiled.field_text(function, "type") in ("void", "") and not pointer
        return "" if nothing else "return {};"

    return compiled.emptied(LANGUAGE, suite.reference, idle)


@lru_cache(maxsize=256)
def _tests(suite: Suite) -> tuple[str, str]:
    """The case's code, whose includes come before the answer, and the tests with a `main`."""
    given, tests = suite.reference or suite.stub, _INCLUDE.sub("", suite.tests)
    if not re.search(r"\bmain\s*\(", tests):
        tests = f"int main() {{ {tests}\n}}"
    compiled.require_called(LANGUAGE, tests, lambda _name, _text: False)
    tests = compiled.without_closing_exit(
        LANGUAGE, tests, r"(?:std::)?\bexit(\([^;]*\));", r"return \1;"
    )
    tests = _with_typed_literals(suite.stub, tests)
    usings = " ".join(_USING.findall(given))
    return f"{given}\n{suite.tests}", f'{usings}\n#line 1 "tests.cpp"\n{tests}'


def _with_typed_literals(stub: str, tests: str) -> str:
    """Where the stub takes a string. Else `strlen("a")` would call C's and not the answer's."""
    takes_string = {
        (LANGUAGE.name_of(node.parent), place)
        for node in descendants(LANGUAGE.root(LANGUAGE.closed(stub)))
        if node.parent and node.parent.type == "function_definition"
        if (listed := node.child_by_field_name("parameters"))
        for place, parameter in enumerate(listed.named_children)
        if compiled.field_text(parameter, "type") in ("string", "std::string")
    }
    edits = [
        (argument, f"std::string({text_of(argument)})")
        for call in descendants(LANGUAGE.root(tests))
        if (listed := call.child_by_field_name("arguments"))
        for place, argument in enumerate(listed.named_children)
        if argument.type == "string_literal"
        if (compiled.field_text(call, "function"), place) in takes_string
    ]
    return edited(tests, edits)


def _headers(code: str, program: Program) -> list[str]:
    """Those that it includes, other than the program's own."""
    found = dict(_INCLUDE.findall(code)).items()
    return [
        quoted for quoted, name in found if not (name in program.files or _ANSWER.fullmatch(name))
    ]


def _without_macros(program: Program, view: sandbox.View) -> str:
    """Its files as one text. Its macros would rewrite the tests, and hide what it defines."""

    def own_includes(text: str) -> str:
        return _INCLUDE.sub(lambda m: f'#include "{m[2]}"' * (m[2] in program.files), text)

    code = own_includes(program.code)
    if not (program.files or re.search(r"#|%:|\\\s*\n|_Pragma", code)):
        return code
    files = {name: "#pragma once\n" + own_includes(text) for name, text in program.files.items()}
    code += "".join(f'\n#include "{name}"' for name in files if name.endswith(_SOURCES))
    built = processes.build(_EXPAND, replace(view, files=placed(files)), code)
    code = built.decode(errors="replace")
    if any(name != "pragma" for name in _DIRECTIVE.findall(code)):
        raise NotRun(Outcome("syntax", "A macro expands to a preprocessor directive."))
    return _DIRECTIVE.sub("", code)


def _set_apart(suite: Suite, code: str, tests: str) -> str:
    """Its functions may not overload those that the tests check with."""
    compiled.require_real_equality(LANGUAGE, suite, code)
    nodes = list(descendants(LANGUAGE.root(code)))
    types = {LANGUAGE.name_of(node) for node in nodes if node.type in _CLASSES}
    free = [node for node in nodes if node.type == "function_definition" and _is_free(node)]
    for function in free:
        name, signature = LANGUAGE.name_of(function), function.child_by_field_name("declarator")
        used = {text_of(n) for n in descendants(signature or function) if "type_id" in n.type}
        of_library = _COMPARISON.fullmatch(name) or _in_std(function, name)
        owner = name.partition("::")[0]
        if of_library and not (types & {*used, owner} or text_of(function) in suite.reference):
            raise NotRun(Outcome("failed", f"It redefines {name}, which the tests rely on."))
    taken = {"main", *compiled.top_names(LANGUAGE, tests)}
    if asked := compiled.asked_for(LANGUAGE, suite):
        calls = (n for n in descendants(LANGUAGE.root(tests)) if n.type == "call_expression")
        taken |= {compiled.field_text(c, "function").rpartition("::")[2] for c in calls} - asked
    own = {*map(LANGUAGE.name_of, free), *compiled.top_names(LANGUAGE, code)}
    return compiled.hidden(LANGUAGE, code, own & taken)


def _is_free(function: Node) -> bool:
    parent = function.parent
    if parent and parent.type == "template_declaration":
        parent = parent.parent
    return not parent or parent.type != "field_declaration_list"


def _in_std(function: Node, name: str) -> bool:
    node = function.parent
    while node and not (node.type == "namespace_definition" and _names_std(node)):
        node = node.parent
    return bool(node or re.match(r"(::)?\s*std\s*::", name))


def _names_std(namespace: Node) -> bool:
    return bool(re.match(r"std\b", compiled.field_text(namespace, "name")))


@cache
def _compiler_proper(compiler: Path) -> Path:
    return Path(toolchains.call([compiler, "-print-prog-name=cc1plus"]).strip())


def _prepare(compiler: Path, folder: Path) -> None:
    (prelude := folder / "prelude.h").write_text("#include <bits/stdc++.h>\n")
    toolchains.call([compiler, *_FLAGS, "-x", "c++-header", prelude, "-o", f"{prelude}.gch"])
    toolchains.call([compiler, HARNESS / "cpp" / "judge.cpp", "-o", folder / "judge", "-ldl"])


def _findings(code: str, rules: Sequence[str]) -> Iterator[linters.Finding]:
    """In the sandbox, since it reads the files that the code includes."""
    cppcheck = _cppcheck()
    linters.require_known("cppcheck", rules, _known_rules(cppcheck))
    script = f"""'{cppcheck}' --quiet --language=c++ --std=c++17 --max-configs=1 \\
    --enable=warning,style,performance,portability --template='{{line}} {{id}} {{message}}' \\
    --template-location=' ' --output-file=/tmp/built {sandbox.PROGRAM}/answer.cpp"""
    needs = [cppcheck, *toolchains.conda_prefix(cppcheck), Path("/usr/share/cppcheck")]
    view = sandbox.View(needs, {}, placed({"answer.cpp": code}), toolchains.library_path(cppcheck))
    try:
        printed = processes.build(script, view).decode(errors="replace")
    except NotRun as stopped:
        raise linters.failed("cppcheck", stopped.outcome.detail or stopped.outcome.cause) from None
    for line, rule, message in re.findall(r"(?m)^(\d+) (\w+) (.*)", printed):
        if rule == "syntaxError" or rule in rules:
            yield linters.SYNTAX if rule == "syntaxError" else rule, int(line), message


@cache
def _known_rules(cppcheck: Path) -> set[str]:
    listed = re.findall(r'<error id="(\w+)"', linters.output([cppcheck, "--errorlist"], {}))
    # It reports these too, though its list leaves them out.
    return {*listed, "getsCalled", "uninitvar"}


def _cppcheck() -> Path:
    return toolchains.find("cppcheck", "cppcheck", "cppcheck")


LINTER = linters.Linter("cppcheck", _cppcheck, _findings)
