import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from audit import triggers
from audit.models import AuditEntry, Record


def unguarded():
    tables = {m._meta.db_table for m in apps.get_models() if issubclass(m, Record | AuditEntry)}
    tables &= set(connection.introspection.table_names())
    query = {
        "sqlite": "SELECT name FROM sqlite_master WHERE type = 'trigger'",
        "postgresql": "SELECT tgname FROM pg_trigger",
    }
    with connection.cursor() as cursor:
        cursor.execute(query[connection.vendor])
        present = {name for (name,) in cursor.fetchall()}
    return {f"{table}_no_{event}" for table in tables for event in ("update", "delete")} - present


@pytest.mark.django_db
def test_the_migrations_hold_every_change_of_a_model():
    call_command("makemigrations", "--check", "--dry-run")


@pytest.mark.django_db(transaction=True)
def test_the_triggers_stand_after_every_migration():
    """It is SQLite that drops them, when it rebuilds a table."""
    graph = MigrationLoader(connection).graph
    steps = dict.fromkeys(step for leaf in graph.leaf_nodes() for step in graph.forwards_plan(leaf))
    try:
        call_command("migrate", "accounts", "zero", verbosity=0)
        applied = MigrationLoader(connection).applied_migrations
        for step in (step for step in steps if step not in applied):
            call_command("migrate", *step, verbosity=0)
            assert unguarded() == set(), step
        triggers.remove()
        assert "scoring_attempt_no_update" in unguarded()
    finally:
        call_command("migrate", verbosity=0)
        triggers.remove()
