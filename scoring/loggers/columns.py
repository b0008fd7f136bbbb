"""Finding a log's header, and what each of its columns holds."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile, zip_longest

from common.errors import Refusal
from common.errors import gettext as _
from common.tables import Grid
from common.tables.units import unit_columns
from scoring.loggers import times
from scoring.loggers.quantities import QUANTITIES, Unit, folded, with_degrees, word

MAPPABLE = ("date", "time", *QUANTITIES)

_TIME = word(r"date ?time|time ?stamp|date|time|日期|时间|时刻")
# Derived values and the logger's own state, which share words and units with the room's.
_OTHER = word(
    r"dew ?(?:point)?|bulb|cumulative|alarm|limit|batt(?:ery)?|uv|index|abs(?:olute)?|status"
    r"|colou?r|vapou?r|differential|units?|露点|湿球|累计|累积|报警|[上下]限|电池|电量|状态|绝对湿度"
)
_CHANNEL = word(r"ch|channel|no|value|intensity|通道")
_VALUE = word(r"value|reading|data|数值|读数|测量值|示值")
_SERIALS = re.compile(r"\((?:LGR|SEN) S/N[^)]*\)?")
_UNIT_STATEMENT = re.compile(r"(?:temperatures? (?:are|is) in|units?\b|单位)(.{0,40})")
_ZONE_STATEMENT = word(r"time ?(?:base|zone)|zone|times (?:are|in)|时区|北京时间")


class UnknownLayout(Refusal):
    """The columns need mapping. `headings` are the ones to choose from."""

    def __init__(self, message: str, headings: Sequence[str]) -> None:
        super().__init__(message)
        self.headings = headings


@dataclass(frozen=True)
class Layout:
    positions: dict[str, int]
    # Only those that the file or the user states.
    units: dict[str, Unit]
    # By quantity, the column that gives each row's unit. Several quantities may share one.
    unit_columns: dict[str, int]


def locate(top: Sequence[Sequence[str]]) -> tuple[int, list[str], set[str]] | None:
    """The row that names the most quantities or, failing that, has the most dates below it."""
    dated = [any(map(times.has_date, row)) for row in top]
    best: tuple[tuple[int, ...], tuple[int, list[str], set[str]]] | None = None
    for place, row in enumerate(top):
        if dated[place] or not any(re.search(r"[^\W\d]|%", cell) for cell in row):
            continue
        headings = list(map(with_degrees, _stacked(top, dated, place)))
        below = len(list(takewhile(bool, dated[place + 1 :])))
        timed = any(map(_names_time, headings))
        found = {name for name, places in _candidates(headings).items() if places}
        if sum(map(bool, headings)) > 1 and (
            below or (timed and (found or _unit_columns(headings)))
        ):
            rank = (timed and bool(found), bool(below), len(found), below)
            if best is None or rank > best[0]:
                best = rank, (place, headings, {"time", *found})
    return best[1] if best else None


def _names_time(heading: str) -> bool:
    return bool(_TIME.search(_words(heading)))


def _names_quantities(row: Sequence[str]) -> int:
    if not any(map(_names_time, row)):
        return 0
    return sum(any(kind.names.search(_words(c)) for c in row) for kind in QUANTITIES.values())


def _words(heading: str) -> str:
    return folded(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", _SERIALS.sub("", heading))).strip()


def _stacked(top: Sequence[Sequence[str]], dated: Sequence[bool], last: int) -> list[str]:
    """A header may give names, channels and units in rows of their own."""
    rows = [top[last]]
    if not any(re.fullmatch(r"[-+]?\d[\d.,]*", cell) for cell in top[last]):
        for place in range(last - 1, max(last - 3, -1), -1):
            row = top[place]
            full = sum(map(bool, row)) >= sum(map(bool, top[last]))
            if dated[place] or not full or not any(map(_names_time, row)):
                break
            if _names_quantities(top[last]) >= max(1, _names_quantities(row)):
                break
            rows.insert(0, row)
    return [" ".join(dict.fromkeys(filter(None, cells))) for cells in zip_longest(*rows)]


def _candidates(headings: Sequence[str]) -> dict[str, list[int]]:
    """For each quantity the columns that name it or, on a bare channel, have its unit."""
    texts = {i: t for i, h in enumerate(headings) if (t := _words(h)) and not _OTHER.search(t)}
    found = {}
    for name, kind in QUANTITIES.items():
        named = [i for i, text in texts.items() if kind.names.search(text)]
        if name == "pressure":
            named = [i for i in named if not QUANTITIES["noise"].names.search(texts[i])]
        found[name] = named or [
            i
            for i, text in texts.items()
            if (unit := kind.unit_in(text))
            and not re.fullmatch(r"[a-z]", text)
            and not re.search(r"[^\W\d_]", _CHANNEL.sub("", unit.pattern.sub("", text)))
        ]
    return found


def layout_of(grid: Grid, mapping: Mapping[str, str], units: Mapping[str, str]) -> Layout:
    """`mapping` gives a heading or a number from 1; an empty one leaves the quantity out."""
    for name, known in [*((n, MAPPABLE) for n in mapping), *((n, QUANTITIES) for n in units)]:
        if name not in known:
            names = {"name": name[:40], "names": ", ".join(known)}
            raise Refusal(_("There is no quantity “%(name)s”. Choose from: %(names)s.") % names)
    positions = {name: _position(grid, column) for name, column in mapping.items() if column}
    if len(set(positions.values())) < len(positions):
        raise _unknown(grid, _("One column is mapped twice."))
    if "time" not in positions:
        positions = _time_columns(grid) | positions
    taken = set(positions.values())
    for name, candidates in _candidates(grid.headings).items():
        places = [] if name in mapping else [i for i in candidates if i not in positions.values()]
        if len(places) > 1:
            both = {"one": grid.headings[places[0]][:60], "other": grid.headings[places[1]][:60]}
            raise _unknown(grid, _("“%(one)s” and “%(other)s” hold the same quantity.") % both)
        if places:
            positions[name] = places[0]
            taken.add(places[0])
    for name, place in _by_unit_column(grid).items():
        if name not in mapping and name not in positions and place not in taken:
            positions[name] = place
    if "time" not in positions:
        raise _unknown(grid, _("No column of times was recognised."))
    if not positions.keys() & QUANTITIES.keys():
        raise _unknown(grid, _("No column of readings was recognised."))
    paired = _unit_columns(grid.headings)
    beside = {n: paired[i] for n, i in positions.items() if n in QUANTITIES and i in paired}
    stated = {n: _unit(grid, n, i, units.get(n)) for n, i in positions.items() if n in QUANTITIES}
    return Layout(
        positions,
        {name: unit for name, unit in stated.items() if unit},
        {name: place for name, place in beside.items() if not units.get(name)},
    )


def _unit_columns(headings: Sequence[str]) -> dict[int, int]:
    """By the place of a column of values, that of its units."""
    named = {place for places in _candidates(headings).values() for place in places}
    bare = {place for place, heading in enumerate(headings) if _VALUE.search(_words(heading))}
    return unit_columns(headings, named | bare) or unit_columns(headings, range(len(headings)))


def _by_unit_column(grid: Grid) -> dict[str, int]:
    """The quantities in columns such as “Value”, each known by the unit beside it."""
    found: dict[str, int] = {}
    named = {place for places in _candidates(grid.headings).values() for place in places}
    for place, beside in _unit_columns(grid.headings).items():
        heading = grid.headings[place]
        if place in named or _names_time(heading) or _OTHER.search(_words(heading)):
            continue
        units = [row[beside] for row in grid.first if beside < len(row)]
        for name in (n for n, kind in QUANTITIES.items() if any(map(kind.unit_in, units))):
            if found.setdefault(name, place) != place:
                both = {"one": grid.headings[found[name]][:60], "other": heading[:60]}
                raise _unknown(grid, _("“%(one)s” and “%(other)s” hold the same quantity.") % both)
    return found


def zone_statements(grid: Grid, layout: Layout) -> list[str]:
    """The texts that may say which zone the times are in, nearest first."""
    headings = [grid.headings[i] for n, i in layout.positions.items() if n not in QUANTITIES]
    titles = [" ".join(row) for row in grid.above]
    return [*headings, *(title for title in titles if _ZONE_STATEMENT.search(folded(title)))]


def _cells(grid: Grid, place: int) -> list[str]:
    return [row[place] for row in grid.first[:10] if place < len(row) and row[place]]


def _all(test: Callable[[str], bool], cells: Sequence[str]) -> bool:
    return bool(cells) and all(map(test, cells))


def _time_columns(grid: Grid) -> dict[str, int]:
    named = [i for i, heading in enumerate(grid.headings) if _names_time(heading)]
    places = [*named, *range(len(grid.headings))]
    dates = [i for i in places if any(map(times.has_date, _cells(grid, i)))]
    clocks = [i for i in places if any(map(times.is_clock, _cells(grid, i)))]
    # A spreadsheet's numbers for a day and for a time of day say little without their heading.
    dates = dates or [i for i in named if _all(times.is_day_number, _cells(grid, i))]
    clocks = clocks or [i for i in named if _all(times.is_day_fraction, _cells(grid, i))]
    timed = [i for i in dates if any(map(times.has_clock, _cells(grid, i)))]
    # A date column that was saved from a spreadsheet may carry a midnight.
    if dates and clocks and all(re.search(r"[ T]0?0:00", c) for c in _cells(grid, dates[0])):
        timed = []
    if dates and clocks and not timed:
        return {"date": dates[0], "time": clocks[0]}
    return {"time": found[0]} if (found := timed or dates or named) else {}


def _position(grid: Grid, column: str) -> int:
    wanted = folded(column).strip()
    if wanted.isdecimal() and len(wanted) < 5 and 1 <= int(wanted) <= len(grid.headings):
        return int(wanted) - 1
    places = [i for i, heading in enumerate(grid.headings) if folded(heading) == wanted]
    if len(places) != 1:
        raise _unknown(grid, _("“%s” does not name exactly one column.") % column[:60])
    return places[0]


def _unit(grid: Grid, name: str, place: int, given: str | None) -> Unit | None:
    kind = QUANTITIES[name]
    if given:
        if unit := next((u for u in kind.units if u.pattern.fullmatch(folded(given))), None):
            return unit
        names = {"unit": given[:40], "units": ", ".join(u.symbol for u in kind.units)}
        raise Refusal(_("“%(unit)s” is not a unit here. Choose from: %(units)s.") % names)
    beside = _unit_columns(grid.headings).get(place)
    texts = [
        _SERIALS.sub("", grid.headings[place]).strip(),
        *_cells(grid, place)[:1],
        *([] if beside is None else _cells(grid, beside)),
        *(m[1] for row in grid.above if (m := _UNIT_STATEMENT.search(folded(" ".join(row))))),
    ]
    return next(filter(None, map(kind.unit_in, texts)), None)


def _unknown(grid: Grid, cause: str) -> UnknownLayout:
    listed = ", ".join(f"{n} {heading[:40]!r}" for n, heading in enumerate(grid.headings[:20], 1))
    names = {"file": grid.file, "cause": cause, "columns": listed}
    message = _("%(file)s: %(cause)s Map the columns: %(columns)s.") % names
    return UnknownLayout(message, grid.headings)
