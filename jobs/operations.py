"""Long work in a worker, with progress and a way to cancel."""

from __future__ import annotations

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, F
from django.http import Http404
from django.utils import timezone, translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from common import progress
from common.errors import Refusal
from jobs import outbox
from jobs.models import Operation, PendingTask

if TYPE_CHECKING:
    from accounts.models import User

State = Operation.State
_BUSY = (State.WAITING, State.RUNNING)
_TASK = "jobs.tasks.run_operation"
_LIFETIME = timedelta(days=1)
_log = logging.getLogger(__name__)


@transaction.atomic
def start(
    function: Callable[[Operation], Any],
    *,
    actor: User,
    title: object,
    back: str,
    queue: str = "",
    **arguments: Any,
) -> Operation:
    """`function` runs again if its worker dies, and calls `progress.report` where it can stop."""
    operation = Operation.objects.create(
        actor=actor,
        title=str(title),
        language=translation.get_language(),
        function=f"{function.__module__}.{function.__name__}",
        arguments=arguments,
        back=back,
    )
    outbox.send(_TASK, str(operation.id), queue=queue)
    return operation


def cancel(operation: Operation) -> None:
    """Work that is past its last chance to stop is finished all the same."""
    own = Operation.objects.filter(id=operation.id)
    own.filter(state=State.WAITING).update(state=State.CANCELLED)
    own.update(cancel_asked=True)


def run(id: str) -> None:
    own = Operation.objects.filter(id=id, state__in=_BUSY)
    if not own.update(state=State.RUNNING):
        return
    operation = own.select_related("actor").get()

    def report(done: int, total: int) -> None:
        if not own.filter(cancel_asked=False).update(done=done, total=total):
            raise progress.Cancelled

    with translation.override(operation.language), progress.listening(report):
        try:
            if not operation.actor.is_active:
                raise PermissionDenied
            result = import_string(operation.function)(operation)
            own.update(result=result, state=State.DONE, done=F("total"))
        except progress.Cancelled:
            own.update(state=State.CANCELLED)
        except Exception as error:
            own.update(state=State.FAILED, error=explained(error))


def explained(error: Exception) -> str:
    """For the person who waits. Call it while handling the error."""
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, PermissionDenied | Http404):
        return _("You may no longer do this.")
    _log.exception("Long work failed")
    return _("The worker met an unexpected %s. Its log has more.") % type(error).__name__


def prune() -> None:
    """Also fails those that the outbox has given up, having lost a worker to each try."""
    Operation.objects.filter(asked__lt=timezone.now() - _LIFETIME).exclude(state__in=_BUSY).delete()
    for operation in Operation.objects.filter(state__in=_BUSY).only("language"):
        pending = PendingTask.objects.filter(task=_TASK, arguments=[str(operation.id)])
        with translation.override(operation.language):
            Operation.objects.filter(~Exists(pending), id=operation.id, state__in=_BUSY).update(
                state=State.FAILED, error=_("The worker stopped each time that it tried this.")
            )
