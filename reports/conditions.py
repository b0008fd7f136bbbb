"""The room's records as they stand at an issue, kept as one file for its bundle.

Calibrations and readings are the lab's and go on changing, so no later query could find them again.
"""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.core.files.base import ContentFile
from django.db.models import QuerySet

from audit import files
from audit.batches import split
from audit.models import Record
from reports import scopes
from reports.verification import layout
from scoring.history import Evaluation
from scoring.loggers.excursions import find_excursions
from scoring.models import (
    Attempt,
    Calibration,
    Exposure,
    FindingReview,
    Reading,
    ServiceChange,
    WithdrawnReading,
)
from scoring.rooms import conditions, deviations


def keep(evaluation: Evaluation, scope: layout.Scope | None) -> dict[str, Any]:
    """Store the file, if all findings are decided. For the manifest."""
    commission = evaluation.commission
    deviations.require_decided(commission)
    records = _records(evaluation, scopes.attempts(commission, scope))
    content = b"".join(layout.line({"kind": r.KIND, "record": r.sealed()}) for r in records)
    sha256 = files.store(ContentFile(content))["sha256"]
    return {"sha256": sha256, "findings": commission.findings.count()}


def _records(evaluation: Evaluation, attempts: QuerySet[Attempt]) -> Iterator[Record]:
    commission = evaluation.commission
    yield from commission.findings.order_by("id")
    for model in (Exposure, FindingReview):
        yield from model.objects.filter(finding__commission=commission).order_by("id")
    if not evaluation.standard.conditions:
        return
    readings = _readings(evaluation, attempts)
    instruments = {reading.instrument_id for reading in readings}
    yield from Calibration.objects.filter(instrument__in=instruments)
    yield from ServiceChange.objects.filter(instrument__in=instruments)
    yield from readings
    for some in split([reading.id for reading in readings]):
        yield from WithdrawnReading.objects.filter(reading__in=some).order_by("id")


def _readings(evaluation: Evaluation, attempts: QuerySet[Attempt]) -> list[Reading]:
    """Those that cover the attempts, and enough of the others to find every excursion again."""
    readings = {reading.id: reading for reading in conditions.covering(attempts)}
    telling: set[UUID] = set()
    for room, here in deviations.by_room(attempts):
        hours = evaluation.outline.conventions.reading_hours
        points = deviations.points_around(room, deviations.spans_of(here), hours)
        for excursion in find_excursions(evaluation.standard.conditions, points):
            telling.update(point.id for point in (*excursion.points, *excursion.ended_by))
    for some in split(list(telling - readings.keys())):
        readings |= Reading.objects.in_bulk(some)
    return sorted(readings.values(), key=lambda reading: (reading.time, reading.recorded))
