"""From a file's bytes to its rows, whatever the format."""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence

from common.errors import Refusal
from common.errors import gettext as _
from common.tables import units
from common.tables.delimited import read_delimited
from common.tables.footers import without_footers
from common.tables.headers import Header, Line, Matcher
from common.tables.jsonlines import is_json, json_rows
from common.tables.limits import MAX_BYTES, MAX_ROWS, MEGABYTE
from common.tables.rows import Column, Row, Table, refusal_at
from common.tables.text import decode, unfenced
from common.tables.workbooks import Sheet, is_workbook, read_workbook

_BESIDE_UNITS = ("", "-", "—", "/", "次", "单位", "unit", "units")


def read_table(
    content: bytes,
    name: str,
    columns: Sequence[Column],
    *,
    encoding: str | None = None,
    others: bool = False,
    max_rows: int | None = None,
    several_sheets: bool = False,
) -> list[Row]:
    """Every row of data in the file called `name`, or a `Refusal` that says where it is wrong.

    With `others`, every other column is read too, under its own heading. `several_sheets` is for
    a caller that refuses a repeated row, and so notices a sheet that is a copy of another.
    """
    content, name = unpacked(content, name)
    require_size(content, name)
    table = Table(name, structured=[column.name for column in columns if column.structured])
    rows = _rows(content, table, Matcher(columns, others=others), encoding, several_sheets)
    return collect(name, rows, max_rows)


def is_packed_json(name: str) -> bool:
    """As public test sets are published."""
    return name.lower().endswith((".jsonl.gz", ".json.gz"))


def unpacked(content: bytes, name: str) -> tuple[bytes, str]:
    """Up to a byte past the limit, however much it holds. Any other file is given back."""
    if not is_packed_json(name):
        return content, name
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1), name[: -len(".gz")]
    except (OSError, EOFError, zlib.error):
        raise Refusal(_("%(file)s is damaged, or is not a gzip file.") % {"file": name}) from None


def require_size(content: bytes, name: str) -> None:
    if len(content) > MAX_BYTES:
        sizes = {"file": name, "size": MAX_BYTES // MEGABYTE}
        raise Refusal(_("%(file)s is larger than %(size)s MB. Split it.") % sizes)


def collect(file: str, rows: Iterable[Row], max_rows: int | None = None) -> list[Row]:
    limit, found = max_rows or MAX_ROWS, list[Row]()
    for row in rows:
        if len(found) == limit:
            message = _("A table may have at most %(limit)s rows. Split it.")
            raise row.refusal("", message % {"limit": limit})
        found.append(row)
        row.table.rows.append(row)
    if not found:
        raise Refusal(_("%(file)s has no rows of data.") % {"file": file})
    return found


def _rows(
    content: bytes, table: Table, matcher: Matcher, encoding: str | None, several: bool
) -> Iterable[Row]:
    if is_workbook(content):
        sheets, others = read_workbook(content, table.file, matcher, several=several)
        tables = (
            Table(table.file, structured=table.structured, other_sheets=others) for _s in sheets
        )
        return (
            row for pair in zip(tables, sheets, strict=True) for row in _sheet_rows(*pair, matcher)
        )
    text = unfenced(decode(content, table.file, encoding))
    if not text.strip():
        return []
    if is_json(text, table.file):
        table.is_json = True
        return json_rows(text, table, matcher)
    return _sheet_rows(table, Sheet(*read_delimited(text, table.file, matcher)), matcher)


def _sheet_rows(table: Table, sheet: Sheet, matcher: Matcher) -> Iterator[Row]:
    header, table.sheet = sheet.header, sheet.name
    if not header.complete:
        raise matcher.refusal(table.file, header.number, header.missing)
    positions = matcher.bind(table, header.number, header.headings)
    first = True
    for number, cells in data_lines(table, header, sheet.lines, positions):
        read = {name: cells[i] for name, i in positions.items() if i < len(cells)}
        if not (first and _take_units(table, read)):
            yield Row(table, number, read)
        first = False


def _take_units(table: Table, cells: Mapping[str, object]) -> bool:
    """Whether this is a row of units: the columns that are read hold nothing else."""
    texts = {name: units.spelling(str(cell)) for name, cell in cells.items()}
    stated = {name: text for name, text in texts.items() if text in table.units.get(name, ())}
    rest = [text for name, text in texts.items() if name not in stated]
    if found := any(texts.values()) and all(text in _BESIDE_UNITS for text in rest):
        table.stated_units = stated
    return found and bool(table.units)


def data_lines(
    table: Table, header: Header, lines: Iterable[Line], positions: Mapping[str, int]
) -> Iterator[Line]:
    named = max(index for index, heading in enumerate(header.headings, 1) if heading)
    longer: Refusal | None = None
    widths: set[int] = set()
    table.has_semicolons = header.separator == ";"
    lines = (line for line in lines if line[0] > header.number)
    if not table.is_json:
        lines = without_footers(
            lines, header.headings, sorted(positions.values()), table.passed_over.append
        )
    for number, cells in lines:
        texts = [str(cell).strip() for cell in cells]
        if texts == header.headings:
            continue
        if any(texts[named:]):
            raise _surplus(table, number, next(i for i in range(named, len(texts)) if texts[i]))
        # An exporter may end every row with a separator; where only some do, cells have shifted.
        widths.add(len(cells))
        if not longer and len(cells) > len(header.headings):
            longer = _surplus(table, number, len(header.headings))
        if longer and len(widths) > 1:
            raise longer
        yield number, cells


def _surplus(table: Table, number: int, index: int) -> Refusal:
    message = _(
        "The row has more cells than the header. Give the column a heading, or put text that "
        "holds the separator in quotation marks."
    )
    return refusal_at(table.name, number, str(index + 1), message)
