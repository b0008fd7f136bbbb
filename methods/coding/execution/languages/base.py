"""What the sandbox needs to know of a language."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from common.errors import gettext as _
from methods.coding.execution import sandbox
from methods.coding.execution.linters import Linter
from methods.coding.execution.outcomes import LabFault, Limits, Outcome
from methods.coding.rules.languages import LANGUAGES

HARNESS = Path(__file__).parents[1] / "harness"
_FILE_NAME = re.compile(r"\w[\w.+-]*(/\w[\w.+-]*)*")


@dataclass(frozen=True)
class Suite:
    language: str
    tests: str
    entry_point: str = ""
    # The reference as a whole program, and the code that the question gave.
    reference: str = ""
    stub: str = ""
    # Folders that the lab trusts, for the language's search path.
    libraries: tuple[Path, ...] = ()

    @property
    def names(self) -> list[str]:
        """What the answer is asked to define. The tests take these from it even if built in."""
        defined = LANGUAGES[self.language].function_names(self.reference)
        return sorted({self.entry_point, *defined} - {""})

    @property
    def given_functions(self) -> list[str]:
        """The stub's finished helpers. The tests use their own copy, which no answer redefines."""
        if not (self.reference and self.stub):
            return []
        language = LANGUAGES[self.language]
        return language.finished_helpers(self.stub, self.reference, self.entry_point)

    @property
    def shown_libraries(self) -> dict[str, Path]:
        return {f"lab-{number}": folder for number, folder in enumerate(self.libraries)}

    @property
    def search_path(self) -> list[str]:
        """Where the sandbox shows `libraries`."""
        return [f"{sandbox.LIBRARIES}/{name}" for name in self.shown_libraries]


@dataclass(frozen=True)
class Program:
    code: str
    # Further files by their relative paths. They are trusted no more than the code.
    files: Mapping[str, str]

    def __post_init__(self) -> None:
        if unfit := [name for name in self.files if not _FILE_NAME.fullmatch(name)]:
            raise LabFault(_("“%s” cannot be the name of a program's file.") % unfit[0][:100])

    def sources(self, suffix: str) -> dict[str, str]:
        return {name: text for name, text in self.files.items() if name.endswith(suffix)}


def placed(files: Mapping[str, str]) -> dict[str, bytes]:
    """For a `sandbox.View`."""
    return {f"{sandbox.PROGRAM}/{n}": text.encode(errors="replace") for n, text in files.items()}


def at_hand(files: Mapping[str, str]) -> dict[str, bytes]:
    """`placed`, and in the working folder too, where a bare name finds them."""
    return {
        place: content
        for path, content in placed(files).items()
        for place in (path, path.replace(sandbox.PROGRAM, "/tmp", 1))
    }


class Runner(Protocol):
    """A module of this package, named as its language is."""

    LINTER: Linter
    # Tests that pass without an answer, to try the toolchain.
    PROBE: str

    def toolchain(self) -> Path:
        """Where it is installed. Raises `LabFault` if it is not."""

    def run(self, suite: Suite, program: Program, limits: Limits) -> Outcome:
        """Raises `LabFault` for tests of which some would not run, and may raise `NotRun`."""

    def idle_answer(self, suite: Suite) -> str:
        """Has the reference's functions, and they do nothing."""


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
