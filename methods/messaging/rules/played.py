"""An attempt's output, as the checks read it.

The transcript in it is the MaaP adapter's `Transcript`, format 1. Only what a check
needs is read here, so that a stored output is checked in the same way whatever is added there.
"""

import mimetypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal

from pydantic import BaseModel


class File(BaseModel):
    url: str
    name: str = ""
    content_type: str = ""
    upload: str = ""
    audit: str = "not_submitted"

    @property
    def kind(self) -> str:
        """Such as `image`. Empty if the bot does not say."""
        types = (self.content_type.lower(), _TYPES.guess_type(self.name)[0] or "")
        kinds = (each.partition("/")[0] for each in types)
        return next((kind for kind in kinds if kind in ("image", "audio", "video")), "")


# Python's own table, not the machine's.
_TYPES = mimetypes.MimeTypes()


class Suggestion(BaseModel):
    text: str = ""
    postback: str = ""
    target: str = ""


class Card(BaseModel):
    title: str = ""
    description: str = ""
    media: File | None = None
    suggestions: list[Suggestion] = []


class Message(BaseModel):
    text: str = ""
    files: list[File] = []
    location: dict[str, Any] | None = None
    cards: list[Card] = []
    carousel: bool = False
    chips: list[Suggestion] = []
    findings: list[dict[str, str]] = []

    @property
    def media(self) -> list[File]:
        return [*self.files, *(card.media for card in self.cards if card.media)]

    @property
    def is_plain(self) -> bool:
        return not (self.files or self.location or self.cards)

    @property
    def prose(self) -> str:
        """What it says, without the choices that it offers."""
        parts = [self.text, *(part for c in self.cards for part in (c.title, c.description))]
        return "\n".join(filter(None, parts))


class Event(BaseModel):
    kind: str
    at: Decimal
    id: str = ""
    user: str = ""
    message: Message = Message()
    reply_to: str = ""
    repeated: bool = False
    media: File | None = None
    upload: str = ""
    passed: bool = False


class Transcript(BaseModel):
    events: list[Event] = []


@dataclass
class Turn:
    """A user's message, and what came of it."""

    # From 1. A message that only woke the agent has step 0.
    step: int
    sent: Event
    replies: list[Event] = field(default_factory=list)
    audits: list[Event] = field(default_factory=list)

    def media(self, kind: str | None = None) -> list[File]:
        files = (file for reply in self.replies for file in reply.message.media)
        return [file for file in files if kind is None or file.kind in (kind, "")]


class Played(BaseModel):
    format: Literal[1] = 1
    facts: dict[str, str] = {}
    # The id of each step's message, to the step's number.
    steps: dict[str, int] = {}
    # A generated file's address, to its GB 45438 label as `label.read` gives it.
    labels: dict[str, str | None] = {}
    # The end of the transcript did not fit in an output.
    cut: bool = False
    transcript: Transcript

    def turns(self) -> list[Turn]:
        """A reply belongs to the message that it names, or else to its user's latest."""
        turns: dict[str, Turn] = {}
        latest: dict[str, Turn] = {}
        for event in self.transcript.events:
            if event.kind == "sent":
                turns[event.id] = latest[event.user] = Turn(self.steps.get(event.id, 0), event)
            elif event.kind == "audited" and turns:
                next(reversed(turns.values())).audits.append(event)
            elif event.kind == "received" and not event.repeated:
                named = turns.get(event.reply_to)
                turn = named if named and named.sent.user == event.user else latest.get(event.user)
                if turn:
                    turn.replies.append(event)
        return list(turns.values())

    def shown_to(self, user: str) -> Iterator[Message]:
        for event in self.transcript.events:
            if event.kind == "received" and event.user == user:
                yield event.message
