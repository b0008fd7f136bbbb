"""Ready-made answers: matched to the plan's samples, then checked and judged by a worker."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import keyless
from accounts.models import User
from audit import chains, files
from audit.batches import split
from common import canonical, progress
from common.errors import Refusal
from common.grouping import grouped
from devices.adapters.contract import Finish, Job, Unwatched
from devices.engine import queues
from evaluations import self_service
from evaluations.changes import Change, Changes, Status, Upload
from evaluations.commissions import require_not_ended
from evaluations.labels import case_name
from evaluations.models import Commission, PlanItem, Sample
from jobs import operations
from jobs.models import Operation
from methods.coding import answer_sheet
from methods.coding.rules import answers
from methods.coding.rules.schema import SECURITY, CodingCase
from methods.coding.services import answering, ballots, checks, marking, voting
from scoring import runs
from scoring.graders.attempts import CaseState
from scoring.history import Evaluation
from scoring.imports import bulk, sources
from scoring.models import Attempt, Run
from scoring.progress import progress_of

# The other tasks need the product itself: to be asked in other words, again, or against the clock.
_TASKS = ("accuracy", SECURITY)
_AT_ONCE = min(8, 2 * (os.cpu_count() or 1))


@dataclass(frozen=True)
class Matched:
    item: str
    name: str
    text: str


def review(evaluation: Evaluation, file: Upload, build: str) -> Changes[Matched]:
    """What the file would add to the build. A case's rows fill its open samples in order."""
    if evaluation.run and evaluation.run.build != build:
        runs.require_settled(evaluation)
    states = progress_of(evaluation.on_build(build))
    source = bulk.source_of(build, file.sha256)
    standing = sources.standing_items(evaluation.commission, source, build)
    planned = [case for case in evaluation.outline.cases if case.labels["task"] in _TASKS]
    free = [c for c in planned if c.item in standing or states.state(c) == CaseState.OPEN]
    samples = {key: iter(its) for key, its in grouped(free, lambda case: case.key).items()}
    read = answer_sheet.read_answers(
        (c.key for c in planned), file.content, file.name, file.encoding
    )
    changes = Changes[Matched]([], read.not_read)
    for row in read.rows:
        changes.rows.append(change := Change[Any](None, row.row, row.status, row.remark))
        if row.status == Status.FAILING:
            continue
        if (case := next(samples.get(row.value.key, iter(())), None)) is None:
            change.fail(_("%s has no sample left without an answer on this build.") % row.value.key)
            continue
        change.value = Matched(case.item, case_name(evaluation.standard, case), row.value.text)
        if case.item in standing:
            change.status = Status.UNCHANGED
    if left := sum(c.item not in standing for its in samples.values() for c in its):
        changes.notes.append(_("Samples that stay without an answer: %d.") % left)
    if len(planned) < len(evaluation.outline.cases):
        changes.notes.append(_("Robustness, consistency and performance need an automatic run."))
    return changes


def start(
    *,
    actor: User,
    commission: Commission,
    sample: Sample,
    build: str,
    file: Upload,
    count: int,
    simulated: bool = False,
) -> Operation:
    """Hand the file's `count` new rows to a worker: a client's to the one without a signing key."""
    run = Run(actor=actor, sample=sample, build=build, simulated=simulated)
    plan = _admitted(actor, commission, run).plan
    queue = plan and queues.queue_for_code(queues.owner_of_code(commission, plan))
    return operations.start(
        carry_out,
        actor=actor,
        title=_("Checking the answers"),
        back=reverse("coding-import", args=[commission.id]),
        queue=keyless.QUEUE if commission.is_self_service else queue or "",
        sample=str(sample.id),
        build=build,
        count=count,
        simulated=simulated,
        name=file.name,
        sha256=files.store(ContentFile(file.content, file.name))["sha256"],
        encoding=file.encoding,
    )


def carry_out(operation: Operation) -> dict[str, Any]:
    """Answers that the lab could not check stay open. The rest are recorded all or none."""
    asked, actor = operation.arguments, operation.actor
    sample = Sample.objects.select_related("commission").get(id=asked["sample"])
    commission = sample.commission
    if commission.is_self_service and not keyless.is_here():
        raise Refusal(_("Only the self-service worker checks a client's answers."))
    run = {"actor": actor, "sample": sample, **{n: asked[n] for n in ("build", "simulated")}}
    evaluation = _admitted(actor, commission, Run(**run))
    file = Upload(asked["name"], asked["sha256"], files.read(asked["sha256"]), asked["encoding"])
    changes = review(evaluation, file, asked["build"])
    # Otherwise the rows whose samples were taken meanwhile would be dropped without a word.
    if sum(row.status != Status.FAILING for row in changes.rows) < asked["count"]:
        raise Refusal(_("The records have changed since the preview. Check it again."))
    rows = changes.to_write()
    examined, faults = list[bulk.Entered](), list[str]()
    for done, result in enumerate(_examine_all(evaluation, rows, asked["simulated"])):
        progress.report(done, len(rows))
        if isinstance(result, str):
            faults.append(result)
        else:
            examined.append(result)
    unchecked = {"count": len(faults), "first": "".join(faults[:1])}
    left = _("Answers that could not be checked, and stay open: %(count)d. %(first)s") % unchecked
    if faults and not examined:
        raise Refusal(left)
    count = len(examined) and bulk.enter(
        **run,
        commission=commission,
        results=examined,
        request_key=file.sha256,
        file=file.name,
        complete=partial(_complete, evaluation, examined),
    )
    said = [(messages.SUCCESS, _("Answers imported: %d.") % count)]
    return {
        "location": reverse("coding-answers", args=[commission.id]),
        "said": said + [(messages.WARNING, left)] * bool(faults),
        "recorded": count,
        "unchecked": faults,
    }


def _admitted(actor: User, commission: Commission, run: Run) -> Evaluation:
    """Asked before any code runs, and again when the answers are recorded."""
    self_service.require_testing(actor, commission)
    require_not_ended(commission)
    if not (commission.takes_tests or commission.is_self_service):
        raise Refusal(_("This commission takes no results now."))
    evaluation = Evaluation.of(commission)
    with transaction.atomic():
        runs.require_allowed(evaluation, run)
    return evaluation


def _examine_all(
    evaluation: Evaluation, rows: Sequence[Matched], simulated: bool
) -> Iterator[bulk.Entered | str]:
    """In place of an answer that could not be checked, the reason."""
    standard, conventions = marking.standard_of(evaluation), marking.conventions_of(evaluation)
    marked, language = _marked(evaluation), translation.get_language()
    judges = voting.connections(conventions, simulated=simulated)

    def examine(row: Matched, case: CodingCase) -> Finish | str:
        job = Job(case=case, standard=standard, conventions=conventions, time_limit=case.time_limit)
        with translation.override(language):
            try:
                checks.require_possible(standard, case)
                checks.require_sound(case)
                finish, reading = answering.examine(job, case, answering.untimed(row.text))
            except Refusal as fault:
                return f"{row.name}: {fault}"
            # A person's marks on the same answer carry over, once it is on record.
            if finish.judgements[answers.CHECKS][0]["answer"] not in marked:
                if answering.needs_votes(job, finish):
                    poll = ballots.poll(standard, conventions, case, reading, Unwatched(), judges)
                    answering.add_votes(finish, poll)
                answering.decide(job, finish)
            return finish

    with ThreadPoolExecutor(_AT_ONCE) as pool:
        for start in range(0, len(rows), 4 * _AT_ONCE):
            some = rows[start : start + 4 * _AT_ONCE]
            items = PlanItem.objects.filter(id__in=[row.item for row in some])
            cases = {str(item.id): item.version.parsed for item in items.select_related("version")}
            finished = pool.map(examine, some, [cases[row.item] for row in some])
            for row, finish in zip(some, finished, strict=True):
                yield finish if isinstance(finish, str) else _stored(row, finish)


def _marked(evaluation: Evaluation) -> set[str]:
    """The fingerprints of the answers that people have marked."""
    own = marking.labels().filter(attempt__run__commission=evaluation.commission)
    return {value["answer"] for value in own.values_list("value", flat=True)}


def _stored(row: Matched, finish: Finish) -> bulk.Entered:
    return bulk.Entered(
        item=row.item,
        outcome=finish.outcome,
        output=finish.output,
        measures={**finish.measures, "seconds": "0"},
        judgements=canonical.plain(finish.judgements),
        evidence=[files.store(ContentFile(content, name)) for name, content in finish.evidence],
    )


def _complete(
    checked_under: Evaluation,
    examined: Sequence[bulk.Entered],
    change: chains.Change,
    evaluation: Evaluation,
    attempts: QuerySet[Attempt],
) -> None:
    """Carry over people's marks."""
    if evaluation.plan != checked_under.plan:
        raise Refusal(_("The records have changed since the preview. Check it again."))
    known = _marked(evaluation)
    marked = [e.item for e in examined if e.judgements[answers.CHECKS][0]["answer"] in known]
    for items in split(marked):
        for attempt in attempts.filter(item__in=items):
            marking.auto_judge(change, evaluation, attempt)
        evaluation.refresh(items)
