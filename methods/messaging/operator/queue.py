"""Handing work to the worker at a device's bench, which is the one that can reach the vendor."""

from celery import current_app
from django.db import transaction
from django.utils.translation import get_language

from methods.messaging.models import Account


def later(account: Account, task: str, id: object, seconds: float = 0) -> None:
    def publish() -> None:
        current_app.send_task(
            f"methods.messaging.tasks.{task}",
            [str(id), get_language()],
            queue=account.device.queue,
            countdown=seconds or None,
            retry=False,
        )

    transaction.on_commit(publish, robust=True)
