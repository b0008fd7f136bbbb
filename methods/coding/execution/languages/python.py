"""Python: the worker's own interpreter, with pytest for tests that need collecting."""

import ast
import json
import marshal
import sys
import sysconfig
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from common import extras
from common.errors import gettext as _
from methods.coding.execution import linters, processes, sandbox, toolchains
from methods.coding.execution.languages.base import (
    HARNESS,
    Program,
    Suite,
    asserting,
    at_hand,
    never_run,
)
from methods.coding.execution.outcomes import LabFault, Limits, Outcome

_PACKAGE = "methods.coding.execution.harness.python"
_MODULES = ("values", "proxies", "peer", "answer", "guard", "collection", "judge")
# It reads the compiled harness and no more, so the answer's process is forked without the tests.
_START = """import marshal, os, sys
sys.path += {path}
package = sys.modules["{package}"] = type(sys)("{package}")
for name, code in marshal.loads(os.read(0, {size})):
    module = sys.modules["{package}." + name] = vars(package)[name] = type(sys)(name)
    exec(code, vars(module))
module.main()"""
_PYTEST = ("pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments")
# Numerical libraries would start a thread for each core, and pass the limits.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
_FIXTURES = ("setup", "teardown", "asyncsetup", "asyncteardown", "__")
Function = ast.FunctionDef | ast.AsyncFunctionDef
PROBE = "0"


def toolchain() -> Path:
    return Path(getattr(sys, "_base_executable", sys.executable))


def run(suite: Suite, program: Program, limits: Limits) -> Outcome:
    harness, job = _harness(), _job(suite)
    start = _START.format(package=_PACKAGE, size=len(harness), path=suite.search_path)
    command = [str(interpreter()[0]), "-sSPBu", "-X", "utf8", "-c", start]
    libraries = {path.name: path for path in (_pytest() if job["libraries"] else ())}
    shown = libraries | suite.shown_libraries
    view = sandbox.View(
        interpreter(), shown, at_hand(program.files), _ONE_THREAD if suite.libraries else {}
    )
    job = {**job, "code": program.code, "folder": sandbox.PROGRAM if program.files else ""}
    return processes.run_paired(command, view, harness + json.dumps(job).encode(), limits)


def idle_answer(suite: Suite) -> str:
    return "def __getattr__(name): return lambda *given, **named: None\n"


def _findings(code: str, rules: Sequence[str]) -> Iterator[linters.Finding]:
    command = [_ruff(), "check", "--isolated", "--ignore-noqa", "--no-cache", "--no-fix"]
    command += ["--exit-zero", "--target-version=py311", "--output-format=json"]
    printed = linters.output([*command, f"--select={','.join(rules)}"], {"answer.py": code})
    for found in json.loads(printed):
        rule = found["code"] if found["code"] not in (None, "invalid-syntax") else linters.SYNTAX
        yield rule, found["location"]["row"], found["message"]


def _ruff() -> str:
    return toolchains.of_extra("ruff")


LINTER = linters.Linter("ruff", _ruff, _findings, r"#\s*(?:ruff|isort)(?=\s*:)")


@cache
def interpreter() -> list[Path]:
    """The program, and then its libraries."""
    python = toolchain()
    libraries = [Path(sys.base_prefix, name) for name in ("lib", sys.platlibdir)]
    return [path.resolve() for path in (python, *libraries, Path(sysconfig.get_path("stdlib")))]


@cache
def _harness() -> bytes:
    sources = ((name, (HARNESS / "python" / f"{name}.py").read_bytes()) for name in _MODULES)
    return marshal.dumps([(name, compile(source, name, "exec")) for name, source in sources])


@cache
def _pytest() -> list[Path]:
    origins = [Path(spec.origin) for name in _PYTEST if (spec := find_spec(name)) and spec.origin]
    if len(origins) < len(_PYTEST):
        raise LabFault(f"pytest: {extras.advice('coding')}")
    return [path.parent if path.stem == "__init__" else path for path in origins]


@lru_cache(maxsize=256)
def _job(suite: Suite) -> dict[str, Any]:
    try:
        tree = _parsed(suite.tests)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise LabFault(_("The case's tests cannot be run: %s") % error) from None
    defined = {node.name: node for node in tree.body if isinstance(node, Function)}
    check = ""
    if "check" in defined and not _needs_arguments(defined["check"]):
        check = "check()"
    elif "check" in defined and suite.entry_point:
        check = f"check({suite.entry_point})"
    collected, helpers = [], []
    # Most tests are one `check` or bare assertions, and walking their data would take longest.
    if suite.tests.count("def ") > bool(check):
        used = Counter(_names(tree))
        helpers = [
            name
            for name, node in defined.items()
            if used[name] and _needs_arguments(node) and not node.decorator_list
        ]
        collected = [node for node in _collected(tree.body) if node.name not in helpers]
        _require_run(tree, {*used, *(["check"] if check else [])}, collected)
    needs_pytest = collected or "pytest" in suite.tests
    return {
        "tests": suite.tests,
        "names": suite.names,
        "given": "\n".join([*_imports(suite), *suite.given_functions]),
        "check": check,
        "collect": bool(collected),
        "helpers": helpers,
        "libraries": sandbox.LIBRARIES if needs_pytest else "",
    }


def _parsed(code: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(code)


def _imports(suite: Suite) -> Iterator[str]:
    """Tests may rely on the reference's imports, which an answer need not share and cannot fake."""
    try:
        nodes = _parsed(suite.reference).body if "import" in suite.reference else []
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            bound = [(a, (a.asname or a.name).partition(".")[0]) for a in node.names]
            node.names = [a for a, name in bound if name in suite.tests or suite.given_functions]
            if node.names and not any(name in suite.names for _alias, name in bound):
                yield ast.unparse(node)


def _collected(body: list[ast.stmt]) -> Iterator[Function]:
    """As pytest finds them. A `unittest.TestCase` may have any name."""
    cases: set[str] = set()
    for node in body:
        if isinstance(node, Function) and node.name.startswith("test"):
            yield node
        elif isinstance(node, ast.ClassDef):
            built = any(getattr(member, "name", "") == "__init__" for member in node.body)
            if any("TestCase" in base or base in cases for base in map(ast.unparse, node.bases)):
                cases.add(node.name)
            if node.name in cases or (node.name.startswith("Test") and not built):
                yield from _collected(node.body)


def _require_run(tree: ast.Module, used: set[str], collected: list[Function]) -> None:
    functions = [node for node in ast.walk(tree) if isinstance(node, Function)]
    direct = [node.name for node in functions if any(map(_asserts, ast.walk(node)))]
    tests = asserting({node.name: set(_names(node)) for node in functions}, direct)
    for scope in (node for node in ast.walk(tree) if isinstance(node, ast.Module | ast.ClassDef)):
        twice = Counter(n.name for n in scope.body if isinstance(n, Function | ast.ClassDef))
        for name, count in twice.items():
            # The later one would replace the earlier.
            if count > 1 and name.lower().startswith("test") and name not in used:
                raise never_run(name)
        if isinstance(scope, ast.ClassDef) and scope.name in used:
            # A subclass collects a mixin's tests, and the answer may call a test double's methods.
            used = used | {node.name for node in scope.body if isinstance(node, Function)}
    for node in functions:
        called = node.name in used or node in collected or node.name.lower().startswith(_FIXTURES)
        decorated = node.decorator_list and not node.name.startswith("test")
        if node.name in tests and not (called or decorated):
            raise never_run(node.name)


def _names(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Name | ast.Attribute):
            yield node.id if isinstance(node, ast.Name) else node.attr


def _asserts(node: ast.AST) -> bool:
    if isinstance(node, ast.Attribute):
        return node.attr.startswith("assert") or node.attr in ("raises", "fail")
    return isinstance(node, ast.Assert | ast.Raise) or getattr(node, "id", "") == "raises"


def _needs_arguments(function: Function) -> bool:
    return len(function.args.posonlyargs + function.args.args) > len(function.args.defaults)
