"""What an import would change. Its preview shows this, and its confirmation writes it."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import zip_longest
from typing import Any, Generic, Self, TypeVar

from common import progress
from common.errors import Refusal
from common.errors import gettext as _
from common.tables import Row, not_read

Value = TypeVar("Value")
_ROWS_A_REPORT = 100
_SHOWN = 20
_MOST_SHOWN = 200
_LONGEST_QUOTE = 60


@dataclass(frozen=True)
class Upload:
    name: str
    sha256: str
    content: bytes
    encoding: str | None


class Status(StrEnum):
    FAILING = "failing"
    CHANGED = "changed"
    NEW = "new"
    UNCHANGED = "unchanged"


@dataclass(slots=True)
class Change(Generic[Value]):
    # None for a row that cannot be read.
    value: Value
    row: Row | None = None
    status: Status = Status.NEW
    # What differs, what will be recorded, or why the row fails.
    remark: str = ""
    # The remark is not what the row would lead one to expect, so it is shown first.
    warns: bool = False

    def fail(self, reason: str) -> None:
        self.status = Status.FAILING
        self.remark = str(self.row.refusal("", reason)) if self.row else reason


@dataclass
class Changes(Generic[Value]):
    rows: list[Change[Value]]
    not_read: list[str]
    # Whatever else the confirmation will do.
    notes: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, rows: Sequence[Row], parse: Callable[[Row], Value | None]) -> Self:
        """Each row is new until it is compared. `parse` gives None for an unfilled one."""
        found: list[Change[Any]] = []
        for done, row in enumerate(rows):
            if done % _ROWS_A_REPORT == 0:
                progress.report(done, len(rows))
            try:
                if (value := parse(row)) is not None:
                    found.append(Change(value, row))
            except Refusal as refusal:
                found.append(Change(None, row, Status.FAILING, str(refusal)))
        left = not_read(rows)
        if empty := len(rows) - len(found):
            left.append(_("Rows without a value, passed over: %d.") % empty)
        return cls(found, left)

    def copy(self) -> Self:
        """To compare with the records. The values and rows are shared."""
        rows = [Change(c.value, c.row, c.status, c.remark, c.warns) for c in self.rows]
        return type(self)(rows, [*self.not_read], [*self.notes])

    def having(self, *statuses: Status) -> Iterator[Change[Value]]:
        return (change for change in self.rows if change.status in statuses)

    def to_write(self) -> list[Value]:
        return [change.value for change in self.having(Status.NEW, Status.CHANGED)]

    def require_none_failing(self) -> None:
        for change in self.having(Status.FAILING):
            raise Refusal(change.remark)

    def whole(self) -> list[Value]:
        """Every row's value, for a caller with no preview."""
        self.require_none_failing()
        return [change.value for change in self.rows]

    def digest(self) -> str:
        """Of one file, it differs only if the records have changed under the preview."""
        statuses = "".join(change.status[0] for change in self.rows)
        differences = [change.remark for change in self.having(Status.CHANGED)]
        return hashlib.sha256(repr((statuses, differences, self.notes)).encode()).hexdigest()

    def summary(self, cells: Callable[[Value], Any]) -> dict[str, Any]:
        """For templates/parts/changes.html, as JSON."""
        counts, shown = {}, []
        for status in Status:
            own = sorted(self.having(status), key=lambda change: not change.warns)
            counts[status.value] = len(own)
            plain = status in (Status.NEW, Status.UNCHANGED)
            most = max(_SHOWN, sum(change.warns for change in own)) if plain else _MOST_SHOWN
            shown += [
                {
                    "status": status.value,
                    "place": change.row.place if change.row else "",
                    "cells": None if status == Status.FAILING else cells(change.value),
                    "remark": change.remark,
                    "warns": change.warns,
                }
                for change in own[: min(most, _MOST_SHOWN)]
            ]
        return {
            "counts": counts,
            "rows": shown,
            "hidden": len(self.rows) - len(shown),
            "not_read": self.not_read,
            "notes": self.notes,
        }


def differences(old: Mapping[str, Any], new: Mapping[str, Any], row: Row) -> str:
    """A line for each cell that differs, under the file's own heading."""
    lines = []
    for name in {**old, **new}:
        before, after = str(old.get(name, "")), str(new.get(name, ""))
        if before != after:
            same = next(
                n for n, pair in enumerate(zip_longest(before, after)) if len(set(pair)) > 1
            )
            start = max(0, same - _LONGEST_QUOTE // 3) if same > _LONGEST_QUOTE // 2 else 0
            heading = row.table.headings.get(name, name)
            lines.append(f"{heading}: {_quoted(before, start)} → {_quoted(after, start)}")
    return "\n".join(lines)


def _quoted(text: str, start: int) -> str:
    part = " ".join(text[start : start + _LONGEST_QUOTE].split())
    return "…" * bool(start) + part + "…" * (len(text) > start + _LONGEST_QUOTE) or "—"
