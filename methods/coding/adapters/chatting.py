"""Saying messages to a product or a judge, through either kind of adapter."""

import time
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from common.completions import FinishReason
from devices.adapters.chat.errors import late
from devices.adapters.contract import Outage, Reply, Unwatched, Watcher
from devices.adapters.retrying import Busy
from methods.coding.adapters.openai_chat.endpoint import OpenAIEndpoint
from methods.coding.rules import replies

Messages = Sequence[Mapping[str, str]]


def say(
    adapter: Any, messages: Messages, watcher: Watcher | None = None, time_limit: int = 300
) -> Reply:
    """The generic HTTP adapter has no roles, so it gets the messages as one text."""
    watcher = watcher or Unwatched()
    if isinstance(adapter, OpenAIEndpoint):
        return adapter.chat(messages, watcher, time_limit=time_limit)
    # Under the mapping's shorter timeout, a slow answer would be an outage and be asked again.
    adapter.options = adapter.options.model_copy(update={"timeout_seconds": time_limit})
    started = time.monotonic()
    try:
        [reply] = adapter.ask(["\n\n".join(message["content"] for message in messages)], watcher)
    except Outage as outage:
        if isinstance(outage, Busy) or time.monotonic() - started < time_limit:
            raise
        fields = {"ending": FinishReason.LATE, "problem": str(late())}
        return Reply(text="", seconds=Decimal(time_limit), fields=fields)
    if fault := reply.fields.get("fault"):
        raise Outage(fault)
    return reply


def read(reply: Reply) -> replies.Reading:
    """An HTTP service's mapping may name fields of its own, which say nothing of the ending."""
    if not isinstance(ending := reply.fields.get("ending"), FinishReason):
        return replies.read(reply.text)
    return replies.read(reply.text, reasoning=reply.fields.get("reasoning", ""), ending=ending)
