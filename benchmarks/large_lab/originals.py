"""One commission of each method, taken from submission to issue and copied at every stage."""

import sys
import time
from collections.abc import Callable, Iterator
from copy import copy
from decimal import Decimal
from typing import Any
from unittest import mock

from django.core.files.base import ContentFile
from django.utils import timezone

from accounts.models import User
from analysis import board
from audit import chains, files
from benchmarks.large_lab.copies import Copies
from common import canonical
from devices import credentials
from devices.adapters.contract import Finish, Job
from devices.engine import control
from devices.models import AutomaticRun, Device, Event
from evaluations import comments, commissions, packs
from evaluations.case_sets import importing
from evaluations.models import Commission
from evaluations.outline import CaseOutline
from labsite.celery import app
from methods.coding.practice.server import PracticeCoder
from methods.coding.services import judges, running
from methods.levels.services import drafts
from methods.messaging.models import Conversation
from methods.messaging.operator import accounts
from methods.messaging.services import inspections
from methods.voice.practice import PracticeAssistant
from reports import signoff
from reports.certificates import register
from reports.models import Certificate
from scoring import automatic, runs
from scoring.history import Evaluation
from scoring.models import Attempt, Run
from tests.lab import SmallLab
from tests.methods.messaging import stage
from tests.methods.robots import site_lab
from tests.methods.voice import cabin

CASES = 1000
# Of each method's 200 commissions. The original is one more, and ends as issued.
COPIES = {
    "submitted": 4,
    "returned": 2,
    "half tested": 12,
    "paused": 4,
    "tested": 12,
    "in review": 3,
    "approved": 3,
    "issued": 159,
}
# Each story yields its commission when it is half tested, and again when testing is finished.
Story = Callable[[Any, PracticeCoder], Iterator[Commission]]
RunAttempt = Callable[[CaseOutline, Attempt], Finish]


def build() -> None:
    shared, copies = SmallLab(), Copies()
    # No worker runs, so no job is sent and no PDF rendered.
    with mock.patch.object(app, "send_task"), PracticeCoder() as coder:
        for standard, story in STORIES.items():
            began, lab = time.monotonic(), copy(shared)
            lab.standard = standard
            lab.tester = lab.person(f"tester-{standard}", "tester")
            lab.client = lab.person(f"client-{standard}", "client", company=f"Maker {standard}")
            _take_through(lab, story(lab, coder), copies)
            print(f"{standard}: {time.monotonic() - began:.0f} s", file=sys.stderr)
        waiting, methods = shared.submitted(), len(STORIES)
        copies.order(waiting, COPIES["submitted"] * methods)
        commissions.send_back(actor=shared.manager, commission=waiting, reason="No model number")
        copies.order(waiting, COPIES["returned"] * methods - 1)
    began = time.monotonic()
    copies.make()
    print(f"copies: {time.monotonic() - began:.0f} s", file=sys.stderr)


def _take_through(lab: Any, story: Iterator[Commission], copies: Copies) -> None:
    commission = next(story)
    by = {"actor": lab.manager, "commission": commission}
    comments.post(actor=lab.client, commission=commission, text="When will it be ready?")
    copies.order(commission, COPIES["half tested"])
    commissions.pause(**by, reason="The sample is being repaired")
    copies.order(commission, COPIES["paused"])
    commissions.resume(**by)
    comments.post(**by, text="Next week.")
    next(story)
    copies.order(commission, COPIES["tested"])
    report = signoff.submit(actor=lab.tester, commission=commission)
    copies.order(commission, COPIES["in review"])
    signoff.review(actor=lab.reviewer, report=report, approved=True)
    copies.order(commission, COPIES["approved"])
    issue = lab.sign(report)
    if Certificate.objects.filter(issue=issue).exists():
        register.set_listed(actor=lab.client, commission=commission, listed=True)
    copies.order(commission, COPIES["issued"], days=1000)


def _phone(lab: Any, _coder: PracticeCoder) -> Iterator[Commission]:
    commission = lab.drafted(CASES, target=3)
    drafts.freeze(actor=lab.tester, commission=commission)
    run, work, side = lab.start_run(commission), Evaluation.of(commission), ""
    for place, case in enumerate(work.outline.cases):
        if place == CASES // 2:
            yield commission
        if case.side != side:
            lab.prepare(commission, side := case.side)
        if not case.sample_task:
            for _try in range(1 if place % 10 else 2):
                _attempt(work, run, case, _by_hand(place), lab.tester)
    lab.finish(commission)
    yield commission


def _by_hand(place: int) -> RunAttempt:
    """Every tenth case passes at its second attempt."""
    return lambda _case, attempt: Finish(
        outcome="pass" if place % 10 or attempt.seq > 1 else "fail", seconds=Decimal(9)
    )


def _messaging(lab: Any, coder: PracticeCoder) -> Iterator[Commission]:
    """Each case is played once with the practice agent, and its repeats get that transcript."""
    commission = lab.accepted(declared={"waking": "chatbot", "other_modes": ["keyword"]})
    initial = Evaluation.of(commission).method.planning.plan_form(commission).initial
    repeats = max(1, CASES // 110)
    lab.frozen(commission, **{**initial, "repeats": repeats, "judged_repeats": repeats})
    device = _device(commission, accounts.KIND, coder.url, dialect="telecom")
    addresses = {"hosts": [device.url], "origin": "http://localhost"}
    account = accounts.register(actor=lab.manager, device=device, **addresses)
    played: dict[str, Finish] = {}

    def play(case: CaseOutline, attempt: Attempt) -> Finish:
        kind = {"purpose": Conversation.Purpose.RUN, "scripted": True, "dialect": "telecom"}
        Conversation.objects.create(account=account, attempt=attempt, ended=timezone.now(), **kind)
        if case.key not in played:
            finish = played[case.key] = stage.play(stage.CASES[case.key])
            finish.outcome = "pass" if finish.outcome == "unjudged" else finish.outcome
        return played[case.key]

    scripted = [case for case in lab.cases(commission) if case.scripted]
    _auto_run(lab, device, scripted[::2], play)
    yield commission
    _auto_run(lab, device, scripted[1::2], play)
    for case in filter(inspections.is_inspection, lab.cases(commission)):
        inspections.record(
            actor=lab.tester,
            commission=commission,
            item=case.item,
            outcome="pass",
            confirmed=range(100),
            request_key="inspection",
            evidence=[ContentFile(b"An invented capture", "capture.txt")],
        )
    for result in Evaluation.of(commission).results().values():
        if not result.finished:
            lab.attempt(commission, result.case)
    yield commission


def _robots(lab: Any, _coder: PracticeCoder) -> Iterator[Commission]:
    """Trials on site, from two logs. Every seventh fails."""
    commission = lab.accepted(declared={"subject": "wheeled-arm", "mode": "real"})
    form = Evaluation.of(commission).method.planning.plan_form(commission)
    tasks = [key for key, _title in form.fields["tasks"].choices][:10]
    kinds = form.initial["perturbations"]
    cells = sum(len(c.conditions("real")) for c in packs.load_cases(lab.standard) if c.key in tasks)
    lab.frozen(commission, tasks=tasks, perturbations=kinds, trials=CASES // cells + 1)
    sample = commission.samples.get()
    runs.start_run(actor=lab.tester, commission=commission, sample=sample, build="1.0")
    rows = [
        f"{case.key},{case.labels['condition']},{case.labels['trial']},"
        f"{'completed' if place % 7 else 'failed'},{10 + place % 17},0,{900 + place},"
        for place, case in enumerate(lab.cases(commission))
    ]
    for half in (rows[::2], rows[1::2]):
        site_lab.imported(lab, commission, "\n".join(half))
        yield commission


def _voice(lab: Any, _coder: PracticeCoder) -> Iterator[Commission]:
    """Two builds from files, of which the first has a finding."""
    starters = packs.load_cases(lab.standard)
    cases = [
        starters[n % len(starters)].model_copy(update={"key": f"B-{n:04}"}) for n in range(CASES)
    ]
    case_set = importing.create(actor=lab.tester, standard=lab.standard, name="Nightly", owner=None)
    version = importing.add_version(actor=lab.tester, case_set=case_set, contents=cases, file="x")
    commission = lab.accepted()
    lab.frozen(commission, source=version.id)
    cabin.enter(lab, commission, "1.1", cabin.results_file(PracticeAssistant(build="1.1"), cases))
    run = Evaluation.of(commission).started()
    failed = list(map(str, run.results.filter(state="failed").values_list("item", flat=True)))
    board.raise_defect(actor=lab.tester, run=run, items=failed[:20], title="Lost", owner=lab.client)
    yield commission
    cabin.enter(lab, commission, "1.2", cabin.results_file(PracticeAssistant(build="1.0"), cases))
    yield commission


def _coding(lab: Any, coder: PracticeCoder) -> Iterator[Commission]:
    """The practice coder answers each case once, and all its samples get that answer."""
    commission = lab.accepted()
    judge = judges.register(actor=lab.manager, name="Judge", url=coder.url, model="practice-judge")
    initial = Evaluation.of(commission).method.planning.plan_form(commission).initial
    choices = {"k": max(1, CASES // 270), "concurrency": "2", "judges": [judge.id]}
    plan = lab.frozen(commission, **{**initial, **choices})
    device = _device(commission, "openai", coder.url, model="practice-fair")
    adapter, contents = credentials.connect(device, {}), packs.load_cases(lab.standard)
    by_key, answered = {case.key: case for case in contents}, dict[object, Finish]()

    def answer(case: CaseOutline, attempt: Attempt) -> Finish:
        if (kind := (case.key, case.labels["task"] == "performance")) not in answered:
            job = Job(
                time_limit=case.time_limit,
                case=by_key[case.key],
                standard=plan.standard,
                conventions=plan.outline.conventions,
                labels=case.labels,
                attempt=str(attempt.id),
            )
            answered[kind] = running.run_attempt(adapter, job, stage.Unwatched())
        return answered[kind]

    for half in (plan.outline.cases[::2], plan.outline.cases[1::2]):
        _auto_run(lab, device, half, answer)
        yield commission


def _device(commission: Commission, kind: str, url: str, **options: str) -> Device:
    sample = commission.samples.get()
    return Device.objects.create(
        name=f"Practice {kind}", kind=kind, url=url, options=options, sample=sample, simulated=True
    )


def _auto_run(lab: Any, device: Device, cases: list[CaseOutline], run_attempt: RunAttempt) -> None:
    """An automatic run without leases, which would take most of the time."""
    commission = device.sample.commission
    auto_run = control.start(
        actor=lab.tester,
        commission=commission,
        device=device,
        build="1.0",
        checklist=commission.pack.checklist,
        items=[case.item for case in cases],
    )
    auto_run.leases.all().delete()
    work = Evaluation.of(commission)
    for case in cases:
        _attempt(work, auto_run.run, case, run_attempt)
    Event.objects.bulk_create(Event(auto_run=auto_run, text=case.name) for case in cases)
    AutomaticRun.objects.filter(pk=auto_run.pk).update(state=AutomaticRun.State.FINISHED)


def _attempt(
    work: Evaluation,
    run: Run,
    case: CaseOutline,
    run_attempt: RunAttempt,
    judge: User | None = None,
) -> None:
    with chains.change(work.commission.id, judge, "attempt.started") as change:
        attempt = automatic.begin(change, work, run, case.item, str(time.monotonic_ns()))
    assert attempt, "the case is open"
    finish = run_attempt(case, attempt)
    ended = automatic.Ended(
        outcome=finish.outcome,
        cause=finish.cause,
        note=finish.printed,
        output=finish.output,
        measures={**finish.measures, "seconds": finish.seconds},
        evidence=[files.store(ContentFile(content, name)) for name, content in finish.evidence],
        judge=judge,
        scorer={"name": "script", "version": "1"},
        failed=finish.failed,
        judgements=canonical.plain(finish.judgements),
    )
    with chains.change(work.commission.id, judge, "attempt.judged") as change:
        automatic.finish(change, work, attempt, ended)


STORIES: dict[str, Story] = {
    "gbz-177.3": _phone,
    "tcaici-126": _messaging,
    "ydt-6770": _robots,
    "voice-assistant": _voice,
    "code-assistant": _coding,
}
