"""The adapter that the run engine holds."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Annotated

from pydantic import Field, JsonValue, field_validator

from common.completions import FinishReason
from common.errors import gettext as _
from devices.adapters.chat.client import Chat
from devices.adapters.chat.errors import NoAnswer, late
from devices.adapters.contract import (
    Connection,
    DeviceError,
    Outage,
    Remote,
    Reply,
    Unwatched,
    Watcher,
)
from devices.adapters.retrying import retried
from evaluations.packs.parts import Part
from methods.coding.rules.replies import read

# What the practice server says of its models.
PRACTICE_OWNER = "gradelab-practice"
_FIRST_WAIT, _LONGEST_WAIT = 0.5, 120


class OpenAIEndpoint(Remote):
    most_at_once = 32
    key_variable = "OPENAI_API_KEY"

    class Options(Part):
        model: Annotated[str, Field(min_length=1, max_length=200, examples=["my-model"])]
        stream: bool = True
        # Sent in the request as they are.
        settings: Annotated[dict[str, JsonValue], Field(examples=[{"temperature": 0.8}])] = {}
        retries: Annotated[int, Field(ge=0, le=10)] = 4

        @field_validator("settings")
        @classmethod
        def _leave_the_request(cls, settings: dict[str, JsonValue]) -> dict[str, JsonValue]:
            if taken := sorted(settings.keys() & {"messages", "model", "n", "stream"}):
                raise ValueError(_("GradeLab sets %s itself.") % ", ".join(taken))
            return settings

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._chat = Chat(
            connection.url, connection.credentials, self.options.model, connection.hosts
        )

    def check(self) -> str:
        """Not every endpoint lists its models, so the model is asked for a word."""
        try:
            self._complete([{"role": "user", "content": "Say OK."}], Unwatched(), 120)
        except NoAnswer as error:
            raise Outage(str(error)) from None
        return _("The model %s answers.") % self.options.model

    def is_simulated(self) -> bool:
        return PRACTICE_OWNER in self._chat.owners()

    def ask(self, turns: Sequence[str], watcher: Watcher) -> list[Reply]:
        messages, replies = [], []
        for turn in turns:
            messages.append({"role": "user", "content": turn})
            reply = self.chat(messages, watcher)
            if reply.fields["ending"] == FinishReason.LAB_LIMIT:
                raise DeviceError(reply.fields["problem"])
            replies.append(replace(reply, text=read(reply.text).answer))
            messages.append({"role": "assistant", "content": replies[-1].text})
        return replies

    def chat(
        self,
        messages: Sequence[Mapping[str, str]],
        watcher: Watcher,
        *,
        time_limit: int = 300,
    ) -> Reply:
        """Its `fields` hold `reasoning`, the `ending` and, if that is early, the `problem`."""
        started = time.monotonic()
        try:
            return self._complete(messages, watcher, time_limit)
        except NoAnswer as error:
            seconds = Decimal(f"{min(time.monotonic() - started, time_limit):.3f}")
            fields = {"ending": error.ending, "problem": str(error)}
            return Reply(text="", seconds=seconds, fields=fields)

    def close(self) -> None:
        self._chat.close()

    def _complete(
        self, messages: Sequence[Mapping[str, str]], watcher: Watcher, time_limit: int
    ) -> Reply:
        options = self.options
        return retried(
            lambda: self._chat.complete(messages, options.settings, options.stream, time_limit),
            watcher.alive,
            time_limit=time_limit,
            late=late(),
            retries=options.retries,
            first_wait=_FIRST_WAIT,
            longest_wait=_LONGEST_WAIT,
        )
