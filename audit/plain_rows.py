"""Reading many rows without a model instance for each, which would take most of the time."""

from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from typing import Any

import orjson
from django.db import connection, models
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast

from audit.models import Record
from common import canonical

_STEP = 2000
Convert = Callable[[Sequence[Any]], Sequence[Any]]


def among(ids: Collection[str]) -> RawSQL:
    """For an `__in` look-up of any number of ids, as one parameter."""
    if connection.vendor == "postgresql":
        return RawSQL("SELECT unnest(%s::uuid[])", ["{" + ",".join(ids) + "}"])
    stored = orjson.dumps(list(ids)).replace(b"-", b"").decode()
    return RawSQL("SELECT value FROM json_each(%s)", [stored])


def read(rows: models.QuerySet[Any], *names: str) -> Iterator[list[dict[str, Any]]]:
    """Some rows at a time, with values as `canonical.plain` gives them. Rows may share a value.

    A cursor stays open until the last is taken, so write nothing meanwhile.
    """
    converters = {name: _converter(rows.model._meta.get_field(name)) for name in names}
    selected = (Cast(n, models.TextField()) if convert else n for n, convert in converters.items())
    found = rows.values_list(*selected).iterator(_STEP)
    while some := list(islice(found, _STEP)):
        both = zip(converters.values(), zip(*some, strict=True), strict=True)
        columns = [convert(column) if convert else column for convert, column in both]
        yield [dict(zip(names, row, strict=False)) for row in zip(*columns, strict=True)]


def sealed(rows: models.QuerySet[Any]) -> Iterator[list[dict[str, Any]]]:
    """What the model's own `sealed` gives for each."""
    model = rows.model
    if model.sealed is Record.sealed:
        yield from read(rows, "id", "recorded", *model.SEALED)
        return
    # One instance stands for each row in turn.
    record = model()
    for some in read(rows, *(field.attname for field in model._meta.concrete_fields)):
        bodies = []
        for row in some:
            vars(record).update(row)
            bodies.append(record.sealed())
        yield bodies


def _converter(field: Any) -> Convert | None:
    target = field.target_field if isinstance(field, models.ForeignKey) else field
    if isinstance(target, models.UUIDField):
        return list if connection.features.has_native_uuid_field else _with_hyphens
    if isinstance(target, models.JSONField):
        return _once_each(orjson.loads)
    return _once_each(_time) if isinstance(target, models.DateTimeField) else None


def _with_hyphens(ids: Sequence[str | None]) -> list[str | None]:
    return [i and f"{i[:8]}-{i[8:12]}-{i[12:16]}-{i[16:20]}-{i[20:]}" for i in ids]


def _once_each(parse: Callable[[str], Any]) -> Convert:
    return lambda texts: list(map(cache(lambda text: text and parse(text)), texts))


def _time(text: str) -> str:
    time = datetime.fromisoformat(text)
    return canonical.plain(time if time.tzinfo else time.replace(tzinfo=UTC))
