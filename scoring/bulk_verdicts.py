"""Many first verdicts in one change, checked before the lock is taken."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any

from django.utils import timezone

from accounts.authorisations import require_tester
from accounts.models import Role, User
from audit import chains
from common.grouping import grouped
from evaluations.commissions import OPEN_STAGES, changing
from evaluations.models import Commission
from scoring import bench, corrections, observations
from scoring.history import Evaluation
from scoring.models import Attempt


def give(
    *,
    actor: User,
    commission: Commission,
    rows: Sequence[tuple[Attempt, Mapping[str, Any]]],
    naming: Callable[[int], AbstractContextManager[None]],
) -> None:
    """All or none, each as `corrections.give_verdict`. `naming` surrounds the row at a place."""
    actor.require(Role.TESTER)
    now = timezone.now()
    said = [observations.store(observation=row.get("observation", "")) for _attempt, row in rows]

    def draft() -> chains.Draft:
        drafted, evaluation = chains.Draft(), Evaluation.of(commission)
        seen: dict[Attempt, Mapping[str, Any]] = {}
        for place, ((attempt, row), stored) in enumerate(zip(rows, said, strict=True)):
            verdict = {name: value for name, value in row.items() if name != "observation"}
            verdict |= {"actor": actor, "attempt": attempt, "stored": stored}
            with naming(place):
                if attempt in seen:
                    if seen[attempt] != row:
                        raise bench.already_judged()
                elif attempt.run.driven:
                    require_tester(actor, commission.standard)
                    corrections.draft_first_verdict(drafted, evaluation, **verdict)
                else:
                    bench.draft_verdict(drafted, now=now, **verdict)
            seen[attempt] = row
        return drafted

    prepared = chains.prepared(commission.id, draft)
    with changing(commission, actor, "attempt.judged", OPEN_STAGES) as change:
        prepared().add_to(change)
        by_build = grouped((attempt for attempt, _row in rows), lambda each: each.run.build)
        for build, attempts in by_build.items():
            corrections.conclude(change, Evaluation.of(commission).on_build(build), attempts)
