"""Dates, clock times and zones as loggers write them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from decimal import Decimal
from functools import lru_cache
from zoneinfo import ZoneInfo

from dateutil.parser import parserinfo

from common.errors import Refusal
from common.errors import gettext as _
from common.tables import Row
from scoring.loggers.quantities import folded

DATE_ORDERS = ("dmy", "mdy", "ymd")

_OFFSET = r"(?P<sign>[+−-]) ?(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?"
_PART = r"\d{1,4}|[a-z]{3,9}"
_DATE = re.compile(
    rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?({_PART})(?:st|nd|rd|th)?[-/.年 ]{{1,2}}"
    rf"({_PART})(?:st|nd|rd|th)?[-/.月, ]{{1,2}}(\d{{1,4}})(?![\d:])[日号]?"
    r"|(\d{4})(\d\d)(\d\d)(?=$|[t ])"
)
_CLOCK = re.compile(
    r"(?P<before>上午|下午)? ?(?P<h>\d\d?)[:时点](?P<m>\d\d?)分?"
    r"(?::?(?P<s>\d\d?)(?P<fraction>[.,]\d{1,9})?秒?)? ?(?P<after>[ap]\.?m\.?|上午|下午)?"
    rf" ?(?P<utc>z|utc|gmt)? ?(?:{_OFFSET})?"
)
_NAMED_OFFSET = re.compile(rf"(?<![a-z])(?:utc|gmt)(?![a-z]) ?(?:{_OFFSET})?")
_ZONE_NAME = re.compile(r"(?:Africa|America|Asia|Atlantic|Australia|Europe|Pacific)/[\w/-]+")
_MONTHS = parserinfo()
_SPREADSHEET_DAY_ZERO = date(1899, 12, 30)


class AmbiguousDates(Refusal):
    """The file does not show whether the day or the month comes first."""


@dataclass(slots=True)
class Stamp:
    row: Row
    # The date's three numbers as written, and the orders that they may be in.
    parts: tuple[int, ...]
    orders: tuple[str, ...]
    clock: time

    def day(self, order: str) -> date | None:
        return _day(order if order in self.orders else self.orders[0], self.parts)


@lru_cache(maxsize=64)
def _day(order: str, parts: tuple[int, ...]) -> date | None:
    fields = dict(zip(order, parts, strict=True))
    year = fields["y"] + 2000 if fields["y"] < 100 else fields["y"]
    try:
        return date(year, fields["m"], fields["d"]) if 1970 <= year < 2200 else None
    except ValueError:
        return None


def _plain(text: str) -> str:
    return " ".join(folded(text[:80]).split())


def has_date(text: str) -> bool:
    found = _DATE.match(text := _plain(text))
    rest = text[found.end() :].lstrip("t,_ ") if found else ""
    return bool(found and _date_parts(found) and (not rest or _CLOCK.match(rest)))


def has_clock(text: str) -> bool:
    return bool(_CLOCK.search(_plain(text)))


def is_clock(text: str) -> bool:
    return bool(_CLOCK.fullmatch(_plain(text)))


def is_day_number(text: str) -> bool:
    return bool(re.fullmatch(r"[3-6]\d{4}([.,]0+)?", _plain(text)))


def is_day_fraction(text: str) -> bool:
    return bool(re.fullmatch(r"0([.,]\d+)?", _plain(text)))


def zone_named(name: str) -> tzinfo:
    text = _plain(name)
    try:
        if found := re.fullmatch(_OFFSET, text) or _NAMED_OFFSET.fullmatch(text):
            return _offset(found)
        return ZoneInfo(name.strip())
    except (KeyError, ValueError, OSError):
        message = _("“%s” is not a time zone. Write one such as Asia/Shanghai or +08:00.")
        raise Refusal(message % name[:40]) from None


def zone_in(text: str) -> tzinfo | None:
    """The zone that a heading or a title states."""
    if found := _NAMED_OFFSET.search(folded(text)) or _ZONE_NAME.search(text):
        return zone_named(found[0])
    return timezone(timedelta(hours=8)) if "北京时间" in text else None


def _offset(found: re.Match[str]) -> tzinfo:
    if int(found["minutes"] or 0) > 59:
        raise ValueError(found[0])
    size = timedelta(hours=int(found["hours"] or 0), minutes=int(found["minutes"] or 0))
    return timezone(size if found["sign"] == "+" else -size)


def _date_parts(found: re.Match[str]) -> tuple[tuple[int, ...], tuple[str, ...]] | None:
    return _parts_of(found[0], found.groups())


@lru_cache(maxsize=64)
def _parts_of(
    written: str, groups: tuple[str, ...]
) -> tuple[tuple[int, ...], tuple[str, ...]] | None:
    texts = [text for text in groups if text]
    parts = tuple(int(text) if text.isdecimal() else _MONTHS.month(text) or -1 for text in texts)
    if -1 in parts:
        return None
    if (texts[0].isdecimal() and len(texts[0]) == 4) or "年" in written:
        return parts, ("ymd",)
    if not texts[0].isdecimal():
        return parts, ("mdy",)
    return parts, DATE_ORDERS if texts[1].isdecimal() else ("dmy",)


def stamp_of(row: Row, workbook: bool) -> Stamp:
    text = _joined(row.text("date"), row.text("time")) if row.has("date") else row.text("time")
    text = _plain(text)
    if counted := _counted(text):
        return Stamp(row, (counted.year, counted.month, counted.day), ("ymd",), counted.timetz())
    found = _DATE.match(text)
    try:
        if found and (written := _date_parts(found)):
            rest = text[found.end() :].lstrip("t,_ ")
            # A workbook gives midnight as the bare date.
            if not rest and workbook and not row.has("date"):
                return Stamp(row, *written, time())
            if clock := _clock(rest):
                return Stamp(row, *written, clock)
    except ValueError:
        pass
    raise _not_a_time(row)


def _joined(day: str, clock: str) -> str:
    """A date and a time from columns of their own. Either may be a spreadsheet's number."""
    if is_day_number(day):
        day = str(_SPREADSHEET_DAY_ZERO + timedelta(days=int(_plain(day)[:5])))
    if is_day_fraction(clock):
        seconds = round(Decimal(_plain(clock).replace(",", ".")) * 86400)
        clock = str(timedelta(seconds=min(seconds, 86399)))
    found = _DATE.match(_plain(day))
    return f"{found[0] if found else day} {clock}"


def _counted(text: str) -> datetime | None:
    """Unix seconds or milliseconds, or a spreadsheet's days."""
    if ":" in text:
        return None
    if re.fullmatch(r"1\d{9}(\d{3}|\.\d+)?", text):
        return datetime.fromtimestamp(float(text) / (1000 if float(text) > 1e11 else 1), UTC)
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", text):
        seconds = round(Decimal(text.replace(",", ".")) * 86400)
        return datetime.combine(_SPREADSHEET_DAY_ZERO, time()) + timedelta(seconds=seconds)
    return None


@lru_cache(maxsize=2**14)
def _clock(text: str) -> time | None:
    """A logger reads at the same times each day."""
    if not (found := _CLOCK.fullmatch(text)):
        return None
    hour = int(found["h"])
    if half := found["before"] or found["after"]:
        afternoon = half[0] in "p下"
        if hour > 12 and not afternoon:
            raise ValueError(found[0])
        hour = hour if hour > 12 else hour % 12 + 12 * afternoon
    micro = int((found["fraction"] or ".")[1:7].ljust(6, "0"))
    zone = _offset(found) if found["utc"] or found["sign"] else None
    return time(hour, int(found["m"]), int(found["s"] or 0), micro, zone)


def _not_a_time(row: Row) -> Refusal:
    text = f"{row.text('date')} {row.text('time')}".strip()[:60]
    message = _("“%s” is not a date with a time. Write it like 2026-03-14 09:30:00.")
    return row.refusal("time", message % text)


def settle_order(stamps: Sequence[Stamp], chinese: bool) -> str:
    """The one order in which all dates exist. Empty if no date depends on the order."""
    unsure = list({s.parts: s for s in reversed(stamps) if len(s.orders) > 1}.values())
    if not unsure:
        return ""
    fitting = [order for order in DATE_ORDERS if all(stamp.day(order) for stamp in unsure)]
    # A two-digit year comes first in Chinese files; elsewhere only if nothing else fits.
    if not chinese and len(fitting) > 1:
        fitting = [order for order in fitting if order != "ymd"]
    if not fitting:
        return max(DATE_ORDERS, key=lambda order: sum(bool(s.day(order)) for s in unsure))
    for stamp in sorted(unsure, key=lambda one: one.row.number):
        days = sorted({str(stamp.day(order)) for order in fitting})
        if len(days) > 1:
            message = _("The date may be %(one)s or %(other)s. Give the date order.")
            column = "date" if stamp.row.has("date") else "time"
            problem = stamp.row.refusal(column, message % {"one": days[0], "other": days[1]})
            raise AmbiguousDates(str(problem))
    return fitting[0]


def moments(stamps: Sequence[Stamp], order: str, zone: tzinfo | None) -> list[datetime]:
    """Each stamp's time, with a fixed offset where the zone is known."""
    times = []
    for stamp in stamps:
        if (day := stamp.day(order)) is None:
            raise _not_a_time(stamp.row)
        if not zone and bool(stamp.clock.tzinfo) != bool(stamps[0].clock.tzinfo):
            message = _("Only some of the times have an offset. Give the time zone of the others.")
            raise stamp.row.refusal("time", message)
        times.append(datetime.combine(day, stamp.clock))
    if zone is None:
        return times
    step = -1 if times[0].replace(tzinfo=None) > times[-1].replace(tzinfo=None) else 1
    return _in_zone(stamps[::step], times[::step], zone)[::step]


def _in_zone(stamps: Sequence[Stamp], times: Sequence[datetime], zone: tzinfo) -> list[datetime]:
    """When summer time ends an hour comes twice; the log's own order tells the two apart."""
    placed: list[datetime] = []
    repeated: dict[date, Row | None] = {}
    for stamp, local in zip(stamps, times, strict=True):
        if local.tzinfo or isinstance(zone, timezone):
            placed.append(local.replace(tzinfo=local.tzinfo or zone))
            continue
        early, late = (
            local.replace(tzinfo=timezone(zone.utcoffset(local.replace(fold=f)) or timedelta()))
            for f in (0, 1)
        )
        if early > late:
            message = _("The clocks skipped this time. Give the logger's offset, such as +01:00.")
            raise stamp.row.refusal("time", message)
        second = early < late and bool(placed) and early <= placed[-1]
        if early < late:
            repeated[local.date()] = None if second else repeated.get(local.date(), stamp.row)
        placed.append(late if second else early)
    for row in filter(None, repeated.values()):
        message = _("This time came twice that day. Give the logger's offset, such as +01:00.")
        raise row.refusal("time", message)
    return placed
