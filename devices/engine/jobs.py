"""What a worker does with one lease. Every write checks the lease's fencing token, `fence`."""

import time
from contextlib import suppress
from typing import Any

from django.core.files.base import ContentFile
from django.db.models import F
from django.utils import timezone, translation

from audit import files
from common import canonical
from common.errors import Phrase, Refusal, joined
from common.errors import gettext as _
from devices.adapters.contract import (
    Finish,
    NeedsHands,
    Question,
    Remote,
    Stopped,
)
from devices.engine import attempts, batches, outcomes, scheduling
from devices.engine.attempts import connected, holding, kept
from devices.engine.heartbeat import Heartbeat
from devices.models import AutomaticRun, Device, Lease
from evaluations.packs.script import Script
from jobs.connections import write_lock
from scoring import automatic, bench
from scoring.models import Preparation
from web.languages import for_reader, in_both
from web.tags import say


def execute(lease_id: str, fence: int) -> None:
    """A second delivery of the same message finds the lease claimed, and does nothing."""
    queued = Lease.objects.filter(id=lease_id, fence=fence, state=Lease.State.QUEUED)
    with write_lock():
        if not queued.update(state=Lease.State.WORKING, beat=timezone.now(), silent_seconds=0):
            return
    rows = Lease.objects.select_related("auto_run__run__commission", "device", "item__version")
    if (lease := rows.filter(id=lease_id, fence=fence).first()) is None:
        return
    jobs = {"prepare": _prepare, "case": _run_case, "batch": batches.run, "restore": _restore}
    job = jobs[lease.job]
    with translation.override(lease.auto_run.language), suppress(Stopped):
        try:
            with Heartbeat(lease) as watcher:
                job(lease, watcher)
        except Stopped:
            raise
        except NeedsHands as need:
            _ask_for_hands(lease, need)
        except Exception as error:
            with holding(lease, "attempt.interrupted") as (locked, held):
                attempts.record_fault(locked, held, error)
                outcomes.release(locked, held)


def _prepare(lease: Lease, watcher: Heartbeat) -> None:
    # After a person's yes, the adapter's part has been done.
    checked = [*lease.memory["checked"]] if lease.answered else _set_up(lease, watcher)
    with holding(lease, "run.prepared") as (locked, held):
        if checked is None:
            Device.objects.filter(id=lease.device_id).update(simulated=True)
            reason = _("The device says that it is simulated. It is now marked so; start again.")
            locked.move(AutomaticRun.State.CANCELLED, reason)
        else:
            run, room = locked.auto_run.run, locked.auto_run.device.room_id
            lines = kept([in_both(line) for line in checked])
            preparation = Preparation(run=run, side=lease.side, room_id=room, checklist=lines)
            if held.answered:
                preparation.actor, preparation.checklist = held.judge, checked
            locked.change.add(preparation)
            locked.save(preparation=preparation)
            setup = locked.evaluation.setups.get(lease.side)
            shown = map(for_reader, checked) if held.answered else checked
            locked.log(joined(setup.done) if setup and setup.done else joined(*shown))
        outcomes.release(locked, held)


def _set_up(lease: Lease, watcher: Heartbeat) -> list[str] | None:
    """What was checked. None for a simulated device in a run that is not marked so."""
    with connected(lease) as adapter:
        if adapter.is_simulated() and not lease.auto_run.run.simulated:
            return None
        if lease.device.snapshot is None and not isinstance(adapter, Remote):
            snapshot = kept(adapter.snapshot())
            with holding(lease, "device.prepared"):
                Device.objects.filter(id=lease.device_id).update(snapshot=snapshot)
        return adapter.prepare(lease.side, watcher)


def _ask_for_hands(lease: Lease, need: NeedsHands) -> None:
    # The last line of a preparation's checklist is what its actor vouched for.
    lines = [in_both(line) for line in (*need.checked, Phrase(lambda: say(need.text)))]
    with holding(lease, "device.asked") as (locked, held):
        Lease.objects.filter(id=held.id).update(
            state=Lease.State.WAITING,
            fence=F("fence") + 1,
            memory={"checked": kept(lines)},
            question={"kind": "ask", "text": need.text.model_dump(), "output": ""},
        )
        locked.log(_("%s waits for a person.") % locked.auto_run.device, "waiting")


def _restore(lease: Lease, _watcher: Heartbeat) -> None:
    if not lease.answered:
        with connected(lease) as adapter:
            adapter.restore(lease.device.snapshot or {})
    with holding(lease, "device.restored") as (locked, held):
        locked.auto_run.device.snapshot = None
        locked.auto_run.device.save(update_fields=["snapshot"])
        locked.log(_("The device is back as it was."))
        outcomes.release(locked, held)


def _run_case(lease: Lease, watcher: Heartbeat) -> None:
    if lease.attempt_id is None and not _begin(lease):
        return
    assert lease.item, "a case's lease has an item"
    assert lease.attempt, "it has begun"
    job = attempts.job_for(lease, attempts.plan_of(lease), lease.item, lease.attempt)
    with connected(lease) as adapter:
        began = time.monotonic()
        ended = attempts.running_of(lease).run_attempt(adapter, job, watcher)
        taken = time.monotonic() - began
    watcher.alive()
    evidence = [files.store(ContentFile(content, name)) for name, content in ended.evidence]
    attempts.make_storable(ended)
    if isinstance(ended, Question):
        _ask(lease, ended, evidence, watcher)
        return
    with holding(lease, "attempt.judged") as (locked, held):
        # A pass is credited to the person who confirmed it; any other outcome to the script.
        judge = held.judge if ended.outcome == "pass" else None
        printed = ended.printed or _for_the_client(ended, job.script, watcher.position)
        outcomes.finish_attempt(locked, held, ended, printed, judge=judge, evidence=evidence)
        watcher.show_picture()
        locked.is_fast = ended.outcome in ("pass", "fail") and taken < scheduling.FAST_SECONDS
        outcomes.release(locked, held)


def _for_the_client(finish: Finish, script: Script, position: int) -> str:
    """Where the attempt failed, without a word of what was said or expected."""
    if finish.outcome != "fail" or not script:
        return finish.note if finish.outcome == "void" else ""
    # After a last step that asked a person, the position is past the end.
    position = min(position, len(script) - 1)
    found = {
        "wait": _("The reply did not finish."),
        "reply": _("The reply was not the expected one."),
        "element": _("The screen did not show the expected result."),
        "app": _("The expected app was not in front."),
        "setting": _("The setting did not have the expected value."),
    }.get(script[position].do, _("The assistant did not carry it out."))
    return _("Step %(number)d: %(found)s") % {"number": position + 1, "found": found}


def _begin(lease: Lease) -> bool:
    """Start the attempt under the bench's own rules, or give the slot back."""
    with holding(lease, "attempt.started") as (locked, held):
        auto_run, evaluation, item = locked.auto_run, locked.evaluation, str(lease.item_id)
        if scheduling.can_begin(locked) and item in evaluation.cases:
            try:
                held.attempt = automatic.begin(
                    locked.change, evaluation, auto_run.run, item, str(lease.id)
                )
            except Refusal as refusal:
                locked.pause(str(refusal))
        if held.attempt:
            held.save(update_fields=["attempt"])
            lease.attempt = held.attempt
        else:
            outcomes.release(locked, held)
        return held.attempt is not None


def _ask(
    lease: Lease, question: Question, evidence: list[dict[str, Any]], watcher: Heartbeat
) -> None:
    with holding(lease, "attempt.asked") as (locked, held):
        assert held.attempt, "a question comes from an attempt"
        bench.attach(locked.change, None, held.attempt, evidence)
        watcher.show_picture()
        Lease.objects.filter(id=held.id).update(
            state=Lease.State.WAITING,
            fence=F("fence") + 1,
            position=question.resume_at,
            memory=kept(question.memory),
            device_seconds=float(question.seconds),
            question={
                "kind": question.kind,
                "text": kept(question.text.model_dump()),
                "output": question.output,
                "measures": kept(canonical.plain(question.measures)),
            },
        )
        locked.log(
            _("%s waits for a person.") % locked.evaluation.case(held.item_id).key, "waiting"
        )
