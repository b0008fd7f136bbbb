"""Tables that an instrument wrote, whose headings nobody can list beforehand."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from common.errors import Refusal
from common.errors import gettext as _
from common.tables import reading, units
from common.tables.delimited import read_delimited
from common.tables.headers import Header, Line, Matcher
from common.tables.jsonlines import is_json, json_lines
from common.tables.limits import MAX_COLUMNS, MAX_TITLE_ROWS
from common.tables.rows import Column, Row, Table, heading_key, plain_text
from common.tables.text import ENCODINGS, decode, unfenced
from common.tables.workbooks import Sheet, is_workbook, read_workbook

Top = Sequence[Sequence[str]]
# Given the top rows: the place of the header's last row among them, its headings, and the
# columns recognised in it, if any. None where there is no header.
Locate = Callable[[Top], tuple[int, list[str], set[str]] | None]

# The heading of a column that the file lacks, which holds the name of each row's sheet.
SHEET = "[工作表 Sheet name]"
_UNNAMED = re.compile(r"(?i:sheet|工作表)? ?\d*")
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
    # Those of every sheet, each once. Then `SHEET`, where sheets have names of their own.
    headings: list[str]
    _sheets: Sequence[Sheet]
    _other_sheets: Sequence[str]
    _is_json: bool

    def rows(
        self,
        positions: Mapping[str, int],
        tidy: Callable[[dict[str, object]], dict[str, object]] = lambda cells: cells,
        columns: Sequence[Column] = (),
        further: Mapping[str, int] | None = None,
        max_rows: int | None = None,
    ) -> list[Row]:
        """Read the data, once. `tidy` may rewrite a row's cells. `further` fills `Row.further`."""

        def of_sheet(sheet: Sheet) -> Iterator[Row]:
            headings, keys = sheet.header.headings, _keys(self.headings)
            own = {key: place for place, key in enumerate(_keys(headings))}
            places = {name: own[keys[i]] for name, i in positions.items() if keys[i] in own}
            values = {places[c.name]: c.name for c in columns if c.units and c.name in places}
            for value, unit in units.unit_columns(headings, values).items():
                places[units.column_of(values[value])] = unit
            kept = {
                name: own[keys[i]]
                for name, i in (further or {}).items()
                if keys[i] in own and own[keys[i]] not in places.values()
            }
            used = {*places.values(), *kept.values()}
            named: dict[str, object] = {
                name: sheet.name for name, i in positions.items() if self.headings[i] == SHEET
            }
            table = Table(
                self.file,
                sheet.name,
                {name: sheet.header.label(i)[:60] for name, i in places.items()}
                | dict.fromkeys(named, SHEET),
                [h[:60] for i, h in enumerate(headings) if h and i not in used],
                one_decimal_mark=True,
                structured=[column.name for column in columns if column.structured],
                longest={column.name: column.longest for column in columns},
                units={column.name: column.units for column in columns if column.units},
                is_json=self._is_json,
                other_sheets=self._other_sheets,
            )
            for number, cells in reading.data_lines(table, sheet.header, sheet.lines, places):
                read = {name: cells[i] for name, i in places.items() if i < len(cells)}
                row = Row(table, number, tidy(named | read))
                if kept:
                    row.further = {
                        name: plain_text(cells[i]) if i < len(cells) else ""
                        for name, i in kept.items()
                    }
                yield row

        rows = chain.from_iterable(map(of_sheet, self._sheets))
        return reading.collect(self.file, rows, max_rows)


def _keys(headings: Sequence[str]) -> list[tuple[str, int]]:
    """What a column is known by on another sheet: its heading, and which of that heading it is."""
    seen, keys = Counter[str](), []
    for key in map(heading_key, headings):
        keys.append((key, seen[key]))
        seen[key] += 1
    return keys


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
    several_sheets: bool = False,
    stored: bool = False,
) -> Grid | None:
    """None if `locate` finds no header. `stored` is as for `read_workbook`."""
    content, name = reading.unpacked(content, name)
    reading.require_size(content, name)
    locator, workbook = _Locator(locate), is_workbook(content)
    text = "" if workbook else unfenced(decode(content, name, encoding, among))
    others: list[str] = []
    if from_json := not workbook and is_json(text, name):
        lines = json_lines(text, name)
        sheets = [Sheet(locator.find_header(lines), lines)]
    elif workbook:
        sheets, others = read_workbook(
            content, name, locator, several=several_sheets, stored=stored
        )
    else:
        sheets = [Sheet(*read_delimited(text, name, locator))]
    # A sheet of contents or figures shares an id or a label with the data, and little else.
    most = max(len(sheet.header.found) for sheet in sheets)
    others += [sheet.name for sheet in sheets if 2 * len(sheet.header.found) < most]
    sheets = [sheet for sheet in sheets if sheet.name not in others]
    header = sheets[0].header
    if not (header.complete and isinstance(header, _Located)):
        return None
    merged: dict[tuple[str, int], str] = {}
    for own in (sheet.header.headings for sheet in sheets):
        merged |= {key: h for key, h in zip(_keys(own), own, strict=True) if key not in merged}
    headings, first = list(merged.values()), header.first
    if len(headings) > MAX_COLUMNS:
        raise Refusal(_("A table may have at most %(limit)s columns.") % {"limit": MAX_COLUMNS})
    if not any(_UNNAMED.fullmatch(sheet.name) for sheet in sheets):
        first = [[*row, *[""] * (len(headings) - len(row)), sheets[0].name] for row in first]
        headings.append(SHEET)
    return Grid(name, workbook, header.above, first, headings, sheets, others, from_json)
