"""The limits that code runs under, and what can come of running it."""

from dataclasses import dataclass
from typing import Literal

from common.errors import Refusal
from common.errors import gettext as _

MEBIBYTE = 2**20

Cause = Literal[
    "passed", "failed", "syntax", "error", "exited", "time", "memory", "output", "disk", "form"
]


class LabFault(Refusal):
    """The lab could not check the code, which therefore neither passed nor failed."""


class NoSandbox(LabFault):
    """This machine cannot isolate code, so none is run."""


class NoToolchain(NoSandbox):
    """This machine lacks a program that only some languages need."""


@dataclass(frozen=True)
class Limits:
    # Of processor time, so that a busy machine fails no code.
    seconds: float = 10
    memory: int = 512 * MEBIBYTE
    # Threads count too, and Node has several.
    processes: int = 32
    output: int = MEBIBYTE
    disk: int = 16 * MEBIBYTE
    files: int = 10_000

    @property
    def clock_seconds(self) -> float:
        """When code that only waits is stopped."""
        return 3 * self.seconds


# For a compiler, whose work is not charged to the answer.
COMPILING = Limits(seconds=60, memory=2048 * MEBIBYTE, processes=64, disk=256 * MEBIBYTE)


@dataclass(frozen=True)
class Outcome:
    cause: Cause
    # The error in English, and the end of what was printed. Both can quote the case's tests.
    detail: str = ""
    output: str = ""

    @property
    def passed(self) -> bool:
        return self.cause == "passed"

    @property
    def sentence(self) -> str:
        """Quotes nothing, so a client may read it."""
        return describe(self.cause)


class NotRun(Exception):
    """The answer failed before any test, as when it does not compile."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


def describe(cause: str) -> str:
    return {
        "passed": _("It passed the check."),
        "failed": _("It gave a wrong result."),
        "syntax": _("It has a syntax error, or does not compile."),
        "error": _("It stopped with an error."),
        "exited": _("It ended before the tests were through."),
        "time": _("It ran past the time limit."),
        "memory": _("It went past the memory limit."),
        "output": _("It went past the output limit."),
        "disk": _("It went past the disk limit."),
        "form": _("It does not have the form that was asked for."),
    }[cause]
