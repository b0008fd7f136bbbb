"""Digests over a text that no migration or change of database alters (RFC 8785)."""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Any
from uuid import UUID

import orjson
import rfc8785

FORMAT = 1

_AS_THEY_ARE = frozenset({str, int, bool, type(None)})
_ASTRAL = re.compile(rb"[\xf0-\xf4]")


def plain(value: Any) -> Any:
    """The value as JSON types: ids, UTC times and decimals become strings."""
    kind = type(value)
    if kind is dict:
        return {str(k): v if type(v) in _AS_THEY_ARE else plain(v) for k, v in value.items()}
    if kind is list:
        return [v if type(v) in _AS_THEY_ARE else plain(v) for v in value]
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
        quick = orjson.dumps(value, option=orjson.OPT_SORT_KEYS | orjson.OPT_STRICT_INTEGER)
        if quick.isascii() or not _ASTRAL.search(quick):
            return quick
    return rfc8785.dumps(value)


def digest(kind: str, body: Any) -> str:
    return digest_of_plain(kind, plain(body))


def digest_of_plain(kind: str, body: Any) -> str:
    """For a body that is already as `plain` would return it, which saves a bulk import's time."""
    whole = {"format": FORMAT, "kind": kind, "body": body}
    return hashlib.sha256(_text_of_plain(whole)).hexdigest()
