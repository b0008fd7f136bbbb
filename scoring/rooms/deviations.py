"""Attempts that later knowledge of the room puts in doubt, and voiding them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache
from uuid import UUID

import orjson
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from audit import chains
from audit.batches import split
from audit.plain_rows import as_json, as_text
from common.errors import Refusal
from common.memory import gc_paused
from evaluations import standards
from evaluations.models import Commission, PackVersion
from evaluations.models.plans import stored_standard
from scoring.graders import doubts
from scoring.graders.doubts import Span
from scoring.history import Evaluation
from scoring.loggers.excursions import LONGEST_GAP, Point
from scoring.models import (
    Attempt,
    Exposure,
    FindingReview,
    Instrument,
    Reading,
    Room,
    RoomDeviation,
    Voiding,
    WithdrawnReading,
)
from scoring.rooms import instruments

# No plan lets a reading hold for longer.
_LONGEST_HOLD = timedelta(hours=24)


def undecided(commission: Commission | None = None) -> QuerySet[RoomDeviation]:
    rows = RoomDeviation.objects.filter(ruling=None)
    return rows.filter(commission=commission) if commission else rows


def require_decided(commission: Commission) -> None:
    if undecided(commission).exists():
        raise Refusal(_("A finding on the room's conditions still waits for a reviewer."))


def points_in(room: Room | UUID, start: datetime, end: datetime) -> list[Point]:
    rows = Reading.objects.filter(room=room, time__range=(start, end), withdrawn=None)
    fields = ("time", as_json("values"), "outdoor", as_text("instrument"), "id")
    # Values and instruments recur, so each is parsed once.
    values, instrument = cache(orjson.loads), cache(lambda id: id and UUID(id))
    with gc_paused():
        return [
            Point(time, values(measured), outdoor, instrument(by), id)
            for time, measured, outdoor, by, id in rows.order_by("time", "recorded").values_list(
                *fields
            )
        ]


def points_around(room: UUID, spans: Sequence[Span], hours: int) -> list[Point]:
    """All that can bear on those attempts, where a reading holds for so many hours."""
    last = max(span.end for span in spans)
    return points_in(room, spans[0].start - timedelta(hours=hours), last + LONGEST_GAP)


def by_room(attempts: QuerySet[Attempt]) -> Iterator[tuple[UUID, QuerySet[Attempt]]]:
    for room in filter(None, set(attempts.values_list("preparation__room", flat=True))):
        yield room, attempts.filter(preparation__room=room)


def spans_of(attempts: QuerySet[Attempt]) -> list[Span]:
    now = timezone.now()
    rows = attempts.order_by("started").values_list("id", "item", "started", "ending__ended")
    return [Span(id, item, start, max(start, end or now)) for id, item, start, end in rows]


def out_of_range(readings: Iterable[Reading | Point]) -> list[datetime]:
    """The times of those that are past a limit of some frozen plan's pack."""
    # Not of the packs in force, whose limits a later revision may have widened.
    used = PackVersion.objects.filter(standard__in=[each.id for each in standards.every()])
    known = map(stored_standard, used.values_list("digest", flat=True))
    quantities = [pair for standard in known for pair in standard.conditions.items()]

    @cache
    def holds(name: str, value: str, outdoor: bool) -> bool:
        return all(q.limits(outdoor).holds(Decimal(value)) for n, q in quantities if n == name)

    return [
        reading.time
        for reading in (readings if quantities else ())
        if not all(holds(*pair, reading.outdoor) for pair in reading.values.items())
    ]


def check_times(room: Room, times: Sequence[datetime]) -> None:
    """Call it in the transaction that adds readings out of range, so that none goes unseen."""
    if not times:
        return
    near = Attempt.objects.filter(
        Q(ending=None) | Q(ending__ended__gte=min(times) - LONGEST_GAP),
        preparation__room=room,
        started__lte=max(times) + _LONGEST_HOLD,
    )
    commissions = Commission.objects.filter(id__in=near.values("run__commission"))
    for commission in commissions.order_by("id"):
        with chains.change(commission.id, None, "finding.raised") as change:
            _find_excursions(change, commission, room.id, near)


def check_commission(commission: Commission) -> None:
    """Every doubt that the verifier will have, so also one that arose as an attempt began."""
    if not Evaluation.of(commission).standard.conditions:
        return
    # Seldom is there any, so the first look takes no lock.
    _find_doubts(trial := chains.Draft(), commission)
    if trial.held:
        with chains.change(commission.id, None, "finding.raised") as change:
            _find_doubts(change, commission)


def _find_doubts(change: chains.Change, commission: Commission) -> None:
    attempts = Attempt.objects.filter(run__commission=commission)
    for room, here in by_room(attempts):
        _find_excursions(change, commission, room, here)
    _doubt_starts(change, commission, attempts.filter(voiding=None).exclude(readings={}))


def check_instrument(instrument: Instrument) -> None:
    """After its history changed: which attempts did it support when it should not have?"""
    instrument = instruments.with_history([instrument.id]).get()
    taken = {str(id): time for id, time in instrument.readings.values_list("id", "time")}
    if not taken:
        return
    attempts = Attempt.objects.filter(
        voiding=None,
        preparation__room__in=instrument.readings.values("room"),
        started__range=(min(taken.values()), max(taken.values()) + _LONGEST_HOLD),
    )
    history = instruments.history(instrument)
    doubted: dict[UUID, dict[UUID, str]] = defaultdict(dict)
    for commission_id, id, started, used in attempts.values_list(
        "run__commission", "id", "started", "readings"
    ):
        for reading in used.values():
            if reading in taken and history.unfit(taken[reading], started):
                doubted[commission_id][id] = reading
    for commission in Commission.objects.filter(id__in=doubted).order_by("id"):
        with chains.change(commission.id, None, "finding.raised") as change:
            kind = RoomDeviation(commission=commission, cause="instrument", instrument=instrument)
            _expose(change, kind, doubted[commission.id], Q())


def check_withdrawn(first: Reading, withdrawn: Collection[str]) -> None:
    """After a log that starts with `first` is withdrawn: which attempts began on its readings?"""
    attempts = Attempt.objects.filter(
        voiding=None, preparation__room=first.room_id, started__gte=first.time
    )
    doubted: dict[UUID, dict[UUID, str]] = defaultdict(dict)
    for commission_id, id, used in attempts.values_list("run__commission", "id", "readings"):
        if reading := next((each for each in used.values() if each in withdrawn), None):
            doubted[commission_id][id] = reading
    for commission_id, under in sorted(doubted.items()):
        with chains.change(commission_id, None, "finding.raised") as change:
            finding = RoomDeviation(
                commission_id=commission_id,
                cause=RoomDeviation.Cause.WITHDRAWAL,
                instrument_id=first.instrument_id,
            )
            change.add(finding, *_exposures(finding, under))


def rule(
    change: chains.Change,
    *,
    actor: User,
    finding: RoomDeviation,
    agreed: bool,
    reason: str,
    seen: int,
) -> bool:
    """Record a ruling under the commission's lock. Says whether any attempt became void."""
    if not undecided().filter(id=finding.id).exists():
        raise Refusal(_("This has already been decided."))
    if finding.exposures.count() != seen:
        raise Refusal(_("More attempts have come under this finding. Look at them first."))
    change.add(FindingReview(finding=finding, agreed=agreed, actor=actor, reason=reason))
    exposures = finding.exposures.filter(attempt__voiding=None)
    if not (agreed and exposures):
        return False
    evaluation = Evaluation.of(finding.commission)
    for item in exposures.filter(attempt__judgements=None).values_list("attempt__item", flat=True):
        message = _("An attempt at %s is still open. Finish or explain it first.")
        raise Refusal(message % evaluation.case(item).key)
    change.add(
        *(
            Voiding(attempt_id=e.attempt_id, reading_id=e.reading_id, actor=actor, reason=reason)
            for e in exposures
        )
    )
    evaluation.refresh()
    return True


def _find_excursions(
    change: chains.Change, commission: Commission, room: UUID, attempts: QuerySet[Attempt]
) -> None:
    spans = spans_of(attempts.filter(run__commission=commission, voiding=None))
    if not spans:
        return
    evaluation = Evaluation.of(commission)
    hours = evaluation.outline.conventions.reading_hours
    for excursion, under in doubts.under_excursions(
        evaluation.standard.conditions,
        points_around(room, spans, hours),
        spans,
        hours,
        lambda item: evaluation.case(item).varies,
    ):
        kind = RoomDeviation(
            commission=commission,
            cause=doubts.EXCURSION,
            instrument_id=excursion.points[0].instrument,
            quantity=excursion.quantity,
        )
        during = (excursion.start, excursion.last)
        same = Q(exposures__reading__room=room, exposures__reading__time__range=during)
        _expose(change, kind, {attempt: point.id for attempt, point in under.items()}, same)


def _doubt_starts(
    change: chains.Change, commission: Commission, attempts: QuerySet[Attempt]
) -> None:
    rows = list(attempts.values_list("id", "started", "readings"))
    readings: dict[str, Reading] = {}
    withdrawn: set[UUID] = set()
    for some in split(list({id for *_attempt, used in rows for id in used.values()})):
        readings |= {str(each.id): each for each in Reading.objects.filter(id__in=some)}
        marks = WithdrawnReading.objects.filter(reading__in=some)
        withdrawn.update(marks.values_list("reading", flat=True))
    known = instruments.with_history(each.instrument_id for each in readings.values())
    histories = {each.id: instruments.history(each) for each in known}
    plans = list(commission.plans.values_list("recorded", "content__conventions__reading_hours"))
    doubted: dict[tuple[str, UUID], dict[UUID, str]] = defaultdict(dict)
    for id, started, used in rows:
        own = [readings[each] for each in set(used.values())]
        hours = doubts.hours_at(plans, started)
        for cause, reading in doubts.at_start(started, own, hours, histories, withdrawn):
            doubted[cause, reading.instrument_id][id] = reading.id
    for (cause, instrument), under in doubted.items():
        kind = RoomDeviation(commission=commission, cause=cause, instrument_id=instrument)
        _expose(change, kind, under, Q())


def _expose(change: chains.Change, kind: RoomDeviation, under: dict[UUID, str], same: Q) -> None:
    """Add attempts to the open finding on the `same` event, or to a new one. Never twice."""
    alike = RoomDeviation.objects.filter(
        commission=kind.commission,
        cause=kind.cause,
        instrument=kind.instrument_id,
        quantity=kind.quantity,
    )
    if kind.cause == RoomDeviation.Cause.EXCURSION:
        # What a wrong log showed says nothing of what the right one shows.
        alike = alike.exclude(exposures__reading__withdrawn__isnull=False)
    known = set(Exposure.objects.filter(finding__in=alike).values_list("attempt", flat=True))
    if new := {attempt: reading for attempt, reading in under.items() if attempt not in known}:
        finding = alike.filter(same, ruling=None, acknowledgement=None).first()
        if finding is None:
            change.add(finding := kind)
        change.add(*_exposures(finding, new))


def _exposures(finding: RoomDeviation, under: dict[UUID, str]) -> list[Exposure]:
    return [Exposure(finding=finding, attempt_id=a, reading_id=r) for a, r in under.items()]
