"""The lab's case library. Editing adds a version, so frozen plans keep the one they used."""

import uuid
from collections.abc import Callable, Sequence
from typing import Any

from django.core.files.base import ContentFile
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Role, User
from audit import batch_writing, chains, files
from audit.batch_writing import BatchWriter
from common.errors import Refusal
from evaluations import case_rows, packs
from evaluations.case_sets.sheets import sheet_of
from evaluations.models import Case, CaseVersion, standard_named
from evaluations.packs.schema import CaseBase, Standard

EDITORS = (Role.MANAGER, Role.TESTER)
Origin = CaseVersion.Origin


def cases_of(standard: str) -> QuerySet[Case]:
    return Case.objects.filter(standard=standard, proposal=None, case_set=None)


def fitting(standard: Standard, *former: Standard) -> Callable[[CaseBase], bool]:
    """Whether a case still makes sense under a revision of a shipped pack, or of those `former`."""

    def labels(of: Standard) -> set[tuple[str, str]]:
        return {(name, value) for name, each in of.dimensions().items() for value in each.values}

    known = (packs.load_standard(standard.id), *former)
    lost = set().union(*map(labels, known)) - labels(standard)
    return lambda case: (
        not any(case.problems(standard)) and lost.isdisjoint(case.facts().get("labels", {}).items())
    )


def install_packs(*names: str) -> None:
    """Bring in the shipped cases. One that the lab has edited or made itself is left alone."""
    for name in names or packs.names():
        shipped, standard = packs.load_cases(name), standard_named(name)
        if standard.revision:
            shipped = tuple(filter(fitting(standard), shipped))
        for file in {material.name for case in shipped for material in case.materials}:
            files.store(ContentFile(packs.material_path(name, file).read_bytes()))
        with chains.change(chains.LAB, None, "library.installed") as change:
            edited = cases_of(name).exclude(current__origin=Origin.PACK)
            kept = set(edited.values_list("key", flat=True))
            write(change, name, [case for case in shipped if case.key not in kept], None)


@batch_writing.retried
def save_cases(
    *, actor: User, standard: str, contents: Sequence[CaseBase], new_only: bool = False
) -> int:
    """Add or change cases, all or none. Returns how many differed from the library."""
    actor.require(*EDITORS)
    pack = standard_named(standard)
    for content in contents:
        for _field, message in content.problems(pack):
            raise Refusal(f"{content.key}: {message}")
        sheet_of(pack).try_out(content)
    # Another's change to one of these cases meets this one in a unique index.
    with batch_writing.writing(chains.LAB) as batch:
        count = _add(batch, standard, contents, actor)
        with chains.change(chains.LAB, actor, "library.changed") as change:
            if new_only and {c.key.casefold() for c in contents} & _keys(standard):
                raise Refusal(_("Another case has this id. Choose a new one."))
            _close(batch, change)
    return count


def contents_of(standard: str) -> list[Any]:
    return [case.current.parsed for case in cases_of(standard).select_related("current")]


def set_retired(*, actor: User, case: Case, retired: bool) -> None:
    """A retired case stays in frozen plans and is no longer offered for new ones."""
    actor.require(*EDITORS)
    with chains.change(chains.LAB, actor, "library.retired") as change:
        Case.objects.filter(id=case.id).update(retired=retired)
        change.note(case=case.id, retired=retired)


def first_version(case: Case, content: CaseBase, **fields: Any) -> CaseVersion:
    """An unsaved version, made the new case's current one."""
    case.current_id = uuid.uuid4()
    version = CaseVersion(
        id=case.current_id,
        case_id=case.id,
        number=1,
        content=content.model_dump(mode="json"),
        facts=content.facts(),
        **fields,
    )
    version.digest = version.content_digest()
    return version


def keep(change: chains.Change, cases: list[Case], versions: list[CaseVersion]) -> None:
    """Save new cases with what `first_version` made."""
    # A case and its version name each other; the database checks that at commit.
    Case.objects.bulk_create(cases)
    change.add(*versions)


def _keys(standard: str) -> set[str]:
    return {key.casefold() for key in cases_of(standard).values_list("key", flat=True)}


def write(
    change: chains.Change, standard: str, contents: Sequence[CaseBase], actor: User | None
) -> int:
    """As a part of a larger change. Returns how many differed."""
    count = _add(batch := BatchWriter(chains.LAB), standard, contents, actor)
    _close(batch, change)
    return count


def _add(
    batch: BatchWriter, standard: str, contents: Sequence[CaseBase], actor: User | None
) -> int:
    """What no person wrote is the pack's, and the rest the lab's."""
    version = CaseVersion(origin=(Origin.LAB if actor else Origin.PACK).value, actor=actor)
    rows = cases_of(standard).values_list("key", "current__content", "id", "current__number")
    known = {key: (content, str(id), number) for key, content, id, number in rows}
    differing = []
    for content in contents:
        old, id, number = known.get(content.key) or (None, None, 0)
        if not old or packs.parse_case(old) != content:
            dumped = content.model_dump(mode="json")
            differing.append(case_rows.Written(dumped, content.facts(), id, number))
    for some in batch.steps(differing):
        case_rows.add(batch, Case(standard=standard), version, some)
    return len(differing)


def _close(batch: BatchWriter, change: chains.Change) -> None:
    batch.close(change)
    case_rows.make_current(batch)
