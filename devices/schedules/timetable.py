"""Saving a schedule, and starting the runs that are due."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone, translation

from accounts.models import Lab, User
from audit import chains
from common.errors import Refusal
from common.errors import gettext as _
from devices import limits
from devices.engine import control
from devices.models import Device, Schedule
from devices.self_service import runs as own_runs
from evaluations import self_service
from evaluations.commissions import OPEN_STAGES, changing
from evaluations.models import Commission
from evaluations.models.commissions import RUN_STAGES, SELF_SERVICE
from scoring.history import Evaluation
from web.languages import in_both

DATE = "{date}"


def save(
    *,
    actor: User,
    commission: Commission,
    device: Device,
    time: time,
    build: str,
    weekday: int | None = None,
    checklist: Collection[str] = (),
    enabled: bool = True,
    schedule: Schedule | None = None,
) -> Schedule:
    self_service.require_testing(actor, commission)
    with changing(commission, actor, "schedule.saved", (*OPEN_STAGES, SELF_SERVICE)) as change:
        if commission.is_self_service and DATE not in build:
            raise Refusal(_("Put {date} in the build's name, so that each run is a new build."))
        if DATE not in build and build != _in_test(Evaluation.of(commission)):
            raise Refusal(
                _("Name the build in test for its open cases, or put in {date} for every case.")
            )
        if device.sample.commission_id != commission.id:
            raise Refusal(_("Choose a device that is registered as a sample of this commission."))
        control.require_confirmed(Evaluation.of(commission), checklist)
        schedule = schedule or Schedule()
        if enabled and commission.is_self_service:
            limits.require_room_for_schedule(commission.client_id, schedule)
        schedule.device, schedule.weekday, schedule.time = device, weekday, time
        schedule.build, schedule.checklist, schedule.enabled = build, sorted(checklist), enabled
        schedule.actor, schedule.language, schedule.failure = actor, translation.get_language(), ""
        schedule.due = next_due(weekday, time, timezone.now(), Lab.current().zone)
        schedule.save()
        change.note(schedule=schedule.id, device=device.id, build=build, enabled=enabled)
        change.note(weekday=weekday, time=time.isoformat())
    return schedule


def stop(*, actor: User, schedule: Schedule) -> None:
    """A manager may, too. Only a tester enables it again, since its runs are in that name."""
    control.require_operator(actor, schedule.device)
    with chains.change(schedule.device.sample.commission_id, actor, "schedule.saved") as change:
        if Schedule.objects.filter(id=schedule.id, enabled=True).update(enabled=False, failure=""):
            change.note(schedule=schedule.id, device=schedule.device_id, enabled=False)


def next_due(weekday: int | None, at: time, after: datetime, zone: ZoneInfo) -> datetime:
    today = after.astimezone(zone).date()
    days = (today + timedelta(days=ahead) for ahead in range(9))
    times = (datetime.combine(day, at, zone) for day in days if weekday in (None, day.weekday()))
    return next(each for each in times if each.timestamp() > after.timestamp())


def start_due() -> None:
    """Safe to run twice. After a stop of several days, each schedule starts one run."""
    now = timezone.now()
    due = Schedule.objects.filter(enabled=True, due__lte=now, device__retired=False)
    for schedule in due.filter(device__sample__commission__stage__in=RUN_STAGES):
        this = Schedule.objects.filter(id=schedule.id)
        following = next_due(schedule.weekday, schedule.time, now, Lab.current().zone)
        if schedule.device.client_id:
            # `_start` meets the same refusal, and records it.
            with suppress(Refusal, PermissionDenied):
                case_set = own_runs.case_set_of(schedule.device)
                own_runs.plan_if_large(actor=schedule.actor, case_set=case_set)
        with transaction.atomic(), translation.override(schedule.language):
            if this.filter(due=schedule.due).update(due=following):
                this.update(failure=in_both(_start(schedule, now)))


def _in_test(evaluation: Evaluation) -> str:
    return evaluation.run.build if evaluation.run else evaluation.commission.software_version


def _start(schedule: Schedule, now: datetime) -> str:
    day = now.astimezone(Lab.current().zone).date()
    if DATE not in schedule.build:
        evaluation = Evaluation.of(schedule.device.sample.commission)
        if schedule.build != (build := _in_test(evaluation)):
            return _("Testing has moved on to build %s.") % build
        if not control.runnable(evaluation):
            return ""
    build = schedule.build.replace(DATE, day.isoformat())[:100]
    try:
        if schedule.device.client_id:
            own_runs.start_scheduled(schedule, build)
        else:
            control.start(
                actor=schedule.actor,
                commission=schedule.device.sample.commission,
                device=schedule.device,
                build=build,
                checklist=schedule.checklist,
            )
    except Refusal as refusal:
        return str(refusal)
    except PermissionDenied:
        if schedule.device.client_id:
            return _("%s has left. Someone else must save the schedule.") % schedule.actor
        return _("%s is no longer a tester. Another one must save the schedule.") % schedule.actor
    return ""
