"""Which attempts came from which imported file."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Exists, Min, OuterRef, Q, QuerySet

from audit.models import AuditEntry
from audit.plain_rows import as_text, dashed
from evaluations.models import Commission
from scoring.models import Attempt, AttemptEnd, Judgement, Withdrawal

# An import's request key has its file's digest; the bench's and the API's keys do not.
_OF_A_FILE = re.compile(r"(\d+:)?[0-9a-f]{64}(:\d+)?")
_ACTIONS = ("outputs.recorded", "results.imported", "trials.imported")
# What `bulk.enter` notes in the audit trail.
_DESCRIBED = {"key", "name", "build", "results"}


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
    entries = AuditEntry.objects.filter(chain=str(commission.id), action__in=_ACTIONS)
    noted = list(entries.values_list("details", "time", "actor__name"))
    # Only a withdrawal voids results that came without a room, and it voids them all.
    void = set(in_force(commission).values_list("request_key", flat=True))
    found = []
    for d, time, actor in noted:
        if d.keys() >= _DESCRIBED:
            counts = d["results"], 0 if d["key"] in void else d["results"]
            found.append(Import(d["key"], d["name"], time, actor, d["build"], *counts))
    if not found or len(found) < len(noted):
        # The others are told by their attempts.
        names = {d["key"]: d["name"] for d, _time, _actor in noted if "key" in d}
        entered = Attempt.objects.filter(
            run__commission=commission, run__driven=False, ending__cause=AttemptEnd.Cause.ENTERED
        ).exclude(request_key__in=[each.key for each in found])
        groups = entered.values_list("request_key", "actor__name", "run__build").annotate(
            time=Min("started"), count=Count("id"), standing=Count("id", filter=Q(voiding=None))
        )
        found += [
            Import(key, names.get(key, ""), time, actor, build, count, standing)
            for key, actor, build, time, count, standing in groups
        ]
    files = (each for each in found if each.count and _OF_A_FILE.fullmatch(each.key))
    return sorted(files, key=lambda each: each.time, reverse=True)


def in_force(commission: Commission) -> QuerySet[Withdrawal]:
    return commission.withdrawals.filter(Q(needs_review=False) | Q(review__approved=True))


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


def count_since(commission: Commission, source: str, time: datetime) -> int:
    return _attempts(commission, source, None).filter(recorded__gte=time).count()


def _attempts(commission: Commission, source: str, build: str | None) -> QuerySet[Attempt]:
    keys = Q(request_key=source) | Q(request_key__startswith=f"{source}:")
    rows = Attempt.objects.filter(keys, run__commission=commission)
    return rows if build is None else rows.filter(run__build=build)
