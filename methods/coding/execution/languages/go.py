"""Go: its compiler and linker are called directly, on packages that were built once."""

import json
import os
import re
import secrets
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path

from tree_sitter import Node

from common.errors import gettext as _
from methods.coding.execution import linters, processes, sandbox, toolchains
from methods.coding.execution.languages import compiled
from methods.coding.execution.languages.base import (
    HARNESS,
    Program,
    Suite,
    at_hand,
    never_run,
    placed,
)
from methods.coding.execution.outcomes import LabFault, Limits, Outcome
from methods.coding.rules.languages.go import LANGUAGE
from methods.coding.rules.syntax import descendants, edited, text_of

PROBE = "func TestNothing(t *testing.T) {}"
_DEBIAN_PACKAGES = "/usr/share/gocode"
_TESTIFY = "github.com/stretchr/testify"
# Where several packages have one name, a piece of code without imports means these.
_USUAL = {"rand": "math/rand", "template": "text/template", "scanner": "text/scanner"}
_PACKAGE = re.compile(r"(?m)^package +\w+")
_TEST = re.compile(r"Test(?![a-z])")
_PREDECLARED = """any append bool byte cap clear close comparable complex complex64 complex128 copy
delete error false float32 float64 imag int int8 int16 int32 int64 iota len make max min new nil
panic print println real recover rune string true uint uint8 uint16 uint32 uint64 uintptr"""
_BUILD = """cd /program
"$TOOLS/compile" -p main -complete -dwarf=false -importcfg "$PACKAGES" -o /tmp/main.a -pack $FILES
"$TOOLS/link" -s -w -importcfg "$PACKAGES" -o /tmp/built /tmp/main.a"""


def run(suite: Suite, program: Program, limits: Limits) -> Outcome:
    tools, folder = _tools(toolchain()), _packages(suite.libraries)
    tests, listed, taken = _tests(suite, folder)
    unique = f"_{secrets.token_hex(8)}"
    judge = _judge().replace("// tests", listed).replace("_UNIQUE", unique)
    sources = {"answer.go": compiled.with_given(LANGUAGE, suite, program.code)}
    sources |= {name: text for name, text in program.sources(".go").items() if name not in sources}
    own = set().union(*(compiled.top_names(LANGUAGE, text) for text in sources.values()))
    # A whole file must have its imports right, but a completion cannot change the stub's.
    sources = {
        name: _as_main(compiled.hidden(LANGUAGE, text, own & taken), folder, bool(suite.stub), own)
        for name, text in sources.items()
    }
    # The first file's variables are set first, so the token is read before any of the answer runs.
    sources = {f"0{unique}.go": judge, **sources, f"tests{unique}.go": tests}
    environment = {"TOOLS": str(tools), "PACKAGES": str(folder / "importcfg"), "GOMAXPROCS": "1"}
    environment |= {"FILES": " ".join(sources), "GOGC": "400"}
    built = processes.build(_BUILD, sandbox.View([tools, folder], {}, placed(sources), environment))
    files = {**at_hand(program.files), f"{sandbox.PROGRAM}/tests": built}
    view = sandbox.View(files=files, environment={"GOMAXPROCS": "2"})
    return processes.run_with_token([f"{sandbox.PROGRAM}/tests"], view, [], limits)


def idle_answer(suite: Suite) -> str:
    def idle(function: Node) -> str:
        result = function.child_by_field_name("result")
        parts = result.named_children if result and result.type == "parameter_list" else []
        if not result or any(part.child_by_field_name("name") for part in parts):
            return "return"
        return "return " + ", ".join(f"*new({text_of(part)})" for part in parts or [result])

    return _PACKAGE.sub("", compiled.emptied(LANGUAGE, suite.reference, idle))


@lru_cache(maxsize=256)
def _tests(suite: Suite, folder: Path) -> tuple[str, str, set[str]]:
    """Their file, their list for the harness, and the names that the answer may not take."""
    tests = suite.tests
    if not any(map(LANGUAGE.is_function, LANGUAGE.definitions(tests))):
        headers = "".join(LANGUAGE.header.findall(tests))
        tests = f"{headers}func TestAll(t *testing.T) {{ {LANGUAGE.header.sub('', tests)}\n}}"
    tests = compiled.without_closing_exit(
        LANGUAGE, tests, r"os\.Exit\((.*)\)", r"if (\1) != 0 { os.Exit(1) }"
    )
    compiled.require_called(LANGUAGE, tests, lambda name, _text: _TEST.match(name))
    names = [d.name for d in LANGUAGE.definitions(tests) if LANGUAGE.is_function(d)]
    if unrun := [name for name in names if name == "TestMain" or name.startswith("Example")]:
        raise never_run(unrun[0])
    listed = [f'{{"{name}", {name}}},' for name in names if _TEST.match(name) and "." not in name]
    if "main" in names:
        tests = compiled.renamed(LANGUAGE, tests, {"main": "main_of_tests"})
        listed.append('{"main", func(*testing_UNIQUE.T) { main_of_tests() }},')
    if not listed:
        raise LabFault(_("The case has no tests to run."))
    asked = compiled.asked_for(LANGUAGE, suite)
    tests = _as_main(tests, folder, True, asked)
    imported = {_name(spec) for spec in _imports(LANGUAGE.root(tests))}
    built_in = compiled.names_in(LANGUAGE, tests + _judge()) & {*_PREDECLARED.split()}
    taken = {*built_in, *imported, *compiled.top_names(LANGUAGE, tests), "main"}
    return tests, "".join(listed), taken - asked - {"init", "_"}


@cache
def _judge() -> str:
    return (HARNESS / "go" / "judge.go").read_text("utf-8")


def _as_main(code: str, folder: Path, mend: bool, defined: set[str]) -> str:
    """In the package `main`, on the same lines. A fragment's imports are always mended."""
    missing = set[str]()
    if mend or not _PACKAGE.search(code):
        root = LANGUAGE.root(code)
        used = {
            text_of(node.children[0])
            for node in descendants(root)
            if node.type in ("selector_expression", "qualified_type")
        }
        known, specs = _by_name(folder), _imports(root)
        absent = used - defined - set(map(_name, specs))
        missing = {known[name] for name in absent if name in known and _is_package(root, name)}
        unused = [spec for spec in specs if _name(spec) not in (*used, ".")]
        code = edited(code, [(spec, f"_ {compiled.field_text(spec, 'path')}") for spec in unused])
    imports = "".join(f'import "{path}"; ' for path in sorted(missing))
    return f"package main; {imports}{_PACKAGE.sub('', code, 1)}\n"


def _is_package(root: Node, name: str) -> bool:
    """Whether the name is first used as a package is, and not declared as a variable."""
    uses = (n for n in descendants(root) if n.type.endswith("identifier") and text_of(n) == name)
    places = [node.parent for node in uses if node.type != "field_identifier" and node.parent]
    # In `assert := assert.New(t)` it is both.
    both = re.search(rf"\b{name} *:= *{name}\.[A-Z]", text_of(root))
    return bool(both) or places[0].type in ("selector_expression", "qualified_type")


def _imports(root: Node) -> list[Node]:
    declarations = (node for node in root.children if node.type == "import_declaration")
    return [n for each in declarations for n in descendants(each) if n.type == "import_spec"]


def _name(spec: Node) -> str:
    path = re.sub(r"[/.]v\d+$", "", compiled.field_text(spec, "path").strip('"`'))
    return compiled.field_text(spec, "name") or path.rpartition("/")[2]


def toolchain() -> Path:
    return toolchains.find("go", "golang-go", "go")


@cache
def _tools(go: Path) -> Path:
    return Path(toolchains.call([go, "env", "GOTOOLDIR"], cwd="/").strip()).resolve()


def _packages(libraries: Sequence[Path]) -> Path:
    """A library is a GOPATH, of which all packages are built."""
    inputs = [_tools(toolchain()) / "compile", Path(_DEBIAN_PACKAGES, "src", _TESTIFY), *libraries]
    return toolchains.prepared("go", inputs, partial(_prepare, libraries))


def _prepare(libraries: Sequence[Path], folder: Path) -> None:
    environment = {"PATH": os.getenv("PATH", ""), "GOCACHE": str(folder / "cache"), "GOENV": "off"}
    environment |= {"GO111MODULE": "off", "CGO_ENABLED": "0", "GOTOOLCHAIN": "local"}
    environment["GOPATH"] = ":".join([*map(str, libraries), _DEBIAN_PACKAGES])
    wanted = ["std", *(f"{_TESTIFY}/{part}" for part in ("assert", "require"))]
    wanted += [f"{top.name}/..." for each in libraries for top in (each / "src").iterdir()]
    line = "{{if .Export}}{{.ImportPath}}={{.Export}}{{end}}"
    command: list[str | Path] = [toolchain(), "list", "-e", "-export", "-deps", "-f", line, *wanted]
    lines = []
    for number, found in enumerate(
        toolchains.call(command, env=environment, cwd=folder).split("\n")
    ):
        if found:
            # Some are in Go's own folder, and the sandbox is shown only this one.
            path, _equals, built = found.partition("=")
            (archive := folder / f"{number}.a").write_bytes(Path(built).read_bytes())
            lines.append(f"packagefile {path}={archive}\n")
    (folder / "importcfg").write_text("".join(lines))
    toolchains.call([toolchain(), "clean", "-cache"], env=environment, cwd=folder)


@cache
def _archives(folder: Path) -> dict[str, str]:
    return dict(re.findall(r"packagefile ([^=]+)=(.+)", (folder / "importcfg").read_text()))


@cache
def _by_name(folder: Path) -> dict[str, str]:
    public = (path for path in _archives(folder) if not re.search("internal|vendor", path))
    return {path.rpartition("/")[2]: path for path in public} | _USUAL


def _findings(code: str, rules: Sequence[str]) -> Iterator[linters.Finding]:
    vet, folder = _tools(toolchain()) / "vet", _packages(())
    known = {flag["Name"] for flag in json.loads(linters.output([vet, "-flags"], {}))}
    linters.require_known("go vet", rules, known)
    unit = {"ID": "main", "ImportPath": "main", "Compiler": "gc", "GoFiles": ["answer.go"]}
    archives = _archives(folder)
    settings = {**unit, "ImportMap": {p: p for p in archives}, "PackageFile": archives}
    source = _as_main(code, folder, True, compiled.top_names(LANGUAGE, code))
    files = {"answer.go": source, "vet.cfg": json.dumps({**settings, "VetxOutput": "facts"})}
    done = linters.call([vet, "-json", *(f"-{rule}" for rule in rules), "vet.cfg"], files)
    if done.returncode:
        if not (error := re.search(r":(\d+):\d+: (.*)", done.stderr)):
            raise linters.failed("go vet", done.stderr)
        yield linters.SYNTAX, int(error[1]), error[2]
        return
    for rule, listed in json.loads(done.stdout or "{}").get("main", {}).items():
        for found in listed if rule in rules else ():
            yield rule, int(found["posn"].split(":")[-2]), found["message"]


LINTER = linters.Linter(
    "go vet", toolchain, _findings, r"//line(?= )|/\*line(?= )", "version", ".go"
)
