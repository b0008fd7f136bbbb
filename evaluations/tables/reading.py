"""From a file's bytes to its rows, whatever the format."""

from collections.abc import Iterable, Iterator, Sequence

from accounts.errors import Refusal
from accounts.errors import gettext as _
from evaluations.tables.delimited import read_delimited
from evaluations.tables.headers import Header, Line, Matcher, missing_columns
from evaluations.tables.jsonlines import is_json, json_rows
from evaluations.tables.limits import MAX_BYTES, MAX_ROWS, MEGABYTE
from evaluations.tables.rows import Column, Row, Table, refusal_at
from evaluations.tables.text import decode, unfenced
from evaluations.tables.workbooks import is_workbook, read_workbook


def read_table(
    content: bytes,
    name: str,
    columns: Sequence[Column],
    *,
    encoding: str | None = None,
    others: bool = False,
    max_rows: int | None = None,
) -> list[Row]:
    """Every row of data in the file called `name`, or a `Refusal` that says where it is wrong.

    With `others`, every other column is read too, under its own heading.
    """
    require_size(content, name)
    table = Table(name, structured=[column.name for column in columns if column.structured])
    rows = _rows(content, table, Matcher(columns, others=others), encoding)
    return collect(table, rows, max_rows)


def require_size(content: bytes, name: str) -> None:
    if len(content) > MAX_BYTES:
        sizes = {"file": name, "size": MAX_BYTES // MEGABYTE}
        raise Refusal(_("%(file)s is larger than %(size)s MB. Split it.") % sizes)


def collect(table: Table, rows: Iterable[Row], max_rows: int | None = None) -> list[Row]:
    limit = max_rows or MAX_ROWS
    for row in rows:
        if len(table.rows) == limit:
            message = _("A table may have at most %(limit)s rows. Split it.")
            raise row.refusal("", message % {"limit": limit})
        table.rows.append(row)
    if not table.rows:
        raise Refusal(_("%(file)s has no rows of data.") % {"file": table.file})
    return list(table.rows)


def _rows(content: bytes, table: Table, matcher: Matcher, encoding: str | None) -> Iterable[Row]:
    if is_workbook(content):
        return _grid_rows(table, matcher, *read_workbook(content, table.file, matcher))
    text = unfenced(decode(content, table.file, encoding))
    if not text.strip():
        return []
    if is_json(text, table.file):
        table.is_json = True
        return json_rows(text, table, matcher)
    return _grid_rows(table, matcher, *read_delimited(text, table.file, matcher))


def _grid_rows(
    table: Table, matcher: Matcher, header: Header, lines: Iterable[Line]
) -> Iterator[Row]:
    if not header.complete:
        raise missing_columns(table.file, header.number, header.missing)
    positions = matcher.bind(table, header.number, header.headings)
    for number, cells in data_lines(table, header, lines):
        yield Row(table, number, {n: cells[i] for n, i in positions.items() if i < len(cells)})


def data_lines(table: Table, header: Header, lines: Iterable[Line]) -> Iterator[Line]:
    named = max(index for index, heading in enumerate(header.headings, 1) if heading)
    longer: Refusal | None = None
    widths: set[int] = set()
    for number, cells in lines:
        texts = [str(cell).strip() for cell in cells]
        if number <= header.number or texts == header.headings:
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
    return refusal_at(table.file, number, str(index + 1), message)
