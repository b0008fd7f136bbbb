"""A new lab's tables are those that its migrations would have made."""

import os
import shutil
from contextlib import contextmanager

import pytest
from django.apps import apps
from django.db import connection, connections
from django.db.migrations.recorder import MigrationRecorder

from labsite import schema
from tests.migrated import migrated_postgresql, migrated_sqlite
from tools.servers import new_database

pytestmark = pytest.mark.servers
# `migrate` fills these two whenever it ends.
FILLED_AFTERWARDS = {"auth_permission", "django_content_type"}


@contextmanager
def connected(alias, name):
    other = connections[alias] = connection.copy(alias)
    other.settings_dict["NAME"] = str(name)
    try:
        yield other
    finally:
        other.close()
        del connections[alias]


@pytest.fixture
def empty(db, tmp_path):
    name = tmp_path / "empty"
    if connection.vendor == "postgresql":
        name = new_database(os.environ["DATABASE_URL"]).rpartition("/")[2]
    with connected("empty", name) as other:
        yield other


@pytest.fixture
def replayed(db, tmp_path):
    if connection.vendor == "postgresql":
        name = migrated_postgresql().rpartition("/")[2]
    else:
        name = shutil.copy(migrated_sqlite(), tmp_path / "replayed")
    with connected("replayed", name) as other:
        yield other


def described(database):
    """Without the order of columns and the names that Django makes up, which follow history."""
    metas = [model._meta for model in apps.get_models()]
    named = {each.name for meta in metas for each in (*meta.indexes, *meta.constraints)}
    look, found = database.introspection, {}
    with database.cursor() as cursor:
        for table in look.table_names():
            [rows] = cursor.execute(f"SELECT count(*) FROM {table}").fetchone()
            found[table] = {
                "columns": sorted(look.get_table_description(cursor, table)),
                "constraints": {
                    (name if name in named else "", str(constraint))
                    for name, constraint in look.get_constraints(cursor, table).items()
                },
                "rows": None if table in FILLED_AFTERWARDS else rows,
            }
    return found, set(MigrationRecorder(database).applied_migrations())


def test_one_step_makes_what_every_migration_in_turn_does(empty, replayed):
    schema.create(empty)
    assert described(empty) == described(replayed)


def test_an_earlier_backup_and_a_database_with_tables_are_left_to_the_migrations(empty, replayed):
    *earlier, _last = MigrationRecorder(replayed).applied_migrations()
    schema.create(empty, within=earlier)
    assert empty.introspection.table_names() == []
    empty.cursor().execute("CREATE TABLE accounts_lab (id integer)")
    schema.create(empty)
    assert empty.introspection.table_names() == ["accounts_lab"]
