"""Where an automatic run stands, for its live page and the API."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db.models import Count, Exists, Min, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from devices.models import AutomaticRun, Lease
from evaluations.hooks import method_of
from evaluations.labels import item_name
from evaluations.packs.script import Step
from scoring import deferred
from scoring.models import AttemptEnd, Result
from web.tags import say

# The pace of this many recent attempts gives the time left.
_RECENT = 20


@dataclass
class Activity:
    lease: Lease
    title: str
    step: str
    # It has been in the queue for long, so the bench may have no worker.
    unclaimed: bool


@dataclass
class Status:
    done: int
    total: int
    # None until an attempt has ended, and while the run is not going.
    seconds_left: int | None
    activities: list[Activity]


def status_of(auto_run: AutomaticRun) -> Status:
    # Results are cached on the bench's run of a build, which may no longer be the latest.
    bench = auto_run.run.commission.runs.filter(driven=False, build=auto_run.run.build).last()
    decided = Result.objects.filter(run=bench, item=OuterRef("item")).exclude(state="open")
    # The run has done its part for a case whose recording waits to be judged.
    to_judge = deferred.attempts().filter(run=auto_run.run, item=OuterRef("item"))
    queued = auto_run.queued_cases
    finished = queued.filter(Exists(decided) | Exists(to_judge))
    if auto_run.state == AutomaticRun.State.CANCELLED:
        # Another run may have done the rest since.
        finished = finished.filter(Exists(auto_run.run.attempts.filter(item=OuterRef("item"))))
    total, done = queued.count(), finished.count()
    leases = auto_run.leases.select_related("item__version")
    going = auto_run.state == AutomaticRun.State.RUNNING
    left = _seconds_left(auto_run, total - done) if going else None
    return Status(done, total, left, [_activity(lease) for lease in leases])


def mark(auto_run_id: UUID) -> list[object]:
    """A cheap value that changes whenever the live page should."""
    auto_run = AutomaticRun.objects.filter(pk=auto_run_id)
    leases = Lease.objects.filter(auto_run_id=auto_run_id).values_list(
        "id", "state", "position", "resent"
    )
    return [list(auto_run.values_list("state", "reason", "picture__taken")), list(leases)]


def describe(step: Step) -> str:
    match step.do:
        case "open":
            return _("Opening the assistant")
        case "type":
            return _("Typing “%s”") % step.text
        case "speak":
            return _("Saying “%s”") % step.text
        case "push":
            return _("Handing over %s") % step.file
        case "wait":
            return _("Waiting for the reply")
        case "pause":
            return _("Pausing for %d seconds") % step.seconds
        case "set":
            return _("Setting %s") % step.name
        case "setup" | "home" | "close" | "show" | "add" | "vacant":
            return _("Arranging the phone")
        case "confirm":
            return _("Answering the assistant's question, if it asks")
        case "ask" | "judge" | "witness":
            return say(step.text)
    return _("Checking the result")


def _activity(lease: Lease) -> Activity:
    waited = timezone.now() - lease.beat > timedelta(seconds=settings.LEASE_SECONDS)
    unclaimed = lease.state == Lease.State.QUEUED and (waited or lease.resent > 0)
    if lease.item is None:
        return Activity(lease, lease.get_job_display(), "", unclaimed)
    case, standard, step = lease.item.version.parsed, lease.auto_run.run.commission.pack, ""
    if script_of := method_of(standard).running.script:
        script = script_of(case)
        place = min(lease.position, len(script) - 1)
        step = f"{place + 1}/{len(script)} {describe(script[place])}"
    return Activity(lease, f"{item_name(standard, lease.item)} {say(case.title)}", step, unclaimed)


def _seconds_left(auto_run: AutomaticRun, cases: int) -> int | None:
    for batch in auto_run.leases.filter(job=Lease.Job.BATCH):
        # Its attempts wait their turn after their start, so only their rate tells.
        own = auto_run.run.attempts.filter(request_key=str(batch.id))
        if first := (found := own.aggregate(first=Min("started"), count=Count("id")))["first"]:
            return round((timezone.now() - first).total_seconds() / found["count"] * cases)
    endings = AttemptEnd.objects.filter(attempt__run=auto_run.run).order_by("-ended")[:_RECENT]
    spans = [ended - started for started, ended in endings.values_list("attempt__started", "ended")]
    if not spans:
        return None
    return round(
        sum(spans, timedelta()).total_seconds() / len(spans) * cases / auto_run.device.capacity
    )
