"""Python and JavaScript against a case's tests, in the sandbox."""

import json
import os
import re
import secrets
import shutil
import signal
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from accounts.errors import gettext as _
from scoring.execution import sandbox
from scoring.execution.modules import as_script
from scoring.execution.outcomes import Cause, LabFault, Limits, Outcome
from scoring.execution.supervision import Ending, supervise
from scoring.replies.source import MAX_CODE

_HARNESS = Path(__file__).with_name("harness")
_REPORTED: tuple[Cause, ...] = ("failed", "syntax", "error", "exited", "memory", "disk")
_KEPT_CHARACTERS = 2000
_CHECK = re.compile(r"\bcheck\b")
_UNCALLED_CHECK = re.compile(r"^(def|function) check\(", re.MULTILINE)
# What Node prints as it aborts.
_OUT_OF_MEMORY = (b"out of memory", b"OOM", b"bad_alloc")


@dataclass(frozen=True)
class Runtime:
    command: list[str]
    needs: list[Path]


def runtime(language: str) -> Runtime:
    if language == "python":
        python = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
        libraries = [Path(sys.base_prefix, name).resolve() for name in ("lib", sys.platlibdir)]
        harness = (_HARNESS / "python.py").read_text("utf-8")
        needs = [python, *libraries, Path(sysconfig.get_path("stdlib")).resolve()]
        return Runtime([str(python), "-sSPBu", "-X", "utf8", "-c", harness], needs)
    if not (found := shutil.which("node")):
        raise LabFault(_("JavaScript cannot be run here, since Node.js is not installed."))
    node, harness = Path(found).resolve(), (_HARNESS / "javascript.js").read_text("utf-8")
    shared = (
        list((node.parents[1] / "lib").glob("*.so*")) if node.parent != Path("/usr/bin") else []
    )
    return Runtime([str(node), "--v8-pool-size=1", "-e", harness], [node, *shared])


def require_sandbox(language: str = "python") -> None:
    """Raises `LabFault`, with the reason, unless code in this language can be run here."""
    outcome = run_tests(language, "", {"python": "pass", "javascript": ";"}[language])
    if not outcome.passed:
        raise sandbox.refusal(outcome.detail or outcome.sentence)


def run_tests(
    language: str, code: str, tests: str, *, entry_point: str = "", limits: Limits | None = None
) -> Outcome:
    """Runs the code and then the tests. With an entry point, their `check` is called on it."""
    limits = limits or Limits()
    if not tests.strip():
        raise LabFault(_("The case has no tests to run."))
    if not entry_point and _UNCALLED_CHECK.search(tests) and len(_CHECK.findall(tests)) == 1:
        raise LabFault(_("The case's tests define “check”, but it names no entry point."))
    if len(code) > MAX_CODE:
        return Outcome("output", f"The code is longer than {MAX_CODE} characters.")
    if language == "javascript":
        code, tests = as_script(code), as_script(tests)
    # Only the harness knows it, and says it only after the last test.
    proof = secrets.token_hex(16)
    job = {"code": code, "tests": tests, "entry_point": entry_point, "proof": proof}
    try:
        ending = _run(runtime(language), job, limits)
    except OSError as error:
        raise LabFault(_("The sandbox could not be started: %s.") % error.strerror) from error
    return _outcome(ending, proof)


def _run(language: Runtime, job: dict[str, str], limits: Limits) -> Ending:
    system_calls = sandbox.system_call_filter()
    import fcntl  # Windows has none, and is refused above

    with _in_memory() as rules, _in_memory() as given:
        rules.write(system_calls)
        rules.seek(0)
        command = sandbox.command(language.command, language.needs, limits, rules.fileno())
        reading, writing = os.pipe()
        with os.fdopen(reading, "rb") as report, os.fdopen(writing, "wb") as harness_end:
            given.write(json.dumps({**job, "report": writing}).encode())
            given.seek(0)
            # Else the code could write to its standard input without limit.
            fcntl.fcntl(given, fcntl.F_ADD_SEALS, fcntl.F_SEAL_GROW)
            return supervise(command, given, report, [rules, harness_end], limits)


def _in_memory() -> IO[bytes]:
    return os.fdopen(os.memfd_create("job", os.MFD_ALLOW_SEALING | os.MFD_CLOEXEC), "w+b")


def _outcome(ending: Ending, proof: str) -> Outcome:
    output = _kept(ending.output)
    first, _newline, rest = bytes(ending.report).partition(b"\n")
    # The first line is written before the code runs, so the code cannot blame the lab.
    if first == b"broken":
        raise LabFault(_("The case's tests cannot be run: %s") % _kept(rest))
    if first != b"started":
        raise sandbox.refusal(output.strip().rstrip(".") or f"exit status {ending.status}")
    if ending.limit:
        return Outcome(ending.limit, output=output)
    if ending.status < 0:
        raise LabFault(_("The sandbox was stopped from outside."))
    if rest == f"{proof}\n".encode():
        # Node's own test runner tells of a failure only through the exit status.
        return Outcome("failed" if ending.status else "passed", output=output)
    said, _newline, detail = rest.partition(b"\n")
    if cause := next((cause for cause in _REPORTED if cause.encode() == said), None):
        return Outcome(cause, _kept(detail), output)
    if ending.status > 128 and any(sign in ending.output for sign in _OUT_OF_MEMORY):
        return Outcome("memory", output=output)
    if ending.status == 128 + signal.SIGXCPU:
        return Outcome("time", output=output)
    return Outcome("exited", f"Exit status {ending.status}.", output)


def _kept(written: bytes | bytearray) -> str:
    text = written[-4 * _KEPT_CHARACTERS :].decode(errors="replace")
    return text[-_KEPT_CHARACTERS:].replace("\0", "\ufffd")
