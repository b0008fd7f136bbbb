"""Messages and transcripts in no operator's dialect, and the line that a script is played on.

`Transcript.model_dump_json()` holds no float and no credential.
"""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Literal, Protocol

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

    @property
    def words(self) -> str:
        """All that a user can read in it."""
        parts = [self.text, self.location.label if self.location else ""]
        parts += [text for card in self.cards for text in (card.title, card.description)]
        parts += [suggestion.text for suggestion in self.suggestions]
        return "\n".join(part for part in parts if part)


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


class Line(Protocol):
    """One conversation with the bot. Any call may raise `DeviceError` or `Stopped`."""

    def now(self) -> Decimal:
        """The clock of the events' `at`."""

    def attach(self, name: str, data: bytes) -> Media:
        """Put a user's file where the bot can download it. The name gives its type."""

    def send(self, message: UserMessage, user: str = FIRST_USER) -> Sent:
        """A user name not used before is another person, with a number of their own.

        Returns once the webhook has answered. Replies that came meanwhile keep their own times.
        """

    def wait(self, seconds: Decimal) -> list[Event]:
        """Every user's events since the last call, as soon as there are any, or [] after `seconds`.

        Never a `Sent` or `NewSession`. Audits and delivery reports are played meanwhile, so a
        pause is a loop over this too.
        """

    def set_audit(self, audit: Audit) -> None:
        """Treat the bot's uploads from now on in this way; by default they pass at once.

        An upload names no user, so the first call waits until this conversation has the bot to
        itself. Make it before the first `send`: the clock then starts after the wait. Without it,
        `Uploaded` and `Audited` show up, with their true times, only once a message uses the file.
        """

    def new_session(self, user: str = FIRST_USER) -> None:
        """The same number comes back under a new conversation id."""

    def read(self, media: Media) -> bytes | None:
        """The file as the bot gave it. None if it is at an unregistered host, gone or too large."""

    def catch_up(self) -> None:
        """Take in every reply that has reached the lab. Raises if the lab may have lost one."""

    def transcript(self) -> Transcript: ...
