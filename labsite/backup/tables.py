"""A database's rows as JSON Lines that SQLite and PostgreSQL read alike.

Not `dumpdata`, which cuts times to milliseconds and so would change every digest. Models come
from the migrations applied, so a backup restores under any later release.
"""

import io
import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from typing import IO

import orjson
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from audit import batches, triggers
from labsite import schema
from labsite.backup import columns

# An app, and one of its migrations.
Migration = tuple[str, str]
_BATCH, _BATCH_BYTES = 500, 2**22
_line = partial(orjson.dumps, default=columns.written, option=orjson.OPT_APPEND_NEWLINE)
# The statements that drop each, and that make it again.
_SET_ASIDE = {
    "sqlite": """
        SELECT 'DROP INDEX "' || name || '"', sql FROM sqlite_master
        WHERE type = 'index' AND sql IS NOT NULL""",
    "postgresql": """
        SELECT 'DROP INDEX ' || indexrelid::regclass, pg_get_indexdef(indexrelid)
        FROM pg_index JOIN pg_class ON pg_class.oid = indexrelid
        WHERE relnamespace = current_schema()::regnamespace AND NOT indisunique
        UNION ALL
        SELECT 'ALTER TABLE ' || conrelid::regclass || ' DROP CONSTRAINT ' || quote_ident(conname),
            'ALTER TABLE ' || conrelid::regclass || ' ADD CONSTRAINT ' || quote_ident(conname)
            || ' ' || pg_get_constraintdef(oid)
        FROM pg_constraint WHERE contype = 'f' AND connamespace = current_schema()::regnamespace""",
}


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
    fields = model._meta.concrete_fields
    output.write(_line([field.attname for field in fields]))
    rows = model._base_manager.order_by().values_list(*map(columns.selected, fields))
    count, lines = 0, map(_line, rows.iterator(_BATCH))
    while some := list(islice(lines, _BATCH)):
        output.write(b"".join(some))
        count += len(some)
    return count


def create_at(migrations: list[Migration]) -> None:
    """Empty tables as those migrations left them, in place of whatever is there."""
    triggers.remove()
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    schema.create(connection, within=migrations)
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    wanted = set(migrations) - executor.loader.applied_migrations.keys()
    order = dict.fromkeys(node for leaf in graph.leaf_nodes() for node in graph.forwards_plan(leaf))
    executor.migrate(migrations, [(graph.nodes[node], False) for node in order if node in wanted])


def load(model: type[Model], lines: IO[bytes], format: int) -> int:
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    lines = io.BufferedReader(lines, _BATCH_BYTES)  # type: ignore[type-var]
    fields = [by_name.pop(name) for name in json.loads(next(lines))]
    # Columns that the backup lacks take their defaults.
    rest = {f: f.get_db_prep_save(f.get_default(), connection) for f in by_name.values()}
    readers = [(n, read) for n, f in enumerate(fields) if (read := columns.reader(f, format))]
    count, parse = 0, json.loads if format == 1 else orjson.loads
    while rows := list(map(parse, lines.readlines(_BATCH_BYTES))):
        if {len(row) for row in rows} != {len(fields)}:
            raise ValueError(f"a row of {model._meta.db_table} is damaged")
        for place, read in readers:
            for row in rows:
                if row[place] is not None:
                    row[place] = read(row[place])
        whole = [[*row, *rest.values()] for row in rows] if rest else rows
        batches.insert(model._meta.db_table, [*fields, *rest], whole)
        count += len(rows)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [model]):
            cursor.execute(statement)
    return count


@contextmanager
def loading() -> Iterator[None]:
    """One transaction. Indexes and foreign keys are far quicker to make whole than row by row."""
    with (
        _without_wal(),
        connection.constraint_checks_disabled(),
        transaction.atomic(),
        connection.cursor() as cursor,
    ):
        cursor.execute(_SET_ASIDE[connection.vendor])
        set_aside = cursor.fetchall()
        for drop, _make in set_aside:
            cursor.execute(drop)
        yield
        for _drop, make in set_aside:
            cursor.execute(make)
        connection.check_constraints()


@contextmanager
def _without_wal() -> Iterator[None]:
    """SQLite would write each page twice, and search ever longer for it in so large a log."""
    if connection.vendor != "sqlite":
        yield
        return
    connection.ensure_connection()
    # It fails while another process has the database open.
    with suppress(sqlite3.OperationalError):
        connection.connection.execute("PRAGMA journal_mode=DELETE")
    try:
        yield
    finally:
        with suppress(sqlite3.OperationalError):
            connection.connection.execute("PRAGMA journal_mode=WAL")
