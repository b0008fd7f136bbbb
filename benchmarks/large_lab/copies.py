"""Multiplying commissions inside PostgreSQL, by what the models say of themselves."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.apps import apps
from django.db import connection, models, transaction

from audit.models import AuditChain
from evaluations.models import Commission, Plan

# A copy's `tag` is its number in hex, led by 8. It replaces the third group of each id, which
# is led by 4 in an original. So a commission's rows lie all over an index, as random ids do.
_DERIVED = "overlay({}::text placing tag from 15)"
# The ids in a plan are found once, and not again for each copy.
_MARK_PLAN = r"""UPDATE {} SET content =
    regexp_replace(content::text, '("item": ".{{14}}).{{4}}', '\1<tag>', 'g')::jsonb"""
_PLAN = "replace({}::text, '<tag>', tag)::jsonb"


class Snapshot(NamedTuple):
    numbers: range
    # The copies' dates are spread over this many days before the original's.
    days: int
    tables: dict[type[models.Model], str]


class Copies:
    def __init__(self) -> None:
        self._paths, self._snapshots = _paths_to_commission(), list[Snapshot]()

    def order(self, commission: Commission, count: int, days: int = 30) -> None:
        """Keep the commission as it is now, to be copied `count` times."""
        first = self._snapshots[-1].numbers.stop if self._snapshots else 1
        snapshot = Snapshot(range(first, first + count), days, {})
        with connection.cursor() as cursor:
            for model, path in self._paths.items():
                rows = model._base_manager.filter(**{path: commission.id}).order_by()
                if rows.exists():
                    table = snapshot.tables[model] = f"copy_{first}_{model._meta.db_table}"
                    query, values = rows.query.sql_with_params()
                    cursor.execute(f"CREATE TEMPORARY TABLE {table} AS {query}", values)
                    if model is Plan:
                        cursor.execute(_MARK_PLAN.format(table))
        self._snapshots.append(snapshot)

    def make(self) -> None:
        tables = sorted({m._meta.db_table for each in self._snapshots for m in each.tables})
        with connection.cursor() as cursor:
            with transaction.atomic(), _without_indexes(cursor, tables):
                for snapshot in self._snapshots:
                    for model in snapshot.tables:
                        cursor.execute(self._insert(model, snapshot))
            cursor.execute("VACUUM ANALYZE")

    def _insert(self, model: type[models.Model], snapshot: Snapshot) -> str:
        fields = [
            each for each in model._meta.concrete_fields if each is not model._meta.auto_field
        ]
        columns = [connection.ops.quote_name(str(field.column)) for field in fields]
        values = map(self._value, fields, columns)
        first, last = snapshot.numbers[0], snapshot.numbers[-1]
        # OFFSET 0 keeps the planner from interleaving the copies' rows.
        return f"""
            INSERT INTO {model._meta.db_table} ({", ".join(columns)})
            SELECT copied.* FROM (
                SELECT to_hex(32768 + n) AS tag,
                    (n - {first}) * {snapshot.days} / {len(snapshot.numbers)} AS age
                FROM generate_series({first}, {last}) AS n OFFSET 0
            ) AS copies, LATERAL (
                SELECT {", ".join(values)} FROM {snapshot.tables[model]} OFFSET 0
            ) AS copied
        """

    def _value(self, field: models.Field, column: str) -> str:
        if field.primary_key or field.related_model in self._paths:
            return f"{_DERIVED.format(column)}::{field.db_type(connection)}"
        if field is Plan._meta.get_field("content"):
            return _PLAN.format(column)
        if field.unique and field.max_length:
            return f"left({column}, {field.max_length - 5}) || '-' || tag"
        if isinstance(field, models.DateField):
            return f"{column} - make_interval(days => age)"
        return column


def _paths_to_commission() -> dict[type[models.Model], str]:
    """The models whose rows belong to one commission, each with the lookup that finds them."""
    paths: dict[type[models.Model], str] = {Commission: "pk", AuditChain: "pk"}
    while found := {
        model: f"{field.name}__{paths[field.related_model]}"
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if model not in paths and field.related_model in paths and not field.null
    }:
        paths |= found
    return paths


@contextmanager
def _without_indexes(cursor: Any, tables: list[str]) -> Iterator[None]:
    """Building an index at the end is far quicker than keeping it up row by row."""
    cursor.execute(
        """SELECT conrelid::regclass, quote_ident(conname), pg_get_constraintdef(oid)
            || CASE contype WHEN 'f' THEN ' NOT VALID' ELSE '' END
        FROM pg_constraint WHERE contype IN ('f', 'p', 'u')
            AND ARRAY[conrelid, confrelid] && %s::regclass[]::oid[]
        ORDER BY contype""",
        [tables],
    )
    constraints = cursor.fetchall()
    for table, name, _definition in constraints:
        cursor.execute(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
    cursor.execute(
        "SELECT quote_ident(indexname), indexdef FROM pg_indexes WHERE tablename = ANY(%s)",
        [tables],
    )
    indexes = cursor.fetchall()
    for name, _definition in indexes:
        cursor.execute(f"DROP INDEX {name}")
    yield
    cursor.execute("SET LOCAL maintenance_work_mem = '512MB'")
    for _name, definition in indexes:
        cursor.execute(definition)
    for table, name, definition in reversed(constraints):
        cursor.execute(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")
