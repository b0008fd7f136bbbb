"""Handing work to the worker at a device's bench, which is the one that can reach the vendor."""

from django.utils.translation import get_language

from jobs import outbox
from methods.messaging.models import ChatbotAccount


def enqueue(account: ChatbotAccount, task: str, id: object) -> None:
    """For what a person has asked for, which must be done even if late."""
    name = f"methods.messaging.tasks.{task}"
    outbox.send(name, str(id), get_language(), queue=account.device.queue or "")


def later(account: ChatbotAccount, task: str, id: object, seconds: float = 0) -> None:
    """For a notification to the bot, which is of use only now. A lost one is not sent again."""
    name = f"methods.messaging.tasks.{task}"
    outbox.wake(name, str(id), get_language(), queue=account.device.queue, delay=seconds)
