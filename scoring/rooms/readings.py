"""Recording readings of the room, and which of them hold at a given moment."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Lab, Role, User
from audit import batch_writing, chains
from audit.compiled import compiled
from common import canonical
from common.errors import Refusal
from common.memory import gc_paused
from common.tables.limits import MAX_READINGS
from evaluations import packs
from evaluations.changes import Change, Changes, Status
from evaluations.packs.schema import Standard
from scoring.loggers import Measurement
from scoring.loggers.excursions import Point
from scoring.loggers.quantities import require_possible, rounded
from scoring.models import Instrument, Reading, Room
from scoring.rooms import deviations
from scoring.rooms.instruments import fault, load_history

# A sensor that posts its own time is never exactly in step with the server.
_CLOCK_SKEW = timedelta(seconds=5)
_EARLIEST = datetime(2000, 1, 1, tzinfo=UTC)
# A reading's time, and its values as they are stored.
Timed = tuple[datetime, dict[str, str]]
# The same, oldest first.
Checked = dict[datetime, dict[str, str]]


def lab_standard() -> Standard:
    """Whose limits a room's own pages show: a room belongs to no commission."""
    for standard in map(packs.load_standard, packs.names()):
        if standard.conditions:
            return standard
    raise Refusal(_("No installed standard sets room conditions."))


def room_named(actor: User, name: str) -> Room:
    with chains.change(chains.LAB, actor, "room.added") as change:
        room, created = Room.objects.get_or_create(name=name)
        if created:
            change.note(room=room.id, name=name)
    return room


def record_reading(
    *,
    actor: User,
    room: Room,
    values: Mapping[str, Decimal],
    outdoor: bool = False,
    instrument: str = "",
    instruments: Mapping[str, Instrument] | None = None,
) -> Reading:
    """A reading by hand, now: one row an instrument, of which the first is returned.

    A quantity's instrument is its entry in `instruments`, else the one named `instrument`, else
    the one used last time in this room. A reading out of range is recorded like any other.
    """
    actor.require(Role.TESTER)
    checked = _checked(values)
    with chains.change(chains.LAB, actor, "reading.recorded") as change:
        room.refresh_from_db()
        groups: dict[Instrument, dict[str, str]] = defaultdict(dict)
        for name, value in checked.items():
            usual = {"name": instrument} if instrument else {"id": room.usual_instruments.get(name)}
            used = (instruments or {}).get(name) or Instrument.objects.filter(**usual).first()
            if used is None:
                raise Refusal(_("A reading names its instrument. Add one first."))
            groups[used][name] = value
            room.usual_instruments[name] = str(used.id)
        room.save(update_fields=["usual_instruments"])
        shared = {"room": room, "time": timezone.now(), "outdoor": outdoor, "actor": actor}
        rows = [Reading(instrument=used, values=own, **shared) for used, own in groups.items()]
        change.add(*rows)
        deviations.check_times(room, deviations.out_of_range(rows))
    return rows[0]


def record_readings(
    *,
    actor: User | None,
    room: Room,
    instrument: Instrument,
    readings: Iterable[Measurement],
    outdoor: bool = False,
    file: Mapping[str, Any] | None = None,
) -> list[Reading]:
    """Record all of one instrument's readings or none, and return those that were new.

    One that is on record for the same instrument and time is passed over, or refused if it
    differs. `actor` is None for the lab's own polling; `file` is the stored log, if any.
    """
    ids = store_readings(
        actor=actor,
        room=room,
        instrument=instrument,
        readings=checked_readings(readings),
        outdoor=outdoor,
        file=file,
    )
    return list(Reading.objects.filter(id__range=(ids[0], ids[-1])).order_by("id")) if ids else []


@gc_paused()
@batch_writing.retried
def store_readings(
    *,
    actor: User | None,
    room: Room,
    instrument: Instrument,
    readings: Checked,
    outdoor: bool,
    file: Mapping[str, Any] | None,
) -> list[str]:
    """As `record_readings`, but it returns ids, in order."""
    if actor:
        actor.require(Role.MANAGER, Role.TESTER)
    if not readings:
        return []
    template = Reading(room=room, instrument=instrument, outdoor=outdoor, actor=actor)
    ids: list[str] = []
    with batch_writing.writing(chains.LAB) as batch:
        known = _known(instrument, readings).count()
        changes = review_readings(room, instrument, readings, outdoor)
        changes.require_none_failing()
        for some in batch.steps(new := changes.to_write()):
            times, values = zip(*some, strict=True)
            columns = {"time": list(map(canonical.plain, times)), "values": values}
            batch.add(template, {"id": (own := batch.ids(len(some))), **columns})
            ids += own
        doubtful = deviations.out_of_range(Point(time, values, outdoor) for time, values in new)
        with chains.change(chains.LAB, actor, "readings.recorded") as change:
            # No unique index can see to it, since a withdrawn reading gives up its time.
            if batch.added_meanwhile() and _known(instrument, readings).count() != known:
                raise chains.Overtaken
            batch.close(change)
            if ids and file:
                change.note(file=file)
            deviations.check_times(room, doubtful)
    return ids


def _known(instrument: Instrument, readings: Checked) -> QuerySet[Reading]:
    period = (next(iter(readings)), next(reversed(readings)))
    return instrument.readings.filter(time__range=period, withdrawn=None)


def review_readings(
    room: Room, instrument: Instrument, batch: Checked, outdoor: bool
) -> Changes[Timed]:
    """What `store_readings` would do."""
    changes = {timed[0]: Change(timed) for timed in batch.items()}
    fields = ("time", "room", "room__name", "outdoor", "values")
    zone = cache(lambda: Lab.current().zone)
    for time, place, name, outside, stored in _known(instrument, batch).values_list(*fields):
        if (change := changes.get(time)) is None:
            continue
        if place != room.id:
            message = _(
                "The instrument's reading of %(time)s is on record in %(room)s. "
                "If a log went there by mistake, withdraw it on that room's page."
            )
            change.fail(message % {"time": _moment(time, zone()), "room": name})
        elif outside != outdoor or not same_values(stored, batch[time]):
            change.fail(_conflict(_moment(time, zone())))
        else:
            change.status = Status.UNCHANGED
    return Changes(list(changes.values()), [])


def survey(
    standard: Standard, room: Room, hours: int, now: datetime
) -> tuple[dict[str, Reading], dict[str, str]]:
    """By quantity: the latest usable readings and, for the others, their instruments' faults.

    A usable reading is not stale, and its instrument was fit then and still is.
    """
    found: dict[str, Reading] = {}
    faults: dict[str, str] = {}
    since, missing = now - timedelta(hours=hours), list(standard.conditions)
    # Each instrument and the quantities for which it is passed over, one after the other.
    unfit: list[Any] = []
    fit: dict[object, Instrument | None] = {}
    while missing and (reading := _latest.first(room.id, since, now, tuple(missing), *unfit)):
        if reading.instrument_id not in fit:
            fit[reading.instrument_id] = reading.instrument and load_history(reading.instrument)
        names = [name for name in missing if name in reading.values]
        if problem := fault(fit[reading.instrument_id], reading.time, now):
            faults = dict.fromkeys(names, problem) | faults
            unfit += [reading.instrument_id, tuple(names)]
        else:
            found |= dict.fromkeys(names, reading)
            missing = [name for name in missing if name not in names]
    return found, {name: faults[name] for name in missing if name in faults}


@compiled
def _latest(
    room: UUID, since: datetime, now: datetime, quantities: tuple[str, ...], *unfit: Any
) -> QuerySet[Reading]:
    rows = Reading.objects.filter(room=room, time__range=(since, now), withdrawn=None)
    for instrument, names in zip(unfit[::2], unfit[1::2], strict=True):
        rows = rows.exclude(instrument=instrument, values__has_any_keys=names)
    rows = rows.filter(values__has_any_keys=quantities).select_related("instrument")
    return rows.order_by("-time")[:1]


def _checked(values: Mapping[str, Decimal]) -> dict[str, str]:
    if not values:
        raise Refusal(_("A reading needs at least one value."))
    return {name: _stored_value(name, str(value)) for name, value in values.items()}


@lru_cache(maxsize=2**14)
def _stored_value(quantity: str, text: str) -> str:
    """A room's values recur all through a log."""
    require_possible(quantity, number := Decimal(text))
    return canonical.plain(number if int(number.as_tuple().exponent) >= -3 else rounded(number))


def checked_readings(readings: Iterable[Measurement]) -> Checked:
    def shown(reading: Measurement) -> str:
        return _moment(reading.time, Lab.current().zone)

    batch: Checked = {}
    latest = timezone.now() + _CLOCK_SKEW
    for count, reading in enumerate(readings, 1):
        if count > MAX_READINGS:
            raise Refusal(_("Record at most %d readings at once.") % MAX_READINGS)
        if timezone.is_naive(reading.time):
            raise Refusal(_("The time %s has no zone. Give its offset.") % reading.time.isoformat())
        if reading.time > latest:
            raise Refusal(
                _("%s is in the future. Check the clock and the time zone.") % shown(reading)
            )
        if reading.time < _EARLIEST:
            raise Refusal(_("%s is before 2000. Set the instrument's clock.") % shown(reading))
        try:
            values = _checked(reading.values)
        except Refusal as problem:
            raise Refusal(f"{shown(reading)}: {problem}") from None
        first = batch.setdefault(reading.time.astimezone(UTC), values)
        if first is not values and not same_values(first, values):
            raise Refusal(_conflict(shown(reading)))
    return dict(sorted(batch.items()))


def same_values(one: Mapping[str, str], other: Mapping[str, str]) -> bool:
    """Compared as numbers, so that 1.50 is 1.5."""
    return one.keys() == other.keys() and all(Decimal(one[n]) == Decimal(other[n]) for n in one)


def _conflict(time: str) -> str:
    return (
        _("The instrument has another reading for %s. Check the instrument, room and zone.") % time
    )


def _moment(time: datetime, zone: ZoneInfo) -> str:
    # The first and last years have no room for an offset.
    return (time.astimezone(zone) if 1 < time.year < 9999 else time).isoformat(" ", "seconds")
