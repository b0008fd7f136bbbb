"""Jobs that outlast the broker and the worker. The database holds them; a message only wakes.

Automatic runs do not need this: their leases are sent again in the same way.
"""

import logging
import uuid
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import wraps
from typing import Any

from celery import Task, shared_task
from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string
from kombu.exceptions import OperationalError

from accounts.models import Errand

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
        alike = Errand.objects.filter(task=name, arguments=list(arguments))
        # Whoever is at the same job takes up the newer requests for it afterwards.
        if alike.exclude(holder=None).exists():
            return
        waiting = alike.filter(holder=None)
        _carry_out(waiting, lambda: function(*arguments))
        while waiting.exists():
            _carry_out(waiting, lambda: function(*arguments))

    return shared_task(run)


def send(name: str, *arguments: str | int, queue: str = "") -> None:
    """Owe the job from the moment that the transaction commits, whether or not the broker is up."""
    errand = Errand.objects.create(task=name, arguments=list(arguments), queue=queue, due=_due())
    transaction.on_commit(lambda: _publish(errand), robust=True)


def resend_wait(resent: int) -> float:
    """Doubling, so that a bench that is switched off for days does not fill its queue."""
    return min(settings.LEASE_SECONDS * 2 ** min(resent, 10), _LONGEST_RESEND_WAIT)


def sweep() -> None:
    """Vouch for this process's jobs, and send again those that nobody vouches for."""
    if _held:
        Errand.objects.filter(holder__in=_held.copy()).update(due=_due())
    for errand in Errand.objects.filter(due__lt=timezone.now()).order_by("id"):
        unchanged = Errand.objects.filter(id=errand.id, due=errand.due)
        if errand.starts >= MOST_STARTS:
            _log.error("%s%s is given up", errand.task, errand.arguments)
            unchanged.delete()
        elif unchanged.update(holder=None, resent=F("resent") + 1, due=_due(errand.resent + 1)):
            if _publish(errand):
                continue
            Errand.objects.filter(id=errand.id, holder=None).update(
                resent=errand.resent, due=errand.due
            )
            return


def _carry_out(waiting: QuerySet[Errand], job: Callable[[], None]) -> None:
    holder = uuid.uuid4()
    mine = Errand.objects.filter(holder=holder)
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


def _publish(errand: Errand) -> bool:
    job = import_string(errand.task)
    try:
        if errand.queue:
            job.apply_async(errand.arguments, queue=errand.queue)
        else:
            job.delay(*errand.arguments)
    except OperationalError as error:
        _log.warning("%s waits for the broker: %s", errand.task, error)
        return False
    return True


def _due(resent: int = 0) -> datetime:
    return timezone.now() + timedelta(seconds=resend_wait(resent))
