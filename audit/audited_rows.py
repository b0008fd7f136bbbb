"""Noting in the audit trail each change to a row that may change, such as a person or a device.

An entry's `rows` holds `{kind: {id: [before, after]}}`. Both map the fields that changed to digests
of their values, so that no secret enters the trail, and are null where the row does not exist.
"""

import hashlib
import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import time
from typing import Any

from django.db import connection
from django.db.models import Model

from audit.models import AuditChain
from common import canonical

LAB = "lab"
Fields = dict[str, str]
Rows = dict[str, Fields]
Changes = dict[str, dict[str, list[Fields | None]]]

_WRITE = re.compile(r'(?:INSERT [A-Z ]*?INTO|UPDATE|DELETE FROM) "(\w+)"')


@dataclass(frozen=True)
class Table:
    model: type[Model]
    fields: tuple[str, ...]
    # The path to a row's commission. Empty for the lab's own rows.
    commission: str

    @property
    def kind(self) -> str:
        return getattr(self.model, "KIND", str(self.model._meta.model_name))

    def is_touched_by(self, sql: str) -> bool:
        """Not by an update of other columns alone, such as a device's snapshot."""
        if not sql.startswith(f'UPDATE "{self.model._meta.db_table}"'):
            return True
        return any(re.search(rf'(SET|,) "{name}(_id)?" = ', sql) for name in self.fields)

    def read(self, commission: str | None = None) -> Rows:
        stored = self.model._base_manager.order_by()
        if commission and self.commission:
            stored = stored.filter(**{self.commission: commission})
        many = [field.name for field in self.model._meta.many_to_many if field.name in self.fields]
        single = [name for name in self.fields if name not in many]
        rows = {
            str(id): dict(zip(single, values, strict=True))
            for id, *values in stored.values_list("pk", *single)
        }
        for name in many:
            for id, other in stored.values_list("pk", name).order_by(name):
                rows.get(str(id), {}).setdefault(name, []).append(other)
        return {id: {name: _digest(v) for name, v in row.items()} for id, row in rows.items()}


TABLES: dict[str, Table] = {}
_BY_SQL_NAME: dict[str, Table] = {}


def register(model: type[Model], fields: str, *, commission: str = "") -> None:
    """From now on, these fields may be written only inside `audit.change`."""
    table = Table(model, tuple(fields.split()), commission)
    TABLES[table.kind] = _BY_SQL_NAME[model._meta.db_table] = table
    for field in model._meta.many_to_many:
        if field.name in table.fields:
            _BY_SQL_NAME[field.m2m_db_table()] = table


class Watcher:
    """Wraps the queries of one change, and reads a table before the first write to it.

    Watching the queries covers `update`, bulk writes and cascades, so no service can forget.
    """

    def __init__(self, chain: str) -> None:
        self._chain = chain
        self._before: dict[Table, Rows] = {}

    def __call__(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        written = _WRITE.match(sql)
        table = _BY_SQL_NAME.get(written[1]) if written else None
        if table and table.is_touched_by(sql) and self._is_first_to_write(table):
            if not table.commission:
                # Or another transaction's change could come between the two reads.
                AuditChain.objects.select_for_update().get_or_create(key=LAB)
            self._before[table] = table.read(self._chain)
        return execute(sql, *arguments)

    def changes(self) -> Changes:
        found = {
            table.kind: _differences(before, table.read(self._chain))
            for table, before in self._before.items()
        }
        return {kind: rows for kind, rows in found.items() if rows}

    def _is_first_to_write(self, table: Table) -> bool:
        """Of nested changes, the innermost that can hold the table notes it."""
        watchers = [
            each
            for each in connection.execute_wrappers
            if isinstance(each, Watcher) and not (table.commission and each._chain == LAB)
        ]
        return watchers[-1:] == [self] and not any(table in each._before for each in watchers)


def _differences(before: Rows, after: Rows) -> dict[str, list[Fields | None]]:
    found: dict[str, list[Fields | None]] = {}
    for id in before.keys() | after.keys():
        old, new = before.get(id), after.get(id)
        if old is None or new is None:
            found[id] = [old, new]
        elif changed := [name for name in new if old[name] != new[name]]:
            found[id] = [only(old, changed), only(new, changed)]
    return found


def only(fields: Fields, names: Iterable[str]) -> Fields:
    return {name: fields[name] for name in names if name in fields}


def _digest(value: Any) -> str:
    # Not the canonical form, which has no floats: a device's options may hold some.
    text = json.dumps(value, sort_keys=True, default=_text)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _text(value: Any) -> str:
    return value.isoformat() if isinstance(value, time) else canonical.plain(value)
