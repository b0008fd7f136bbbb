"""Tasks that outlast the broker and the worker. The database holds them, not the message.

An automatic run's job has its lease for a row, and is resent after the same `resend_wait`.
"""

import logging
import uuid
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial, wraps
from typing import Any

from celery import Task, current_app, shared_task
from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string
from kombu.exceptions import OperationalError

from jobs.models import PendingTask

# A job that takes its worker down must not do so for ever.
MOST_STARTS = 3
_LONGEST_RESEND_WAIT = 300
_log = logging.getLogger(__name__)
_held: set[uuid.UUID] = set()


def task(function: Callable[..., None]) -> "Task[..., None]":
    """A Celery task for `send`. It must be safe to run twice."""
    name = f"{function.__module__}.{function.__name__}"

    @wraps(function)
    def run(*arguments: Any) -> None:
        alike = PendingTask.objects.filter(task=name, arguments=list(arguments))
        # The worker that is running the same task runs it again for the newer requests.
        if alike.exclude(holder=None).exists():
            return
        waiting = alike.filter(holder=None)
        _run_claimed(waiting, lambda: function(*arguments))
        while waiting.exists():
            _run_claimed(waiting, lambda: function(*arguments))

    return shared_task(run)


def send(name: str, *arguments: str | int, queue: str = "") -> None:
    """Enqueue a task with the transaction, whether or not the broker is up."""
    pending = PendingTask.objects.create(
        task=name, arguments=list(arguments), queue=queue, due=_due()
    )
    transaction.on_commit(lambda: _publish(pending), robust=True)


def wake(name: str, *arguments: str | int, queue: str | None, delay: float = 0) -> None:
    """Only the message, on commit. For work that has a row of its own, or that may be lost."""
    publish = partial(current_app.send_task, name, list(arguments), queue=queue)
    transaction.on_commit(lambda: publish(countdown=delay or None), robust=True)


def backoff(retries: int, first: float, longest: float) -> timedelta:
    """The wait before the next try, which doubles from `first` to `longest` seconds."""
    return timedelta(seconds=min(first * 2 ** min(retries, 10), longest))


def resend_wait(resent: int) -> timedelta:
    """Growing, so that a bench that is switched off for days does not fill its queue."""
    return backoff(resent, settings.LEASE_SECONDS, _LONGEST_RESEND_WAIT)


def sweep() -> None:
    """Renew the heartbeat of this process's tasks, and resend those that are overdue."""
    if _held:
        PendingTask.objects.filter(holder__in=_held.copy()).update(due=_due())
    for pending in PendingTask.objects.filter(due__lt=timezone.now()).order_by("id"):
        unchanged = PendingTask.objects.filter(id=pending.id, due=pending.due)
        if pending.starts >= MOST_STARTS:
            _log.error("%s%s is given up", pending.task, pending.arguments)
            unchanged.delete()
        elif unchanged.update(holder=None, resent=F("resent") + 1, due=_due(pending.resent + 1)):
            if _publish(pending):
                continue
            PendingTask.objects.filter(id=pending.id, holder=None).update(
                resent=pending.resent, due=pending.due
            )
            return


def _run_claimed(waiting: QuerySet[PendingTask], job: Callable[[], None]) -> None:
    holder = uuid.uuid4()
    mine = PendingTask.objects.filter(holder=holder)
    waiting.update(holder=holder, starts=F("starts") + 1, due=_due())
    _held.add(holder)
    try:
        job()
    except Exception:
        mine.update(holder=None)
        raise
    finally:
        _held.discard(holder)
    mine.delete()


def _publish(pending: PendingTask) -> bool:
    job = import_string(pending.task)
    try:
        if pending.queue:
            job.apply_async(pending.arguments, queue=pending.queue)
        else:
            job.delay(*pending.arguments)
    except OperationalError as error:
        _log.warning("%s waits for the broker: %s", pending.task, error)
        return False
    return True


def _due(resent: int = 0) -> datetime:
    return timezone.now() + resend_wait(resent)
