"""What the bot's side of every dialect has in common."""

import json
import threading
import uuid
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from email.message import Message
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, unquote
from urllib.request import ProxyHandler, Request, build_opener

Json = dict[str, Any]
CARD = "application/vnd.gsma.botmessage.v1.0+json"
CHIPS = "application/vnd.gsma.botsuggestion.v1.0+json"
_opener = build_opener(ProxyHandler({}))


class OperatorError(Exception):
    """The lab refused a call, or could not be reached."""


@dataclass(frozen=True, kw_only=True)
class Account:
    """As on the lab's connection page."""

    dialect: str
    address: str
    chatbot_id: str
    app_id: str
    secret: str = field(repr=False)
    callback_token: str = field(default="", repr=False)


@dataclass(frozen=True)
class Place:
    latitude: float
    longitude: float
    label: str = ""


@dataclass(kw_only=True)
class File:
    url: str
    name: str
    content_type: str
    size: int
    # Of an upload: None until the audit's notice has come.
    passed: bool | None = None
    _decided: threading.Event = field(default_factory=threading.Event, repr=False)

    def decide(self, passed: bool, url: str = "") -> None:
        self.passed, self.url = passed, url or self.url
        self._decided.set()

    def wait(self, seconds: float) -> bool | None:
        """Whether it passed the audit, or None if no notice came in time."""
        self._decided.wait(seconds)
        return self.passed


@dataclass(kw_only=True)
class Incoming:
    id: str
    user: str
    # Empty in GSMA's dialect, which has no conversation id.
    session: str = ""
    # For a tap, the suggestion's text.
    text: str = ""
    # Set for a tap alone.
    postback: str | None = None
    file: File | None = None
    place: Place | None = None

    def take_text(self, text: str) -> None:
        if not text.startswith("geo:"):
            self.text = text
            return
        position, *rest = text[4:].split(";")
        latitude, longitude = map(float, position.split(",")[:2])
        labels = [unquote(part[6:]) for part in rest if part.startswith("rcs-l=")]
        self.place = Place(latitude, longitude, "".join(labels))

    def take_tap(self, body: Json) -> None:
        (tapped,) = body["response"].values()
        self.text, self.postback = tapped["displayText"], tapped["postback"]["data"]


@dataclass(frozen=True)
class Verdict:
    """An audit's notice. `key` is what `Wire.upload` returned."""

    key: str
    passed: bool
    url: str = ""


@dataclass(frozen=True)
class Report:
    id: str
    status: str


@dataclass(frozen=True, kw_only=True)
class Outgoing:
    """One of text, file, place and card, with chips or without."""

    id: str
    text: str
    file: File | None
    place: Place | None
    card: Json | None
    chips: list[Json]

    @property
    def plain(self) -> str:
        if place := self.place:
            return f"geo:{place.latitude},{place.longitude};crs=gcj02;rcs-l={quote(place.label)}"
        return self.text


class Wire(ABC):
    def __init__(self, account: Account) -> None:
        self.account = account

    @abstractmethod
    def hear(self, path: str, headers: Message, body: bytes) -> Incoming | Verdict | Report:
        """Raises `PermissionError` for a callback that the operator did not sign."""

    @abstractmethod
    def send(self, to: Incoming, message: Outgoing) -> None: ...

    @abstractmethod
    def upload(self, file: File, data: bytes) -> tuple[str, str]:
        """The key that the audit's notice will name, and the file's address if known yet."""

    @abstractmethod
    def download(self, url: str) -> bytes: ...

    def echo(self, headers: Message) -> dict[str, str]:
        """Headers that answer the operator's check of the address."""
        return {}

    def call(
        self, url: str, headers: dict[str, str], body: bytes | Json | None = None
    ) -> tuple[Message, bytes]:
        if not url.startswith(self.account.address + "/"):
            raise OperatorError("The practice agent calls its operator and nobody else.")
        if isinstance(body, dict):
            headers = {**headers, "Content-Type": "application/json"}
            body = json.dumps(body, ensure_ascii=False).encode()
        try:
            with _opener.open(Request(url, body, headers), timeout=60) as answer:
                return answer.headers, answer.read()
        except HTTPError as error:
            with error:
                said = error.read(500).decode(errors="replace")
            raise OperatorError(f"{error.code} {said}") from None
        except OSError as error:
            raise OperatorError(str(error)) from None


def form(part: str, file: File, data: bytes) -> tuple[dict[str, str], bytes]:
    boundary = uuid.uuid4().hex
    head = (
        f'--{boundary}\r\nContent-Disposition: form-data; name="{part}"; filename="{file.name}"\r\n'
        f"Content-Type: {file.content_type}\r\n\r\n"
    )
    body = head.encode() + data + f"\r\n--{boundary}--\r\n".encode()
    return {"Content-Type": f"multipart/form-data; boundary={boundary}"}, body
