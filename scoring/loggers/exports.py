"""From an exported file to measurements."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache, partial

from common.errors import Refusal
from common.errors import gettext as _
from common.tables import Grid, Row, not_read, read_grid
from common.tables.limits import MAX_READINGS
from common.tables.text import ENCODINGS
from common.tables.units import column_of
from scoring.loggers import columns, times
from scoring.loggers.quantities import QUANTITIES, Measurement, Unit, folded, require_possible

# Western makers' software saves Latin-1, with no choice.
_ENCODINGS = (*ENCODINGS, "cp1252")
# No room is hotter, though a probe may be; so 1.250 °C is no thousand.
_MOST_IN_A_ROOM = {"temperature": 999}
# What loggers write where a probe gave nothing.
_NO_VALUE = re.compile(r"[-–—/]+(\.-+)?|#?n/?a|nan|null|none|nc|err(or)?|无|无数据")


@dataclass(frozen=True)
class Log:
    # Oldest first. Their times are naive if no zone is known.
    measurements: list[Measurement]
    headings: list[str]
    # `date`, `time` and each quantity to its column's place, from 0.
    positions: dict[str, int]
    # Each quantity's unit in the file.
    units: dict[str, str]
    notes: list[str]

    @property
    def zoned(self) -> bool:
        return self.measurements[0].time.tzinfo is not None


def read_log(
    content: bytes,
    name: str,
    *,
    encoding: str | None = None,
    zone: str | None = None,
    date_order: str | None = None,
    mapping: Mapping[str, str] | None = None,
    units: Mapping[str, str] | None = None,
) -> Log:
    """`zone` applies where the file states none. `mapping` and `units` overrule the headings."""
    given_zone = times.zone_named(zone) if zone else None
    grid = _grid(content, name, encoding)
    layout = columns.layout_of(grid, mapping or {}, units or {})
    used = {
        n: layout.units.get(n, k.units[0]) for n, k in QUANTITIES.items() if n in layout.positions
    }
    beside = {column_of(quantity): place for quantity, place in layout.unit_columns.items()}
    # A room's values recur all through a log, so each text is read once.
    bare, seen = cache(partial(_bare_number, used)), dict[object, Decimal | None]()
    rows = grid.rows(
        layout.positions | beside, partial(_bare_numbers, used, bare), max_rows=MAX_READINGS
    )
    valued = [(row, values) for row in rows if (values := _values(row, used, layout, seen))]
    if not valued:
        raise Refusal(_("%(file)s has no rows of data.") % {"file": name})
    if grid.workbook:
        _require_percent(valued)
    stamps = [times.stamp_of(row, grid.workbook) for row, _found in valued]
    chinese = bool(re.search("[一-鿿]", grid.headings[layout.positions["time"]]))
    order = date_order or times.settle_order(stamps, chinese)
    file_zone = next(filter(None, map(times.zone_in, columns.zone_statements(grid, layout))), None)
    moments = times.moments(stamps, order, file_zone or given_zone)

    notes = [
        _("“%(column)s” states no unit and was read as %(unit)s.")
        % {"column": grid.headings[layout.positions[quantity]][:60], "unit": unit.symbol}
        for quantity, unit in used.items()
        if quantity not in layout.units and len(QUANTITIES[quantity].units) > 1
    ]
    if file_zone and given_zone and file_zone != given_zone:
        notes.append(_("The file states its own time zone, %s, which was used.") % file_zone)
    if len(valued) < len(rows):
        notes.append(_("Rows without a value, passed over: %d.") % (len(rows) - len(valued)))
    notes += not_read(rows)
    measurements = [
        Measurement(t, values) for t, (_row, values) in zip(moments, valued, strict=True)
    ]
    return Log(
        _merged(measurements),
        grid.headings,
        layout.positions,
        {quantity: unit.symbol for quantity, unit in used.items()},
        notes,
    )


def headings_of(content: bytes, name: str, *, encoding: str | None = None) -> list[str]:
    """The columns that a mapping can choose from."""
    return _grid(content, name, encoding).headings


def _grid(content: bytes, name: str, encoding: str | None) -> Grid:
    if grid := read_grid(
        content, name, columns.locate, encoding=encoding, among=_ENCODINGS, stored=True
    ):
        return grid
    raise Refusal(_("%s has no table of readings: a header row with dated rows below it.") % name)


def _merged(measurements: Iterable[Measurement]) -> list[Measurement]:
    """Oldest first. A logger may give each quantity of one moment a row of its own."""
    merged: list[Measurement] = []
    for each in sorted(measurements, key=lambda one: one.time):
        if merged and merged[-1].time == each.time and not merged[-1].values.keys() & each.values:
            each = Measurement(each.time, {**merged.pop().values, **each.values})
        merged.append(each)
    return merged


def _bare_numbers(
    units: Mapping[str, Unit], bare: Callable[[str, str], str], cells: dict[str, object]
) -> dict[str, object]:
    return {n: bare(n, c) if n in units and isinstance(c, str) else c for n, c in cells.items()}


def _bare_number(units: Mapping[str, Unit], column: str, text: str) -> str:
    """A value without its column's unit, or nothing where the logger says that it has none."""
    if len(text) > 100:
        return text
    plain = folded(text).strip()
    if _NO_VALUE.fullmatch(plain):
        return ""
    unit = units[column].pattern.search(plain)
    if unit and unit.start() and unit.end() == len(plain):
        text = plain = plain[: unit.start()].strip()
    return text


def _require_percent(valued: Sequence[tuple[Row, Mapping[str, Decimal]]]) -> None:
    """A fraction that is not formatted as per cent could be either."""
    humid = [(row, values["humidity"]) for row, values in valued if values.get("humidity")]
    if humid and all(value <= 1 for _row, value in humid):
        message = _("The humidity is a fraction. Write 0.45 as 45, or save the file as CSV.")
        raise humid[0][0].refusal("humidity", message)


def _values(
    row: Row, units: Mapping[str, Unit], layout: columns.Layout, seen: dict[object, Decimal | None]
) -> dict[str, Decimal]:
    values = {}
    for quantity, usual in units.items():
        if row.text(quantity) and (unit := _unit_in_row(row, quantity, usual, layout)):
            if (key := (quantity, unit.symbol, row.identity(quantity))) not in seen:
                seen[key] = _value(row, quantity, unit)
            if (value := seen[key]) is not None:
                values[quantity] = value
    return values


def _value(row: Row, quantity: str, unit: Unit) -> Decimal | None:
    most = _MOST_IN_A_ROOM.get(quantity) or QUANTITIES[quantity].highest / unit.factor
    if (written := row.decimal(quantity, most=most, large=True)) is None:
        return None
    try:
        require_possible(quantity, value := unit.convert(written))
    except Refusal as problem:
        raise row.refusal(quantity, str(problem)) from None
    return value


def _unit_in_row(row: Row, quantity: str, usual: Unit, layout: columns.Layout) -> Unit | None:
    """A meter that ranges by itself changes its unit. None where the row is another quantity's."""
    if (place := layout.unit_columns.get(quantity)) is None:
        return usual
    written = row.text(column_of(quantity))
    sharing = [name for name, other in layout.unit_columns.items() if other == place]
    if not written and len(sharing) == 1:
        return usual
    if not any(_unit_of(name, written) for name in sharing):
        known = ", ".join(unit.symbol for name in sharing for unit in QUANTITIES[name].units)
        message = _("“%(unit)s” is not a unit here. Choose from: %(units)s.")
        raise row.refusal(column_of(quantity), message % {"unit": written[:40], "units": known})
    return _unit_of(quantity, written)


@lru_cache(maxsize=64)
def _unit_of(quantity: str, written: str) -> Unit | None:
    return QUANTITIES[quantity].unit_in(written[:100])
