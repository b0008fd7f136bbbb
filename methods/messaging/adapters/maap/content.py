"""The content types that the dialects share, to and from neutral messages."""

import binascii
import re
from base64 import b64decode
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote, unquote

from methods.messaging.adapters.maap import wire
from methods.messaging.adapters.maap.cards import Inspection, place, size_of
from methods.messaging.adapters.maap.messages import (
    BotMessage,
    Card,
    FormatFault,
    Location,
    Media,
    Suggestion,
)
from methods.messaging.adapters.maap.wire import MOST_ITEMS, Refused, text_of

TEXT = "text/plain"
FILE = "application/vnd.gsma.rcs-ft-http"
CARD = "application/vnd.gsma.botmessage.v1.0+json"
CHIPS = "application/vnd.gsma.botsuggestion.v1.0+json"
TAP = "application/vnd.gsma.botsuggestion.response.v1.0+json"
_BOUNDARY = re.compile(r'boundary\s*=\s*"?([^";\s]{1,70})', re.IGNORECASE)
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")


class MessageDraft:
    """A bot's message, put together from its parts."""

    def __init__(self) -> None:
        self._texts: list[str] = []
        self._files: list[Media] = []
        self._cards: list[Card] = []
        self._chips: list[Suggestion] = []
        self._findings: list[FormatFault] = []
        self._location: Location | None = None
        self._carousel = False

    def part(self, content_type: str, value: Any, encoding: str = "", nested: bool = False) -> None:
        kind = content_type.partition(";")[0].strip().lower()
        if encoding.lower() == "base64" and isinstance(value, str):
            value = _decoded(value)
        if kind == TEXT:
            self._plain(value)
        elif kind in (FILE, f"{FILE}+xml"):
            self.files(_listed_files(value))
        elif kind == CARD:
            self.cards(_json(value))
        elif kind == CHIPS:
            self.chips(_json(value))
        elif kind == "multipart/mixed" and isinstance(value, str) and not nested:
            for headers, body in _split(content_type, value):
                transfer = headers.get("content-transfer-encoding", "")
                self.part(headers.get("content-type", TEXT), body, transfer, nested=True)
        else:
            raise Refused("content", f"A phone cannot show the content type “{kind[:80]}”.")

    def text(self, value: object) -> None:
        if not isinstance(value, str):
            self._note("message", "text", "wrong_type", "string")
        self._texts.append(text_of(value))

    def location(self, location: Location | None) -> None:
        self._location = location
        if location is None:
            self._note("location", "position", "not_allowed", "±90, ±180")

    def files(self, listed: Iterable[dict[str, Any]]) -> None:
        """Each entry as China Telecom writes it."""
        listed = list(listed)
        small = [one for one in listed if one.get("type") == "thumbnail"]
        files = [
            Media(
                url=text_of(one.get("url")),
                name=text_of(one.get("fileName")),
                content_type=text_of(one.get("contentType")),
                size=size_of(one.get("fileSize")),
                thumbnail_url=text_of(small[0].get("url")) if small else "",
            )
            # A thumbnail on its own still reaches the phone.
            for one in [one for one in listed if one.get("type") != "thumbnail"] or small
        ]
        if not files or not all(file.url for file in files):
            self._note("file", "url", "missing")
        self._files += [file for file in files if file.url]

    def cards(self, value: object) -> None:
        cards, carousel = Inspection("card", self._findings).cards(value)
        self._cards += cards
        self._carousel |= carousel

    def chips(self, value: object) -> None:
        listed = wire.object_of(value).get("suggestions")
        self._chips += Inspection("chips", self._findings).suggestions(listed, "suggestions", 11)

    def message(self) -> BotMessage:
        if max(len(self._files), len(self._cards), len(self._chips)) > MOST_ITEMS:
            raise Refused("size", f"A message can have {MOST_ITEMS} files, cards or chips at most.")
        message = BotMessage(
            text="\n".join(filter(None, self._texts)),
            files=tuple(self._files),
            location=self._location,
            cards=tuple(self._cards),
            carousel=self._carousel,
            chips=tuple(self._chips),
            findings=tuple(self._findings[:MOST_ITEMS]),
        )
        if message == BotMessage():
            raise Refused("content", "The message is empty.")
        return message

    def _note(self, part: Any, where: str, rule: Any, limit: str = "") -> None:
        self._findings.append(FormatFault(part=part, where=where, rule=rule, limit=limit))

    def _plain(self, value: object) -> None:
        if not (text := text_of(value)).startswith("geo:"):
            self.text(value)
            return
        position, *parameters = text[4:].split(";")
        latitude, longitude, *_altitude = [*position.split(","), ""]
        labels = [unquote(part[6:]) for part in parameters if part.startswith("rcs-l=")]
        self.location(place(latitude, longitude, wire.storable("".join(labels))))


def geo_text(location: Location) -> str:
    label = f";rcs-l={quote(location.label, safe='')}" if location.label else ""
    return f"geo:{location.latitude:f},{location.longitude:f};crs=gcj02;u=10{label}"


def tap_json(tap: Suggestion) -> dict[str, Any]:
    return {"response": {tap.kind: {"displayText": tap.text, "postback": {"data": tap.postback}}}}


def _decoded(value: str) -> str:
    try:
        return b64decode("".join(value.split()), validate=True).decode()
    except (binascii.Error, ValueError):
        raise Refused("unreadable", "The content is not UTF-8 in base64, as it says.") from None


def _json(value: Any) -> Any:
    """What is not JSON becomes a finding: the bot did try to send a card or chips."""
    try:
        return wire.read_json(value) if isinstance(value, str) else value
    except Refused:
        return None


def _listed_files(value: Any) -> list[dict[str, Any]]:
    if not (isinstance(value, str) and value.lstrip().startswith("<")):
        return [wire.object_of(one) for one in wire.list_of(_json(value))]
    return [
        {
            "type": info.get("type", "").strip(),
            "url": next((data.get("url") for data in info.iterfind("{*}data")), ""),
            "fileName": info.findtext("{*}file-name"),
            "contentType": info.findtext("{*}content-type"),
            "fileSize": info.findtext("{*}file-size"),
        }
        for info in wire.list_of(wire.read_xml(value).findall(".//{*}file-info"))
    ]


def _split(content_type: str, body: str) -> list[tuple[dict[str, str], str]]:
    """By the boundary alone: XML has changed the line ends, and clients indent the lines."""
    if not (named := _BOUNDARY.search(content_type)):
        raise Refused("unreadable", "multipart/mixed needs its boundary.")
    line = re.compile(rf"^[ \t]*--{re.escape(named[1])}(?:--)?[ \t\r]*$", re.MULTILINE)
    parts = []
    for part in wire.list_of([part for part in line.split(body)[1:] if part.strip()]):
        head, content = [*_BLANK_LINE.split(part, maxsplit=1), ""][:2]
        pairs = (header.partition(":") for header in head.splitlines())
        parts.append(({name.strip().lower(): value.strip() for name, _, value in pairs}, content))
    return parts
