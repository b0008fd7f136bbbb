"""Handing out a device's slots. Everything here runs under the commission's lock."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import translation

from accounts.models import User
from audit import chains
from common.errors import gettext as _
from common.errors import joined
from devices.engine.writing import in_turn
from devices.models import AutomaticRun, Event, Lease, QueuedCase
from evaluations.commissions import Stage
from jobs import outbox
from scoring.automatic import storable
from scoring.history import Evaluation
from scoring.models import Result
from web.languages import in_both

# Interruptions and faults in a row after which a run stops trying.
STREAK_LIMIT = 3
_LONGEST_LINE = 4000
# Plan, run and sample change only with their chain, so they hold for as long as its head does.
_last = SimpleNamespace()


@dataclass
class Steering:
    """A drive, read afresh under the lock."""

    drive: AutomaticRun
    change: chains.Change
    # Seconds before a job leased now may start.
    delay: float = 0
    # The place of the turn that has just ended.
    place: int = 0

    @cached_property
    def work(self) -> Evaluation:
        return Evaluation.of(self.drive.run.commission)

    def log(self, text: str, state: str = "") -> None:
        Event.objects.create(drive=self.drive, text=_kept(text), state=state)

    def save(self, **fields: object) -> None:
        for name, value in fields.items():
            setattr(self.drive, name, value)
        self.drive.save(update_fields=list(fields))

    def move(self, state: AutomaticRun.State, reason: str = "", by: User | None = None) -> None:
        self.save(state=state, reason=_kept(reason))
        self.log(joined(state.label, reason, by, by=": "), state)
        # Not the reason: it can quote a secret script, and the client's bundle holds the chain.
        self.change.note(run=self.drive.pk, state=state)

    def pause(self, reason: str = "", by: User | None = None) -> None:
        if self.drive.state == AutomaticRun.State.RUNNING:
            self.move(AutomaticRun.State.PAUSED, reason, by)

    def hold_back(self) -> None:
        """Give a worker whose lease was taken, or a restarting server, a moment to settle."""
        self.delay = settings.LEASE_SECONDS / 10

    def stumble(self, reason: str) -> None:
        self.save(streak=self.drive.streak + 1)
        if self.drive.streak < STREAK_LIMIT:
            return
        if self.drive.is_over:
            self.save(reason=_kept(_("The device was not put back as it was: %s") % reason))
        else:
            names = {"count": self.drive.streak, "reason": reason}
            self.pause(_("%(count)d interruptions in a row. The last: %(reason)s") % names)

    def open_turns(self) -> QuerySet[QueuedCase]:
        """The turns whose case takes an attempt now."""
        results = Result.objects.filter(run=self.work.started(), item=OuterRef("item"))
        taken = results.exclude(state="open", active=False)
        return self.drive.turns.filter(~Exists(taken), item__lease=None).order_by("place")


@contextmanager
def steering(drive: AutomaticRun, actor: User | None, action: str) -> Iterator[Steering]:
    turn = ExitStack()
    turn.enter_context(in_turn())
    with turn, chains.change(drive.run.commission_id, actor, action) as change:
        # The turn ends before any message is sent, since the broker may be slow or down.
        transaction.on_commit(turn.close)
        drives = AutomaticRun.objects.select_related(
            "run__commission", "run__sample", "device", "preparation"
        )
        fresh = drives.get(pk=drive.pk)
        steer = Steering(fresh, change)
        head, known = getattr(_last, "seen", ("", None))
        if known and head == change.chain.head:
            steer.work = Evaluation(fresh.run.commission, known.plan, known.run)
        with translation.override(translation.get_language() if actor else fresh.language):
            yield steer
    _last.seen = change.chain.head, vars(steer).get("work")


def advance(steer: Steering) -> None:
    """Fill the device's free slots, or end the run when nothing is left."""
    drive, held = steer.drive, list(steer.drive.device.leases.all())
    if any(lease.job != Lease.Job.CASE for lease in held):
        return
    if drive.state == AutomaticRun.State.RUNNING and (reason := hindrance(steer)):
        steer.pause(reason)
    if drive.state == AutomaticRun.State.RUNNING and not _lease_cases(steer, held) and not held:
        steer.save(streak=0)
        steer.move(AutomaticRun.State.FINISHED)
    if (
        drive.is_over
        and not held
        and drive.device.snapshot is not None
        and drive.streak < STREAK_LIMIT
    ):
        _lease(steer, 0, Lease.Job.RESTORE)


def hindrance(steer: Steering) -> str:
    commission, build = steer.work.commission, steer.work.started().build
    if commission.stage != Stage.TESTING or commission.end_reason:
        return _("The commission takes no new attempts now.")
    if steer.drive.device.retired:
        return _("%s has been retired.") % steer.drive.device
    if build != steer.drive.run.build:
        return _("Testing has moved on to build %s.") % build
    return ""


def send(lease: Lease, delay: float = 0) -> None:
    """Wake a worker. A message that is lost is sent again by `recovery`."""
    outbox.wake(
        "devices.tasks.work", str(lease.id), lease.fence, queue=lease.device.queue, delay=delay
    )


def _lease_cases(steer: Steering, held: list[Lease]) -> bool:
    """Lease what the free slots can take. False when no case is left."""
    drive, cases = steer.drive, steer.work.cases
    free = sorted(set(range(drive.device.capacity)) - {lease.slot for lease in held})
    # Looking past every finished turn would make each attempt cost more than the last.
    turns, most = steer.open_turns().values_list("item", flat=True), len(free)
    ahead = list(turns.filter(place__gte=steer.place)[:most])
    items = [str(id) for id in (turns[:most] if steer.place and not ahead else ahead)]
    target = steer.work.commission.target
    if any(item not in cases or cases[item].level > target for item in items):
        # All at once: a lowered target may drop hundreds.
        wanted = [item for item, case in cases.items() if case.level <= target]
        drive.turns.exclude(item__in=wanted).delete()
        steer.log(_("The plan has changed. The cases that it no longer needs are left out."))
        return _lease_cases(steer, held)
    for place, (slot, item) in enumerate(zip(free, items, strict=False)):
        side = cases[item].side
        if drive.preparation is None or drive.preparation.side != side:
            # The network is switched for the whole device, so its other slots must be idle.
            if not held and place == 0:
                _lease(steer, slot, Lease.Job.PREPARE, side=side)
            break
        _lease(steer, slot, Lease.Job.CASE, side=side, item_id=item)
    return bool(items)


def _lease(steer: Steering, slot: int, job: str, **fields: str) -> None:
    drive = steer.drive
    lease = Lease.objects.create(device=drive.device, drive=drive, slot=slot, job=job, **fields)
    send(lease, steer.delay)


def _kept(text: str) -> str:
    return storable(in_both(text, _LONGEST_LINE))
