"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace

from common.errors import gettext as _
from common.tables.headers import Header, Line, Matcher
from common.tables.limits import MAX_BYTES, MAX_ROW_NUMBER
from common.tables.rows import refusal_at

_SEPARATORS = ",;\t"

# The module's own limit would refuse a long cell without naming its column.
csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))


def read_delimited(text: str, file: str, matcher: Matcher) -> tuple[Header, Iterator[Line]]:
    """The separator is the one under which the header names the most columns."""
    stream = io.StringIO(text, newline=None)
    headers = {s: matcher.find_header(_lines(stream, s, file)) for s in _SEPARATORS}
    separator = max(headers, key=lambda s: (headers[s].rank, len(headers[s].headings)))
    header = replace(headers[separator], separator=separator)
    return header, _lines(stream, separator, file, header)


def _lines(
    stream: io.StringIO, separator: str, file: str, header: Header | None = None
) -> Iterator[Line]:
    """The rows that are not empty. Quoting is checked once the header is known."""
    stream.seek(0)
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True)
    for number in range(1, MAX_ROW_NUMBER + 2):
        if header and number == header.number + 1:
            reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
        start = stream.tell()
        try:
            cells = next(reader, None)
        except csv.Error:
            stream.seek(start)
            index = _sound_cells(stream.read(), separator)
            message = _(
                "The quotation marks do not pair up. Put the whole cell in quotation marks "
                "and double those inside it."
            )
            raise refusal_at(file, number, header.label(index) if header else "", message) from None
        if cells is None:
            return
        if any(map(str.strip, cells)):
            yield number, cells
    message = _("A file may have at most %(limit)s rows, empty ones included.")
    raise refusal_at(file, MAX_ROW_NUMBER + 1, "", message % {"limit": MAX_ROW_NUMBER})


def _sound_cells(rest: str, separator: str) -> int:
    """How many cells are well formed at the start of a broken row."""
    cell = re.compile(rf' *+(?:"(?:[^"]++|"")*+"|(?!")[^{separator}\n]*+){separator}')
    count = position = 0
    while match := cell.match(rest, position):
        count, position = count + 1, match.end()
    return count
