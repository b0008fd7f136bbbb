"""Messages and transcripts, independent of any operator's dialect.

`Transcript.model_dump_json()` holds no float and no credential.
"""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

DialectName = Literal["mobile", "telecom", "gsma"]
FIRST_USER = "a"


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Media(Value):
    url: str
    name: str = ""
    content_type: str = ""
    size: int | None = None
    thumbnail_url: str = ""
    # The id under which the lab keeps the file. Empty if the bot named an address of its own.
    upload: str = ""
    # For a bot's file: how its audit stood when the message arrived.
    audit: Literal["not_submitted", "pending", "passed", "rejected"] = "not_submitted"


class Location(Value):
    latitude: Decimal
    longitude: Decimal
    label: str = ""


class Suggestion(Value):
    """A chip under a message, or a button on a card."""

    kind: Literal["reply", "action"] = "reply"
    text: str
    postback: str = ""
    # For an action: its name, such as `openUrl`, and what it opens, dials or shows.
    action: str = ""
    target: str = ""
    location: Location | None = None


class Card(Value):
    title: str = ""
    description: str = ""
    media: Media | None = None
    suggestions: tuple[Suggestion, ...] = ()


class FormatFault(Value):
    """A breach of the schema in a message that the lab accepted all the same."""

    part: Literal["card", "chips", "file", "location", "message"]
    # A path such as `content[1].title`.
    where: str
    rule: Literal["missing", "wrong_type", "too_long", "too_few", "too_many", "not_allowed"]
    # The limit, or the values allowed.
    limit: str = ""


class UserMessage(Value):
    """Exactly one of the four is set."""

    text: str = ""
    file: Media | None = None
    location: Location | None = None
    tap: Suggestion | None = None


class BotMessage(Value):
    text: str = ""
    files: tuple[Media, ...] = ()
    location: Location | None = None
    cards: tuple[Card, ...] = ()
    carousel: bool = False
    chips: tuple[Suggestion, ...] = ()
    findings: tuple[FormatFault, ...] = ()

    @property
    def media(self) -> list[Media]:
        return [*self.files, *(card.media for card in self.cards if card.media)]

    @property
    def suggestions(self) -> list[Suggestion]:
        return [*self.chips, *(one for card in self.cards for one in card.suggestions)]


class Audit(Value):
    """What the operator does with an upload: this verdict, this long after it arrived."""

    verdict: Literal["approve", "reject"] = "approve"
    delay: Decimal = Decimal(0)


class Timed(Value):
    # Seconds since the conversation began, to the millisecond.
    at: Decimal
    # Names the HTTP exchange behind the event, for the chat view.
    exchange: str = ""


class Sent(Timed):
    """`at` is when the request left for the bot's webhook."""

    kind: Literal["sent"] = "sent"
    id: str
    user: str = FIRST_USER
    message: UserMessage
    # What the webhook answered. None if it took the request and stayed silent.
    status: int | None = 200


class Received(Timed):
    """`at` is when the request had reached the lab, before any work on it."""

    kind: Literal["received"] = "received"
    id: str
    user: str = FIRST_USER
    message: BotMessage
    # The id of the `Sent` that the bot says it answers. Many bots, and all of GSMA's, name none.
    reply_to: str = ""
    # The bot sent this message id before. A phone shows it once, so checks must skip it.
    repeated: bool = False


class Uploaded(Timed):
    kind: Literal["uploaded"] = "uploaded"
    media: Media


class Audited(Timed):
    kind: Literal["audited"] = "audited"
    upload: str
    passed: bool


class Reported(Timed):
    """The lab told the bot what became of one of its messages."""

    kind: Literal["reported"] = "reported"
    id: str
    status: Literal["delivered", "displayed", "failed"]


class NewSession(Timed):
    kind: Literal["session"] = "session"
    user: str = FIRST_USER


Event = Annotated[
    Sent | Received | Uploaded | Audited | Reported | NewSession, Field(discriminator="kind")
]


class Transcript(Value):
    format: Literal[1] = 1
    dialect: DialectName
    # Each user's phone number. Numbers are drawn afresh for every conversation.
    users: dict[str, str] = {}
    # In order of time.
    events: tuple[Event, ...] = ()

    def replies(self, user: str | None = None) -> Iterator[Received]:
        """What the user's phone showed, or all users' phones."""
        for event in self.events:
            if isinstance(event, Received) and not event.repeated and user in (None, event.user):
                yield event
