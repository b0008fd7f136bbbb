"""The base class of the operators' interfaces."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import ClassVar, Literal
from urllib.parse import quote

from methods.messaging.adapters.maap.messages import BotMessage, Media, UserMessage
from methods.messaging.adapters.maap.wire import MEDIA_BYTES, Refused, Request, Response

Action = Literal["token", "send", "upload", "download", "delete", "file", "profile", "acknowledge"]
Status = Literal["delivered", "displayed", "failed"]
FILE_LIFE = timedelta(days=7)
_NUMBER = re.compile(r"(?:tel:|sip:)?\+?(?:(?:00)?86)?(1[0-9]{10})(?:[@;].*)?")


@dataclass(frozen=True, kw_only=True)
class Identity:
    chatbot_id: str
    app_id: str
    secret: str = field(repr=False)
    # Signs China Telecom's and Unicom's callbacks.
    callback_token: str = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Posted:
    """A bot's message with its envelope."""

    # What delivery reports will name.
    id: str
    # The bot's own name for it, if any, by which a repeat is known.
    key: str
    numbers: list[str]
    # None for a mere sign that the bot is typing.
    message: BotMessage | None
    reply_to: str = ""
    reports: frozenset[Status]
    # Anything else that the answer must repeat.
    echo: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Envelope:
    id: str
    number: str
    session: str
    time: datetime


class Dialect(ABC):
    # Method, pattern of the path and action. The groups `bot` and `file` name what they match.
    routes: ClassVar[Sequence[tuple[str, str, Action]]]

    def __init__(self, identity: Identity) -> None:
        self.identity = identity
        self.bot_path = quote(identity.chatbot_id, safe="")
        secrets = (re.escape(identity.secret), re.escape(identity.callback_token))
        # The last is an access token.
        self.secrets = re.compile("|".join([*secrets, r"glat\d+x[0-9a-f]+"]))

    def admit(self, request: Request, now: datetime) -> tuple[Action, str]:
        """What an authenticated call asks for, and the file that it names. Needs no body."""
        for method, pattern, action in self.routes:
            if method == request.method and (found := re.fullmatch(pattern, request.path)):
                if action != "token":
                    self.authenticate(request, now)
                names, ours = found.groupdict(), self.identity.chatbot_id
                if names.get("bot", ours) != ours:
                    raise Refused("chatbot", f"The chatbot id in the path must be {ours}.")
                return action, names.get("file") or request.header("tid") or request.header("url")
        raise Refused("route", f"This dialect has no {request.method} {request.path}.")

    def token(self, request: Request, now: datetime, address: str) -> Response:
        raise Refused("route", "This dialect has no access tokens.")

    def file_status(self, file: Media, until: datetime) -> Response:
        raise Refused("route", "This dialect tells a file's status by callback only.")

    def profile(self, name: str) -> Response:
        raise Refused("route", "This dialect has no chatbot profile.")

    def largest(self, content_type: str) -> int:
        return MEDIA_BYTES

    def address_check(self, now: datetime) -> Request:
        return Request("GET", "")

    def accepts_check(self, request: Request, response: Response) -> bool:
        """Only China Telecom and Unicom define an answer, so elsewhere any will do."""
        return True

    @abstractmethod
    def authenticate(self, request: Request, now: datetime) -> None: ...

    @abstractmethod
    def read(self, request: Request) -> Posted: ...

    @abstractmethod
    def accepted(self, request: Request, posted: Posted, now: datetime) -> Response: ...

    @abstractmethod
    def uploaded(self, file: Media, thumbnail: Media | None, until: datetime) -> Response: ...

    @abstractmethod
    def acknowledged(self) -> Response: ...

    @abstractmethod
    def refusal(self, request: Request, refused: Refused) -> Response: ...

    @abstractmethod
    def user_message(self, envelope: Envelope, message: UserMessage) -> Request: ...

    @abstractmethod
    def report(self, envelope: Envelope, status: Status) -> Request: ...

    @abstractmethod
    def audit_notice(self, file: Media, thumbnail: Media | None, now: datetime) -> list[Request]:
        """`file.audit` is the verdict."""


def numbers_in(addresses: Iterable[str]) -> list[str]:
    numbers = []
    for address in addresses:
        if not (found := _NUMBER.fullmatch(address.strip())):
            raise Refused("user", f"“{address[:60]}” is not a user's address.")
        numbers.append(found[1])
    if not numbers:
        raise Refused("user", "The message names no recipient.")
    return list(dict.fromkeys(numbers))


def reports_in(asked: Iterable[str]) -> frozenset[Status]:
    """Delivery and failure are reported unless the bot names what it wants."""
    words = {word.strip().lower() for word in asked} - {""} or {"delivered", "failed"}
    statuses: tuple[Status, ...] = ("delivered", "displayed", "failed")
    return frozenset(status for status in statuses if status in words)
