import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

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
@pytest.mark.slow
def test_the_triggers_stand_after_every_migration():
    """It is SQLite that drops them, when it rebuilds a table."""
    try:
        call_command("migrate", "accounts", "zero", verbosity=0)
        assert unguarded() == set()
        executor = MigrationExecutor(connection)
        *steps, (last, _backwards) = executor.migration_plan(executor.loader.graph.leaf_nodes())
        # What the command does around each, without reading every migration again.
        state = executor.loader.project_state(list(executor.loader.applied_migrations))
        assert state.apps.get_models()
        for migration, _backwards in steps:
            triggers.remove()
            state = executor.apply_migration(state, migration)
            triggers.install()
            assert unguarded() == set(), migration
        triggers.remove()
        call_command("migrate", last.app_label, last.name, verbosity=0)
        assert unguarded() == set()
        triggers.remove()
        assert "scoring_attempt_no_update" in unguarded()
    finally:
        call_command("migrate", verbosity=0)
        triggers.remove()
