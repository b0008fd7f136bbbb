"""What a job is given and what is kept of it, whether it runs alone or in a batch."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import Any

from audit import files
from common import canonical
from common.errors import gettext as _
from common.storable import storable
from devices import credentials
from devices.adapters.contract import (
    Adapter,
    DeviceError,
    Finish,
    Job,
    Outage,
    Question,
    Stopped,
    UnfitCase,
)
from devices.engine import outcomes
from devices.engine.scheduling import LockedRun, lock_run
from devices.models import Lease
from evaluations import voicing
from evaluations.hooks import Running, method_of
from evaluations.models import Plan, PlanItem
from evaluations.models.packs import original
from evaluations.packs.schema import LAB_FAULT
from jobs import connections
from scoring.models import Attempt

_log = logging.getLogger(__name__)
# Of a transcript or a program, in characters.
_LONGEST_OUTPUT = 500_000


@contextmanager
def holding(lease: Lease, action: str) -> Iterator[tuple[LockedRun, Lease]]:
    with lock_run(lease.auto_run, None, action) as locked:
        held = Lease.objects.filter(id=lease.id, fence=lease.fence, state=Lease.State.WORKING)
        if (fresh := next(iter(held.order_by()), None)) is None:
            raise Stopped
        fresh.attempt = lease.attempt
        yield locked, fresh


def connected(lease: Lease) -> closing[Adapter]:
    connections.give_back()
    return closing(credentials.connect(lease.device, lease.auto_run.profile))


def running_of(lease: Lease) -> Running:
    return method_of(original(lease.auto_run.run.commission.standard)).running


def plan_of(lease: Lease) -> Plan:
    """The run's own, under whose conventions a verifier repeats the checks."""
    return Plan.objects.only("pack_digest").get(id=lease.auto_run.run.plan_id)


def job_for(lease: Lease, plan: Plan, item: PlanItem, attempt: Attempt) -> Job:
    case = item.version.parsed
    clips = voicing.clips_for(plan, item, attempt.seq)
    job = Job(
        clips={text: files.read(clip.sha256) for text, clip in clips.items()},
        wake_word=plan.outline.wake_word,
        case=case,
        time_limit=case.time_limit,
        files={material.name: files.read(material.sha256) for material in case.materials},
        position=lease.position,
        memory=dict(lease.memory),
        answered=lease.answered.timestamp() if lease.answered else 0,
    )
    if script_of := running_of(lease).script:
        return replace(job, script=script_of(case))
    return replace(
        job,
        standard=plan.standard,
        conventions=plan.outline.conventions,
        variant=item.variant,
        labels=plan.outline.by_item[str(item.id)].labels,
        seed=item.secret_seed,
        run=str(lease.auto_run_id),
        attempt=str(attempt.id),
    )


def make_storable(ended: Finish | Question) -> None:
    ended.output = storable(ended.output, _LONGEST_OUTPUT)
    if isinstance(ended, Finish):
        ended.measures = kept(ended.measures)
        ended.judgements = kept(canonical.plain(ended.judgements))


def kept(value: Any) -> Any:
    """With only the text that a database takes."""
    if isinstance(value, dict):
        return {kept(name): kept(part) for name, part in value.items()}
    if isinstance(value, list | tuple):
        return [kept(part) for part in value]
    return storable(value) if isinstance(value, str) else value


def record_fault(locked: LockedRun, held: Lease, error: Exception) -> None:
    reason, cause = str(error), error.cause if isinstance(error, Outage) else LAB_FAULT
    if isinstance(error, UnfitCase):
        # Trying again would end the same way, and says nothing about the next case.
        locked.save(streak=0)
        outcomes.abort(locked, held, reason, printed=reason)
        locked.auto_run.queued_cases.filter(item=held.item_id).delete()
        return
    if not isinstance(error, DeviceError):
        _log.error("A job on %s failed", locked.auto_run.device, exc_info=error)
        reason = _("The worker met an unexpected %s. Its log has more.") % type(error).__name__
    # The reason may quote the case, so it is only logged.
    printed = _("The test rig had a fault.") if cause == LAB_FAULT else ""
    outcomes.abort(locked, held, reason, cause=cause, printed=printed)
