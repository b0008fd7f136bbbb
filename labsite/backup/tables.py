"""A database's rows as JSON Lines that SQLite and PostgreSQL read alike.

Not `dumpdata`, which cuts times to milliseconds and so would change every digest. Models come
from the migrations applied, so a backup restores under any later release.
"""

import base64
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, time
from itertools import islice
from typing import IO, Any

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from audit import triggers

# An app, and one of its migrations.
Migration = tuple[str, str]
_BATCH = 2000


def applied() -> list[Migration]:
    loader = MigrationExecutor(connection).loader
    return sorted(loader.applied_migrations.keys() & loader.graph.nodes.keys())


def unknown(migrations: Iterable[Migration]) -> list[Migration]:
    return sorted(set(migrations) - MigrationExecutor(connection).loader.graph.nodes.keys())


def models_at(migrations: list[Migration]) -> dict[str, type[Model]]:
    state = MigrationExecutor(connection).loader.project_state(migrations)
    return {m._meta.db_table: m for m in state.apps.get_models(include_auto_created=True)}


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read sees one moment, and no writer waits."""
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


def dump(model: type[Model], output: IO[bytes]) -> int:
    """The columns' names, then a line a row. Returns how many rows there were."""
    names = [field.attname for field in model._meta.concrete_fields]
    output.write(json.dumps(names).encode() + b"\n")
    count = 0
    for row in model._base_manager.order_by().values_list(*names).iterator(_BATCH):
        output.write(json.dumps(row, default=_text).encode() + b"\n")
        count += 1
    return count


def create_at(migrations: list[Migration]) -> None:
    """Empty tables as those migrations left them, in place of whatever is there."""
    triggers.remove()
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    executor = MigrationExecutor(connection)
    graph, wanted = executor.loader.graph, set(migrations)
    order = dict.fromkeys(node for leaf in graph.leaf_nodes() for node in graph.forwards_plan(leaf))
    executor.migrate(migrations, [(graph.nodes[node], False) for node in order if node in wanted])


def load(model: type[Model], lines: IO[bytes]) -> int:
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_name[name] for name in json.loads(next(lines))]
    count = 0
    while batch := list(islice(lines, _BATCH)):
        rows = (zip(fields, json.loads(line), strict=True) for line in batch)
        model._base_manager.bulk_create(
            model(**{f.attname: v if v is None else f.to_python(v) for f, v in row}) for row in rows
        )
        count += len(batch)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [model]):
            cursor.execute(statement)
    return count


def _text(value: Any) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)
