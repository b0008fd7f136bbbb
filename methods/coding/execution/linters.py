"""What a language says of its linter, and how one is called."""

import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from common.errors import gettext as _
from methods.coding.execution import toolchains
from methods.coding.execution.outcomes import LabFault

# The rule of code that cannot be read. It has the first severity of any rule set.
SYNTAX = "syntax"
_SECONDS = 60
# A rule, a line and a message.
Finding = tuple[str, int, str]


@dataclass(frozen=True)
class Linter:
    name: str
    # Raises `LabFault` if it is missing.
    program: Callable[[], str | Path]
    # Of the code, under these rules alone.
    findings: Callable[[str, Sequence[str]], Iterable[Finding]]
    # The start of a comment that would switch a rule off.
    suppression: str = "(?!)"
    version_argument: str = "--version"
    # For one that checks types, the ending of the files that it must read together.
    reads_all: str = ""

    def read(self, code: str, rules: Sequence[str]) -> Iterable[Finding]:
        """Suppression comments are misspelt, at the same length."""
        return self.findings(re.sub(self.suppression, lambda m: m[0][:-1] + "_", code), rules)

    def version(self) -> str:
        return _version(str(self.program()), self.version_argument)


def call(
    command: Sequence[str | Path], files: Mapping[str, str], **environment: str
) -> "subprocess.CompletedProcess[str]":
    """In a temporary folder that holds the files."""
    with tempfile.TemporaryDirectory() as folder:
        for name, code in files.items():
            Path(folder, name).write_bytes(code.encode(errors="replace"))
        environment |= {"DENO_NO_UPDATE_CHECK": "1", "DENO_DIR": folder, "NO_COLOR": "1"}
        environment |= {name: os.getenv(name, "") for name in ("PATH", "SYSTEMROOT")}
        # conda's scripts find their files through it, and the environment may not be activated.
        for prefix in toolchains.conda_prefix(Path(command[0])):
            environment |= {"CONDA_PREFIX": str(prefix), "JAVA_HOME": str(prefix / "lib/jvm")}
        try:
            return subprocess.run(
                command,
                cwd=folder,
                env={**environment, "LANG": "C.UTF-8"},
                capture_output=True,
                timeout=_SECONDS,
                encoding="utf-8",
                errors="replace",
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise failed(command[0], type(error).__name__) from None


def output(command: Sequence[str | Path], files: Mapping[str, str]) -> str:
    """Of a linter that takes the files as its last arguments."""
    done = call([*command, *files], files)
    if done.returncode not in (0, 1) or not done.stdout.strip():
        raise failed(command[0], done.stderr)
    return done.stdout


def require_known(linter: str, rules: Iterable[str], known: Collection[str]) -> None:
    """For a linter that ignores a rule that it does not know, which would never be broken."""
    if unknown := [rule for rule in rules if rule not in known]:
        raise failed(linter, f"unknown rule {unknown[0]}")


def failed(linter: str | Path, cause: str) -> LabFault:
    names = {"linter": Path(linter).stem, "cause": " ".join(cause.split())[:300]}
    return LabFault(_("%(linter)s could not check the code: %(cause)s") % names)


@cache
def _version(path: str, argument: str) -> str:
    if found := re.search(r"\d+\.\d\S*", printed := output([path, argument], {})):
        return found[0]
    raise failed(path, printed)
