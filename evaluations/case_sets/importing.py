"""A case set, and an import from its upload to a new version."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from django.core.exceptions import PermissionDenied
from django.core.files import File
from django.core.files.base import ContentFile
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import keyless
from accounts.models import Organisation, Role, User
from audit import batch_writing, chains, files
from common import progress
from common.errors import Refusal
from common.memory import gc_paused
from common.tables import MAX_BYTES
from evaluations import case_rows, case_uploads, library, previewed, self_service
from evaluations.case_sets import reading, storing
from evaluations.case_sets.sheets import sheet_of
from evaluations.case_uploads import CaseUpload
from evaluations.changes import Change, Changes, Status, differences
from evaluations.hooks import method_of
from evaluations.models import Case, CaseSet, SetImport, SetVersion
from evaluations.models.packs import standard_named
from evaluations.packs.schema import CaseBase, Standard
from jobs import operations, outbox
from web.tags import some

EDITORS = (*library.EDITORS, Role.CLIENT)
State = SetImport.State


def create(*, actor: User, standard: str, name: str, owner: Organisation | None = None) -> CaseSet:
    """A client's set is always its own. One without an owner is the lab's, for every client."""
    actor.require(*EDITORS)
    if not method_of(standard_named(standard)).planning.takes_case_sets:
        raise Refusal(_("This standard takes its cases through the case library."))
    owner = owner if actor.in_lab else actor.organisation
    with chains.change(chains.LAB, actor, "set.created") as change:
        if CaseSet.objects.filter(standard=standard, owner=owner, name=name).exists():
            raise Refusal(_("Another case set has this name."))
        case_set = CaseSet.objects.create(standard=standard, name=name, owner=owner)
        change.note(case_set=case_set.id, name=name, standard=standard, owner=case_set.owner_id)
    return case_set


def upload(*, actor: User, case_set: CaseSet, file: File, encoding: str = "") -> SetImport:
    _require_editor(actor, case_set)
    standard = standard_named(case_set.standard)
    content = file.read(
        1 + (case_uploads.MAX_BYTES if sheet_of(standard).takes_files else MAX_BYTES)
    )
    opened = CaseUpload(content, file.name or "")
    grid = reading.open_grid(standard, opened.table, opened.name, encoding)
    stored, first = files.store(ContentFile(content, file.name)), [*grid.first, []][0]
    headings = [[heading, "".join(first[n : n + 1])] for n, heading in enumerate(grid.headings)]
    earlier = case_set.imports.filter(state=State.SAVED).order_by("touched").last()
    same_layout = earlier and [pair[0] for pair in earlier.headings] == grid.headings
    return SetImport.objects.create(
        case_set=case_set,
        actor=actor,
        language=translation.get_language(),
        name=stored["name"],
        sha256=stored["sha256"],
        encoding=encoding,
        headings=[
            [text.replace("\0", "").encode(errors="replace").decode() for text in pair]
            for pair in headings
        ],
        mapping=earlier.mapping
        if earlier and same_layout
        else reading.suggest(standard, grid.headings),
    )


def check(*, actor: User, upload: SetImport, mapping: Mapping[str, int]) -> None:
    _require_editor(actor, upload.case_set)
    fields = {"mapping": mapping, "preview": {}, "problems": []}
    _send(upload, (State.MAPPING, State.CHECKING, State.CHECKED), State.CHECKING, **fields)


def confirm(*, actor: User, upload: SetImport, leave_out: bool = False) -> None:
    """Bad rows are left out only on the person's word, and the version counts them."""
    _require_editor(actor, upload.case_set)
    if upload.state == State.CHECKED and not upload.done:
        raise Refusal(_("No row of the file gives a case."))
    if upload.problems and not leave_out:
        raise Refusal(_("Mend the bad rows and upload the file again, or agree to leave them out."))
    _send(upload, (State.CHECKED, State.SAVING), State.SAVING, actor=actor)


def cancel(*, actor: User, upload: SetImport) -> None:
    """Whatever the worker has written by then is deleted."""
    _require_editor(actor, upload.case_set)
    busy = SetImport.objects.filter(id=upload.id, state__in=(State.CHECKING, State.SAVING))
    busy.update(state=State.MAPPING, job=F("job") + 1, error="")


def process(import_id: str, job: int) -> None:
    """A worker's part: check the rows, or save them."""
    current = SetImport.objects.filter(id=import_id, job=job)
    upload = current.select_related("case_set", "actor").first()
    if upload is None or not upload.is_busy:
        return

    def report(done: int, total: int) -> None:
        if not current.update(done=done, total=total, touched=timezone.now()):
            raise progress.Cancelled

    with translation.override(upload.language), progress.listening(report), gc_paused():
        try:
            _process(upload, current)
        except progress.Cancelled:
            return
        except Exception as error:
            current.update(state=State.MAPPING, error=operations.explained(error))


@gc_paused()
@batch_writing.retried
def add_version(
    *,
    actor: User,
    case_set: CaseSet,
    contents: Sequence[CaseBase],
    file: str,
    left_out: int = 0,
    closing: Callable[[], None] = lambda: None,
) -> SetVersion:
    """The set's next version holds exactly `contents`, whose ids differ. All or nothing.

    `closing` is called in the transaction that makes it count.
    """
    _require_editor(actor, case_set)
    with batch_writing.writing(chains.LAB) as batch:
        last, changes = case_set.versions.last(), Changes([Change(c) for c in contents], [])
        known, dropped = _compare(case_set, changes)
        counts = Counter(each.status for each in changes.rows)
        version = SetVersion(
            case_set=case_set,
            number=last.number + 1 if last else 1,
            counts={
                "cases": len(contents),
                "added": counts[Status.NEW],
                "changed": counts[Status.CHANGED],
                "dropped": len(dropped),
                "left_out": left_out,
            },
            file=file,
            actor=actor,
        )
        storing.write_version(batch, version, [each.value for each in changes.rows], known)
        with chains.change(chains.LAB, actor, "set.imported") as change:
            closing()
            batch.close(change)
            change.note(name=str(version))
            if known:
                case_rows.make_current(batch)
    return version


def _compare(case_set: CaseSet, changes: Changes[CaseBase]) -> tuple[dict[str, Case], list[str]]:
    """Marks the changes to the last version. Gives the set's cases by id, and the ids dropped."""
    sheet, last = sheet_of(standard_named(case_set.standard)), case_set.versions.last()
    known = {case.key.casefold(): case for case in case_set.cases.select_related("current")}
    before = set(last.cases.values_list("case", flat=True)) if last else set()
    for change in changes.having(Status.NEW):
        if (old := known.get(change.value.key.casefold())) is None:
            continue
        if old.key != change.value.key:
            change.value = change.value.model_copy(update={"key": old.key})
        if old.id not in before:
            continue
        before.remove(old.id)
        if old.current.content == change.value.model_dump(mode="json"):
            change.status = Status.UNCHANGED
            continue
        change.status = Status.CHANGED
        if change.row:
            cells = (
                case_uploads.compared(sheet.cells(case), case)
                for case in (old.current.parsed, change.value)
            )
            change.remark = differences(next(cells), next(cells), change.row)
    return known, [case.key for case in known.values() if case.id in before]


def _read(
    upload: SetImport, standard: Standard, last: SetVersion | None
) -> tuple[CaseUpload, Changes[CaseBase]]:
    clients = bool(upload.case_set.owner_id)
    known = [version.parsed for version in last.cases.iterator()] if last else []
    # The library's files are secret from a client.
    shared = sheet_of(standard).takes_files and not clients
    others = library.contents_of(standard.id) if shared else []
    opened = CaseUpload(files.read(upload.sha256), upload.name, [*known, *others])
    grid = reading.open_grid(standard, opened.table, opened.name, upload.encoding)
    tries = keyless.is_here() or not holds_clients_code(upload.case_set)
    changes = reading.read_changes(
        standard, grid, upload.mapping, known=known, clients=clients, upload=opened, try_out=tries
    )
    if not tries:
        changes.notes.append(_("The tests were not tried now. A run tries each before it asks."))
    return opened, changes


def _process(upload: SetImport, current: QuerySet[SetImport]) -> None:
    def mark_saved() -> None:
        if not current.filter(state=State.SAVING).update(state=State.SAVED, done=len(cases)):
            raise progress.Cancelled

    standard, last = standard_named(upload.case_set.standard), upload.case_set.versions.last()
    key = (upload.id, upload.mapping, last, standard)
    opened, read = previewed.once(key, lambda: _read(upload, standard, last))
    changes = read.copy()
    cases, problems = changes.to_write(), reading.problems_of(changes)
    if dropped := _compare(upload.case_set, changes)[1]:
        message = _("Cases that the new version will no longer hold: %(count)d (%(ids)s).")
        changes.notes.append(message % {"count": len(dropped), "ids": some(dropped)})
    digest = changes.digest()
    if upload.state == State.CHECKING or upload.preview.get("digest") != digest:
        if upload.state == State.SAVING:
            changes.notes.insert(
                0, _("The records have changed since the preview. Check it again.")
            )
        preview = changes.summary(sheet_of(standard).cells)
        preview["digest"] = digest
        rows = len(cases) + len(problems)
        current.update(
            state=State.CHECKED, done=len(cases), total=rows, preview=preview, problems=problems
        )
        return
    previewed.forget()
    opened.store(cases)
    add_version(
        actor=upload.actor,
        case_set=upload.case_set,
        contents=cases,
        file=upload.name,
        left_out=len(problems),
        closing=mark_saved,
    )


def _send(upload: SetImport, states: Sequence[str], state: str, **fields: object) -> None:
    """A higher job number overtakes whatever a worker is still doing for the import."""
    job, unchanged = upload.job + 1, SetImport.objects.filter(id=upload.id, job=upload.job)
    fields |= {"state": state, "job": job, "done": 0, "error": "", "touched": timezone.now()}
    if not unchanged.filter(state__in=states).update(**fields):
        raise Refusal(_("This import has moved on. Open its page again."))
    upload.refresh_from_db()
    outbox.send(
        "evaluations.tasks.import_set", str(upload.id), job, queue=queue_of(upload.case_set)
    )


def holds_clients_code(case_set: CaseSet) -> bool:
    offer = self_service.offer_of(case_set.standard)
    return bool(case_set.owner_id and offer and offer.runs_code)


def queue_of(case_set: CaseSet) -> str:
    """Without self-service the lab may have no worker for a client's code, so none is run."""
    apart = holds_clients_code(case_set) and self_service.allowance_of(case_set.owner_id).enabled
    return keyless.QUEUE if apart else ""


def _require_editor(actor: User, case_set: CaseSet) -> None:
    actor.require(*EDITORS)
    if not actor.in_lab and actor.organisation_id != case_set.owner_id:
        raise PermissionDenied
