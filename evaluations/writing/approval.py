"""Editing a draft, and approving it into the library or rejecting it."""

import uuid

from django.utils.translation import gettext as _
from pydantic import ValidationError

from accounts.models import Lab, Role, User
from audit import chains
from common.errors import Refusal
from evaluations import library
from evaluations.case_text import explain
from evaluations.models import Case, CaseVersion
from evaluations.models.packs import standard_named
from evaluations.packs import case_class
from evaluations.packs.schema import CaseBase
from evaluations.writing.batches import hooks_of, question_of
from evaluations.writing.models import Batch, CaseDraft

APPROVERS = (Role.REVIEWER, Role.MANAGER)


def waiting_for(user: User) -> list[Batch]:
    """Only reviewers are prompted, though a manager may approve too."""
    if not user.has_role(Role.REVIEWER):
        return []
    waiting = CaseDraft.objects.filter(state=CaseDraft.State.WAITING)
    if not Lab.current().shared_roles:
        waiting = waiting.exclude(editor=user).exclude(batch__author=user)
    return list(Batch.objects.filter(id__in=waiting.values("batch")).only("title"))


def edit(*, actor: User, draft: CaseDraft, revision: int, **fields: object) -> None:
    actor.require(*library.EDITORS)
    content = {**draft.content, **fields}
    question = question_of(hooks_of(draft.batch.standard), content)
    with chains.change(chains.LAB, actor, "draft.edited") as change:
        new = {"content": content, "question": question, "revision": revision + 1}
        _change(draft, revision, editor=actor, **new)
        change.note(draft=draft.id, key=draft.key)


def approve(*, actor: User, draft: CaseDraft, revision: int) -> Case:
    """It must pass its method's checks. `revision` is the one that was read."""
    actor.require(*APPROVERS)
    if actor.id in (draft.editor_id, draft.batch.author_id) and not Lab.current().shared_roles:
        raise Refusal(_("Someone who did not write it has to approve it."))
    content = _checked(draft)
    case = Case(id=uuid.uuid4(), standard=draft.batch.standard, key=draft.key)
    with chains.change(chains.LAB, actor, "draft.approved") as change:
        _change(draft, revision, state=CaseDraft.State.APPROVED, reviewer=actor, case_id=case.id)
        if library.cases_of(case.standard).filter(key__iexact=draft.key).exists():
            raise Refusal(_("The library has a case with this id by now. Reject the draft."))
        version = library.first_version(case, content, origin=CaseVersion.Origin.LAB, actor=actor)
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


def _checked(draft: CaseDraft) -> CaseBase:
    standard, writing = standard_named(draft.batch.standard), hooks_of(draft.batch.standard)
    if lacking := writing.lacking(draft.content):
        raise Refusal(lacking)
    try:
        case = case_class(standard.method).model_validate(draft.content)
    except ValidationError as error:
        raise Refusal(explain(error)) from error
    for field, message in case.problems(standard):
        raise Refusal(f"{field}: {message}")
    writing.check(standard, case)
    return case
