"""How far a commission's testing has come, from the cached results."""

from collections import Counter
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from audit.compiled import compiled
from audit.plain_rows import as_text, dashed
from common.caching import cached_property
from evaluations.outline import CaseOutline
from scoring import derived, verdicts
from scoring.graders.attempts import CaseState
from scoring.history import Evaluation
from scoring.models import Result


@dataclass
class Progress:
    cases: list[CaseOutline]
    states: dict[str, str]
    # Whose verdicts they are, where that can differ.
    source: object = ""

    def state(self, case: CaseOutline) -> str:
        return self.states.get(case.item, CaseState.OPEN)

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(map(self.state, self.cases))

    @property
    def finished(self) -> int:
        counts = self.counts
        return counts[CaseState.PASSED] + counts[CaseState.FAILED]

    @property
    def closed(self) -> set[str]:
        """The items that can take no new attempt."""
        return {case.item for case in self.cases if self.state(case) != CaseState.OPEN}

    def next_open(self, after: CaseOutline | None = None, side: str = "") -> CaseOutline | None:
        """The next case to try, on the side that the device is prepared for while any is left."""
        place = next((n + 1 for n, case in enumerate(self.cases) if case is after), 0)
        in_turn = self.cases[place:] + self.cases[:place]
        waiting = [case for case in in_turn if self.state(case) == CaseState.OPEN]
        return next((case for case in waiting if case.side == side), next(iter(waiting), None))


@compiled
def _results(run: UUID) -> QuerySet[Result, Any]:
    return Result.objects.filter(run=run).values_list(as_text("item"), "state", "active")


def _states(evaluation: Evaluation) -> dict[str, str]:
    cached = _results(evaluation.run.id) if evaluation.run else []
    return {dashed(item): "running" if active else state for item, state, active in cached}


def progress_of(evaluation: Evaluation) -> Progress:
    states = dict(derived.in_memory(_states, evaluation))
    for item, passed in (rated := verdicts.by_panel(evaluation)).items():
        states[item] = CaseState.PASSED if passed else CaseState.FAILED
    # A lowered target makes the harder cases unnecessary.
    target = evaluation.commission.target
    cases = [case for case in evaluation.outline.cases if case.level <= target]
    return Progress(
        cases, states, verdicts.SOURCES.get(verdicts.source(evaluation.method, rated), "")
    )
