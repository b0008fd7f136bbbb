"""Writing a set's next version as one batch."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import OuterRef, Subquery

from audit.batch_writing import BatchWriter
from audit.models import new_salts
from common.batch_contents import row_id
from evaluations.models import Case, CaseVersion, SetVersion
from evaluations.packs.schema import CaseBase

# A case version's id and digest.
Member = tuple[str, str]


def write_version(
    batch: BatchWriter, version: SetVersion, contents: Sequence[CaseBase], known: Mapping[str, Case]
) -> None:
    """`version` is unsaved and lacks its digest. `known` are the set's cases by folded id."""
    members: list[Member] = []
    for some in batch.steps(contents):
        differing = []
        for content in some:
            old, dumped = known.get(content.key.casefold()), content.model_dump(mode="json")
            if old and old.current.content == dumped:
                members.append((str(old.current_id), old.current.digest))
            else:
                differing.append((old, dumped, content.facts()))
        members += _write_cases(batch, version, differing) if differing else ()
    version.digest = SetVersion.digest_of([digest for _id, digest in members])
    batch.add_one(version)
    link = SetVersion.cases.through(setversion_id=version.id)
    for linked in batch.steps(members):
        batch.add(link, {"caseversion_id": [id for id, _digest in linked]})


def make_current(batch: BatchWriter) -> None:
    """Point the known cases at their new versions, in the change that has closed the batch."""
    own = (batch.id, row_id(batch.id))
    later = CaseVersion.objects.filter(id__range=own).exclude(case__id__range=own)
    new = Subquery(later.filter(case=OuterRef("id")).values("id"))
    Case.objects.filter(id__in=later.values("case")).update(current=new)


def _write_cases(
    batch: BatchWriter, version: SetVersion, rows: list[tuple[Case | None, Any, Any]]
) -> list[Member]:
    case_set, (olds, contents, facts) = version.case_set, zip(*rows, strict=True)
    fresh, ids, salts = (
        iter(batch.ids(olds.count(None))),
        batch.ids(len(rows)),
        new_salts(len(rows)),
    )
    cases = [str(old.id) if old else next(fresh) for old in olds]
    new = [place for place, old in enumerate(olds) if old is None]
    batch.add(
        Case(standard=case_set.standard, case_set=case_set),
        {
            "id": [cases[place] for place in new],
            "key": [contents[place]["key"] for place in new],
            "current_id": [ids[place] for place in new],
        },
    )
    digests = CaseVersion.digests_of(salts, contents)
    origin = CaseVersion.Origin.CLIENT if case_set.owner_id else CaseVersion.Origin.LAB
    batch.add(
        CaseVersion(origin=origin.value, actor=version.actor, owner_id=case_set.owner_id),
        {
            "id": ids,
            "case_id": cases,
            "number": [old.current.number + 1 if old else 1 for old in olds],
            "content": contents,
            "facts": facts,
            "salt": salts,
            "digest": digests,
        },
    )
    return list(zip(ids, digests, strict=True))
