"""Trials on a rig with no interface: at the bench, or from a log.

The meter is read after the stopwatch stops, so the stop is kept as a judgement, and the attempt
gets its ending, with all its measures, together with the verdict.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta
from decimal import Decimal
from functools import partial
from typing import Any, cast

from django.core.files import File
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.authorisations import require_tester
from accounts.models import Role, User
from audit import chains, files
from common import canonical
from common.errors import Refusal
from evaluations.changes import Changes, Status, Upload
from evaluations.commissions import OPEN_STAGES, changing
from evaluations.models import Commission
from evaluations.outline import CaseOutline
from methods.robots.rules.grader import INTERVENTION, cut_short, interventions
from methods.robots.rules.schema import REAL, RobotsStandard
from methods.robots.services.logs import COMPLETED, LAB_FAULT, Logged, read_changes
from scoring import bench, corrections, observations
from scoring.clock import Stop
from scoring.graders.attempts import CaseResult
from scoring.graders.records import AttemptRecord, Outcome
from scoring.history import Evaluation
from scoring.imports import bulk
from scoring.models import Attempt, AttemptEnd, Evidence, Judgement
from scoring.readiness import Readiness

_STOPWATCH = "stopwatch"


def is_on_site(case: CaseOutline) -> bool:
    return case.labels["mode"] == REAL


def why_cannot_pass(case: CaseOutline, record: AttemptRecord) -> str:
    if not is_on_site(case):
        return _("Only the simulator can pass a simulated trial.")
    if cut_short(record):
        return _("This trial was cut short before it was measured, so it cannot pass.")
    return _("Completed with help, which is not a success.") if interventions(record) else ""


def stop_of(record: AttemptRecord) -> Stop | None:
    stops = record.calls.get(_STOPWATCH)
    return Stop.from_measures(stops[0].value) if stops else None


def intervene(*, actor: User, attempt: Attempt, seen: int) -> None:
    """`seen` is the count that the page showed, so that a request sent twice counts once."""
    now = Stop.at(attempt.started, timezone.now(), None)
    with _under_way(actor, attempt, "trial.assisted") as (change, _evaluation, record):
        if stop_of(record) is None and seen == (interventions(record) or 0):
            _note(change, actor, attempt, INTERVENTION, now)


def stop(*, actor: User, attempt: Attempt, seconds: Decimal | None = None) -> None:
    """`seconds` is what the tester's own clock showed when they stopped it."""
    # Read before waiting for the lock, which is not the robot's time.
    now = Stop.at(attempt.started, timezone.now(), seconds)
    with _under_way(actor, attempt, "attempt.stopped") as (change, _evaluation, record):
        if stop_of(record) is None:
            _note(change, actor, attempt, _STOPWATCH, now)


def conclude(
    *,
    actor: User,
    attempt: Attempt,
    result: str,
    helped: int,
    energy: Decimal | None = None,
    note: str = "",
    evidence: Sequence[File] = (),
    observation: str = "",
) -> CaseResult:
    actor.require(Role.TESTER)
    stored = observations.store(evidence, observation)
    with _under_way(actor, attempt, "attempt.judged") as (change, evaluation, record):
        if (stopped := stop_of(record)) is None:
            raise Refusal(_("Stop the clock first."))
        if helped < (noted := interventions(record) or 0):
            raise Refusal(_("Interventions noted during the trial: %d. They stay.") % noted)
        if result == LAB_FAULT and not note:
            raise Refusal(_("Say what the lab's fault was, for the reviewer."))
        case = evaluation.case(attempt.item_id)
        trial = Logged(
            case=case,
            result=result,
            seconds=stopped.seconds,
            interventions=helped,
            energy=energy,
            note=note,
        )
        if trial.passes:
            observations.require(evaluation, attempt.id, stored)
        ended = attempt.started + timedelta(seconds=float(stopped.seconds))
        said, earlier = _entered(evaluation, trial), list(attempt.judgements.all())
        ending = AttemptEnd(attempt=attempt, ended=ended, cause=AttemptEnd.Cause.STOPPED)
        ending.actor, ending.measures = actor, {**said.measures, **stopped.as_measures()}
        own = Judgement(value=said.verdict(evaluation), judge=actor, note=said.note)
        change.add(ending, *bench.timed_verdicts(attempt, stopped, case.time_limit, own, earlier))
        bench.attach(change, actor, attempt, stored)
        return evaluation.refresh([case.item])[case.item]


def review(evaluation: Evaluation, file: Upload) -> Changes[Logged]:
    """What a log would add."""
    standard, cases = cast(RobotsStandard, evaluation.standard), evaluation.outline.cases
    readiness = Readiness.of(evaluation, timezone.now())
    changes = read_changes(standard, cases, file.content, file.name, file.encoding)
    for change in changes.having(Status.NEW):
        if _is_unobserved(evaluation, change.value):
            change.fail(_needs_observation(change.value))
    return bulk.preview(evaluation, changes, file.sha256, partial(_entered, evaluation), readiness)


def import_log(
    *,
    actor: User,
    commission: Commission,
    trials: Sequence[Logged],
    log: File,
    file: Upload | None = None,
) -> int:
    """Record all the trials or none, with the log as the evidence of each.

    `file` is what was uploaded, where the evidence is only a part of it.
    """
    require_tester(actor, commission.standard)
    stored = files.store(log)
    source, name = (file.sha256, file.name) if file else (stored["sha256"], stored["name"])
    words = {trial.observation for trial in trials}
    said = {each: observations.store(observation=each) for each in words}

    def entered(evaluation: Evaluation) -> list[bulk.Entered]:
        for trial in trials:
            if not is_on_site(evaluation.case(trial.case.item)):
                raise Refusal(_("Only the simulator can pass a simulated trial."))
            if _is_unobserved(evaluation, trial):
                raise Refusal(_needs_observation(trial))
        is_marked = evaluation.outline.observed or any(words)
        whole = {**stored, "source": Evidence.Source.LOG if is_marked else ""}
        return [_entered(evaluation, trial, [whole, *said[trial.observation]]) for trial in trials]

    return bulk.enter_at_bench(
        actor=actor,
        commission=commission,
        action="trials.imported",
        results_under=entered,
        source=source,
        file=name,
    )


def _is_unobserved(evaluation: Evaluation, trial: Logged) -> bool:
    return evaluation.outline.observed and trial.passes and not trial.observation


def _needs_observation(trial: Logged) -> str:
    message = _("%s is completed, so it needs an “observation”: what the robot did, or its video.")
    return message % trial.case.name


@contextmanager
def _under_way(
    actor: User, attempt: Attempt, action: str
) -> Iterator[tuple[chains.Change, Evaluation, AttemptRecord]]:
    require_tester(actor, attempt.run.commission.standard)
    if attempt.run.driven:
        raise Refusal(_("An automatic run ends its own attempts. Cancel the run to stop this one."))
    if attempt.actor_id != actor.id:
        raise Refusal(_("Another tester started this attempt. If they left it, explain that."))
    with changing(attempt.run.commission, actor, action, OPEN_STAGES) as change:
        evaluation = Evaluation.of(attempt.run.commission)
        record = corrections.judged(evaluation.result(attempt.item_id), attempt).record
        if record.seconds is not None:
            raise bench.already_judged()
        yield change, evaluation, record


def _note(change: chains.Change, actor: User, attempt: Attempt, dimension: str, time: Stop) -> None:
    noted = corrections.following(attempt, dimension, value=time.as_measures(), judge=actor)
    # Each intervention stands beside the earlier ones.
    noted.supersedes = None
    change.add(noted)


def _entered(
    evaluation: Evaluation, trial: Logged, evidence: Sequence[Mapping[str, Any]] = ()
) -> bulk.Entered:
    measures = {
        "seconds": trial.seconds,
        "task_seconds": trial.seconds,
        "interventions": Decimal(trial.interventions),
        **({} if trial.energy is None else {"energy_joules": trial.energy}),
    }
    outcome, why = Outcome.PASS if trial.passes else Outcome.FAIL, ""
    late = trial.seconds > trial.case.time_limit
    if trial.result == LAB_FAULT:
        interrupted = {"outcome": Outcome.INTERRUPTED}
        outcome = bench.storable_verdict(evaluation, interrupted, late)["outcome"]
    elif late:
        why = _("The time limit passed.")
    elif trial.result == COMPLETED and trial.interventions:
        why = _("Completed with help, which is not a success.")
    return bulk.Entered(
        item=trial.case.item,
        outcome=outcome,
        cause=LAB_FAULT if trial.result == LAB_FAULT else "",
        note=f"{why} {trial.note}".strip(),
        measures=canonical.plain(measures),
        evidence=evidence,
    )
