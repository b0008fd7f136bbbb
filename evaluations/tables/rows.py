"""The columns that a caller asks for, and the rows that it gets."""

import json
import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from accounts.errors import Refusal
from accounts.errors import gettext as _
from evaluations.tables import numbers
from evaluations.tables.limits import MAX_CELL_CHARACTERS

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_LARGEST = 10**15
# What a spreadsheet shows in place of a value.
_ERRORS = frozenset(
    ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!")
)
# What `workbook_process.py` gives for a formula that was never calculated.
_UNSAVED = "#UNSAVED!"


@dataclass(frozen=True)
class Column:
    name: str
    aliases: Sequence[str] = ()
    required: bool = True
    # Its cell may be a JSON object, which is read as that object's text.
    structured: bool = False


def heading_key(heading: str) -> str:
    """A heading without its case, width, spacing and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", heading[:200]).casefold()))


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
    """What the rows of one file share."""

    file: str
    # A column's name to its heading as the user wrote it.
    headings: dict[str, str] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    rows: list["Row"] = field(default_factory=list)
    # A program wrote the file, so any column shows its decimal mark.
    one_decimal_mark: bool = False
    structured: Collection[str] = ()
    # No spreadsheet saved the file, so “#N/A” in it is meant as text.
    is_json: bool = False
    _marks: dict[str, set[str]] = field(default_factory=dict)

    def decimal_marks(self, column: str) -> set[str]:
        if column not in self._marks:
            names = list(self.headings) if self.one_decimal_mark else [column]
            cells = (row._cells.get(name) for row in self.rows for name in names)
            found = (numbers.readings(cell.strip()) for cell in cells if isinstance(cell, str))
            marks = {mark for one in found if len(one) == 1 for mark in one}
            self._marks |= dict.fromkeys([column, *names], marks)
        return self._marks[column]


class Row:
    """One row of data. `number` is the one that a spreadsheet shows, or a JSON line's."""

    __slots__ = ("_cells", "_table", "number")

    def __init__(self, table: Table, number: int, cells: dict[str, object]) -> None:
        self._table, self.number, self._cells = table, number, cells
        for column in table.structured:
            if isinstance(cell := cells.get(column), list | tuple):
                cells[column] = json.dumps(_objects(cell), ensure_ascii=False, default=_as_text)
        for column, cell in cells.items():
            if not isinstance(cell, str) or len(cell) > 99 or "#" in cell or not cell.isprintable():
                self._check(column)

    @property
    def columns(self) -> Sequence[str]:
        """The names of the file's columns that were read."""
        return list(self._table.headings)

    @property
    def unread_columns(self) -> Sequence[str]:
        """The file's headings that no `Column` asked for."""
        return self._table.unread

    def has(self, column: str) -> bool:
        """Whether the row has this cell at all, even an empty one."""
        return column in self._cells

    def text(self, column: str) -> str:
        if isinstance(cell := self._cells.get(column), str):
            return cell.strip()
        texts = self.texts(column)
        if len(texts) > 1:
            raise self.refusal(column, _("Give one value here, not a list."))
        return texts[0] if texts else ""

    def verbatim(self, column: str) -> str:
        """The cell with the space around it, which in code is indentation."""
        cell = self._cells.get(column)
        return cell if isinstance(cell, str) else self.text(column)

    def texts(self, column: str) -> list[str]:
        """The items of a JSON list, or the one cell. Empty ones are left out."""
        return [text for item in self._items(column) if (text := _as_text(item))]

    def decimal(self, column: str) -> Decimal | None:
        value = self._cells.get(column)
        if not isinstance(value, Decimal):
            if not (text := self.text(column)):
                return None
            try:
                value = numbers.parse(text, self._table.decimal_marks(column))
            except Refusal as problem:
                raise self.refusal(column, str(problem)) from None
        if value.copy_abs() >= _LARGEST:
            raise self.refusal(column, _("The number is too large."))
        return value

    def refusal(self, column: str, message: str) -> Refusal:
        heading = self._table.headings.get(column, column)
        return refusal_at(self._table.file, self.number, heading, message)

    def _items(self, column: str) -> list[object]:
        cell = self._cells.get(column)
        return cell if isinstance(cell, list) else [cell]

    def _check(self, column: str) -> None:
        items = self._items(column)
        if not self._table.is_json and isinstance(cell := self._cells[column], str):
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
        if sum(len(str(item)) for item in items) > MAX_CELL_CHARACTERS:
            message = _("A cell may hold at most %(limit)s characters.")
            raise self.refusal(column, message % {"limit": MAX_CELL_CHARACTERS})

    def _require_value(self, column: str, text: str) -> None:
        if text in _ERRORS:
            message = _("%(value)s is a spreadsheet's error. Mend the cell, or empty it.")
            raise self.refusal(column, message % {"value": text})
        if text == _UNSAVED:
            message = _("The formula has no saved value. Open the file in a spreadsheet and save.")
            raise self.refusal(column, message)


def _objects(value: object) -> object:
    """The JSON reader gives an object as a tuple of pairs."""
    if isinstance(value, tuple):
        return {key: _objects(item) for key, item in value}
    return list(map(_objects, value)) if isinstance(value, list) else value


def _as_text(item: object) -> str:
    if isinstance(item, bool):
        return str(item).lower()
    if isinstance(item, Decimal) and item.adjusted() < 30 and item == int(item):
        return str(int(item))
    return "" if item is None else str(item).strip()
