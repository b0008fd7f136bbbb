"""Tables that an instrument wrote, whose headings nobody can list beforehand."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from accounts.errors import Refusal
from accounts.errors import gettext as _
from evaluations.tables import reading
from evaluations.tables.delimited import read_delimited
from evaluations.tables.headers import Header, Line, Matcher
from evaluations.tables.jsonlines import is_json, json_lines
from evaluations.tables.limits import MAX_COLUMNS, MAX_TITLE_ROWS
from evaluations.tables.rows import Row, Table
from evaluations.tables.text import ENCODINGS, decode, unfenced
from evaluations.tables.workbooks import is_workbook, read_workbook

Top = Sequence[Sequence[str]]
# Given the top rows: the place of the header's last row among them, its headings, and the
# columns recognised in it, if any. None where there is no header.
Locate = Callable[[Top], tuple[int, list[str], set[str]] | None]

_ROWS_SEEN = MAX_TITLE_ROWS + 10
_LONGEST_SEEN = 300


@dataclass(frozen=True)
class Grid:
    """A table with its header found, and no column chosen yet."""

    file: str
    workbook: bool
    # The rows above the header's last, and the first few below it.
    above: Top
    first: Top
    _header: Header
    _lines: Iterable[Line]
    _is_json: bool

    @property
    def headings(self) -> list[str]:
        return self._header.headings

    def rows(
        self,
        positions: Mapping[str, int],
        tidy: Callable[[str, str], object],
        structured: Sequence[str] = (),
    ) -> list[Row]:
        """Read the data, once. `tidy(column, text)` may rewrite a cell that holds text."""
        headings = {name: self._header.label(i)[:60] for name, i in positions.items()}
        table = Table(
            self.file, headings, one_decimal_mark=True, structured=structured, is_json=self._is_json
        )
        lines = reading.data_lines(table, self._header, self._lines)
        return reading.collect(
            table,
            (
                Row(
                    table,
                    number,
                    {
                        name: tidy(name, cell) if isinstance(cell := cells[i], str) else cell
                        for name, i in positions.items()
                        if i < len(cells)
                    },
                )
                for number, cells in lines
            ),
        )


class _Locator(Matcher):
    def __init__(self, locate: Locate) -> None:
        super().__init__(())
        self._locate = locate

    def find_header(self, lines: Iterable[Line]) -> Header:
        seen = list(islice(lines, _ROWS_SEEN))
        top = [
            [str(cell).strip()[:_LONGEST_SEEN] for cell in cells[: MAX_COLUMNS + 1]]
            for _number, cells in seen
        ]
        if located := self._locate(top):
            place, headings, found = located
            return _Located(seen[place][0], headings, found, [], top[:place], top[place + 1 :])
        return _Located(0, [], set(), [], [], [])


@dataclass(frozen=True)
class _Located(Header):
    above: Top
    first: Top

    @property
    def complete(self) -> bool:
        return bool(self.headings)


def read_grid(
    content: bytes,
    name: str,
    locate: Locate,
    *,
    encoding: str | None = None,
    among: Sequence[str] = ENCODINGS,
) -> Grid | None:
    """None if `locate` finds no header."""
    reading.require_size(content, name)
    locator, workbook = _Locator(locate), is_workbook(content)
    text = "" if workbook else unfenced(decode(content, name, encoding, among))
    lines: Iterable[Line]
    if from_json := not workbook and is_json(text, name):
        lines = json_lines(text, name)
        header = locator.find_header(lines)
    elif workbook:
        header, lines = read_workbook(content, name, locator)
    else:
        header, lines = read_delimited(text, name, locator)
    if not (header.complete and isinstance(header, _Located)):
        return None
    if len(header.headings) > MAX_COLUMNS:
        raise Refusal(_("A table may have at most %(limit)s columns.") % {"limit": MAX_COLUMNS})
    return Grid(name, workbook, header.above, header.first, header, lines, from_json)
