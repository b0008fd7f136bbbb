"""The columns that a caller asks for, and the rows that it gets."""

import json
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import lru_cache, partial
from typing import Any, TypeVar

from common.errors import Refusal
from common.errors import gettext as _
from common.tables import numbers, units
from common.tables.formats import Formatted
from common.tables.limits import MAX_CELL_CHARACTERS

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
# Not all of NFKC, which would also make one label of x² and x2.
_WIDE = re.compile("[\uff01-\uffee]+")
_LARGEST = 10**15
# What a spreadsheet shows in place of a value.
_ERRORS = frozenset(
    ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!")
)
# What `workbook_process.py` gives for a formula that was never calculated.
_UNSAVED = "#UNSAVED!"
# Headings that often mean something else, such as a running number beside the id. Vaguest last.
_VAGUE = {"编号": 1, "用例": 2, "测试用例": 2, "序号": 3}
_NO_CELLS: Mapping[str, str] = {}
_PLAIN = {str, type(None)}
T = TypeVar("T")


@dataclass(frozen=True)
class Column:
    name: str
    aliases: Sequence[str] = ()
    required: bool = True
    # Its cell may be a JSON object, which is read as that object's text.
    structured: bool = False
    # Other units that its numbers may come in.
    units: Mapping[str, Decimal] | None = None
    # Headings that state no unit, and so name it only beside a column of units.
    unitless: Sequence[str] = ()
    longest: int = MAX_CELL_CHARACTERS


def heading_key(heading: str) -> str:
    """A heading without its case, width, spacing and punctuation."""
    return _key(heading[:200])


@lru_cache(maxsize=4096)
def _key(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def naming(headings: Sequence[str], places: Sequence[int]) -> Sequence[int]:
    """Of the places whose headings name one column, those that do so most surely."""
    if len(places) < 2:
        return places
    ranks = [_VAGUE.get(heading_key(headings[place]), 0) for place in places]
    surest = min(ranks)
    return [place for place, rank in zip(places, ranks, strict=True) if rank == surest]


def label_key(label: str) -> str:
    """An id or a label without its letter case, the width of its letters and doubled spaces."""
    narrow = _WIDE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), label)
    return " ".join(narrow.casefold().split())


def refusal_at(file: str, row: int, column: str, message: str) -> Refusal:
    # Both may quote the file, whose line breaks and control codes are shown as escapes.
    column, message = (
        "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
        for text in (column, message)
    )
    place = {"file": file, "row": row, "column": column, "message": message}
    if column:
        return Refusal(_("%(file)s, row %(row)s, column “%(column)s”: %(message)s") % place)
    return Refusal(_("%(file)s, row %(row)s: %(message)s") % place)


@dataclass
class Table:
    """What the rows of one file, or of one of its sheets, share."""

    file: str
    # Named only where several sheets are read.
    sheet: str = ""
    # A column's name to its heading as the user wrote it.
    headings: dict[str, str] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    rows: list["Row"] = field(default_factory=list)
    # A program wrote the file, so any column shows its decimal mark.
    one_decimal_mark: bool = False
    structured: Collection[str] = ()
    # By column, the most characters of a cell.
    longest: Mapping[str, int] = field(default_factory=dict)
    # No spreadsheet saved the file, so “#N/A” in it is meant as text.
    is_json: bool = False
    # As spreadsheets save where the comma is the decimal mark, and the point groups digits.
    has_semicolons: bool = False
    # By column, the units that it takes, and the one in the row under the header.
    units: dict[str, Mapping[str, Decimal]] = field(default_factory=dict)
    stated_units: dict[str, str] = field(default_factory=dict)
    # The numbers of the rows of totals and footers.
    passed_over: list[int] = field(default_factory=list)
    other_sheets: Sequence[str] = ()
    _marks: dict[tuple[str, bool], set[str]] = field(default_factory=dict)
    _memo: dict[object, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"{self.file} [{self.sheet}]" if self.sheet else self.file

    def decimal_marks(self, column: str, large: bool) -> set[str]:
        """The marks that the file shows to be decimal, for a number such as 1.250."""
        if (column, large) not in self._marks:
            self._marks[column, large] = self._find_marks(column, large)
        return self._marks[column, large]

    def release(self) -> None:
        """Free the cells, once all have been read. A row still names its place."""
        none: dict[str, object] = {}
        for row in self.rows:
            row._cells = none
        self.rows, self._memo = [], {}

    def _find_marks(self, column: str, large: bool) -> set[str]:
        own = self._numbers(column)
        if marks := numbers.marks_in(own):
            return marks
        # Beside 500, a program would have written 1.25.
        if any(text.isdecimal() for text in own):
            return set()
        if self.one_decimal_mark:
            marks = numbers.marks_in(text for n in self.headings for text in self._numbers(n))
        # Seconds to three places throughout are a program's, and not all in the thousands.
        fixed = len(own) > 1 and not (large or self.has_semicolons)
        return marks or ({"."} if fixed else set())

    def _numbers(self, column: str) -> list[str]:
        cells = (row._cells.get(column) for row in self.rows)
        return [text for c in cells if isinstance(c, str) and (text := units.split(c.strip())[0])]


class Row:
    """One row of data. `number` is the one that a spreadsheet shows, or a JSON line's."""

    __slots__ = ("_cells", "further", "number", "table")

    def __init__(self, table: Table, number: int, cells: dict[str, object]) -> None:
        self.table, self.number, self._cells = table, number, cells
        # By heading, the cells that `Grid.rows` was asked to keep beside the columns.
        self.further: Mapping[str, str] = _NO_CELLS
        for column in table.structured:
            if isinstance(cell := cells.get(column), list | tuple):
                cells[column] = json.dumps(_objects(cell), ensure_ascii=False, default=_as_text)
        for column, cell in cells.items():
            if not isinstance(cell, str) or len(cell) > 99 or "#" in cell or not cell.isprintable():
                self._check(column)

    @property
    def columns(self) -> Sequence[str]:
        """The names of the file's columns that were read."""
        return list(self.table.headings)

    @property
    def unread_columns(self) -> Sequence[str]:
        """The file's headings that no `Column` asked for."""
        return self.table.unread

    @property
    def place(self) -> str:
        """Its number, and its sheet where there are several."""
        return f"{self.number} ({self.table.sheet})" if self.table.sheet else str(self.number)

    def with_cells(self, cells: Mapping[str, object]) -> "Row":
        return Row(self.table, self.number, {**self._cells, **cells})

    def with_defaults(self, cells: Mapping[str, object]) -> "Row":
        """As if the file also had those of these columns that it lacks."""
        added = {name: cell for name, cell in cells.items() if name not in self.table.headings}
        table = replace(self.table, headings={name: name for name in added} | self.table.headings)
        return Row(table, self.number, {**self._cells, **added})

    def has(self, column: str) -> bool:
        """Whether the row has this cell at all, even an empty one."""
        return column in self._cells

    def is_null(self, column: str) -> bool:
        """Whether a JSON line has `null` here, which is not an empty text."""
        return self.table.is_json and self._cells.get(column, "") is None

    def text(self, column: str) -> str:
        if isinstance(cell := self._cells.get(column, ""), str):
            return cell.strip()
        texts = self.texts(column)
        if len(texts) > 1:
            raise self.refusal(column, _("Give one value here, not a list."))
        return texts[0] if texts else ""

    def identity(self, column: str) -> object:
        """Equal only for cells of one table's column that are read alike."""
        cell = self._cells.get(column)
        return cell if type(cell) is str else (repr(cell),)

    def memoized(self, read: Callable[["Row"], T], columns: Sequence[str]) -> T:
        """For a `read` of these columns only. Rows with the same texts there share its value."""
        cells = tuple(map(self._cells.get, columns))
        if not _PLAIN.issuperset(map(type, cells)):
            return read(self)
        if (value := self.table._memo.get(key := (read, cells))) is None:
            value = self.table._memo[key] = read(self)
        return value

    def verbatim(self, column: str) -> str:
        """The cell with the space around it, which in code is indentation."""
        cell = self._cells.get(column)
        return cell if isinstance(cell, str) else self.text(column)

    def texts(self, column: str) -> list[str]:
        """The items of a JSON list, or the one cell. Empty ones are left out."""
        if isinstance(cell := self._cells.get(column, ""), str):
            return [text] if (text := cell.strip()) else []
        return [text for item in self._items(column) if (text := _as_text(item))]

    def decimal(
        self, column: str, *, most: Decimal | int | None = None, large: bool = False
    ) -> Decimal | None:
        """In the column's own unit.

        Two things help to tell whether 1.250 is a thousand: the `most` that is possible, and
        whether `large` numbers are usual.
        """
        value, size = self._cells.get(column), Decimal(1)
        value = value.value if isinstance(value, Formatted) else value
        if not isinstance(value, Decimal) and not (text := self._stored_text(column)):
            return None
        if column in self.table.units:
            text, after = ("", "") if isinstance(value, Decimal) else units.split(text)
            size = self._unit(column, after)
        if not isinstance(value, Decimal):
            marks = partial(self.table.decimal_marks, column, large or size < 1)
            try:
                value = numbers.parse(text, marks, None if most is None else most / size)
            except Refusal as problem:
                raise self.refusal(column, str(problem)) from None
        if value.copy_abs() >= _LARGEST:
            raise self.refusal(column, _("The number is too large."))
        return value if size == 1 else value * size

    def refusal(self, column: str, message: str) -> Refusal:
        heading = self.table.headings.get(column, column)
        return refusal_at(self.table.name, self.number, heading, message)

    def _stored_text(self, column: str) -> str:
        cell = self._cells.get(column)
        return _as_text(cell.value) if isinstance(cell, Formatted) else self.text(column)

    def _unit(self, column: str, after_number: str) -> Decimal:
        table, beside = self.table, units.column_of(column)
        unit = after_number or self.text(beside) or table.stated_units.get(column, "")
        if not unit and beside not in table.headings:
            return Decimal(1)
        if (size := table.units[column].get(units.spelling(unit))) is None:
            known = {size: word for word, size in reversed(list(table.units[column].items()))}
            message = _("“%(unit)s” is not a unit here. Choose from: %(units)s.")
            names = {"unit": unit[:40], "units": ", ".join(reversed(known.values()))}
            raise self.refusal(column, message % names)
        return size

    def _items(self, column: str) -> list[object]:
        cell = self._cells.get(column)
        return cell if isinstance(cell, list) else [cell]

    def _check(self, column: str) -> None:
        items = self._items(column)
        if not self.table.is_json and isinstance(cell := self._cells[column], str):
            self._require_value(column, cell.strip())
        for item in items:
            if isinstance(item, list | tuple):
                raise self.refusal(column, _("Give a text, a number or a flat list of them."))
            if isinstance(item, Decimal) and not item.is_finite():
                message = _("%(value)s is not a value. Leave the cell empty if there is none.")
                raise self.refusal(column, message % {"value": item})
            if isinstance(item, str) and (found := _NOT_TEXT.search(item)):
                message = _("It holds U+%(code)s, which is not text. Remove that character.")
                raise self.refusal(column, message % {"code": f"{ord(found[0]):04X}"})
        longest = self.table.longest.get(column, MAX_CELL_CHARACTERS)
        if sum(len(str(item)) for item in items) > longest:
            message = _("A cell may hold at most %(limit)s characters.")
            raise self.refusal(column, message % {"limit": longest})

    def _require_value(self, column: str, text: str) -> None:
        if text in _ERRORS:
            message = _("%(value)s is a spreadsheet's error. Mend the cell, or empty it.")
            raise self.refusal(column, message % {"value": text})
        if text == _UNSAVED:
            message = _("The formula has no saved value. Open the file in a spreadsheet and save.")
            raise self.refusal(column, message)


def not_read(rows: Sequence[Row]) -> list[str]:
    """In sentences, what of the rows' file was left out."""
    tables = list({id(row.table): row.table for row in rows}.values())
    notes = []
    if unread := ", ".join(dict.fromkeys(h for table in tables for h in table.unread)):
        notes.append(_("These columns were not read: %(columns)s.") % {"columns": unread})
    if places := [Row(table, n, {}).place for table in tables for n in table.passed_over]:
        listed = ", ".join(places[:20]) + ", …" * (len(places) > 20)
        notes.append(_("These rows are totals or footers, and were not read: %s.") % listed)
    if sheets := ", ".join(tables[0].other_sheets):
        notes.append(_("These sheets were not read: %s.") % sheets)
    return notes


def plain_text(cell: object) -> str:
    """Any cell as text, for a column that no rule reads. A spreadsheet's error is empty."""
    if isinstance(cell, list | tuple):
        cell = json.dumps(_objects(cell), ensure_ascii=False, default=_as_text)
    text = _NOT_TEXT.sub("", _as_text(cell))[:MAX_CELL_CHARACTERS].strip()
    return "" if text in _ERRORS or text == _UNSAVED else text


def _objects(value: object) -> object:
    """The JSON reader gives an object as a tuple of pairs."""
    if isinstance(value, tuple):
        return {key: _objects(item) for key, item in value}
    return list(map(_objects, value)) if isinstance(value, list) else value


def _as_text(item: object) -> str:
    if isinstance(item, bool):
        return str(item).lower()
    if (
        isinstance(item, Decimal)
        and item.is_finite()
        and item.adjusted() < 30
        and item == int(item)
    ):
        return str(int(item))
    return "" if item is None else str(item).strip()
