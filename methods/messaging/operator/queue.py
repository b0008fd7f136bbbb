"""Handing work to the worker at a device's bench, which is the one that can reach the vendor."""

from celery import current_app
from django.db import transaction
from django.utils.translation import get_language

from jobs import outbox
from methods.messaging.models import ChatbotAccount


def owe(account: ChatbotAccount, task: str, id: object) -> None:
    """For what a person has asked for, which must be done even if late."""
    name = f"methods.messaging.tasks.{task}"
    outbox.send(name, str(id), get_language(), queue=account.device.queue or "")


def later(account: ChatbotAccount, task: str, id: object, seconds: float = 0) -> None:
    """For a notice to the bot, which is of use only now. A lost one is not sent again."""

    def publish() -> None:
        current_app.send_task(
            f"methods.messaging.tasks.{task}",
            [str(id), get_language()],
            queue=account.device.queue,
            countdown=seconds or None,
            retry=False,
        )

    transaction.on_commit(publish, robust=True)
