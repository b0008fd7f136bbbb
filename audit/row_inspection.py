"""Comparing the rows that may change with what the audit trail notes of them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import Q, QuerySet

from audit import chains
from audit.audited_rows import TABLES, Fields, Rows, only
from audit.inspection import Problem
from audit.models import AuditEntry

# What each kind's rows were at one moment: {kind: {"fields": [...], "rows": {id: fields}}}.
_BASELINE = "baseline"


def write_baseline() -> None:
    """Note today's values of the fields that the trail has never covered, as after an upgrade.

    A field is covered even while its table is empty, so a restart never adopts a slipped-in row.
    """
    with chains.change(chains.LAB, None, "rows.baselined") as change:
        covered = defaultdict(set)
        for entry in AuditEntry.objects.filter(chain_id=chains.LAB, action="rows.baselined"):
            for kind, noted in entry.details[_BASELINE].items():
                covered[kind].update(noted["fields"])
        new = {
            kind: _baseline(kind, fields)
            for kind, table in TABLES.items()
            if (fields := [name for name in table.fields if name not in covered[kind]])
        }
        if new:
            change.note(baseline=new)


def accept(reason: str) -> list[Problem]:
    """Take the altered rows as they are now. The entry names each of them for good."""
    with chains.change(chains.LAB, None, "rows.accepted") as change:
        if problems := altered_rows():
            kinds = {problem.kind for problem in problems} & TABLES.keys()
            change.note(
                baseline={kind: _baseline(kind, list(TABLES[kind].fields)) for kind in kinds},
                accepted=[str(problem) for problem in problems],
                reason=reason,
            )
    return problems


def altered_rows() -> list[Problem]:
    """Safe while the lab works: a row and its entry commit together, so a race shows in a count."""
    while True:
        entries = list(_entries())
        replay = _Replay()
        for entry in entries:
            replay.apply(entry)
        problems = [*replay.problems, *replay.compare()]
        if not problems or _entries().count() == len(entries):
            return problems


def _entries() -> QuerySet[AuditEntry]:
    noting = Q(details__has_key="rows") | Q(details__has_key=_BASELINE)
    # A row's changes are made one after the other, though not all on one chain.
    return AuditEntry.objects.filter(noting).defer("records").order_by("id")


def _baseline(kind: str, fields: list[str]) -> dict[str, Any]:
    rows = TABLES[kind].read()
    return {"fields": fields, "rows": {id: only(row, fields) for id, row in rows.items()}}


class _Replay:
    def __init__(self) -> None:
        self.covered: dict[str, set[str]] = {}
        self.rows: dict[str, Rows] = {}
        self.problems: list[Problem] = []

    def apply(self, entry: AuditEntry) -> None:
        name = f"{entry.chain_id}#{entry.seq}"
        try:
            for kind, noted in entry.details.get(_BASELINE, {}).items():
                self._start(kind, noted, afresh="accepted" in entry.details)
            for kind, rows in entry.details.get("rows", {}).items():
                for id, (before, after) in rows.items() if kind in self.rows else ():
                    # Or a later, honest edit would hide what was done to the row in between.
                    self.problems += self._check(kind, id, before, f"before entry {name}")
                    if after is None:
                        self.rows[kind].pop(id, None)
                    else:
                        self.rows[kind].setdefault(id, {}).update(after)
        except (TypeError, ValueError, KeyError, AttributeError):
            self.problems.append(Problem("changed", "entry", name, "its rows cannot be read"))

    def compare(self) -> Iterator[Problem]:
        for kind in filter(self.rows.__contains__, TABLES):
            stored = TABLES[kind].read()
            for id in sorted(stored.keys() | self.rows[kind].keys()):
                yield from self._check(kind, id, stored.get(id))

    def _start(self, kind: str, noted: dict[str, Any], *, afresh: bool) -> None:
        self.covered.setdefault(kind, set()).update(noted["fields"])
        if afresh or kind not in self.rows:
            self.rows[kind] = noted["rows"]
            self.problems = [problem for problem in self.problems if problem.kind != kind]
        else:
            for id, row in self.rows[kind].items():
                row.update(noted["rows"].get(id, {}))

    def _check(self, kind: str, id: str, found: Fields | None, when: str = "") -> list[Problem]:
        noted = self.rows[kind].get(id)
        if noted is None:
            return [Problem("slipped in", kind, id, when or "no entry notes it")] if found else []
        if found is None:
            return [Problem("removed", kind, id, when)]
        differing = [n for n in found if n in self.covered[kind] and found[n] != noted.get(n)]
        where = ", ".join(filter(None, [*differing, when]))
        return [Problem("changed", kind, id, where)] if differing else []
