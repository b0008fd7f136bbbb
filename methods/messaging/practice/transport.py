"""The practice agent's webhook and its calls to the operator, in any of the three dialects.

It shares no code with the lab's side, so that each checks the other.
"""

import logging
import threading
import uuid
from collections import OrderedDict, deque
from collections.abc import Callable, Sequence
from contextlib import suppress

from devices.practice import loopback
from methods.messaging.practice.transport_base import (
    Account,
    File,
    Incoming,
    Json,
    OperatorError,
    Outgoing,
    Place,
    Report,
    Verdict,
    Wire,
)
from methods.messaging.practice.transport_json import GsmaWire, TelecomWire
from methods.messaging.practice.transport_mobile import MobileWire

__all__ = ["Account", "File", "Incoming", "OperatorError", "Place", "Transport", "card", "chip"]

_WIRES: dict[str, type[Wire]] = {"mobile": MobileWire, "telecom": TelecomWire, "gsma": GsmaWire}
_MOST_BYTES = 2**20
_FILES_KEPT = 200
_PRACTICE = {"X-GradeLab-Practice": "1"}
_log = logging.getLogger(__name__)


def chip(text: str, postback: str = "") -> Json:
    return {"reply": {"displayText": text, "postback": {"data": postback or text}}}


def card(
    title: str, description: str = "", file: File | None = None, chips: Sequence[Json] = ()
) -> Json:
    content: Json = {"title": title, "description": description, "suggestions": list(chips)}
    if file:
        content["media"] = {
            "mediaUrl": file.url,
            "mediaContentType": file.content_type,
            "mediaFileSize": file.size,
            "height": "MEDIUM_HEIGHT",
        }
    return {name: value for name, value in content.items() if value}


class Transport(loopback.Server):
    """Calls `answer` on a thread for each user's message."""

    def __init__(self, port: int, answer: Callable[[Incoming], None]) -> None:
        self.answer = answer
        self.reports: deque[Report] = deque(maxlen=1000)
        self.hosted: OrderedDict[str, bytes] = OrderedDict()
        self._wire: Wire | None = None
        # An audit's notice can arrive before the response to its upload.
        self._audits: dict[str, File | Verdict] = {}
        self._lock = threading.Lock()
        super().__init__(port, _Webhook)

    def connect(self, account: Account) -> None:
        """Separate from starting, since the lab issues credentials once it knows `url`."""
        self._wire = _WIRES[account.dialect](account)

    @property
    def wire(self) -> Wire:
        if self._wire is None:
            raise OperatorError("The practice agent has no credentials yet.")
        return self._wire

    def send(
        self,
        to: Incoming,
        text: str = "",
        *,
        file: File | None = None,
        place: Place | None = None,
        cards: Sequence[Json] = (),
        carousel: bool = False,
        chips: Sequence[Json] = (),
        id: str = "",
    ) -> None:
        """One of text, file, place and cards. Several cards make a carousel."""
        rich = None
        if carousel or len(cards) > 1:
            shown = {"layout": {"cardWidth": "MEDIUM_WIDTH"}, "content": list(cards)}
            rich = {"message": {"generalPurposeCardCarousel": shown}}
        elif cards:
            shown = {"layout": {"cardOrientation": "VERTICAL"}, "content": cards[0]}
            rich = {"message": {"generalPurposeCard": shown}}
        id = id or str(uuid.uuid4())
        self.wire.send(
            to, Outgoing(id=id, text=text, file=file, place=place, card=rich, chips=list(chips))
        )

    def host(self, name: str, content_type: str, data: bytes) -> File:
        """A file at the agent's own address, which no audit has seen."""
        path = f"/media/{uuid.uuid4().hex}"
        with self._lock:
            self.hosted[path] = data
            if len(self.hosted) > _FILES_KEPT:
                self.hosted.popitem(last=False)
        return File(url=self.url + path, name=name, content_type=content_type, size=len(data))

    def upload(self, name: str, content_type: str, data: bytes) -> File:
        """Submit a file for audit; then `File.wait` for the verdict.

        China Mobile gives a file's address only with a pass. Until then it has the agent's own.
        """
        file = self.host(name, content_type, data)
        key, url = self.wire.upload(file, data)
        file.url = url or file.url
        self.pair(key, file)
        return file

    def download(self, file: File) -> bytes:
        return self.wire.download(file.url)

    def pair(self, key: str, half: File | Verdict) -> None:
        with self._lock:
            match self._audits.pop(key, None), half:
                case (File() as file, Verdict() as said) | (Verdict() as said, File() as file):
                    file.decide(said.passed, said.url)
                case _:
                    self._audits[key] = half


class _Webhook(loopback.Handler):
    server: Transport

    def do_GET(self) -> None:  # noqa: N802
        headers = {}
        with suppress(OperatorError):
            headers = self.server.wire.echo(self.headers)
        data = self.server.hosted.get(self.path, b"")
        missing = self.path.startswith("/media/") and not data
        self.answer(404 if missing else 200, headers | _PRACTICE, data)

    def do_POST(self) -> None:  # noqa: N802
        try:
            heard = self.server.wire.hear(self.path, self.headers, self.body(_MOST_BYTES))
        except (PermissionError, OperatorError):
            self.answer(401, _PRACTICE)
        except (ValueError, LookupError, TypeError, SyntaxError, RecursionError):
            self.answer(400, _PRACTICE)
        else:
            self.answer(200, _PRACTICE)
            self._take(heard)

    def _take(self, heard: Incoming | Verdict | Report) -> None:
        if isinstance(heard, Verdict):
            self.server.pair(heard.key, heard)
        elif isinstance(heard, Report):
            self.server.reports.append(heard)
        else:
            try:
                self.server.answer(heard)
            except OperatorError as error:
                _log.warning("The operator did not take a reply: %s", error)
