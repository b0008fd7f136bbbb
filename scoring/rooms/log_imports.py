"""A room's imported logs, and withdrawing one."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Role, User
from audit import batches, chains
from audit.models import AuditEntry
from common.errors import Refusal
from evaluations.commissions import require_reason
from scoring.models import LogWithdrawal, Reading, Room, WithdrawnReading
from scoring.rooms import deviations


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
    fields = ("seq", "details__file", "time", "actor__name", "records__0__1")
    rows = list(_entries().order_by("-seq").values_list(*fields))
    first = room.readings.filter(id__in=[row[-1] for row in rows]).select_related("instrument")
    readings = {str(reading.id): reading for reading in first}
    withdrawn = {each.entry_seq: each for each in room.withdrawals.select_related("actor")}
    return [
        ImportedLog(seq, file["name"], time, actor, readings[id], withdrawn.get(seq))
        for seq, file, time, actor, id in rows
        if id in readings
    ]


def withdraw(*, actor: User, room: Room, seq: int, reason: str) -> None:
    """Its readings cover nothing from now on. A reviewer decides on attempts that began on them."""
    actor.require(Role.MANAGER, Role.TESTER)
    require_reason(reason)
    with chains.change(chains.LAB, actor, "log.withdrawn") as change:
        log = next((each for each in logs_of(room) if each.seq == seq), None)
        if log is None or log.withdrawal:
            raise Refusal(_("Nothing of this import still counts."))
        withdrawal = LogWithdrawal(
            room=room, entry_seq=seq, name=log.file, actor=actor, reason=reason
        )
        change.add(withdrawal)
        ids = [id for _kind, id, _digest in _entries().get(seq=seq).records]
        columns = {"id": batches.new_ids(len(ids)), "reading_id": ids}
        batches.add(change, WithdrawnReading(withdrawal=withdrawal), columns)
        deviations.check_withdrawn(log.first, set(ids))


def _entries() -> QuerySet[AuditEntry]:
    entries = AuditEntry.objects.filter(chain=chains.LAB, action="readings.recorded")
    return entries.filter(actor__isnull=False, details__has_key="file")
