"""Publishing the lab's revision of a shipped pack, under the pack's own id and designation."""

import json
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import Role, User
from audit import chains
from common import canonical
from common.errors import Refusal
from evaluations import library, packs
from evaluations.commissions import require_reason
from evaluations.models import Case, PackRevision
from evaluations.models.packs import forget_revisions, standard_named
from evaluations.own_method import reading
from evaluations.packs import changes
from evaluations.packs.schema import Revision, Standard

# A manifest lists each.
MAX_CHANGES = 3000


@dataclass(frozen=True)
class Preview:
    standard: Standard
    # From the shipped pack. With none, publishing goes back to that.
    changes: list[changes.PackChange]
    # The library's cases that name what the revision takes out, which publishing retires.
    unfit: list[Case]


def preview(standard: str, content: bytes, file: str) -> Preview:
    shipped, in_force = packs.load_standard(standard), standard_named(standard)
    revised = reading.read(content, file, shipped)
    if revised == in_force.model_copy(update={"revision": None}):
        raise Refusal(_("The file changes nothing in the pack that is in force."))
    found = changes.between(shipped.model_dump(mode="json"), revised.model_dump(mode="json"))
    if len(found) > MAX_CHANGES:
        raise Refusal(_("A revision may make at most %d changes.") % MAX_CHANGES)
    cases = library.cases_of(standard).filter(retired=False).select_related("current")
    fits = library.fitting(revised, in_force)
    return Preview(revised, found, [case for case in cases if not fits(case.current.parsed)])


def publish(
    *,
    actor: User,
    standard: str,
    content: bytes,
    name: str,
    reason: str,
    file: str = "pack.yaml",
    after: Standard | None = None,
) -> Standard:
    """`name` is the lab's own, such as a document number. Frozen plans keep their pack.

    `after` is the pack that was edited, if it must still be in force.
    """
    actor.require(Role.MANAGER)
    require_reason(reason)
    with chains.change(chains.LAB, actor, "pack.revised") as change:
        forget_revisions()
        if after and after != standard_named(standard):
            raise Refusal(_("The records have changed since the preview. Check it again."))
        seen = preview(standard, content, file)
        number = PackRevision.objects.filter(standard=standard).count() + 1
        row = PackRevision(standard=standard, number=number, name=name, reason=reason, actor=actor)
        if seen.changes:
            base = packs.load_standard(standard).model_dump(mode="json")
            revision = Revision(number=number, name=name, reason=reason, base=base)
            whole = seen.standard.model_copy(update={"revision": revision}).model_dump(mode="json")
            row.digest, row.content = canonical.digest("pack", whole), json.dumps(whole)
        change.add(row)
        change.note(standard=standard, retired_cases=[case.id for case in seen.unfit])
        Case.objects.filter(id__in=[case.id for case in seen.unfit]).update(retired=True)
    forget_revisions()
    return standard_named(standard)
