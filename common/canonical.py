"""Digests over a text that no migration or change of database alters (RFC 8785)."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Any
from uuid import UUID

import orjson
import rfc8785

_AS_THEY_ARE = frozenset({str, int, bool, type(None)})
_SORTED = orjson.OPT_SORT_KEYS | orjson.OPT_STRICT_INTEGER
# The first byte of a character past U+FFFF.
_ASTRAL = range(0xF0, 0xF5)


def plain(value: Any) -> Any:
    """The value as JSON types: ids, UTC times and decimals become strings."""
    kind = type(value)
    if kind is dict:
        return {str(k): v if type(v) in _AS_THEY_ARE else plain(v) for k, v in value.items()}
    if kind is list:
        return [v if type(v) in _AS_THEY_ARE else plain(v) for v in value]
    if kind is datetime and value.tzinfo is UTC and value.year >= 1000:
        return value.isoformat(timespec="microseconds").replace("+00:00", "Z")
    match value:
        case None | bool() | int():
            return value
        case str() | UUID():
            return str(value)
        case Decimal():
            return format(value, "f")
        case datetime(tzinfo=None):
            raise TypeError("a time without a zone has no canonical form")
        case datetime():
            return value.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        case date():
            return value.isoformat()
        case Mapping():
            return {str(key): plain(item) for key, item in value.items()}
        case list() | tuple():
            return [plain(item) for item in value]
    # Floats included: databases do not all hand them back bit for bit.
    raise TypeError(f"{type(value).__name__} has no canonical form")


def text(value: Any) -> bytes:
    """The RFC 8785 form."""
    return _text_of_plain(plain(value))


def _text_of_plain(value: Any) -> bytes:
    """Without floats, orjson writes RFC 8785 far faster, but sorts keys past U+FFFF otherwise."""
    with suppress(orjson.JSONEncodeError):
        quick = orjson.dumps(value, option=_SORTED)
        if _sorts_alike(quick):
            return quick
    return rfc8785.dumps(value)


def lines_of_plain(bodies: list[Any]) -> list[bytes]:
    """Each one's RFC 8785 form and a line feed."""
    with suppress(orjson.JSONEncodeError):
        # Not OPT_APPEND_NEWLINE: each line would keep orjson's buffer of several KB.
        lines = [orjson.dumps(body, option=_SORTED) + b"\n" for body in bodies]
        if _sorts_alike(b"".join(lines)):
            return lines
    return [_text_of_plain(body) + b"\n" for body in bodies]


def _sorts_alike(text: bytes) -> bool:
    return text.isascii() or not any(byte in text for byte in _ASTRAL)


def digest_of_line(kind: str, line: bytes) -> str:
    """`digest` of the line's body, from its bytes, so that every one of them counts."""
    body = line.removesuffix(b"\n")
    return hashlib.sha256(b'{"body":%b,"format":1,"kind":"%b"}' % (body, kind.encode())).hexdigest()


def digests_of_plain(kind: str, bodies: list[Any]) -> list[str]:
    return [digest_of_line(kind, line) for line in lines_of_plain(bodies)]


def digest(kind: str, body: Any) -> str:
    return digest_of_line(kind, text(body))
