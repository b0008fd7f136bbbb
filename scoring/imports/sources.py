"""Which attempts came from which imported file."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Exists, Min, OuterRef, Q, QuerySet

from audit.models import AuditEntry
from evaluations.models import Commission
from scoring.history import as_text, dashed
from scoring.models import Attempt, AttemptEnd, Judgement

# An import's request key has its file's digest; the bench's and the API's keys do not.
_OF_A_FILE = re.compile(r"(\d+:)?[0-9a-f]{64}(:\d+)?")
_ACTIONS = ("outputs.recorded", "results.imported", "trials.imported")


@dataclass
class Import:
    key: str
    # Empty where the audit trail does not have it.
    file: str
    time: datetime
    actor: str
    build: str
    count: int
    # Those that are not void.
    standing: int


def imports_of(commission: Commission) -> list[Import]:
    """Newest first."""
    entered = Attempt.objects.filter(
        run__commission=commission, ending__cause=AttemptEnd.Cause.ENTERED
    )
    groups = entered.values_list("request_key", "actor__name", "run__build").annotate(
        time=Min("started"), count=Count("id"), standing=Count("id", filter=Q(voiding=None))
    )
    entries = AuditEntry.objects.filter(chain=str(commission.id), action__in=_ACTIONS)
    names = {d["key"]: d["name"] for d in entries.values_list("details", flat=True) if "key" in d}
    return [
        Import(key, names.get(key, ""), time, actor, build, count, standing)
        for key, actor, build, time, count, standing in groups.order_by("-time")
        if _OF_A_FILE.fullmatch(key)
    ]


def standing_items(commission: Commission, source: str, build: str | None = None) -> set[str]:
    """The cases whose attempt from this file has been neither voided nor corrected."""
    corrected = Judgement.objects.filter(attempt=OuterRef("id"), dimension="verdict")
    rows = _attempts(commission, source, build).filter(
        ~Exists(corrected.exclude(supersedes=None)), voiding=None
    )
    return set(map(dashed, rows.values_list(as_text("item"), flat=True)))


def unused_key(
    commission: Commission, source: str, items: Collection[str], build: str | None = None
) -> str | None:
    """The request key for a file's rows, or None if they are imported."""
    earlier = _attempts(commission, source, build).values("request_key").distinct().count()
    if not earlier:
        return source
    is_void = standing_items(commission, source, build).isdisjoint(items)
    return f"{source}:{earlier}" if is_void else None


def _attempts(commission: Commission, source: str, build: str | None) -> QuerySet[Attempt]:
    keys = Q(request_key=source) | Q(request_key__startswith=f"{source}:")
    rows = Attempt.objects.filter(keys, run__commission=commission)
    return rows if build is None else rows.filter(run__build=build)
