"""Inserting many rows without a model instance for each, which would take most of the time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, TypeVar

import orjson
from django.db import connection, models, transaction

from common import canonical

# A field's attribute name to its value in each row, as `canonical.plain` would give it.
Columns = Mapping[str, Sequence[Any]]
T = TypeVar("T")
_WORTH_COPYING = 20
_VALUES_A_STATEMENT = 2000


def split(values: Sequence[T], size: int = 5000) -> Iterator[Sequence[T]]:
    """By default, few enough for the parameters of one query."""
    return (values[start : start + size] for start in range(0, len(values), size))


class Rows:
    """Rows that are like the unsaved `template`, except in `columns`. Making them takes no lock."""

    def __init__(self, template: models.Model, columns: Columns) -> None:
        meta = self._meta = template._meta
        fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
        own = [field for field in fields if field.attname in columns]
        shared = [field for field in fields if field.attname not in columns]
        self._fields = [*own, *shared]
        self._rows = list(zip(*(_stored(f, columns[f.attname]) for f in own), strict=True))
        self._shared = [
            value
            for field in shared
            for value in _stored(field, [canonical.plain(getattr(template, field.attname))])
        ]

    def insert(self, *, replacing: Sequence[str] = ()) -> None:
        insert(self._meta.db_table, self._fields, self._rows, self._shared, replacing)


def insert(
    table: str,
    fields: Sequence[models.Field],
    rows: Sequence[Sequence[Any]],
    shared: Sequence[Any] = (),
    replacing: Sequence[str] = (),
) -> None:
    """`shared` are the values of the last fields, in every row.

    `replacing` names unique columns. A row that has the same values there is overwritten.
    No execute wrapper sees the rows, so the table must not be one of `audited_rows`.
    """
    quote = connection.ops.quote_name
    names = [quote(str(field.column)) for field in fields]
    target, conflict = f"{quote(table)} ({', '.join(names)})", ""
    if replacing:
        values = ", ".join(f"{name} = excluded.{name}" for name in names)
        conflict = f" ON CONFLICT ({', '.join(map(quote, replacing))}) DO UPDATE SET {values}"
    if connection.vendor == "sqlite":
        return _insert_sqlite(target, rows, shared, conflict)
    whole = ((*row, *shared) for row in rows)
    if not replacing and len(rows) >= _WORTH_COPYING:
        return _copy(target, whole)
    marks = f"({', '.join(['%s'] * len(names))})"
    with connection.cursor() as cursor:
        for some in split(list(whole), _VALUES_A_STATEMENT // len(names)):
            statement = f"INSERT INTO {target} VALUES {', '.join([marks] * len(some))}"
            cursor.execute(statement + conflict, [*chain.from_iterable(some)])


def _insert_sqlite(
    target: str, rows: Sequence[Sequence[Any]], shared: Sequence[Any], conflict: str
) -> None:
    """Not by `executemany`, which waits for the GIL after each row, holding the write lock."""
    if not rows:
        return
    marks = f"({', '.join('?' * len(rows[0]))})"
    with transaction.atomic(savepoint=False), connection.wrap_database_errors:
        for some in split(rows, _VALUES_A_STATEMENT // len(rows[0])):
            # The WHERE tells SQLite's parser that an ON CONFLICT is no join.
            found = f"*{', ?' * len(shared)} FROM (VALUES {', '.join([marks] * len(some))}) WHERE 1"
            # Django's cursor would search the long statement for placeholders each time.
            connection.connection.execute(
                f"INSERT INTO {target} SELECT {found}{conflict}",
                [*shared, *chain.from_iterable(some)],
            )


def _copy(target: str, rows: Iterable[Sequence[Any]]) -> None:
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(f"COPY {target} FROM STDIN") as copy,
    ):
        for row in rows:
            copy.write_row(row)


def stored_as(field: models.Field) -> models.Field:
    """A key has the type of the field that it names, which may be a key itself."""
    return stored_as(field.target_field) if isinstance(field, models.ForeignKey) else field


def _stored(field: models.Field, values: Sequence[Any]) -> Iterable[Any]:
    target = stored_as(field)
    if isinstance(target, models.JSONField):
        # Many rows hold the very same object, such as a scorer.
        distinct = {id(value): value for value in values if value is not None}
        texts = {key: orjson.dumps(value).decode() for key, value in distinct.items()}
        return map(texts.get, map(id, values))
    if isinstance(target, models.UUIDField) and not connection.features.has_native_uuid_field:
        return [value and value.replace("-", "") for value in values]
    if isinstance(target, models.DateTimeField) and connection.vendor == "sqlite":
        # As Django writes it, since SQLite compares times as text.
        return [v and v[:-1].removesuffix(".000000").replace("T", " ") for v in values]
    return values
