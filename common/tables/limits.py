"""How large a table may be. docs/files.md states the same figures."""

MEGABYTE = 1024 * 1024

MAX_BYTES = 100 * MEGABYTE
MAX_ROWS = 100_000
# Of the tables that a worker imports in batches: case sets, and results or answers for them.
MAX_BATCH_ROWS = 500_000
MAX_READINGS = 1_000_000
# Empty rows included: the height of a spreadsheet.
MAX_ROW_NUMBER = 1_048_576
MAX_COLUMNS = 1000
MAX_TITLE_ROWS = 50
MAX_CELL_CHARACTERS = 100_000
MAX_JSON_DEPTH = 20
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_WORKBOOK_CELLS = 5_000_000
MAX_WORKBOOK_MEMORY = 1024 * MEGABYTE
MAX_WORKBOOK_SECONDS = 60
