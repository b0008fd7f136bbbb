"""Finding the header, and matching its headings to the columns that were asked for."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from common.errors import Refusal
from common.errors import gettext as _
from common.grouping import grouped
from common.tables import units
from common.tables.limits import MAX_COLUMNS, MAX_TITLE_ROWS
from common.tables.rows import Column, Table, heading_key, naming, refusal_at

# A row's number and its cells.
Line = tuple[int, Sequence[object]]


@dataclass(frozen=True)
class Header:
    number: int
    headings: list[str]
    found: set[str]
    missing: list[str]
    separator: str = field(default="", kw_only=True)

    @property
    def complete(self) -> bool:
        return bool(self.found) and not self.missing

    @property
    def rank(self) -> tuple[bool, int]:
        return self.complete, len(self.found)

    def label(self, index: int) -> str:
        """A column's heading, or its position where it has none."""
        return "".join(self.headings[index : index + 1]) or str(index + 1)


class Matcher:
    def __init__(self, columns: Sequence[Column], *, others: bool = False) -> None:
        self._columns, self._others = columns, others
        self._names = {heading_key(alias): c.name for c in columns for alias in c.aliases}
        self._names |= {heading_key(column.name): column.name for column in columns}
        self._names.pop("", None)
        self._unitless = {heading_key(alias): c.name for c in columns for alias in c.unitless}
        self._units = {column.name: column.units for column in columns if column.units}

    def missing(self, found: Collection[str]) -> list[str]:
        return [c.name for c in self._columns if c.required and c.name not in found]

    def refusal(self, file: str, number: int, missing: Sequence[str]) -> Refusal:
        """For the missing columns, each with a Chinese heading where it has one."""
        chinese = {c.name: [a for a in c.aliases if not a.isascii()] for c in self._columns}
        listed = ("/".join([name, *chinese.get(name, ())[:1]]) for name in missing)
        names = {"file": file, "columns": ", ".join(listed)}
        if number:
            message = _("These columns are missing: %(columns)s.")
            return refusal_at(file, number, "", message % names)
        return Refusal(
            _("%(file)s has no header row. Name the columns above the data: %(columns)s.") % names
        )

    def find_header(self, lines: Iterable[Line]) -> Header:
        """The row near the top that names the most columns, so that a title is passed over."""
        best = Header(0, [], set(), self.missing(()))
        for number, cells in islice(lines, MAX_TITLE_ROWS + 1):
            headings = [str(cell).strip() for cell in cells[: MAX_COLUMNS + 1]]
            found = set(filter(None, self._named(headings)))
            header = Header(number, headings, found, self.missing(found))
            if header.rank > best.rank:
                best = header
        return best

    def bind(self, table: Table, number: int, headings: Sequence[str]) -> dict[str, int]:
        """Each column's position among the headings, which `table` takes note of."""
        positions: dict[str, int] = {}
        table.units = dict(self._units)
        for index, (heading, known) in enumerate(zip(headings, self._named(headings), strict=True)):
            shown = heading[:60].encode(errors="replace").decode()
            name = known or (shown.strip() if self._others else "")
            if name in positions:
                message = _("The column “%(name)s” appears twice. Keep one.") % {"name": name}
                raise refusal_at(table.name, number, shown, message)
            if name:
                positions[name] = index
                table.headings.setdefault(name, shown)
            elif shown and shown not in table.unread:
                table.unread.append(shown)
        if max(len(headings), len(table.unread), len(table.headings)) > MAX_COLUMNS:
            message = _("A table may have at most %(limit)s columns.") % {"limit": MAX_COLUMNS}
            raise refusal_at(table.name, number, "", message)
        return positions

    def _named(self, headings: Sequence[str]) -> list[str]:
        """Each heading's column, if it has one."""
        names = [self._names.get(heading_key(heading), "") for heading in headings]
        for places in grouped(range(len(names)), names.__getitem__).values():
            for place in set(places).difference(naming(headings, places)):
                names[place] = ""
        values = {
            place: name
            for place, heading in enumerate(headings if self._units else ())
            if (name := names[place] or self._unitless.get(heading_key(heading), "")) in self._units
        }
        for value, unit in units.unit_columns(headings, values).items():
            names[value], names[unit] = values[value], units.column_of(values[value])
        return names
