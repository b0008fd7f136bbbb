"""What the sandbox needs to know of a language."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from common.errors import gettext as _
from methods.coding.execution.outcomes import LabFault
from methods.coding.rules.replies.code import function_names
from methods.coding.rules.replies.stubs import before_entry, last_function
from methods.coding.rules.syntax import statements

HARNESS = Path(__file__).parents[1] / "harness"


@dataclass(frozen=True)
class Suite:
    language: str
    tests: str
    entry_point: str = ""
    # The reference as a whole program, and the code that the question gave.
    reference: str = ""
    stub: str = ""

    @property
    def names(self) -> list[str]:
        """What the answer is asked to define. The tests take these from it even if built in."""
        return sorted({self.entry_point, *function_names(self.reference, self.language)} - {""})

    @property
    def given_functions(self) -> list[str]:
        """The stub's finished helpers. The tests use their own copy, which no answer redefines."""
        if not (self.reference and self.stub):
            return []
        entry = self.entry_point or last_function(self.stub, self.language)
        before = before_entry(self.stub, entry, self.language)
        if not function_names(before, self.language):
            return []
        kept = statements(self.reference, self.language)
        return [
            text
            for text in statements(before, self.language)
            if text in kept and function_names(text, self.language) and not text.startswith("class")
        ]


@dataclass(frozen=True)
class Launch:
    """The command starts the tests' process, which starts the answer's.

    It gets five descriptors as arguments: the report, then the read and write ends of the pipe for
    requests to the answer, and of the one for its replies. It reports `broken` or `started` before
    the answer runs, and then a cause with its detail.
    """

    command: list[str]
    # The files and folders of the runtime, and packages to show in `sandbox.LIBRARIES`.
    needs: Sequence[Path]
    libraries: Sequence[Path] = ()
    # Standard input holds these bytes and then the job, as JSON.
    prelude: bytes = b""
    job: Mapping[str, Any] = field(default_factory=dict)


class Language(Protocol):
    """A module of this package."""

    def launch(self, suite: Suite, code: str) -> Launch:
        """Raises `LabFault` for tests of which some would not run."""

    def idle_answer(self, names: Collection[str]) -> str:
        """Defines each name as a function that does nothing."""


def never_run(name: str) -> LabFault:
    if name == "check":
        return LabFault(_("The case's tests define “check”, but it names no entry point."))
    message = _("The tests in “%s” would never run. Call it, or give it a test's name of its own.")
    return LabFault(message % name)


def asserting(uses: Mapping[str, Collection[str]], direct: Collection[str]) -> set[str]:
    """The functions that assert, themselves or through another that they use."""
    found = set(direct)
    while more := {name for name in uses.keys() - found if not found.isdisjoint(uses[name])}:
        found |= more
    return found
