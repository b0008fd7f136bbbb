"""Database triggers that refuse to update or delete records and audit entries."""

from typing import Any

from django.apps import apps
from django.db import connections

from audit.models import AuditEntry, Record

_REFUSAL = "append-only: add a correction instead"


def install(using: str = "default", **_: Any) -> None:
    remove(using)
    connection = connections[using]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS "
                "$$ BEGIN RAISE integrity_constraint_violation "
                f"USING MESSAGE = '{_REFUSAL}'; END $$"
            )
        for table, event in _guards(using):
            action = (
                "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
                if connection.vendor == "postgresql"
                else f"BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END"
            )
            cursor.execute(f"CREATE TRIGGER {table}_no_{event} BEFORE {event} ON {table} {action}")


def remove(using: str = "default", **_: Any) -> None:
    connection = connections[using]
    with connection.cursor() as cursor:
        for table, event in _guards(using):
            on_table = f" ON {table}" if connection.vendor == "postgresql" else ""
            cursor.execute(f"DROP TRIGGER IF EXISTS {table}_no_{event}{on_table}")


def _guards(using: str) -> list[tuple[str, str]]:
    connection = connections[using]
    events = ["update", "delete", *(["truncate"] if connection.vendor == "postgresql" else [])]
    existing = connection.introspection.table_names()
    return [
        (model._meta.db_table, event)
        for model in apps.get_models()
        if issubclass(model, Record | AuditEntry) and model._meta.db_table in existing
        for event in events
    ]
