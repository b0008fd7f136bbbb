"""Requests and responses, their limits, and reading and writing their values safely."""

import hmac
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal
from typing import Any, Literal

from lxml import etree

MESSAGE_BYTES = 2**19
MEDIA_BYTES = 20 * 2**20
# Parts, files, cards, suggestions or recipients in one message: far past what any schema allows.
MOST_ITEMS = 100
_SHOWN_CHARACTERS = 20_000
_BEIJING = timezone(timedelta(hours=8))
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_SECRET_HEADER = re.compile("authorization|cookie|signature|token|secret|passw|key", re.IGNORECASE)

Reason = Literal[
    "credentials",
    "expired",
    "chatbot",
    "route",
    "unreadable",
    "content",
    "user",
    "file",
    "size",
    "rate",
]


class Refused(Exception):
    """The operator turns a bot's call down. `detail` is for the bot's developer."""

    def __init__(self, reason: Reason, detail: str) -> None:
        super().__init__(detail)
        self.reason, self.detail = reason, storable(detail)[:300]


class _Message:
    headers: Mapping[str, str]

    def header(self, name: str) -> str:
        return next((text.strip() for key, text in self.headers.items() if key.lower() == name), "")


@dataclass(frozen=True)
class Request(_Message):
    method: str
    # Below the base address. Percent-decoded in a bot's call, and encoded in a call to the bot.
    path: str
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""


@dataclass(frozen=True)
class Response(_Message):
    status: int
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""


def storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)


def shown(http: Request | Response, secrets: re.Pattern[str]) -> str:
    """The exchange as text to keep, without credentials or the bytes of a file."""
    first = f"{http.method} {http.path or '/'}" if isinstance(http, Request) else str(http.status)
    lines = [
        f"{name}: {'***' if _SECRET_HEADER.search(name) else value}"
        for name, value in http.headers.items()
    ]
    kind = http.header("content-type").lower()
    is_file = kind.startswith(("multipart/form", "image/", "audio/", "video/", "application/octet"))
    # A wrong key may well be the vendor's real one, which `secrets` does not know.
    is_login = isinstance(http, Request) and http.path.endswith("/accessToken")
    body = (
        f"[{len(http.body)} bytes]" if is_file or is_login else http.body.decode(errors="replace")
    )
    text = secrets.sub("***", storable("\n".join([first, *lines, "", body]).strip()))
    return text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "…"


def read_json(content: bytes | str) -> Any:
    try:
        return json.loads(content, parse_float=Decimal, parse_constant=str, strict=False)
    except RecursionError:
        raise Refused("unreadable", "The JSON is nested too deeply.") from None
    except (ValueError, ArithmeticError) as error:
        raise Refused("unreadable", f"This is not JSON in UTF-8: {error}") from None


def read_object(content: bytes) -> dict[str, Any]:
    if not isinstance(value := read_json(content), dict):
        raise Refused("unreadable", "Send a JSON object.")
    return value


def read_xml(content: bytes | str) -> Any:
    """No entity is expanded and nothing is fetched. libxml2 limits the depth."""
    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        # Text from inside another document has been decoded, whatever its prologue says.
        encoding="utf-8" if isinstance(content, str) else None,
    )
    data = storable(content).encode() if isinstance(content, str) else content
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise Refused("unreadable", f"This is not well-formed XML: {error.msg}") from None
    if root.getroottree().docinfo.doctype:
        raise Refused("unreadable", "XML with a DOCTYPE is not accepted.")
    return root


def json_response(status: int, value: object, **headers: str) -> Response:
    return Response(status, {"Content-Type": "application/json", **headers}, json_bytes(value))


def json_bytes(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()


def text_of(value: object) -> str:
    """Clients write ids and numbers with quotes and without."""
    is_plain = isinstance(value, str | int) and not isinstance(value, bool)
    return storable(str(value)).strip() if is_plain else ""


def object_of(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def list_of(value: object) -> list[Any]:
    """One item often comes without its list."""
    items = value if isinstance(value, list) else [] if value is None else [value]
    if len(items) > MOST_ITEMS:
        raise Refused("size", f"A list in a message can have {MOST_ITEMS} items at most.")
    return items


def same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())


def beijing_time(time: datetime) -> str:
    return time.astimezone(_BEIJING).isoformat(timespec="milliseconds")


def utc_time(time: datetime) -> str:
    return time.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
