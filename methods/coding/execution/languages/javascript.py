"""JavaScript: the machine's Node.js."""

import json
import re
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from tree_sitter import Node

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
from methods.coding.execution.outcomes import LabFault, Limits, NoSandbox, Outcome
from methods.coding.rules.syntax import descendants, whole_tree

_DECLARATIONS = ("function_declaration", "generator_function_declaration", "class_declaration")
_FUNCTIONS = ("arrow_function", "function_expression", "function_declaration")
_TESTING = {"assert", "expect", "it", "test", "describe", "throw"}
_CALL = 'require("node:assert").ok(await {0} !== false, "{0} returned false.");'
_SKIPPED = re.compile(r"(?m)^\s*((?:test|it|describe|t)\.(?:skip|todo))\(")
# Node's names, which Deno's `no-undef` does not know.
_NODE_NAMES = ("require", "module", "exports", "process", "Buffer", "__dirname", "__filename")
PROBE = "0"


def run(suite: Suite, program: Program, limits: Limits) -> Outcome:
    return run_script(suite, program, suite.names, suite.given_functions, limits)


def toolchain() -> Path:
    if not (found := shutil.which("node")):
        raise NoSandbox(_("JavaScript cannot be run here, since Node.js is not installed."))
    return Path(found).resolve()


def run_script(
    suite: Suite, program: Program, names: list[str], given: list[str], limits: Limits
) -> Outcome:
    """`names` and `given` are the suite's, which may have been in another language."""
    node = toolchain()
    shared = (node.parents[1] / "lib").glob("*.so*") if node.parent != Path("/usr/bin") else []
    job = {
        **_job(suite),
        "names": names,
        "given": "".join(f"{as_script(text)}\n;" for text in given),
        "code": as_script(program.code),
        "folder": sandbox.PROGRAM if program.files else "",
        "harness": _harness("answer"),
    }
    environment = {"NODE_PATH": ":".join(suite.search_path)} if suite.libraries else {}
    view = sandbox.View([node, *shared], suite.shown_libraries, at_hand(program.files), environment)
    command = [str(node), "--v8-pool-size=1", "-e", _harness("judge")]
    return processes.run_paired(command, view, json.dumps(job).encode(), limits)


def idle_answer(suite: Suite) -> str:
    return "".join(f"function {name}() {{}}\n" for name in suite.names)


def deno() -> str:
    return toolchains.of_extra("deno")


def deno_linter(file: str) -> linters.Linter:
    return linters.Linter("deno", deno, partial(_findings, file), "deno-lint-ignore|eslint-disable")


def _findings(file: str, code: str, rules: Sequence[str]) -> Iterator[linters.Finding]:
    linters.require_known("deno", rules, _deno_rules(deno()))
    command = [deno(), "lint", "--no-config", "--json", "--rules-tags="]
    command += [f"--rules-include={','.join(rules)}"] * bool(rules)
    report = json.loads(linters.output(command, {file: code}))
    for error in report["errors"]:
        line = re.search(rf"{file}:(\d+)", error["message"])
        yield linters.SYNTAX, int(line[1]) if line else 1, error["message"].splitlines()[0]
    for found in report["diagnostics"]:
        if found["code"] == "no-undef" and found["message"].split()[0] in _NODE_NAMES:
            continue
        if found["code"] in rules:
            yield found["code"], found["range"]["start"]["line"], found["message"]


@cache
def _deno_rules(path: str) -> set[str]:
    listed = json.loads(linters.output([path, "lint", "--no-config", "--rules", "--json"], {}))
    return {rule["code"] for rule in listed["rules"]}


LINTER = deno_linter("answer.js")


@cache
def _harness(side: str) -> str:
    """In a function, so that its names do not meet the answer's."""
    parts = ((HARNESS / "javascript" / f"{name}.js").read_text("utf-8") for name in ("peer", side))
    return "(() => {{{}}})()".format("".join(parts))


@lru_cache(maxsize=256)
def _job(suite: Suite) -> dict[str, Any]:
    tests = as_script(suite.tests)
    if skipped := _SKIPPED.search(tests):
        raise never_run(skipped[1])
    # Tests that do not parse are reported by Node, in its own words.
    root = whole_tree(tests.encode(errors="replace"), "javascript")
    if root and _calls_jests_expect(root) and "expect" not in suite.names:
        raise LabFault(_("The tests call Jest's “expect”, which is not there. Use “assert”."))
    return {
        "tests": tests,
        "calls": "".join(map(_CALL.format, _calls(root, suite))) if root else "",
        "entry_point": suite.entry_point,
    }


def _calls_jests_expect(root: Node) -> bool:
    """Whether `expect` is only ever called, and so the tests neither define nor import it."""
    kinds = ("identifier", "shorthand_property_identifier_pattern")
    uses = [
        node.parent for node in descendants(root) if node.type in kinds and node.text == b"expect"
    ]
    return bool(uses) and all(use and use.type == "call_expression" for use in uses)


def _calls(root: Node, suite: Suite) -> Iterator[str]:
    """Of `check`, and of the test functions that nothing calls."""
    used, defined = Counter(_words(root)), list(_definitions(root))
    uses = {name: set(_words(body)) for name, body, _top in defined}
    tests = asserting(uses, [name for name in uses if uses[name] & _TESTING])
    declared, on_top = Counter(d[0] for d in defined), Counter(d[0] for d in defined if d[2])
    for name, body, top in defined:
        listed = body.child_by_field_name("parameters")
        bare = body.type in _FUNCTIONS and listed is not None and not listed.named_children
        if top and name == "check" and suite.entry_point:
            yield f"check({suite.entry_point})"
        elif name in tests and on_top[name] > 1:
            raise never_run(name)
        elif used[name] > declared[name]:
            continue
        elif top and bare and (name == "check" or name.startswith("test")):
            yield f"{name}()"
        elif name in tests:
            raise never_run(name)


def _definitions(root: Node) -> Iterator[tuple[str, Node, bool]]:
    """Each named function, class or object, and whether it is at the top level."""
    for node in descendants(root):
        body, statement = node.child_by_field_name("value"), node.parent
        if node.type in _DECLARATIONS:
            body = statement = node
        elif not (node.type == "variable_declarator" and body and _holds_code(body)):
            continue
        if (name := node.child_by_field_name("name")) and name.text and statement:
            yield name.text.decode(), body, statement.parent == root


def _holds_code(value: Node) -> bool:
    return value.type in (*_FUNCTIONS, "class", "object", "array")


def _words(root: Node) -> Iterator[str]:
    kinds = ("identifier", "shorthand_property_identifier", "throw")
    for node in descendants(root):
        # The property is `console.assert`.
        if node.type in kinds or (node.type == "property_identifier" and node.text == b"assert"):
            yield (node.text or b"").decode()


def as_script(code: str) -> str:
    """A module, turned into a script whose names the tests can see."""
    source = bytearray(code.encode(errors="replace"))
    if (root := whole_tree(bytes(source), "javascript")) is None:
        return code
    for node in reversed(root.children):
        if node.type == "import_statement":
            source[node.start_byte : node.end_byte] = _required(node)
        elif node.type == "export_statement":
            kept = node.child_by_field_name("declaration") or node.child_by_field_name("value")
            lead = b"module.exports = " if node.child_by_field_name("value") else b""
            source[node.start_byte : kept.start_byte if kept else node.end_byte] = lead
    return source.decode()


def _required(statement: Node) -> bytes:
    module = b"require(%s)" % _text(statement.child_by_field_name("source"))
    clauses = [c for c in statement.named_children if c.type == "import_clause"]
    targets = []
    for part in clauses[0].named_children if clauses else []:
        if part.type == "named_imports":
            names = (b":".join(map(_text, name.named_children)) for name in part.named_children)
            targets.append(b"{%s}" % b",".join(filter(None, names)))
        else:
            targets.append(_text((part.named_children or [part])[-1]))
    return b"".join(b"const %s = %s;" % (target, module) for target in targets) or module + b";"


def _text(node: Node | None) -> bytes:
    return b"" if node is None or node.type == "comment" else node.text or b""
