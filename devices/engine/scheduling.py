"""Handing out a device's slots. Everything here runs under the commission's lock."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from types import SimpleNamespace

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import translation

from accounts.authorisations import tester_fault
from accounts.models import User
from audit import chains
from common.caching import cached_property
from common.errors import gettext as _
from common.errors import joined
from devices import limits
from devices.engine.queues import queue_of
from devices.models import AutomaticRun, Event, Lease, QueuedCase
from evaluations.models.commissions import RUN_STAGES
from jobs import outbox
from jobs.connections import write_lock
from scoring.automatic import storable
from scoring.history import Evaluation
from scoring.models import Result
from web.languages import in_both

# Interruptions and faults in a row after which a run stops trying.
STREAK_LIMIT = 3
# A device that answers sooner takes its cases in batches, if so many are left.
FAST_SECONDS = 0.25
WORTH_A_BATCH = 50
_LONGEST_LINE = 4000
# Plan, run and sample change only with their chain, so they hold for as long as its head does.
_last = SimpleNamespace()


@dataclass
class LockedRun:
    """An automatic run, read afresh under its commission's lock."""

    auto_run: AutomaticRun
    change: chains.Change
    # Seconds before a job leased now may start.
    delay: float = 0
    # The place of the case that has just ended.
    place: int = 0
    # Whether that case took less than `FAST_SECONDS`.
    is_fast: bool = False

    @cached_property
    def evaluation(self) -> Evaluation:
        return Evaluation.of(self.auto_run.run.commission)

    def log(self, text: str, state: str = "") -> None:
        Event.objects.create(auto_run=self.auto_run, text=_kept(text), state=state)

    def save(self, **fields: object) -> None:
        for name, value in fields.items():
            setattr(self.auto_run, name, value)
        self.auto_run.save(update_fields=list(fields))

    def move(self, state: AutomaticRun.State, reason: str = "", by: User | None = None) -> None:
        self.save(state=state, reason=_kept(reason))
        self.log(joined(state.label, reason, by, by=": "), state)
        # Not the reason: it can quote a secret script, and the client's bundle holds the chain.
        self.change.note(run=self.auto_run.pk, state=state)

    def pause(self, reason: str = "", by: User | None = None) -> None:
        if self.auto_run.state == AutomaticRun.State.RUNNING:
            self.move(AutomaticRun.State.PAUSED, reason, by)

    def delay_next_job(self) -> None:
        """Give a worker whose lease was taken, or a restarting server, a moment to settle."""
        self.delay = settings.LEASE_SECONDS / 10

    def count_interruption(self, reason: str) -> None:
        self.save(streak=self.auto_run.streak + 1)
        if self.auto_run.streak < STREAK_LIMIT:
            return
        if self.auto_run.is_over:
            self.save(reason=_kept(_("The device was not put back as it was: %s") % reason))
        else:
            names = {"count": self.auto_run.streak, "reason": reason}
            self.pause(_("%(count)d interruptions in a row. The last: %(reason)s") % names)

    def open_cases(self) -> QuerySet[QueuedCase]:
        """The queued cases that take an attempt now."""
        return self._cases_without(self._results().exclude(state="open", active=False))

    def untouched_cases(self) -> QuerySet[QueuedCase]:
        """Those of them that have no attempt on this build."""
        return self._cases_without(self._results())

    def _results(self) -> QuerySet[Result]:
        return Result.objects.filter(run=self.evaluation.started(), item=OuterRef("item"))

    def _cases_without(self, results: QuerySet[Result]) -> QuerySet[QueuedCase]:
        queued = self.auto_run.queued_cases
        return queued.filter(~Exists(results), item__lease=None).order_by("place")


@contextmanager
def lock_run(auto_run: AutomaticRun, actor: User | None, action: str) -> Iterator[LockedRun]:
    writing = ExitStack()
    writing.enter_context(write_lock())
    with writing, chains.change(auto_run.run.commission_id, actor, action) as change:
        # The lock is released before any message is sent, since the broker may be slow or down.
        transaction.on_commit(writing.close)
        auto_runs = AutomaticRun.objects.select_related(
            "run__commission", "run__sample", "device", "preparation"
        )
        fresh = auto_runs.get(pk=auto_run.pk)
        locked = LockedRun(fresh, change)
        head, known = getattr(_last, "seen", ("", None))
        if known and head == change.chain.head:
            locked.evaluation = Evaluation(fresh.run.commission, known.plan, known.run)
        with translation.override(translation.get_language() if actor else fresh.language):
            yield locked
    _last.seen = change.chain.head, vars(locked).get("evaluation")


def advance(locked: LockedRun) -> None:
    """Fill the device's free slots, or end the run when nothing is left."""
    auto_run, held = locked.auto_run, list(locked.auto_run.device.leases.all())
    if any(lease.job != Lease.Job.CASE for lease in held):
        return
    if auto_run.state == AutomaticRun.State.RUNNING and (reason := why_cannot_run(locked)):
        locked.pause(reason)
    if auto_run.state == AutomaticRun.State.RUNNING and not _lease_cases(locked, held) and not held:
        locked.save(streak=0)
        locked.move(AutomaticRun.State.FINISHED)
    if (
        auto_run.is_over
        and not held
        and auto_run.device.snapshot is not None
        and auto_run.streak < STREAK_LIMIT
    ):
        _lease(locked, 0, Lease.Job.RESTORE)


def can_begin(locked: LockedRun) -> bool:
    is_going = locked.auto_run.state == AutomaticRun.State.RUNNING
    return bool(is_going and locked.auto_run.preparation and not why_cannot_run(locked))


def why_cannot_run(locked: LockedRun) -> str:
    commission, build = locked.evaluation.commission, locked.evaluation.started().build
    if commission.stage not in RUN_STAGES or commission.end_reason:
        return _("The commission takes no new attempts now.")
    if locked.auto_run.device.retired:
        return _("%s has been retired.") % locked.auto_run.device
    if build != locked.auto_run.run.build:
        return _("Testing has moved on to build %s.") % build
    if commission.is_self_service:
        return limits.why_cannot_use(locked.auto_run.device, locked.evaluation.plan)
    # Its attempts are recorded in that tester's name.
    return tester_fault(locked.auto_run.run.actor_id, commission.standard)


def send(lease: Lease, delay: float = 0) -> None:
    """Wake a worker. A message that is lost is sent again by `recovery`."""
    outbox.wake(
        "devices.tasks.work", str(lease.id), lease.fence, queue=queue_of(lease), delay=delay
    )


def _lease_cases(locked: LockedRun, held: list[Lease]) -> bool:
    """Lease what the free slots can take. False when no case is left."""
    auto_run, cases = locked.auto_run, locked.evaluation.cases
    free = sorted(set(range(auto_run.device.capacity)) - {lease.slot for lease in held})
    # Looking past every finished case would make each attempt cost more than the last.
    queued, most = locked.open_cases().values_list("item", flat=True), len(free)
    ahead = list(queued.filter(place__gte=locked.place)[:most])
    items = [str(id) for id in (queued[:most] if locked.place and not ahead else ahead)]
    target = locked.evaluation.commission.target
    if any(item not in cases or cases[item].level > target for item in items):
        # All at once: a lowered target may drop hundreds.
        wanted = [item for item, case in cases.items() if case.level <= target]
        auto_run.queued_cases.exclude(item__in=wanted).delete()
        locked.log(_("The plan has changed. The cases that it no longer needs are left out."))
        return _lease_cases(locked, held)
    if items and _is_worth_a_batch(locked):
        _lease(locked, free[0], Lease.Job.BATCH)
        return True
    for place, (slot, item) in enumerate(zip(free, items, strict=False)):
        side = cases[item].side
        if auto_run.preparation is None or auto_run.preparation.side != side:
            # The network is switched for the whole device, so its other slots must be idle.
            if not held and place == 0:
                _lease(locked, slot, Lease.Job.PREPARE, side=side)
            break
        _lease(locked, slot, Lease.Job.CASE, side=side, item_id=item)
    return bool(items)


def _is_worth_a_batch(locked: LockedRun) -> bool:
    ready = locked.is_fast and locked.auto_run.preparation
    if not (ready and locked.evaluation.method.running.in_batches):
        return False
    ahead = locked.untouched_cases().filter(place__gte=locked.place)
    return ahead[WORTH_A_BATCH - 1 :].exists()


def _lease(locked: LockedRun, slot: int, job: str, **fields: str) -> None:
    auto_run = locked.auto_run
    lease = Lease.objects.create(
        device=auto_run.device, auto_run=auto_run, slot=slot, job=job, **fields
    )
    send(lease, locked.delay)


def _kept(text: str) -> str:
    return storable(in_both(text, _LONGEST_LINE))
