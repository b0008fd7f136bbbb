"""Many cases and their next versions, as the rows of a batch."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import OuterRef, Subquery

from audit.batch_writing import BatchWriter
from audit.models import new_salts
from common.batch_contents import row_id
from evaluations.models import Case, CaseVersion


class Written(NamedTuple):
    content: Any
    facts: Any
    # Of a known case: its id, and its current version's number.
    case: str | None = None
    number: int = 0


def add(
    batch: BatchWriter, case: Case, version: CaseVersion, rows: Sequence[Written]
) -> list[tuple[str, str]]:
    """New rows are like the unsaved `case` and `version`. Returns each version's id and digest."""
    if not rows:
        return []
    contents, facts, known, numbers = zip(*rows, strict=True)
    fresh, ids = iter(batch.ids(known.count(None))), batch.ids(len(rows))
    cases = [id or next(fresh) for id in known]
    new = [place for place, id in enumerate(known) if id is None]
    batch.add(
        case,
        {
            "id": [cases[place] for place in new],
            "key": [contents[place]["key"] for place in new],
            "current_id": [ids[place] for place in new],
        },
    )
    digests = CaseVersion.digests_of(salts := new_salts(len(rows)), contents)
    batch.add(
        version,
        {
            "id": ids,
            "case_id": cases,
            "number": [number + 1 for number in numbers],
            "content": contents,
            "facts": facts,
            "salt": salts,
            "digest": digests,
        },
    )
    return list(zip(ids, digests, strict=True))


def make_current(batch: BatchWriter) -> None:
    """Point the known cases at their new versions, in the change that has closed the batch."""
    own = (batch.id, row_id(batch.id))
    later = CaseVersion.objects.filter(id__range=own).exclude(case__id__range=own)
    new = Subquery(later.filter(case=OuterRef("id")).values("id"))
    Case.objects.filter(id__in=later.values("case")).update(current=new)
