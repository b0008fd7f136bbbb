"""Shell: Bash runs the tests, and each call of the answer is a process of its own."""

import json
import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from methods.coding.execution import linters, processes, sandbox, toolchains
from methods.coding.execution.languages.base import HARNESS, Program, Suite, at_hand
from methods.coding.execution.outcomes import Limits, Outcome
from methods.coding.rules.languages.shell import LANGUAGE

PROBE = "[ -r <(:) ]"
_OWN_PATH = re.compile(r"(?<=\$\{)BASH_SOURCE(?:\[0\])?|(?<=\$)BASH_SOURCE\b")
_UNPARSED = ("SC1070", "SC1072", "SC1073", "SC1088", "SC1089")


def toolchain() -> Path:
    return toolchains.find("bash", "bash", "bash")


def run(suite: Suite, program: Program, limits: Limits) -> Outcome:
    bash = toolchain()
    proxies = (f'{name}() {{ call_answer {shlex.quote(name)} "$@"; }}\n' for name in suite.names)
    stand_in = _harness("solution").replace("# proxies\n", "".join(proxies))
    files = at_hand({**program.files, "solution.sh": program.code})
    # Mounted there, it cannot be replaced by the answer.
    files["/tmp/solution.sh"] = stand_in.encode()
    path = ":".join([*suite.search_path, "/usr/bin", "/bin"])
    # Debian's `awk` is a link through /etc, and `<(…)` and /dev/stdin are links through /proc.
    needs = [bash, *toolchains.conda_prefix(bash), Path("/etc/alternatives")]
    environment = {"PATH": path, "SOLUTION": "/tmp/solution.sh"}
    view = sandbox.View(needs, suite.shown_libraries, files, environment, proc=True)
    prelude = "\n".join([_harness("prelude"), *suite.given_functions])
    job = [prelude, _OWN_PATH.sub("0", suite.tests) + _uncalled(suite.tests)]
    # Bash would read start-up files if its input is a socket.
    command = [str(bash), "--norc", "-c", _harness("judge")]
    return processes.run_with_token(command, view, job, limits)


def idle_answer(suite: Suite) -> str:
    return "".join(f"{name}() {{ :; }}\n" for name in suite.names)


def _harness(name: str) -> str:
    return (HARNESS / "shell" / f"{name}.sh").read_text("utf-8")


def _uncalled(tests: str) -> str:
    """Calls of the `test…` functions that nothing calls."""
    words = re.findall(r"[\w-]+", tests)
    names = [each.name for each in LANGUAGE.definitions(tests) if each.name.startswith("test")]
    calls = "".join(f"\n{name}; (( ! $? )) || exit 1" for name in names if words.count(name) == 1)
    return calls and f"\n(( ! $? )) || exit 1{calls}"


def _findings(code: str, rules: Sequence[str]) -> Iterator[linters.Finding]:
    linters.require_known("shellcheck", rules, [r for r in rules if re.fullmatch(r"SC\d{4}", r)])
    dialect = [] if re.match(r"#!.*\b(ba|da|k)?sh\b", code) else ["--shell=bash"]
    command = [_shellcheck(), "--norc", "--format=json1", *dialect]
    for found in json.loads(linters.output(command, {"answer.sh": code}))["comments"]:
        if (rule := f"SC{found['code']}") in (*rules, *_UNPARSED):
            yield linters.SYNTAX if rule in _UNPARSED else rule, found["line"], found["message"]


def _shellcheck() -> str:
    return str(toolchains.find("shellcheck", "shellcheck", "shellcheck"))


LINTER = linters.Linter("shellcheck", _shellcheck, _findings, r"#\s*shellcheck")
