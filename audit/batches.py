"""Inserting many rows without a model instance for each, which would take most of the time."""

import json
import os
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, repeat
from typing import Any, TypeVar

from django.db import connection, models

from common.memory import gc_paused as gc_paused

# A field's attribute name to its value in each row, as `canonical.plain` would give it.
Columns = Mapping[str, Sequence[Any]]
T = TypeVar("T")
_WORTH_COPYING = 20
_VALUES_A_STATEMENT = 5000
_as_json = json.JSONEncoder(check_circular=False).encode


def split(values: Sequence[T], size: int = 5000) -> Iterator[Sequence[T]]:
    """By default, few enough for the parameters of one query."""
    return (values[start : start + size] for start in range(0, len(values), size))


def new_ids(count: int) -> list[str]:
    """Ascending UUIDs of version 7, so that rows made together lie together in every index."""
    now, noise = f"{time.time_ns() // 10**6:012x}", os.urandom(10 * count).hex()
    start = f"{now[:8]}-{now[8:]}-7"
    parts = (noise[at : at + 20] for at in range(0, len(noise), 20))
    return sorted(f"{start}{p[:3]}-{'89ab'[int(p[3], 16) % 4]}{p[4:7]}-{p[8:]}" for p in parts)


class Rows:
    """Rows that are like the unsaved `template`, except in `columns`. Making them takes no lock."""

    def __init__(self, template: models.Model, columns: Columns) -> None:
        meta = self._meta = template._meta
        self._fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
        values: list[Iterable[Any]] = [
            _stored(field, columns[field.attname])
            if field.attname in columns
            else repeat(field.get_db_prep_save(getattr(template, field.attname), connection))
            for field in self._fields
        ]
        self._rows = list(zip(*values, strict=False))

    def insert(self, *, replacing: Sequence[str] = ()) -> None:
        insert(self._meta.db_table, self._fields, self._rows, replacing)


def insert(
    table: str,
    fields: Sequence[models.Field],
    rows: Sequence[Sequence[Any]],
    replacing: Sequence[str] = (),
) -> None:
    """`replacing` names unique columns. A row that has the same values there is overwritten."""
    quote = connection.ops.quote_name
    names = [quote(str(field.column)) for field in fields]
    target = f"{quote(table)} ({', '.join(names)})"
    marks, conflict = f"({', '.join(['%s'] * len(names))})", ""
    if replacing:
        values = ", ".join(f"{name} = excluded.{name}" for name in names)
        conflict = f" ON CONFLICT ({', '.join(map(quote, replacing))}) DO UPDATE SET {values}"
    elif connection.vendor == "postgresql" and len(rows) >= _WORTH_COPYING:
        return _copy(target, rows)
    with connection.cursor() as cursor:
        # Not `executemany`: SQLite's waits for the GIL after each row, holding the write lock.
        for some in split(rows, _VALUES_A_STATEMENT // len(names)):
            statement = f"INSERT INTO {target} VALUES {', '.join([marks] * len(some))}"
            cursor.execute(statement + conflict, [*chain.from_iterable(some)])


def _copy(target: str, rows: Iterable[Sequence[Any]]) -> None:
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(f"COPY {target} FROM STDIN") as copy,
    ):
        for row in rows:
            copy.write_row(row)


def _stored(field: models.Field, values: Sequence[Any]) -> Iterable[Any]:
    target = field.target_field if isinstance(field, models.ForeignKey) else field
    if isinstance(target, models.JSONField):
        # Many rows hold the very same object, such as a scorer.
        distinct = {id(value): value for value in values if value is not None}
        texts = {key: _as_json(value) for key, value in distinct.items()}
        return map(texts.get, map(id, values))
    if isinstance(target, models.UUIDField) and not connection.features.has_native_uuid_field:
        return [value and value.replace("-", "") for value in values]
    if isinstance(target, models.DateTimeField) and connection.vendor == "sqlite":
        # As Django writes it, since SQLite compares times as text.
        return [v and v[:-1].removesuffix(".000000").replace("T", " ") for v in values]
    return values
