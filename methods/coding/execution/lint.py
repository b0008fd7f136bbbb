"""A linter's findings on an answer: ruff for Python, `deno lint` for JavaScript. No code is run."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from common import extras
from common.errors import gettext as _
from methods.coding.execution.outcomes import LabFault
from methods.coding.rules.compliance import Linted
from methods.coding.rules.replies.source import MAX_CODE

LINTERS = {"python": "ruff", "javascript": "deno"}
# The rule of code that cannot be read. It has the first severity of any rule set.
SYNTAX = "syntax"
_SECONDS = 60
_DIRECTIVE = re.compile(r"deno-lint-ignore|eslint-disable|#\s*(?:ruff|isort)(?=\s*:)")
# Node's names, which Deno's `no-undef` does not know.
_NODE_NAMES = ("require", "module", "exports", "process", "Buffer", "__dirname", "__filename")

# A severity to its rules, gravest first. ruff's may be prefixes, of which the longest decides.
RuleSet = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class LintFinding:
    rule: str
    severity: str
    line: int
    message: str


def lint(code: str, language: str, rules: RuleSet) -> list[LintFinding]:
    """Raises `LabFault` if the linter is missing or fails, which leaves compliance undetermined."""
    if len(code) > MAX_CODE:
        raise LabFault(_("A linter reads at most %d characters of code.") % MAX_CODE)
    severities = {rule: severity for severity in reversed([*rules]) for rule in rules[severity]}
    read = _ruff if language == "python" else _deno
    findings = []
    for rule, line, message in read(code, sorted(severities.keys() - {SYNTAX})):
        entry = _listed_as(rule, rules)
        findings.append(
            LintFinding(rule, severities.get(entry, next(iter(rules))), line, message[:300])
        )
    findings.sort(key=lambda finding: (finding.line, finding.rule))
    # One mistake can give a parser many errors.
    return [finding for finding in findings if finding.rule == SYNTAX][:1] or findings


def summary(findings: Sequence[LintFinding], rules: RuleSet) -> Linted:
    """What P1, P2 and P3 need. Code that cannot be read is not shown to keep any rule."""
    entries = {entry for listed in rules.values() for entry in listed}
    broken = {_listed_as(finding.rule, rules) for finding in findings}
    count = len(entries) if SYNTAX in broken else len(broken & entries)
    return Linted(len(entries), count, [finding.severity for finding in findings])


def _listed_as(rule: str, rules: RuleSet) -> str:
    """The rule set's entry that a finding falls under."""
    entries = (entry for listed in rules.values() for entry in listed)
    # `S` covers S102 but not SIM102, and `PL` covers PLE0101.
    covering = (
        entry
        for entry in entries
        if entry == rule or re.fullmatch(rf"{re.escape(entry)}{'[A-Z]' * (entry == 'PL')}\d+", rule)
    )
    return max(covering, key=len, default=rule)


def scorer(language: str) -> dict[str, str]:
    name = LINTERS[language]
    return {"name": name, "version": _version(_find(name))}


def _ruff(code: str, rules: Sequence[str]) -> Iterator[tuple[str, int, str]]:
    arguments = ["check", "--isolated", "--ignore-noqa", "--no-cache", "--no-fix", "--exit-zero"]
    arguments += ["--target-version=py311", "--output-format=json", f"--select={','.join(rules)}"]
    for found in json.loads(_run(_find("ruff"), arguments, {"answer.py": code})):
        rule = found["code"] if found["code"] not in (None, "invalid-syntax") else SYNTAX
        yield rule, found["location"]["row"], found["message"]


def _deno(code: str, rules: Sequence[str]) -> Iterator[tuple[str, int, str]]:
    if unknown := sorted(set(rules) - _deno_rules(_find("deno"))):
        raise _failed("deno", f"unknown rule {unknown[0]}")
    arguments = ["lint", "--no-config", "--json", "--rules-tags="]
    arguments += [f"--rules-include={','.join(rules)}"] * bool(rules)
    report = json.loads(_run(_find("deno"), arguments, {"answer.js": code}))
    for error in report["errors"]:
        line = re.search(r"answer\.js:(\d+)", error["message"])
        yield SYNTAX, int(line[1]) if line else 1, error["message"].splitlines()[0]
    for found in report["diagnostics"]:
        if found["code"] == "no-undef" and found["message"].split()[0] in _NODE_NAMES:
            continue
        if found["code"] in rules:
            yield found["code"], found["range"]["start"]["line"], found["message"]


def _disarmed(code: str) -> str:
    """Comments that would switch a rule off, misspelt at the same length."""
    return _DIRECTIVE.sub(lambda found: found[0][:-1] + "_", code)


def _find(name: str) -> str:
    folders = os.pathsep.join([sysconfig.get_path("scripts"), os.getenv("PATH", "")])
    if path := shutil.which(name, path=folders):
        return path
    raise LabFault(f"{name}: {extras.advice('coding')}")


def _run(linter: str, arguments: Sequence[str], files: Mapping[str, str]) -> str:
    """Its output on the files, which are written to a temporary folder."""
    with tempfile.TemporaryDirectory() as folder:
        for name, code in files.items():
            Path(folder, name).write_bytes(_disarmed(code).encode(errors="replace"))
        environment = {"DENO_NO_UPDATE_CHECK": "1", "DENO_DIR": folder, "NO_COLOR": "1"}
        environment |= {"SYSTEMROOT": os.getenv("SYSTEMROOT", "")}
        command = [linter, *arguments, *files]
        try:
            done = subprocess.run(
                command, cwd=folder, env=environment, capture_output=True, timeout=_SECONDS
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise _failed(linter, type(error).__name__) from None
    if done.returncode not in (0, 1) or not done.stdout.strip():
        raise _failed(linter, " ".join(done.stderr.decode(errors="replace").split())[:300])
    return done.stdout.decode(errors="replace")


def _failed(linter: str, cause: str) -> LabFault:
    names = {"linter": Path(linter).stem, "cause": cause}
    return LabFault(_("%(linter)s could not check the code: %(cause)s") % names)


@cache
def _version(path: str) -> str:
    return _run(path, ["--version"], {}).split()[1]


@cache
def _deno_rules(path: str) -> set[str]:
    """Deno ignores a rule that it does not know, which would then never be broken."""
    listed = json.loads(_run(path, ["lint", "--no-config", "--rules", "--json"], {}))
    return {rule["code"] for rule in listed["rules"]}
