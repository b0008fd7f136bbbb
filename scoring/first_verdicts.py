"""A tester's first verdict on an attempt, whether it was made at the bench or by a run."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from decimal import Decimal
from typing import Any

from django.core.files import File
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.authorisations import require_tester
from accounts.models import Role, User
from audit import chains
from audit.compiled import related
from common.errors import Refusal
from common.grouping import grouped
from evaluations.commissions import OPEN_STAGES, changing
from evaluations.models import Commission
from scoring import bench, deferred, observations
from scoring.corrections import following, judged
from scoring.graders.attempts import AttemptState, CaseResult
from scoring.graders.records import AttemptRecord, Outcome
from scoring.history import Evaluation
from scoring.models import Attempt, AttemptEnd


def give_verdict(
    *, actor: User, attempt: Attempt, seconds: Decimal | None = None, **verdict: Any
) -> CaseResult:
    if attempt.run.driven:
        return judge_automatic_attempt(actor=actor, attempt=attempt, **verdict)
    return bench.judge(actor=actor, attempt=attempt, seconds=seconds, **verdict)


def give_many(
    *,
    actor: User,
    commission: Commission,
    rows: Sequence[tuple[Attempt, Mapping[str, Any]]],
    naming: Callable[[int], AbstractContextManager[None]],
) -> None:
    """All or none, in one change that is drafted before the lock. `naming` surrounds a row."""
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
                    _draft(drafted, evaluation, **verdict)
                else:
                    bench.draft_verdict(drafted, now=now, **verdict)
            seen[attempt] = row
        return drafted

    prepared = chains.prepared(commission.id, draft)
    with changing(commission, actor, "attempt.judged", OPEN_STAGES) as change:
        prepared().add_to(change)
        by_build = grouped((attempt for attempt, _row in rows), lambda each: each.run.build)
        for build, attempts in by_build.items():
            _conclude(change, Evaluation.of(commission).on_build(build), attempts)


def judge_automatic_attempt(
    *,
    actor: User,
    attempt: Attempt,
    outcome: str,
    cause: str = "",
    failed: Collection[str] = (),
    note: str = "",
    evidence: Sequence[File] = (),
    observation: str = "",
) -> CaseResult:
    """A tester's verdict on an attempt that an automatic run ended and could not judge."""
    require_tester(actor, attempt.run.commission.standard)
    stored = observations.store(evidence, observation)
    with changing(attempt.run.commission, actor, "attempt.judged", OPEN_STAGES) as change:
        return add_first_verdict(
            change,
            Evaluation.of(attempt.run.commission),
            actor=actor,
            attempt=attempt,
            outcome=outcome,
            cause=cause,
            failed=failed,
            note=note,
            stored=stored,
        )


def require_unjudged(evaluation: Evaluation, attempt: Attempt) -> AttemptRecord:
    ended = judged(evaluation.result(attempt.item_id), attempt)
    if ended.state == AttemptState.RUNNING:
        raise Refusal(_("An automatic run ends its own attempts. Cancel the run to stop this one."))
    if ended.state != AttemptState.STOPPED:
        raise bench.already_judged()
    return ended.record


def add_first_verdict(
    change: chains.Change, evaluation: Evaluation, *, attempt: Attempt, **verdict: Any
) -> CaseResult:
    _draft(change, evaluation, attempt=attempt, **verdict)
    return _conclude(change, evaluation, [attempt])[str(attempt.item_id)]


def _draft(
    change: chains.Change,
    evaluation: Evaluation,
    *,
    actor: User,
    attempt: Attempt,
    outcome: str,
    cause: str = "",
    note: str = "",
    failed: Collection[str] = (),
    stored: observations.Stored | None = None,
) -> None:
    """Only its records, which `_conclude` must follow. The same verdict again adds none."""
    case = evaluation.case(attempt.item_id)
    value = bench.verdict(evaluation.standard, case, outcome, cause, failed)
    verdicts = [j for j in related(attempt, "judgements") if j.dimension == "verdict"]
    if [(j.judge_id, j.value, j.note) for j in verdicts] != [(actor.id, value, note)]:
        record = require_unjudged(evaluation, attempt)
        why_cannot_pass = evaluation.method.judging.why_cannot_pass
        if outcome == Outcome.PASS and (reason := why_cannot_pass(case, record)):
            raise Refusal(reason)
        if outcome == Outcome.PASS and evaluation.outline.observed:
            observations.require(evaluation, attempt.id, stored or [])
        change.add(following(attempt, "verdict", value=value, judge=actor, note=note))
    bench.attach(change, actor, attempt, stored or [])


def _conclude(
    change: chains.Change, evaluation: Evaluation, attempts: Sequence[Attempt]
) -> dict[str, CaseResult]:
    """Under the lock, once their first verdicts are stored."""
    for attempt in attempts:
        is_pooled = attempt.run.driven and evaluation.case(attempt.item_id).pooled
        if is_pooled and deferred.DOUBTS in attempt.ending.measures:
            # Its output could not be scored while it had no verdict.
            evaluation.method.judging.auto_judge(change, evaluation, attempt)
    return evaluation.refresh({str(attempt.item_id) for attempt in attempts})


def unjudged(evaluation: Evaluation, *, imported: bool = False) -> QuerySet[Attempt]:
    """The attempts that a run ended and left for a tester to judge, and perhaps an import's."""
    made = Q(run__driven=True)
    if imported:
        made |= Q(ending__cause=AttemptEnd.Cause.ENTERED)
    active = evaluation.started().results.filter(active=True).values("item")
    ended = evaluation.attempts().filter(made, item__in=active, ending__isnull=False, voiding=None)
    return ended.exclude(judgements__dimension="verdict").order_by("started", "id")
