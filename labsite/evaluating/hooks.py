"""What a method adds to `gradelab eval`. Its spec names one subclass of `Evaluator`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from devices.adapters.contract import Finish, Job, Watcher
from evaluations.case_sets.sheets import CaseSheet
from evaluations.case_text import write
from evaluations.hooks import Explaining
from evaluations.outline import CaseOutline
from scoring.graders.attempts import CaseResult


class ReadyAnswers(NamedTuple):
    # By a case's key, one for each sample, in whatever form `Evaluator.check` takes.
    by_case: Mapping[str, Sequence[Any]]
    notes: Sequence[str]


@dataclass(frozen=True)
class Verdict:
    # None is undecided.
    passed: bool | None
    reason: str = ""
    # As the lab's grader has them. None is not measured.
    scores: Mapping[str, Any] = field(default_factory=dict)


class Evaluator:
    """Made once for a command, and shared by its threads. `Any` is the method's own class."""

    sheet: ClassVar[CaseSheet]
    explaining: ClassVar[Explaining]
    # Whatever decides a result besides case and endpoint, such as the judges. It holds no key.
    setting: object = None
    simulated = False

    def __init__(self, standard: Any) -> None:
        self.standard = standard

    def conventions(self, samples: int) -> Any:
        return self.standard.conventions

    def labels(self, case: Any) -> dict[str, str]:
        """Those that a plan would add to the case's own."""
        return {}

    def require_ready(self, cases: Sequence[Any]) -> None:
        """Refuses, before any is asked, cases that this machine could not check."""

    def read_answers(self, cases: Sequence[CaseOutline], content: bytes, name: str) -> ReadyAnswers:
        raise NotImplementedError

    def ask(self, adapter: Any, job: Job, watcher: Watcher) -> Finish:
        """One checked answer. With a `cause`, a fault left it undecided, as its `note` says."""
        raise NotImplementedError

    def check(self, answer: Any, job: Job, watcher: Watcher) -> Finish:
        """As `ask`, for a ready-made answer."""
        raise NotImplementedError

    def detail(self, finish: Finish) -> str:
        """What else helps to see why it failed, such as a test's error."""
        return ""

    def verdict(self, grade: Any, result: CaseResult) -> Verdict:
        """Of an answer that came."""
        raise NotImplementedError

    def figures(self, grade: Any) -> dict[str, Any]:
        """Those of the grader's that mean something without a lab."""
        return grade.figures

    def headlines(self, figures: Mapping[str, Any]) -> dict[str, str]:
        """For the builds side by side: some of `figures`, by their labels."""
        return {}

    def case_text(self, case: Any) -> tuple[str, str]:
        """Its input, and what is expected."""
        return self.explaining.case(case) if self.explaining.case else (write(case), "")
