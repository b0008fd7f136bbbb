"""Keeping PostgreSQL's estimates near the truth when thousands of rows arrive at once.

Where it expects a few rows it joins by nested loops, which then take minutes.
"""

from collections.abc import Iterable

from django.db import connection, models, transaction

# Each value of these has thousands of rows, which arrive at once.
_GROUPED = (
    ("scoring_attempt", "run_id"),
    ("scoring_result", "run_id"),
    ("evaluations_planitem", "commission_id"),
)
# Compiling a query over a build's rows takes longer than running it.
_NO_JIT = "jit = off"
# The default doubles the time to store a large plan.
_LZ4 = "default_toast_compression = lz4"
_TARGET = "SELECT attstattarget FROM pg_attribute WHERE attrelid = %s::regclass AND attname = %s"
_OUTGROWN = """
    SELECT pg_relation_size(oid) > 1.25 * relpages * current_setting('block_size')::bigint
    FROM pg_class WHERE oid = %s::regclass"""


def expect_average_groups() -> None:
    """With a list of every run it expects one row of a new one, and with a list of one the mean."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        for table, column in _GROUPED:
            cursor.execute(_TARGET, [table, column])
            if cursor.fetchone() != (1,):
                cursor.execute(f"ALTER TABLE {table} ALTER COLUMN {column} SET STATISTICS 1")


def tune_role() -> None:
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT quote_ident(current_database())")
        (name,) = cursor.fetchone()
        cursor.execute("SELECT name FROM pg_settings WHERE 'lz4' = ANY(enumvals)")
        has_lz4 = ("default_toast_compression",) in cursor.fetchall()
        for setting in (_NO_JIT, _LZ4) if has_lz4 else (_NO_JIT,):
            # Not as an option of each connection, which a pooler would refuse.
            cursor.execute(f"ALTER ROLE SESSION_USER IN DATABASE {name} SET {setting}")
            cursor.execute(f"SET {setting}")


def catch_up(written: Iterable[type[models.Model]]) -> None:
    """Rough statistics of the tables that have outgrown theirs, until autovacuum comes by."""
    if connection.vendor != "postgresql":
        return
    quote = connection.ops.quote_name
    with transaction.atomic(), connection.cursor() as cursor:
        for meta in (model._meta for model in written):
            cursor.execute(_OUTGROWN, [meta.db_table])
            if cursor.fetchone() == (True,):
                # Naming the columns leaves the table due for autovacuum.
                names = ", ".join(quote(str(field.column)) for field in meta.concrete_fields)
                cursor.execute("SET LOCAL default_statistics_target = 10")
                cursor.execute(f"ANALYZE (SKIP_LOCKED) {quote(meta.db_table)} ({names})")
