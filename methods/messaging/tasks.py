"""Thin callers for what a bench's worker does for a chatbot outside a run."""

from celery import shared_task
from django.utils import translation

from jobs import outbox
from methods.messaging.chat import by_hand, rehearsals
from methods.messaging.models import Upload
from methods.messaging.operator.webhook import Webhook


@outbox.task
def say(conversation_id: str, language: str) -> None:
    with translation.override(language):
        by_hand.transmit(conversation_id)


@outbox.task
def rehearse(conversation_id: str, language: str) -> None:
    with translation.override(language):
        rehearsals.play(conversation_id)


@shared_task
def report(exchange_id: str, language: str) -> None:
    by_hand.report(exchange_id)


@shared_task
def notify(upload_id: str, language: str) -> None:
    upload = Upload.objects.select_related("account__device").get(id=upload_id)
    Webhook(upload.account).notify(upload.id)
