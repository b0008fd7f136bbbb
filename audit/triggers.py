"""Database triggers that refuse to update or delete records and audit entries.

Only the rows of an abandoned batch, which never counted, can be deleted.
"""

from typing import Any

from django.apps import apps
from django.db import connections

from audit.models import AuditEntry, OpenBatch, Record
from common.batch_contents import PREFIX

_REFUSAL = "append-only: add a correction instead"
_RAISE = f"RAISE integrity_constraint_violation USING MESSAGE = '{_REFUSAL}';"
_ABANDONED = (
    "EXISTS (SELECT 1 FROM audit_openbatch WHERE abandoned AND "
    "substr(CAST(id AS text), 1, {0}) = substr(CAST(OLD.id AS text), 1, {0}))"
)
_FUNCTIONS = {
    "refuse_change": _RAISE,
    "refuse_unless_abandoned": f"IF {_ABANDONED.format(PREFIX)} THEN RETURN OLD; END IF; {_RAISE}",
}
_ABORT = f"BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END"
# By the database, and whether a row may be of an abandoned batch.
_ACTIONS = {
    ("postgresql", False): "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()",
    ("postgresql", True): "FOR EACH ROW EXECUTE FUNCTION refuse_unless_abandoned()",
    ("sqlite", False): _ABORT,
    ("sqlite", True): f"WHEN NOT {_ABANDONED.format(PREFIX - 4)} {_ABORT}",
}


def install(using: str = "default", **_: Any) -> None:
    remove(using)
    connection = connections[using]
    with connection.cursor() as cursor:
        for name, body in _FUNCTIONS.items() if connection.vendor == "postgresql" else ():
            cursor.execute(
                f"CREATE OR REPLACE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS "
                f"$$ BEGIN {body} END $$"
            )
        for table, event, batched in _guards(using):
            action = _ACTIONS[connection.vendor, batched]
            cursor.execute(f"CREATE TRIGGER {table}_no_{event} BEFORE {event} ON {table} {action}")


def remove(using: str = "default", **_: Any) -> None:
    connection = connections[using]
    with connection.cursor() as cursor:
        for table, event, _batched in _guards(using):
            on_table = f" ON {table}" if connection.vendor == "postgresql" else ""
            cursor.execute(f"DROP TRIGGER IF EXISTS {table}_no_{event}{on_table}")


def _guards(using: str) -> list[tuple[str, str, bool]]:
    connection = connections[using]
    events = ["update", "delete", *(["truncate"] if connection.vendor == "postgresql" else [])]
    existing = connection.introspection.table_names()
    has_batches = OpenBatch._meta.db_table in existing
    return [
        (table, event, event == "delete" and has_batches and hasattr(model, "BATCH_FIELD"))
        for model in apps.get_models()
        if issubclass(model, Record | AuditEntry) and (table := model._meta.db_table) in existing
        for event in events
    ]
