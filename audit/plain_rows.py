"""Reading many rows without a model instance for each, which would take most of the time."""

from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from typing import Any

import orjson
from django.db import connection, models
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast

from audit.batches import stored_as
from audit.models import Record
from common import canonical

_STEP = 2000
Convert = Callable[[Sequence[Any]], Sequence[Any]]


class _AsText(models.Func):
    template = "CAST(%(expressions)s AS text)"
    output_field = models.TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        # It is text already, unless someone tampered with it, which a cast would hide.
        return self.as_sql(compiler, connection, template="+%(expressions)s")


def _parsed(texts: Sequence[str]) -> list[Any]:
    return list(map(orjson.loads, texts))


def as_text(field: str) -> Cast:
    """An id as text: making a UUID of each would take longer than the rest of a page's work."""
    return Cast(field, models.CharField())


def as_json(field: str) -> Cast:
    """A JSON field as its text."""
    return Cast(field, models.TextField())


def dashed(id: str) -> str:
    """SQLite holds a UUID without its hyphens."""
    return id if "-" in id else f"{id[:8]}-{id[8:12]}-{id[12:16]}-{id[16:20]}-{id[20:]}"


def among(ids: Collection[str]) -> RawSQL:
    """For an `__in` look-up of any number of ids, as one parameter."""
    if connection.vendor == "postgresql":
        return RawSQL("SELECT unnest(%s::uuid[])", ["{" + ",".join(sorted(ids)) + "}"])
    stored = orjson.dumps(sorted(ids)).replace(b"-", b"").decode()
    return RawSQL("SELECT value FROM json_each(%s)", [stored])


def read(rows: models.QuerySet[Any], *names: str) -> Iterator[list[dict[str, Any]]]:
    """Some rows at a time, with values as `canonical.plain` gives them. Rows may share a value.

    A cursor stays open until the last is taken, so write nothing meanwhile.
    """
    for some in columns(rows, names):
        yield [dict(zip(names, row, strict=False)) for row in zip(*some, strict=True)]


def columns(
    rows: models.QuerySet[Any], names: Sequence[str], json: Convert = _parsed
) -> Iterator[list[Sequence[Any]]]:
    """As `read`, with a sequence for each name. `json` converts a JSON field's texts."""
    converters = [_converter(rows.model._meta.get_field(name), json) for name in names]
    both = zip(names, converters, strict=True)
    found = rows.values_list(*(_AsText(n) if convert else n for n, convert in both)).iterator(_STEP)
    while some := list(islice(found, _STEP)):
        stored = zip(converters, zip(*some, strict=True), strict=True)
        yield [(convert or _as_they_are)(column) for convert, column in stored]


def with_long_list(model: type[models.Model], id: object, field: str, key: str) -> dict[str, Any]:
    """A row's JSON object, with an iterator under `key`. Its text is never in memory whole."""
    meta, quote = model._meta, connection.ops.quote_name
    table, column = quote(meta.db_table), f"own.{quote(field)}"
    if connection.vendor == "postgresql":
        rest, items = f"({column} - '{key}')::text", f"jsonb_array_elements({column} -> '{key}')"
    else:
        rest, items = f"json_remove({column}, '$.{key}')", f"json_each({column}, '$.{key}')"
    stored = [meta.pk.get_db_prep_value(id, connection)]

    def values(query: str) -> Iterator[Any]:
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {query} WHERE own.id = %s", stored)
            while some := cursor.fetchmany(_STEP):
                yield from (orjson.loads(text) for (text,) in some)

    [found] = values(f"{rest} FROM {table} own")
    return {**found, key: values(f"CAST(item.value AS text) FROM {table} own, {items} item")}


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


def _converter(field: Any, json: Convert) -> Convert | None:
    target = stored_as(field)
    if isinstance(target, models.UUIDField):
        return list if connection.features.has_native_uuid_field else _with_hyphens
    if isinstance(target, models.JSONField):
        return partial(_once_each, json)
    return partial(_once_each, _times) if isinstance(target, models.DateTimeField) else None


def _as_they_are(values: Sequence[Any]) -> Sequence[Any]:
    if bytes in set(map(type, values)):
        raise TypeError("bytes have no canonical form")
    return values


def _with_hyphens(ids: Sequence[str | None]) -> list[str | None]:
    if len(ids) > 1 and ids.count(ids[0]) == len(ids):
        return _with_hyphens(ids[:1]) * len(ids)
    return [id and dashed(id) for id in ids]


def _once_each(convert: Convert, texts: Sequence[str | None]) -> list[Any]:
    distinct = [text for text in dict.fromkeys(texts) if text is not None]
    converted: dict[str | None, Any] = dict(zip(distinct, convert(distinct), strict=True))
    return list(map(converted.get, texts))


def _times(texts: Sequence[str]) -> list[str]:
    times = map(datetime.fromisoformat, texts)
    return [canonical.plain(time if time.tzinfo else time.replace(tzinfo=UTC)) for time in times]
