"""Editing a draft, and approving it into the library or rejecting it."""

import uuid
from typing import cast

from django.utils.translation import gettext as _
from pydantic import ValidationError

from accounts.models import Lab, Role, User
from audit import chains
from common.errors import Refusal
from evaluations import library
from evaluations.case_text import explain
from evaluations.models import Case, CaseVersion
from evaluations.models.packs import standard_named
from methods.coding.models import Batch, CaseDraft
from methods.coding.rules.replies import read
from methods.coding.rules.schema import CodingCase, CodingStandard
from methods.coding.services import checks
from methods.coding.services.judges import PACK
from methods.coding.writing.batches import question_of

APPROVERS = (Role.REVIEWER, Role.MANAGER)


def waiting_for(user: User) -> list[Batch]:
    """Only reviewers are prompted, though a manager may approve too."""
    if not user.has_role(Role.REVIEWER):
        return []
    waiting = CaseDraft.objects.filter(state=CaseDraft.State.WAITING)
    if not Lab.current().shared_roles:
        waiting = waiting.exclude(editor=user).exclude(batch__author=user)
    return list(Batch.objects.filter(id__in=waiting.values("batch")).only("title"))


def edit(*, actor: User, draft: CaseDraft, revision: int, **fields: str) -> None:
    actor.require(*library.EDITORS)
    content = {**draft.content, **fields}
    with chains.change(chains.LAB, actor, "draft.edited") as change:
        new = {"content": content, "question": question_of(content), "revision": revision + 1}
        _change(draft, revision, editor=actor, **new)
        change.note(draft=draft.id, key=draft.key)


def approve(*, actor: User, draft: CaseDraft, revision: int) -> Case:
    """Its reference answer must pass its own checks. `revision` is the one that was read."""
    actor.require(*APPROVERS)
    if actor.id in (draft.editor_id, draft.batch.author_id) and not Lab.current().shared_roles:
        raise Refusal(_("Someone who did not write it has to approve it."))
    content = _checked(draft)
    case = Case(id=uuid.uuid4(), standard=PACK, key=draft.key)
    with chains.change(chains.LAB, actor, "draft.approved") as change:
        _change(draft, revision, state=CaseDraft.State.APPROVED, reviewer=actor, case_id=case.id)
        if library.cases_of(PACK).filter(key__iexact=draft.key).exists():
            raise Refusal(_("The library has a case with this id by now. Reject the draft."))
        version = library.new_version(case, content, 1, origin=CaseVersion.Origin.LAB, actor=actor)
        library.keep(change, [case], [version])
        change.note(draft=draft.id, key=draft.key, author=draft.batch.author_id)
    return case


def reject(*, actor: User, draft: CaseDraft, revision: int) -> None:
    actor.require(*APPROVERS, *library.EDITORS)
    with chains.change(chains.LAB, actor, "draft.rejected") as change:
        _change(draft, revision, state=CaseDraft.State.REJECTED, reviewer=actor)
        change.note(draft=draft.id, key=draft.key)


def _change(draft: CaseDraft, revision: int, /, **fields: object) -> None:
    unchanged = CaseDraft.objects.filter(
        id=draft.id, revision=revision, state=CaseDraft.State.WAITING
    )
    if draft.revision != revision or not unchanged.update(**fields):
        raise Refusal(_("It was changed or decided in the meantime. Read it again."))


def _checked(draft: CaseDraft) -> CodingCase:
    standard = cast(CodingStandard, standard_named(PACK))
    if not draft.content.get("reference", "").strip():
        raise Refusal(_("It has no reference answer yet."))
    try:
        case = CodingCase.model_validate(draft.content)
    except ValidationError as error:
        raise Refusal(explain(error)) from error
    for field, message in case.problems(standard):
        raise Refusal(f"{field}: {message}")
    checks.require_possible(standard, case)
    checks.require_sound(case)
    checked = checks.check(standard, case, read(case.reference))
    if not all(checked.value["passed"].values()):
        detail = checked.details.get("detail", "")
        raise Refusal(_("Its reference answer fails the case's own checks. %s") % detail)
    return case
