"""A column's values in a backup. Ids, times and JSON are text, as either database spells them."""

import base64
import json
from collections.abc import Callable
from datetime import UTC, date, datetime, time
from typing import Any

from django.db import connection, models
from django.db.models.functions import Cast

from audit.batches import stored_as

_AS_TEXT = (models.UUIDField, models.DateTimeField, models.JSONField)
_AS_THEY_ARE = (models.CharField, models.TextField, models.IntegerField, models.BooleanField)


def selected(field: models.Field) -> Any:
    """Making an object of each value would take most of a backup's time."""
    if isinstance(stored_as(field), _AS_TEXT):
        return Cast(field.attname, models.TextField())
    is_flag = isinstance(field, models.BooleanField)
    return Cast(field.attname, models.IntegerField()) if is_flag else field.attname


def written(value: Any) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)


def reader(field: models.Field, format: int) -> Callable[[Any], Any] | None:
    """From a value that is not null to what the database takes. None if that is the same."""
    target, on_sqlite = stored_as(field), connection.vendor == "sqlite"
    if isinstance(target, models.JSONField):
        # Format 1 holds the value itself.
        return json.dumps if format == 1 else _escaped if on_sqlite else None
    if isinstance(target, models.UUIDField):
        return (lambda id: id.replace("-", "")) if on_sqlite else None
    if isinstance(target, models.DateTimeField):
        return _naive if on_sqlite else None
    if isinstance(target, models.BooleanField) and not on_sqlite:
        return bool
    if isinstance(target, _AS_THEY_ARE):
        return None
    return lambda value: field.get_db_prep_save(field.to_python(value), connection)


def _escaped(text: str) -> str:
    """As Django writes it, since SQLite finds a key by its spelling."""
    return text if text.isascii() else json.dumps(json.loads(text))


def _naive(text: str) -> str:
    if "+" not in text and "T" not in text:
        return text
    return str(datetime.fromisoformat(text).astimezone(UTC).replace(tzinfo=None))
