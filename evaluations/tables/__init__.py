"""The one reader of users' tables, and the writer of workbooks. Nothing here needs Django."""

from evaluations.tables.grids import Grid, read_grid
from evaluations.tables.limits import MAX_BYTES
from evaluations.tables.reading import read_table
from evaluations.tables.rows import Column, Row, not_read
from evaluations.tables.writing import write_xlsx

__all__ = [
    "MAX_BYTES",
    "Column",
    "Grid",
    "Row",
    "not_read",
    "read_grid",
    "read_table",
    "write_xlsx",
]
