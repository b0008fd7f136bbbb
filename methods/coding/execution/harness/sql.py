"""Runs a reference and an answer, each on a scratch database in memory, and compares their rows.

The job comes on standard input. It prints `started` once the reference has run, and then a cause
with its detail.
"""

import json
import re
import sqlite3
import sys
import time
from collections import Counter
from collections.abc import Iterator
from typing import Any

_PRAGMAS = ("table_info", "table_xinfo", "foreign_key_list", "index_list", "index_info")
_PIECES = re.compile(r"""'[^']*'?|"[^"]*"?|`[^`]*`?|--[^\n]*|/\*.*?(?:\*/|\Z)|;""", re.DOTALL)
_MAX_ROWS = 100_000
Rows = list[tuple[object, ...]]


class TooMuch(Exception):
    pass


def _main() -> None:
    job = json.loads(sys.stdin.buffer.read())
    if sys.platform == "linux":
        import resource

        # SQLite's own limit does not count the rows that Python holds.
        resource.setrlimit(resource.RLIMIT_DATA, (2 * job["memory"],) * 2)
    try:
        tables, expected = _run(job, job["reference"], None)
    except (sqlite3.Error, TooMuch, MemoryError, ValueError) as error:
        return print("broken", str(error) or type(error).__name__, sep="\n")
    print("started", flush=True)
    try:
        # A reference that returns no rows is judged by what it leaves in the tables.
        found = _run(job, job["answer"], tables)[1]
    except (sqlite3.Error, TooMuch, MemoryError, ValueError) as error:
        return print(_cause(error), error, sep="\n")
    for name, rows in expected.items():
        if problem := _difference(rows, found.get(name), job["ordered"] and not tables):
            return print("failed", f"{name}: {problem}", sep="\n")
    print("passed")


def _run(job: dict[str, Any], script: str, tables: bool | None) -> tuple[bool, dict[str, Rows]]:
    database = sqlite3.connect(":memory:", isolation_level=None)
    try:
        # Sorting and temporary tables stay in memory too, under the one limit.
        database.execute("PRAGMA temp_store = MEMORY")
        database.execute(f"PRAGMA hard_heap_limit = {job['memory']:d}")
        database.execute("PRAGMA foreign_keys = ON")
        database.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, job["output"])
        database.set_authorizer(_authorise)
        deadline = time.process_time() + job["seconds"]
        database.set_progress_handler(lambda: time.process_time() > deadline, 1000)
        database.executescript(job["setup"])
        last = None
        for statement in _statements(script):
            if (cursor := database.execute(statement)).description:
                last = _rows(cursor, job["output"])
        if tables or (tables is None and last is None):
            return True, _tables(database, job["output"])
        return False, {} if last is None else {"The result": last}
    finally:
        database.close()


def _authorise(action: int, first: str | None, second: str | None, *_where: str | None) -> int:
    if action == sqlite3.SQLITE_PRAGMA:
        allowed = (first or "").lower() in (*_PRAGMAS, "foreign_keys")
    elif action == sqlite3.SQLITE_FUNCTION:
        allowed = second not in ("load_extension", "fts3_tokenizer")
    else:
        allowed = action not in (sqlite3.SQLITE_ATTACH, sqlite3.SQLITE_CREATE_VTABLE)
    return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY


def _statements(script: str) -> Iterator[str]:
    start = 0
    for piece in _PIECES.finditer(script):
        # A trigger's body has semicolons of its own.
        if piece[0] == ";" and sqlite3.complete_statement(script[start : piece.end()]):
            yield script[start : piece.end()]
            start = piece.end()
    yield script[start:]


def _rows(cursor: sqlite3.Cursor, size_left: int) -> Rows:
    rows: Rows = []
    for row in cursor:
        size_left -= sum(len(cell) if isinstance(cell, str | bytes) else 1 for cell in row)
        if size_left < 0 or len(rows) == _MAX_ROWS:
            raise TooMuch("The result is too large.")
        # Sums in another order differ in their last digits; 2.0 equals 2.
        rows.append(tuple(float(f"{c:.12g}") if isinstance(c, float) else c for c in row))
    return rows


def _tables(database: sqlite3.Connection, size: int) -> dict[str, Rows]:
    """Each table's and view's column names and rows, with the columns in order of name."""
    listed = "SELECT lower(name) FROM sqlite_master WHERE type IN ('table', 'view')"
    tables = database.execute(f"{listed} AND name NOT LIKE 'sqlite_%'").fetchall()
    found: dict[str, Rows] = {"The tables": tables}
    # From `main`, since a temporary table of the same name would be read in its place.
    for (table,) in tables:
        heads = database.execute(f"SELECT * FROM main.{_quoted(table)} LIMIT 0").description
        columns = sorted(head[0].lower() for head in heads)
        query = f"SELECT {', '.join(map(_quoted, columns))} FROM main.{_quoted(table)}"
        found[f"The columns of {table}"] = [(column,) for column in columns]
        found[f"The rows of {table}"] = _rows(database.execute(query), size)
    return found


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def _difference(expected: Rows, found: Rows | None, ordered: bool) -> str:
    if found is None:
        return "there is none."
    missing, extra = Counter(expected) - Counter(found), Counter(found) - Counter(expected)
    parts = [
        f"{rows.total()} {word}, such as {str(next(iter(rows)))[:200]}."
        for word, rows in (("missing", missing), ("not expected", extra))
        if rows
    ]
    return " ".join(parts) or ("the order differs." if ordered and found != expected else "")


def _cause(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "memory"
    if isinstance(error, TooMuch):
        return "output"
    if any(sign in str(error) for sign in ("syntax error", "incomplete input", "unrecognized")):
        return "syntax"
    names = {"SQLITE_INTERRUPT": "time", "SQLITE_TOOBIG": "output"}
    return names.get(getattr(error, "sqlite_errorname", ""), "error")


if __name__ == "__main__":
    _main()
