"""Taking a fast device through many cases under one lease.

Each transaction ends the attempts that are done and starts the next ones, so a start is committed
before the device is asked. Only cases with no attempt on the build are taken.
"""

import threading
import time
from concurrent.futures import Future, wait
from contextlib import ExitStack
from queue import SimpleQueue
from typing import Self

from django.core.files.base import ContentFile
from django.db import connection
from django.utils import translation

from audit import files
from audit.batch_writing import BatchWriter
from common.errors import Refusal
from common.errors import gettext as _
from devices.adapters.contract import Finish, Job, Stopped
from devices.engine import attempts, outcomes, scheduling
from devices.engine.heartbeat import Heartbeat
from devices.engine.scheduling import STREAK_LIMIT, LockedRun
from devices.models import AutomaticRun, Lease
from evaluations.models import PlanItem
from scoring import automatic
from scoring.models import Attempt

# The most that a killed worker leaves to be interrupted and tried again.
MOST_STARTED = 256
_STEP_SECONDS = 0.5
# How long a paused run goes on with the attempts that it has started.
_PAUSE_SECONDS = 3
# Endings that need queries of their own, in one transaction.
_MOST_SINGLY = 10


class _Askers:
    """A thread for each of the device's slots, which keeps its connection from case to case."""

    def __init__(self, lease: Lease, watcher: Heartbeat) -> None:
        self._lease, self._watcher = lease, watcher
        self._jobs: SimpleQueue[tuple[Job, Future[Finish]] | None] = SimpleQueue()
        self._count, self._over = 0, False
        # Of the attempts since `pace` was last asked.
        self._seconds: list[float] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self._over = True
        for _thread in range(self._count):
            self._jobs.put(None)

    def grow(self, count: int) -> None:
        while self._count < count:
            threading.Thread(target=self._serve, daemon=True).start()
            self._count += 1

    def submit(self, job: Job) -> Future[Finish]:
        self._jobs.put((job, future := Future[Finish]()))
        return future

    def pace(self) -> float:
        """An attempt's median seconds lately. Infinite if none has ended."""
        taken, self._seconds = sorted(self._seconds), []
        return taken[len(taken) // 2] if taken else float("inf")

    def _serve(self) -> None:
        with translation.override(self._lease.auto_run.language), ExitStack() as stack:
            stack.callback(connection.close)
            adapter, run = None, attempts.running_of(self._lease).run_attempt
            while (next_job := self._jobs.get()) and not self._over:
                (job, future), began = next_job, time.monotonic()
                try:
                    self._watcher.alive()
                    adapter = adapter or stack.enter_context(attempts.connected(self._lease))
                    ended = run(adapter, job, self._watcher)
                    assert isinstance(ended, Finish), "a method that asks people has no batches"
                    attempts.make_storable(ended)
                    self._seconds.append(time.monotonic() - began)
                    future.set_result(ended)
                except Exception as error:
                    future.set_exception(error)


def run(lease: Lease, watcher: Heartbeat) -> None:
    with _Askers(lease, watcher) as askers:
        _Batch(lease, watcher, askers).run()


class _Batch:
    def __init__(self, lease: Lease, watcher: Heartbeat, askers: _Askers) -> None:
        self._lease, self._watcher, self._askers = lease, watcher, askers
        self._plan = attempts.plan_of(lease)
        self._started: dict[Future[Finish], Attempt] = {}
        self._slots, self._place = lease.device.capacity, 0
        self._faults = 0
        self._paused_at: float | None = None
        # Once it has stopped starting attempts, it only ends them.
        self._is_starting = True

    def run(self) -> None:
        wanted = self._slots
        while not self._step(wanted):
            wait(self._started, timeout=_STEP_SECONDS)
            self._watcher.require_held()
            if (pace := self._askers.pace()) > 2 * scheduling.FAST_SECONDS:
                self._is_starting = False
            waiting = sum(not future.done() for future in self._started)
            at_this_pace = self._slots * max(1, int(_STEP_SECONDS / max(pace, 0.001)))
            wanted = min(at_this_pace, MOST_STARTED) - waiting

    def _step(self, wanted: int) -> bool:
        """Returns whether the lease is over."""
        many, singly = self._done()
        with attempts.holding(self._lease, "attempt.judged") as (locked, held):
            batch = BatchWriter(locked.change.chain.key, locked.auto_run.run.build)
            ended = outcomes.finish_many(locked, batch, many)
            for attempt, future in singly:
                self._end_singly(locked, attempt, future)
            begun = self._begin(locked, batch, wanted - self._unwritten())
            batch.close(locked.change, compact=True)
            locked.evaluation.remember(ended)
            if self._gives_up(locked):
                outcomes.abort(locked, held, _("The run stopped before this attempt had ended."))
                self._started.clear()
            if is_over := not (self._started or begun):
                outcomes.release(locked, held)
        items = PlanItem.objects.select_related("version").in_bulk([a.item_id for a in begun])
        for attempt in begun:
            job = attempts.job_for(self._lease, self._plan, items[attempt.item_id], attempt)
            self._started[self._askers.submit(job)] = attempt
        return is_over

    def _done(self) -> tuple[dict[Attempt, Finish], list[tuple[Attempt, Future[Finish]]]]:
        """Plain passes and failures, and a few of the rest."""
        many, singly = {}, list[tuple[Attempt, Future[Finish]]]()
        for future in [each for each in self._started if each.done()]:
            if isinstance(future.exception(), Stopped):
                raise Stopped
            ended = None if future.exception() else future.result()
            if ended and ended.outcome in ("pass", "fail") and not ended.evidence:
                many[self._started.pop(future)] = ended
            elif len(singly) < _MOST_SINGLY:
                singly.append((self._started.pop(future), future))
        return many, singly

    def _unwritten(self) -> int:
        return sum(future.done() for future in self._started)

    def _end_singly(self, locked: LockedRun, attempt: Attempt, future: Future[Finish]) -> None:
        own = Lease(job=Lease.Job.CASE, item_id=attempt.item_id, attempt=attempt)
        if isinstance(error := future.exception(), Exception):
            attempts.record_fault(locked, own, error)
        else:
            ended = future.result()
            evidence = [files.store(ContentFile(content, name)) for name, content in ended.evidence]
            outcomes.finish_attempt(locked, own, ended, ended.printed, evidence=evidence)
        self._faults += bool(error) or future.result().outcome == "interrupted"

    def _begin(self, locked: LockedRun, batch: BatchWriter, wanted: int) -> list[Attempt]:
        auto_run = locked.auto_run
        self._is_starting &= scheduling.can_begin(locked)
        if not self._is_starting or wanted <= 0:
            return []
        queued = locked.untouched_cases().filter(place__gte=self._place)
        places = dict(queued.values_list("item", "place")[:wanted])
        if not places or not locked.evaluation.cases.keys() >= set(map(str, places)):
            self._is_starting = False
            return []
        self._place = max(places.values())
        # Attempts that were leased singly before this job keep their slots until they end.
        others = auto_run.device.leases.exclude(id=self._lease.id).count()
        self._askers.grow(self._slots - others)
        try:
            key = str(self._lease.id)
            return automatic.begin_many(batch, locked.evaluation, auto_run.run, places, key)
        except Refusal as refusal:
            locked.pause(str(refusal))
            return []

    def _gives_up(self, locked: LockedRun) -> bool:
        """Whether the attempts still to be asked are not worth waiting for."""
        if locked.auto_run.state != AutomaticRun.State.RUNNING:
            self._paused_at = self._paused_at or time.monotonic()
        overdue = self._paused_at and time.monotonic() - self._paused_at > _PAUSE_SECONDS
        is_waiting = any(not future.done() for future in self._started)
        is_failing = self._faults >= STREAK_LIMIT and not self._is_starting
        return bool(is_waiting and (overdue or is_failing))
