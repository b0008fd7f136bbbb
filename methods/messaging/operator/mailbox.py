"""Stores the bot's calls for the worker that plays their conversation."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import F

from jobs.connections import write_lock
from methods.messaging.models import Conversation, Exchange
from methods.messaging.operator import queue

Kind = Exchange.Kind
# Of an account's calls that belong to no conversation.
_STRAYS_KEPT = 100


def deliver(exchanges: Sequence[Exchange]) -> None:
    received = [one for one in exchanges if one.kind == Kind.RECEIVED]
    counts = Counter(one.conversation_id for one in received)
    with write_lock(), transaction.atomic():
        rows = Conversation.objects.filter(id__in=counts).select_for_update().order_by("id")
        states: dict[object, Any] = {
            id: state for id, *state in rows.values_list("id", "scripted", "ended")
        }
        for one in received:
            scripted, ended = states[one.conversation_id]
            one.late = ended is not None
            if one.reports and (one.late or not scripted):
                queue.later(one.account, "report", one.id)
        Exchange.objects.bulk_create(exchanges)
        for count in set(counts.values()):
            ids = [id for id in counts if counts[id] == count]
            Conversation.objects.filter(id__in=ids).update(news=F("news") + count)
        for account in {one.account for one in exchanges if one.conversation_id is None}:
            strays = account.exchanges.filter(
                kind__in=[Kind.REFUSED, Kind.OTHER], conversation=None
            )
            old = list(strays.order_by("-time").values_list("id", flat=True)[_STRAYS_KEPT:])
            strays.filter(id__in=old).delete()
