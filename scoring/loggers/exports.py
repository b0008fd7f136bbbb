"""From an exported file to measurements."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from accounts.errors import Refusal
from accounts.errors import gettext as _
from evaluations.tables import Grid, Row, read_grid
from evaluations.tables.text import ENCODINGS
from scoring.loggers import columns, times
from scoring.loggers.quantities import QUANTITIES, Measurement, Unit, folded, require_possible

# Western makers' software saves Latin-1, with no choice.
_ENCODINGS = (*ENCODINGS, "cp1252")
_NEVER_IN_THOUSANDS = ("temperature", "humidity", "noise")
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
    rows = grid.rows(layout.positions, partial(_bare_number, used))
    valued = [(row, values) for row in rows if (values := _values(row, used))]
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
    unread = [
        h[:60] for i, h in enumerate(grid.headings) if h and i not in layout.positions.values()
    ]
    if unread:
        notes.append(
            _("These columns were not read: %(columns)s.") % {"columns": ", ".join(unread)}
        )
    measurements = [
        Measurement(t, values) for t, (_row, values) in zip(moments, valued, strict=True)
    ]
    return Log(
        sorted(measurements, key=lambda one: one.time),
        grid.headings,
        layout.positions,
        {quantity: unit.symbol for quantity, unit in used.items()},
        notes,
    )


def headings_of(content: bytes, name: str, *, encoding: str | None = None) -> list[str]:
    """The columns that a mapping can choose from."""
    return _grid(content, name, encoding).headings


def _grid(content: bytes, name: str, encoding: str | None) -> Grid:
    if grid := read_grid(content, name, columns.locate, encoding=encoding, among=_ENCODINGS):
        return grid
    raise Refusal(_("%s has no table of readings: a header row with dated rows below it.") % name)


def _bare_number(units: Mapping[str, Unit], column: str, text: str) -> str | Decimal:
    """A value without its column's unit, or nothing where the logger says that it has none."""
    if column not in units or len(text) > 100:
        return text
    plain = folded(text).strip()
    if _NO_VALUE.fullmatch(plain):
        return ""
    unit = units[column].pattern.search(plain)
    if unit and unit.start() and unit.end() == len(plain):
        text = plain = plain[: unit.start()].strip()
    if column in _NEVER_IN_THOUSANDS and re.fullmatch(r"-?[0-9]+[.,][0-9]{3}", plain):
        return Decimal(plain.replace(",", "."))
    return text


def _require_percent(valued: Sequence[tuple[Row, Mapping[str, Decimal]]]) -> None:
    """A cell that shows 45% holds 0.45, and the reader cannot see its format."""
    humid = [(row, values["humidity"]) for row, values in valued if values.get("humidity")]
    if humid and all(value <= 1 for _row, value in humid):
        message = _("The humidity is a fraction. Write 0.45 as 45, or save the file as CSV.")
        raise humid[0][0].refusal("humidity", message)


def _values(row: Row, units: Mapping[str, Unit]) -> dict[str, Decimal]:
    values = {}
    for quantity, unit in units.items():
        if (written := row.decimal(quantity)) is not None:
            values[quantity] = unit.convert(written)
            try:
                require_possible(quantity, values[quantity])
            except Refusal as problem:
                raise row.refusal(quantity, str(problem)) from None
    return values
