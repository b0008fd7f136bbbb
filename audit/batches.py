"""Inserting many rows without a model instance for each, which would take most of the time."""

import gc
import json
import os
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import repeat
from typing import Any, TypeVar

from django.db import connection, models

from audit.chains import Change
from audit.models import Record
from common import canonical

# A field's attribute name to its value in each row, as `canonical.plain` would give it.
Columns = Mapping[str, Sequence[Any]]
T = TypeVar("T")
_MANY = 100_000
_as_json = json.JSONEncoder(check_circular=False).encode


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pause the search for cycles, which making many lasting objects would set off in vain."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            if gc.get_count()[0] > _MANY:
                # Makes them old, where the collector would walk them once for each generation.
                gc.freeze()
                gc.unfreeze()
            gc.enable()


@contextmanager
def large_sqlite_cache() -> Iterator[None]:
    """Let SQLite keep up to 1 GB of pages. Spilled ones are slow to find again in a long WAL."""
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        [usual] = cursor.execute("PRAGMA cache_size").fetchone()
        cursor.execute(f"PRAGMA cache_size=-{2**20}")
    try:
        yield
    finally:
        # Django's own cursor would refuse, inside a transaction that has failed.
        connection.connection.execute(f"PRAGMA cache_size={usual}")


def split(values: Sequence[T], size: int = 5000) -> Iterator[Sequence[T]]:
    """By default, few enough for the parameters of one query."""
    return (values[start : start + size] for start in range(0, len(values), size))


def new_ids(count: int) -> list[str]:
    """Ascending UUIDs of version 7, so that rows made together lie together in every index."""
    now, noise = f"{time.time_ns() // 10**6:012x}", os.urandom(10 * count).hex()
    start = f"{now[:8]}-{now[8:]}-7"
    parts = (noise[at : at + 20] for at in range(0, len(noise), 20))
    return sorted(f"{start}{p[:3]}-{'89ab'[int(p[3], 16) % 4]}{p[4:7]}-{p[8:]}" for p in parts)


def insert(template: models.Model, columns: Columns) -> None:
    """Rows that are like the unsaved `template`, except in `columns`."""
    meta, quote = template._meta, connection.ops.quote_name
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    values: list[Iterable[Any]] = [
        _stored(field, columns[field.attname])
        if field.attname in columns
        else repeat(field.get_db_prep_save(getattr(template, field.attname), connection))
        for field in fields
    ]
    names = ", ".join(quote(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        statement = f"INSERT INTO {quote(meta.db_table)} ({names}) VALUES ({marks})"
        cursor.executemany(statement, list(zip(*values, strict=False)))


def add(change: Change, template: Record, columns: Columns, sealed: Columns | None = None) -> None:
    """As `Change.add`. `sealed` holds what a record's digest has in place of a column."""
    insert(template, columns)
    kind, body = template.KIND, canonical.plain(template.sealed())
    varying = {name: all for name, all in {**columns, **(sealed or {})}.items() if name in body}
    for row in zip(*varying.values(), strict=True):
        body.update(zip(varying, row, strict=True))
        change.records.append([kind, body["id"], canonical.digest_of_plain(kind, body)])


def _stored(field: models.Field, values: Sequence[Any]) -> Iterable[Any]:
    target = field.target_field if isinstance(field, models.ForeignKey) else field
    if isinstance(target, models.JSONField):
        # Many rows hold the very same object, such as a scorer.
        distinct = {id(value): value for value in values if value is not None}
        texts = {key: _as_json(value) for key, value in distinct.items()}
        return map(texts.get, map(id, values))
    if isinstance(target, models.UUIDField) and not connection.features.has_native_uuid_field:
        return [value and value.replace("-", "") for value in values]
    return values
