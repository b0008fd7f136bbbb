"""Withdrawing an import: of results, whose attempts become void, or of a room's log."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Lab, Role, User
from accounts.models.people import STAFF
from audit import batch_writing, chains
from audit.models import AuditEntry, ClosedBatch
from audit.plain_rows import as_text, dashed
from common.batch_contents import row_id
from common.errors import Refusal
from common.memory import gc_paused
from evaluations import self_service
from evaluations.commissions import OPEN_STAGES, changing, require_reason
from evaluations.models import Commission
from evaluations.models.commissions import SELF_SERVICE
from evaluations.outline import CaseOutline
from scoring.graders import panels
from scoring.graders.attempts import AttemptState, JudgedAttempt
from scoring.history import Evaluation, require_independent
from scoring.imports import sources
from scoring.imports.voiding import Voidings
from scoring.models import (
    Attempt,
    LogWithdrawal,
    Reading,
    Room,
    Withdrawal,
    WithdrawalReview,
    WithdrawnReading,
)
from scoring.rooms import deviations

# Any other measure may enter the grade, as a robot's time and energy do.
_UNGRADED_MEASURES = {"seconds", "untimed"}


def readers_of(commission: Commission) -> tuple[Role, ...]:
    """Who sees its imports."""
    return (*STAFF, Role.CLIENT) if commission.is_self_service else tuple(STAFF)


def waiting() -> QuerySet[Withdrawal]:
    return Withdrawal.objects.filter(needs_review=True, review=None)


def voided_ids(commission: Commission) -> set[str]:
    """The attempts of the withdrawn imports."""
    keys = list(sources.in_force(commission).values_list("request_key", flat=True))
    return set(map(dashed, _imported(commission, keys).values_list(as_text("id"), flat=True)))


def require_decided(commission: Commission) -> None:
    if waiting().filter(commission=commission).exists():
        raise Refusal(_("The withdrawal of an import still waits for a reviewer."))


@gc_paused()
@batch_writing.retried
def withdraw(*, actor: User, commission: Commission, key: str, reason: str) -> Withdrawal:
    """At once where the product can only lose by it, or no grade is at stake.

    Otherwise a reviewer decides.
    """
    self_service.require_testing(actor, commission)
    require_reason(reason)
    withdrawal = Withdrawal(commission=commission, request_key=key, actor=actor, reason=reason)
    voidings = Voidings(commission, standing(withdrawal))
    found = next((each for each in sources.imports_of(commission) if each.key == key), None)
    if found is None or not found.standing:
        raise Refusal(_("Nothing of this import still counts."))
    if waiting().filter(commission=commission, request_key=key).exists():
        raise Refusal(_("The withdrawal of an import still waits for a reviewer."))
    withdrawal.name = found.file
    withdrawal.needs_review = not commission.is_self_service and (
        sum(_is_plain_pass(*judged) for judged in attempts_of(withdrawal)) < found.standing
    )
    written = nullcontext() if withdrawal.needs_review else voidings.written(actor, reason)
    stages = (*OPEN_STAGES, SELF_SERVICE)
    with written as void, changing(commission, actor, "import.withdrawn", stages) as change:
        voidings.require_current()
        change.add(withdrawal)
        if void:
            void(change)
    return withdrawal


@gc_paused()
@batch_writing.retried
def decide(*, actor: User, withdrawal: Withdrawal, approved: bool, reason: str) -> None:
    commission = withdrawal.commission
    actor.require(Role.REVIEWER)
    require_reason(reason)

    @contextmanager
    def locked() -> Iterator[chains.Change]:
        with changing(commission, actor, "withdrawal.reviewed", OPEN_STAGES) as change:
            require_independent(actor, Role.REVIEWER, commission)
            if actor.id == withdrawal.actor_id and not Lab.current().shared_roles:
                raise Refusal(_("You took part in this test, so someone else must decide."))
            if not waiting().filter(id=withdrawal.id).exists():
                raise Refusal(_("This has already been decided."))
            yield change

    review = partial(WithdrawalReview, withdrawal=withdrawal, actor=actor, reason=reason)
    with locked() as change:
        if not approved:
            change.add(review(approved=False))
            return
    voidings = Voidings(commission, standing(withdrawal))
    reasons = "\n".join(dict.fromkeys([withdrawal.reason, reason]))
    with voidings.written(actor, reasons) as void, locked() as change:
        voidings.require_current()
        change.add(review(approved=True))
        void(change)


def attempts_of(withdrawal: Withdrawal) -> list[tuple[JudgedAttempt, CaseOutline]]:
    """Those that are not void yet and whose case is in the plan, as they count on their build."""
    rows = standing(withdrawal)
    ids = set(map(dashed, rows.values_list(as_text("id"), flat=True)))
    evaluation = Evaluation.of(withdrawal.commission)
    return [
        (attempt, result.case)
        for build in set(rows.values_list("run__build", flat=True))
        for result in evaluation.on_build(build).results().values()
        for attempt in result.attempts
        if attempt.record.id in ids
    ]


def standing(withdrawal: Withdrawal) -> QuerySet[Attempt]:
    return _imported(withdrawal.commission, [withdrawal.request_key]).filter(voiding=None)


def _imported(commission: Commission, keys: Collection[str]) -> QuerySet[Attempt]:
    """By item and key, which an index has, so that no other build is read."""
    return Attempt.objects.filter(item__in=commission.items.all(), request_key__in=keys)


def _is_plain_pass(attempt: JudgedAttempt, case: CaseOutline) -> bool:
    """A pass that has no score, measure or rating which another try could better."""
    record = attempt.record
    rated = record.calls.get(panels.DIMENSION)
    measured = case.pooled or record.measures.keys() - _UNGRADED_MEASURES
    return attempt.state == AttemptState.PASSED and not (rated or measured)


@dataclass
class ImportedLog:
    # Its place in the lab's audit trail.
    seq: int
    file: str
    time: datetime
    actor: str
    first: Reading
    withdrawal: LogWithdrawal | None


def logs_of(room: Room) -> list[ImportedLog]:
    """Newest first."""
    fields = ("seq", "details__file", "time", "actor__name", "records__0")
    rows: list[Any] = [
        (*row, row_id(id, 1) if kind == ClosedBatch.KIND else id)
        for *row, (kind, id, _digest) in _log_entries().order_by("-seq").values_list(*fields)
    ]
    first = room.readings.filter(id__in=[row[-1] for row in rows]).select_related("instrument")
    readings = {str(reading.id): reading for reading in first}
    withdrawn = {each.entry_seq: each for each in room.withdrawals.select_related("actor")}
    return [
        ImportedLog(seq, file["name"], time, actor, readings[id], withdrawn.get(seq))
        for seq, file, time, actor, id in rows
        if id in readings
    ]


@gc_paused()
@batch_writing.retried
def withdraw_log(*, actor: User, room: Room, seq: int, reason: str) -> None:
    """Its readings cover nothing from now on. A reviewer decides on attempts that began on them."""
    actor.require(Role.MANAGER, Role.TESTER)
    require_reason(reason)
    log = next((each for each in logs_of(room) if each.seq == seq), None)
    earlier = log and log.withdrawal
    if earlier and (earlier.actor, earlier.reason) == (actor, reason):
        return
    if log is None or earlier:
        raise Refusal(_("Nothing of this import still counts."))
    ids = _readings_in(_log_entries().get(seq=seq))
    withdrawal = LogWithdrawal(room=room, entry_seq=seq, name=log.file, actor=actor, reason=reason)
    # Another's withdrawal of the same log meets this one in a unique index.
    with batch_writing.writing(chains.LAB) as batch:
        batch.add_one(withdrawal)
        template, withdrawn = WithdrawnReading(withdrawal=withdrawal), set(ids)
        for some in batch.steps(ids):
            batch.add(template, {"id": batch.ids(len(some)), "reading_id": some})
        with chains.change(chains.LAB, actor, "log.withdrawn") as change:
            batch.close(change)
            change.note(name=log.file, reason=reason)
            deviations.check_withdrawn(log.first, withdrawn)


def _readings_in(entry: AuditEntry) -> list[str]:
    kind, id, _digest = entry.records[0]
    if kind != ClosedBatch.KIND:
        return [id for _kind, id, _digest in entry.records]
    own = Reading.objects.filter(id__range=(id, row_id(id))).order_by("id")
    return list(map(dashed, own.values_list(as_text("id"), flat=True)))


def _log_entries() -> QuerySet[AuditEntry]:
    entries = AuditEntry.objects.filter(chain=chains.LAB, action="readings.recorded")
    return entries.filter(actor__isnull=False, details__has_key="file")
