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
_ENDS_THE_TALK = (FinishReason.LATE, FinishReason.TOO_LONG, FinishReason.LAB_LIMIT)


def say(
    adapter: Any, messages: Messages, watcher: Watcher | None = None, time_limit: int = 300
) -> Reply:
    return converse(adapter, messages, (), watcher or Unwatched(), time_limit)[-1]


def converse(
    adapter: Any, messages: Messages, later: Sequence[str], watcher: Watcher, time_limit: int
) -> list[Reply]:
    """The replies to `messages` and to each later turn. One that is late is the last."""
    if not isinstance(adapter, OpenAIEndpoint):
        # The generic HTTP adapter has no roles, so it gets the messages as one text.
        first = "\n\n".join(message["content"] for message in messages)
        return _ask_service(adapter, [first, *later], watcher, time_limit)
    said = [adapter.chat(messages, watcher, time_limit=time_limit)]
    for turn in later:
        reading = read(said[-1])
        if said[-1].seconds > time_limit or reading.ending in _ENDS_THE_TALK:
            break
        answered = {"role": "assistant", "content": reading.answer}
        messages = [*messages, answered, {"role": "user", "content": turn}]
        said.append(adapter.chat(messages, watcher, time_limit=time_limit))
    return said


def _ask_service(adapter: Any, turns: list[str], watcher: Watcher, time_limit: int) -> list[Reply]:
    # Under the mapping's shorter timeout, a slow answer would be an outage and be asked again.
    adapter.options = adapter.options.model_copy(update={"timeout_seconds": time_limit})
    started = time.monotonic()
    try:
        said = adapter.ask(turns, watcher)
    except Outage as outage:
        if isinstance(outage, Busy) or time.monotonic() - started < time_limit:
            raise
        fields = {"ending": FinishReason.LATE, "problem": str(late())}
        return [Reply(text="", seconds=Decimal(time_limit), fields=fields)]
    for number, reply in enumerate(said, 1):
        if fault := reply.fields.get("fault"):
            raise Outage(fault)
        if reply.seconds > time_limit:
            return said[:number]
    return said


def read(reply: Reply) -> replies.Reading:
    """An HTTP service's mapping may name fields of its own, which say nothing of the ending."""
    if not isinstance(ending := reply.fields.get("ending"), FinishReason):
        return replies.read(reply.text)
    return replies.read(reply.text, reasoning=reply.fields.get("reasoning", ""), ending=ending)
