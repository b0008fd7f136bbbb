"""A request for generated cases, and writing its drafts."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import count
from typing import Any

from django.db.models import F
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import User
from audit import chains
from common import canonical
from common.errors import Refusal
from evaluations import library
from evaluations.models.packs import standard_named
from evaluations.writing.hooks import MAX_CASES, Fields, Writing, Written, asking, writing_of
from evaluations.writing.models import Batch, CaseDraft, Judge
from jobs import outbox
from jobs.operations import explained


def hooks_of(standard: str) -> Writing:
    if (writing := writing_of(standard_named(standard))) is None:
        raise Refusal(_("This standard's cases cannot be generated."))
    return writing


def start(
    *,
    actor: User,
    standard: str,
    way: str,
    prefix: str,
    title: str,
    writer: Judge | None = None,
    **request: Any,
) -> Batch:
    """By rule the drafts are there at once. With a model, a worker writes them one by one."""
    actor.require(*library.EDITORS)
    pieces = hooks_of(standard).ways[way].pieces(**request)
    if not 0 < len(pieces) <= MAX_CASES:
        message = _("This gives %(count)d cases. One request may give 1 to %(limit)d.")
        raise Refusal(message % {"count": len(pieces), "limit": MAX_CASES})
    batch = Batch(way=way, author=actor, writer=writer, prefix=prefix, title=title, request=request)
    batch.standard, batch.total = standard, len(pieces)
    written = [] if writer else [piece(None) for piece in pieces]
    with chains.change(chains.LAB, actor, "drafts.requested") as change:
        batch.save()
        change.note(batch=batch.id, way=str(way), writer=writer and writer.id)
        _keep(batch, written)
    if writer:
        _send(batch)
    batch.refresh_from_db()
    return batch


def resume(*, actor: User, batch: Batch) -> None:
    """After the model's failure or a lost job. What is written stays."""
    actor.require(*library.EDITORS)
    if Batch.objects.filter(id=batch.id, done__lt=F("total")).update(error=""):
        _send(batch)


def write(batch_id: str) -> None:
    """A worker's part. Of two that run at once, the slower one stops."""
    batch = Batch.objects.select_related("writer", "author").get(id=batch_id)
    unchanged = Batch.objects.filter(id=batch.id)
    try:
        pieces = hooks_of(batch.standard).ways[batch.way].pieces(**batch.request)
        with asking(batch.writer) if batch.writer else nullcontext() as ask:
            for piece in pieces[batch.done :]:
                written = piece(ask)
                with chains.change(chains.LAB, None, "drafts.written") as change:
                    if not unchanged.filter(done=batch.done).exists():
                        return
                    change.note(batch=batch.id, drafts=_keep(batch, [written]))
    except Exception as error:
        unchanged.update(error=explained(error))


def question_of(writing: Writing, fields: Fields) -> str:
    return canonical.digest("question", writing.question(fields))


def _send(batch: Batch) -> None:
    outbox.send("evaluations.tasks.write_drafts", str(batch.id), translation.get_language())


def _keep(batch: Batch, pieces: Iterable[list[Written]]) -> int:
    """Under the lab's chain lock. Returns how many drafts are new."""
    question_in = partial(question_of, hooks_of(batch.standard))
    cases = library.cases_of(batch.standard).values_list("current__content", flat=True)
    standing = CaseDraft.objects.exclude(state=CaseDraft.State.REJECTED)
    asked = {*map(question_in, cases), *standing.values_list("question", flat=True)}
    keys, drafts = _free_keys(batch), list[CaseDraft]()
    for piece in pieces:
        before = len(drafts)
        for written in piece:
            if (question := question_in(written.fields)) not in asked:
                asked.add(question)
                drafts.append(_draft(batch, next(keys), written, question))
        batch.done += 1
        batch.fruitless += len(drafts) == before
    CaseDraft.objects.bulk_create(drafts)
    batch.save(update_fields=["done", "fruitless"])
    return len(drafts)


def _draft(batch: Batch, key: str, written: Written, question: str) -> CaseDraft:
    # Clients read a case's title, so it never quotes the question.
    title = {"en": f"{batch.title} {key.rpartition('-')[2]}"}
    content = {**written.fields, "key": key, "title": title, "generated": batch.way}
    return CaseDraft(
        batch=batch,
        key=key,
        content=content,
        question=question,
        source=written.source,
        editor=batch.author,
    )


def _free_keys(batch: Batch) -> Iterator[str]:
    tables = (library.cases_of(batch.standard), CaseDraft.objects.all())
    taken = {key.casefold() for rows in tables for key in rows.values_list("key", flat=True)}
    keys = (f"{batch.prefix}-{number:03}" for number in count(1))
    return (key for key in keys if key.casefold() not in taken)
