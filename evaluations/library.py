"""The lab's case library. Editing adds a version, so frozen plans keep the one they used."""

import uuid
from collections.abc import Callable, Sequence
from typing import Any

from django.core.files.base import ContentFile
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Role, User
from audit import chains, files
from common.errors import Refusal
from evaluations import packs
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


def save_cases(
    *, actor: User, standard: str, contents: Sequence[CaseBase], new_only: bool = False
) -> int:
    """Add or change cases, all or none. Returns how many differed from the library."""
    actor.require(*EDITORS)
    for content in contents:
        for _field, message in content.problems(standard_named(standard)):
            raise Refusal(f"{content.key}: {message}")
        sheet_of(standard_named(standard)).try_out(content)
    with chains.change(chains.LAB, actor, "library.changed") as change:
        if new_only and {c.key.casefold() for c in contents} & _keys(standard):
            raise Refusal(_("Another case has this id. Choose a new one."))
        return write(change, standard, contents, actor)


def contents_of(standard: str) -> list[Any]:
    return [case.current.parsed for case in cases_of(standard).select_related("current")]


def set_retired(*, actor: User, case: Case, retired: bool) -> None:
    """A retired case stays in frozen plans and is no longer offered for new ones."""
    actor.require(*EDITORS)
    with chains.change(chains.LAB, actor, "library.retired") as change:
        Case.objects.filter(id=case.id).update(retired=retired)
        change.note(case=case.id, retired=retired)


def new_version(
    case: Case, content: CaseBase, number: int, *, id: uuid.UUID | None = None, **fields: Any
) -> CaseVersion:
    """An unsaved version, made the case's current one."""
    case.current_id = id or uuid.uuid4()
    version = CaseVersion(
        id=case.current_id,
        case_id=case.id,
        number=number,
        content=content.model_dump(mode="json"),
        facts=content.facts(),
        **fields,
    )
    version.digest = version.content_digest()
    return version


def keep(change: chains.Change, cases: list[Case], versions: list[CaseVersion]) -> None:
    """Save what `new_version` made, of new cases and known ones."""
    # A case and its version name each other; the database checks that at commit.
    Case.objects.bulk_create(
        cases, update_conflicts=True, unique_fields=["id"], update_fields=["current"]
    )
    change.add(*versions)


def _keys(standard: str) -> set[str]:
    return {key.casefold() for key in cases_of(standard).values_list("key", flat=True)}


def write(
    change: chains.Change, standard: str, contents: Sequence[CaseBase], actor: User | None
) -> int:
    """Returns how many differed. What no person wrote is the pack's, and the rest the lab's."""
    origin = Origin.LAB if actor else Origin.PACK
    rows = cases_of(standard).values_list("key", "id", "current__number", "current__content")
    existing = {key: (id, number, content) for key, id, number, content in rows}
    cases, versions = [], []
    for content in contents:
        id, number, old = existing.get(content.key) or (uuid.uuid4(), 0, None)
        if old and packs.parse_case(old) == content:
            continue
        cases.append(Case(id=id, standard=standard, key=content.key))
        versions.append(new_version(cases[-1], content, number + 1, origin=origin, actor=actor))
    keep(change, cases, versions)
    return len(versions)
