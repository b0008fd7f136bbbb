"""Writing a set's next version as one batch."""

from collections.abc import Mapping, Sequence

from audit.batch_writing import BatchWriter
from evaluations import case_rows
from evaluations.models import Case, CaseVersion, SetVersion
from evaluations.packs.schema import CaseBase


def write_version(
    batch: BatchWriter, version: SetVersion, contents: Sequence[CaseBase], known: Mapping[str, Case]
) -> None:
    """`version` is unsaved and lacks its digest. `known` are the set's cases by folded id."""
    case_set, owner = version.case_set, version.case_set.owner_id
    origin = CaseVersion.Origin.CLIENT if owner else CaseVersion.Origin.LAB
    templates = (
        Case(standard=case_set.standard, case_set=case_set),
        CaseVersion(origin=origin.value, actor=version.actor, owner_id=owner),
    )
    # Each case version's id and digest.
    members: list[tuple[str, str]] = []
    for some in batch.steps(contents):
        differing = []
        for content in some:
            old, dumped = known.get(content.key.casefold()), content.model_dump(mode="json")
            if old is None:
                differing.append(case_rows.Written(dumped, content.facts()))
            elif old.current.content != dumped:
                last = str(old.id), old.current.number
                differing.append(case_rows.Written(dumped, content.facts(), *last))
            else:
                members.append((str(old.current_id), old.current.digest))
        members += case_rows.add(batch, *templates, differing)
    version.digest = SetVersion.digest_of([digest for _id, digest in members])
    batch.add_one(version)
    link = SetVersion.cases.through(setversion_id=version.id)
    for linked in batch.steps(members):
        batch.add(link, {"caseversion_id": [id for id, _digest in linked]})
