"""An answer against a case's tests, in whichever language."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from common.errors import gettext as _
from methods.coding.execution import sandbox
from methods.coding.execution.languages import RUNNERS
from methods.coding.execution.languages.base import Program, Suite
from methods.coding.execution.outcomes import LabFault, Limits, NotRun, Outcome
from methods.coding.rules.replies.source import MAX_CODE

MAX_FILES = 50


def require_sandbox(language: str = "python") -> None:
    """Raises `LabFault`, with the reason, unless code in this language can be run here."""
    outcome, _compiled = _run(Suite(language, RUNNERS[language].PROBE), Program("", {}), Limits())
    if not outcome.passed:
        raise sandbox.refusal(outcome.detail or outcome.output or outcome.sentence)


def lacking(languages: Iterable[str]) -> dict[str, str]:
    """What to install for each language whose toolchain or linter is missing. It runs nothing."""
    advice = {}
    for language in filter(RUNNERS.__contains__, languages):
        try:
            RUNNERS[language].toolchain()
            RUNNERS[language].LINTER.program()
        except LabFault as lack:
            advice[language] = str(lack)
    return advice


def run_tests(
    language: str,
    code: str,
    tests: str,
    *,
    entry_point: str = "",
    reference: str = "",
    stub: str = "",
    files: Mapping[str, str] | None = None,
    reference_files: Mapping[str, str] | None = None,
    libraries: Sequence[Path] = (),
    limits: Limits | None = None,
) -> Outcome:
    """`files` go with the code, and `reference_files` with the reference, as in `Program`.

    The rest is as in `Suite`.
    """
    if not tests.strip():
        raise LabFault(_("The case has no tests to run."))
    files = files or {}
    if len(code) + sum(map(len, files.values())) > MAX_CODE:
        return Outcome("output", f"The code is longer than {MAX_CODE} characters.")
    if len(files) > MAX_FILES:
        return Outcome("output", f"The program has more than {MAX_FILES} files.")
    suite = Suite(language, tests, entry_point, reference, stub, tuple(libraries))
    outcome, compiled = _run(suite, Program(code, files), limits or Limits())
    if not compiled:
        _require_compilable(suite, tuple((reference_files or {}).items()))
    return outcome


def idle_answer(language: str, reference: str, entry_point: str = "") -> str:
    """It has the reference's functions, and they do nothing. Sound tests fail it."""
    return RUNNERS[language].idle_answer(Suite(language, "", entry_point, reference))


def _run(suite: Suite, program: Program, limits: Limits) -> tuple[Outcome, bool]:
    """With whether it got as far as the tests."""
    try:
        return RUNNERS[suite.language].run(suite, program, limits), True
    except NotRun as stopped:
        return stopped.outcome, False
    except OSError as error:
        raise LabFault(_("The sandbox could not be started: %s.") % error.strerror) from error


@lru_cache(maxsize=1024)
def _require_compilable(suite: Suite, files: tuple[tuple[str, str], ...]) -> None:
    """A compiler's error is the answer's only if the tests compile with the reference."""
    if not suite.reference:
        return require_sandbox(suite.language)
    outcome, compiled = _run(suite, Program(suite.reference, dict(files)), Limits())
    if not compiled:
        message = _("The case's tests do not compile with its reference: %s")
        raise LabFault(message % (outcome.detail or outcome.sentence))
