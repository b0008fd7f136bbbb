"""Large work goes in short steps, and counts whole or not at all."""

from contextlib import nullcontext
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from audit import batch_writing, chains, inspection, triggers
from audit.models import AuditEntry, ClosedBatch, OpenBatch
from common import progress
from common.errors import Refusal
from evaluations import commissions
from evaluations.case_sets import importing
from evaluations.models import Case, CaseSet
from labsite.celery import app
from reports.verification.bundles import check_bundle
from scoring.history import Evaluation
from scoring.imports import sources, withdrawals
from scoring.loggers import Measurement
from scoring.models import Attempt, AttemptEnd, Judgement, Reading, Result
from scoring.progress import progress_of
from scoring.rooms import readings
from tests.lab import SmallLab
from tests.methods.voice.cabin import PACK, case, enter, use_cases
from tests.reports.packed import Exported, packed

pytestmark = pytest.mark.servers
CASES = [case(f"C{n}") for n in range(7)]


@pytest.fixture
def lab(db, monkeypatch):
    monkeypatch.setattr(app, "send_task", lambda *arguments, **options: None)
    monkeypatch.setattr("evaluations.library.install_packs", lambda name: None)
    for name, value in {"STEP": 2, "FEW": 3, "_PAUSE": 0}.items():
        monkeypatch.setattr(batch_writing, name, value)
    monkeypatch.setattr("audit.batches._WORTH_COPYING", 2)
    monkeypatch.setattr(progress, "PAUSE", 0)
    return SmallLab(PACK)


def table(keys="0123456", wrong="6"):
    rows = (f"C{n},{'other' if n in wrong else 'set_fan'},level=3,hvac" for n in keys)
    return "\n".join(["id,intent,slots,action", *rows])


def log(lab, count=7):
    first = datetime(2026, 1, 1, tzinfo=UTC)
    rows = [
        Measurement(first + timedelta(seconds=n / 2), {"noise": Decimal(n)}) for n in range(count)
    ]
    room = readings.room_named(lab.tester, "Room 1")
    by = {"actor": lab.tester, "room": room, "instrument": lab.meter, "file": {"name": "log.csv"}}
    return readings.record_readings(**by, readings=rows)


def new_version(lab, cases):
    by = {"actor": lab.tester, "case_set": CaseSet.objects.get()}
    return importing.add_version(**by, contents=cases, file="x")


def stored():
    """Hidden rows too."""
    models = apps.get_models(include_auto_created=True)
    return {model.__name__: model._base_manager.count() for model in models}


def once_written(act, steps=2):
    """Does `act` when a batch has committed so many steps."""
    done = []

    def listener(_done, _total):
        if not done and any(len(each.steps) >= steps for each in OpenBatch.objects.all()):
            done.append(True)
            act()

    return progress.listening(listener)


def cancel():
    raise progress.Cancelled


def test_batches_are_audited_and_verified_and_an_omitted_failure_is_found(lab, tmp_path):
    job = use_cases(lab, CASES, owner=lab.client.organisation)
    enter(lab, job, "1.0", table())
    assert progress_of(Evaluation.of(job)).counts == {"passed": 6, "failed": 1}
    assert len(AuditEntry.objects.get(action="results.imported").records) == 1
    assert inspection.inspect().problems == []

    made = Exported.of(lab.issued(job))
    found = check_bundle(packed(tmp_path / "whole.zip", made.client), [made.certificate])
    assert (found.problems, found.rescored) == ([], 7)
    failure = str(Attempt.objects.get(item__version__case__key="C6").id).encode()
    without = [
        (name, b"".join(line for line in text.splitlines(True) if failure not in line))
        for name, text in made.client
    ]
    found = check_bundle(packed(tmp_path / "less.zip", without), [made.certificate])
    assert "records/attempt.jsonl: a record of batch" in found.problems[0]


def test_an_audit_names_the_changed_row_of_a_batch(lab):
    enter(lab, use_cases(lab, CASES), "1.0", table())
    connection.check_constraints()
    triggers.remove()
    ending, judgement = AttemptEnd.objects.order_by("id")[3], Judgement.objects.first()
    AttemptEnd.objects.filter(id=ending.id).update(output="other")
    Judgement.objects.filter(id=judgement.id).delete()
    found = {(each.what, each.kind, each.id) for each in inspection.inspect().problems}
    assert found == {("changed", "ending", str(ending.id)), ("removed", "judgement", "×1")}


def test_the_rows_of_an_open_batch_count_nowhere(lab):
    job, seen = use_cases(lab, CASES), []

    def look():
        visible = (Attempt, AttemptEnd, Judgement, Result)
        seen.extend([Attempt._base_manager.count(), *(each.objects.count() for each in visible)])
        seen.extend(
            [Evaluation.of(job).run, sources.imports_of(job), inspection.inspect().problems]
        )

    with once_written(look):
        assert enter(lab, job, "1.0", table()) == 7
    assert seen == [4, 0, 0, 0, 0, None, [], []]


@pytest.mark.parametrize("work", ["results", "readings", "plan", "set", "members"])
def test_cancelled_work_leaves_no_row(lab, work):
    job, other = use_cases(lab, CASES), lab.accepted()
    readings.room_named(lab.tester, "Room 1")
    changed = [case(f"C{n}", action="other") for n in range(3, 10)]
    source, current = (
        Evaluation.of(job).outline.source["id"],
        set(Case.objects.values_list("current")),
    )
    act = {
        "results": lambda: enter(lab, job, "1.0", table()),
        "readings": lambda: log(lab),
        "plan": lambda: lab.frozen(other, source=source),
    }.get(work, lambda: new_version(lab, changed))
    before = stored()
    with pytest.raises(progress.Cancelled), once_written(cancel, 6 if work == "members" else 2):
        act()
    connection.check_constraints()
    assert (stored(), set(Case.objects.values_list("current"))) == (before, current)
    assert act()
    assert inspection.inspect().problems == []


def test_a_dead_writers_rows_are_swept_and_no_other_can_be_deleted(lab, monkeypatch):
    job, before = use_cases(lab, CASES), stored()
    with monkeypatch.context() as killed:
        killed.setattr(batch_writing, "_discard", lambda found: None)
        with pytest.raises(progress.Cancelled), once_written(cancel):
            enter(lab, job, "1.0", table())
    batch_writing.sweep()
    assert Attempt._base_manager.count() == 4
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        Judgement._base_manager.all()._raw_delete("default")
    OpenBatch.objects.update(touched=timezone.now() - timedelta(hours=1))
    batch_writing.sweep()
    assert stored() == before


def test_a_retry_waits_for_no_other_commissions_batch(committed_lab):
    OpenBatch.objects.create(id=uuid4(), chain="another", steps=[1])
    tries = []

    @batch_writing.retried
    def write():
        with batch_writing.writing(chains.LAB):
            tries.append(True)
            if len(tries) == 1:
                raise chains.Overtaken

    # Waiting reports its progress.
    with progress.listening(lambda *_: cancel()):
        write()
    assert len(tries) == 2


def test_a_writer_that_was_taken_for_dead_starts_again(lab):
    job = use_cases(lab, CASES)
    with once_written(lambda: batch_writing._discard(OpenBatch.objects.all())):
        assert enter(lab, job, "1.0", table()) == 7
    assert (Attempt._base_manager.count(), inspection.inspect().problems) == (7, [])


def test_a_plan_too_large_to_verify_is_refused_and_leaves_no_row(lab, monkeypatch):
    source, other = Evaluation.of(use_cases(lab, CASES)).outline.source["id"], lab.accepted()
    monkeypatch.setattr("evaluations.freezing.MAX_PLAN_BYTES", 1000)
    before = stored()
    with pytest.raises(Refusal, match="too large"):
        lab.frozen(other, source=source)
    assert stored() == before


def test_a_revision_keeps_a_case_that_is_unsettled_on_any_build(lab):
    job = use_cases(lab, CASES)
    for build in ("1.0", "2.0"):
        enter(lab, job, build, table())
    others = new_version(lab, CASES[2:])
    first = Result.objects.filter(run__build="1.0")
    first.filter(item__version__case__key="C0").update(active=True)
    first.filter(item__version__case__key__in=["C1", "C2"]).update(pending=True)
    with pytest.raises(Refusal, match=r"stay in the plan: C0, C1\.$"):
        lab.frozen(job, source=others.id, reason="Fewer cases")


def test_a_commission_that_ends_meanwhile_takes_no_result(lab):
    job = use_cases(lab, CASES)

    def end():
        with commissions.changing(job, lab.manager, "commission.ended", [job.stage]) as change:
            commissions.update(job, change, end_reason="Withdrawn")

    with pytest.raises(Refusal), once_written(end):
        enter(lab, job, "1.0", table())
    assert Attempt._base_manager.count() == 0


def test_a_tester_goes_on_beside_an_import_and_neither_doubles_the_others_case(lab):
    job = use_cases(lab, CASES)
    enter(lab, job, "1.0", table("0"))
    cases = {each.key: each for each in lab.cases(job)}

    def enter_others():
        with pytest.raises(chains.Overtaken):
            enter(lab, job, "1.0", table("1", wrong="1"))
        assert enter(lab, job, "1.0", table("6")) == 1

    with once_written(enter_others):
        assert enter(lab, job, "1.0", table("12345")) == 5
    assert progress_of(Evaluation.of(job).on_build("1.0")).counts == {"passed": 6, "failed": 1}
    assert Attempt.objects.filter(item=cases["C1"].item).count() == 1


def test_a_withdrawn_import_is_replaced_and_a_new_run_keeps_the_builds_results(lab):
    job = use_cases(lab, CASES)
    enter(lab, job, "1.0", table("01234"))
    [first] = sources.imports_of(job)
    withdrawals.withdraw(actor=lab.tester, commission=job, key=first.key, reason="Wrong file")
    enter(lab, job, "1.0", table("012", wrong="2"))
    enter(lab, job, "2.0", table())
    enter(lab, job, "1.0", table("345"))
    evaluation = Evaluation.of(job)
    states = {item: r.state for item, r in evaluation.results().items() if r.attempts}
    assert progress_of(evaluation).states == states
    assert progress_of(evaluation).counts == {"passed": 5, "failed": 1, "open": 1}
    assert inspection.inspect().problems == []


def test_a_changed_case_becomes_current_when_its_set_is_saved(lab):
    use_cases(lab, CASES)
    version = new_version(lab, [*CASES[:3], *(case(f"C{n}", action="x") for n in range(3, 9))])
    assert {each.current_id for each in Case.objects.all()} == {v.id for v in version.cases.all()}
    assert [each.current.number for each in Case.objects.all()] == [1, 1, 1, 2, 2, 2, 2, 1, 1]


def test_a_log_is_recorded_once_and_can_be_withdrawn(lab):
    with once_written(lambda: log(lab, 1)):
        added = log(lab)
    assert [each.values["noise"] for each in added] == list("123456")
    assert Reading.objects.filter(time=added[0].time).get() == added[0]
    assert (log(lab), ClosedBatch.objects.count()) == ([], 1)
    room = added[0].room
    withdrawals.withdraw_log(
        actor=lab.tester, room=room, seq=withdrawals.logs_of(room)[0].seq, reason="Wrong room"
    )
    assert (room.readings.filter(withdrawn=None).count(), inspection.inspect().problems) == (1, [])


def test_an_import_gives_way_to_a_plan_that_was_frozen_in_a_batch(lab):
    job = use_cases(lab, CASES)
    enter(lab, job, "1.0", table("0"))
    others = new_version(lab, [case(f"D{n}") for n in range(4)])

    def revise():
        lab.frozen(job, source=others.id, reason="Other cases")

    with pytest.raises(Refusal, match="not in the plan"), once_written(revise):
        enter(lab, job, "1.0", table("123456"))
    assert Attempt._base_manager.count() == 1


@pytest.mark.parametrize("fault", [None, "key", "error"])
def test_steps_that_really_commit_count_whole_or_leave_nothing(committed_lab, monkeypatch, fault):
    monkeypatch.setattr(batch_writing, "STEP", 2)
    room, now = readings.room_named(committed_lab.tester, "Room 1"), timezone.now()

    def write():
        with batch_writing.writing(chains.LAB) as batch:
            for some in batch.steps(range(7)):
                if 4 in some and fault == "error":
                    raise KeyError
                place = uuid4() if 2 in some and fault == "key" else room.id
                batch.add(Reading(room_id=place, time=now, values={}), {"id": batch.ids(len(some))})
            with chains.change(chains.LAB, None, "readings.recorded") as change:
                batch.close(change)

    with pytest.raises((chains.Overtaken, KeyError)) if fault else nullcontext():
        write()
    assert not connection.in_atomic_block
    assert (Reading._base_manager.count(), OpenBatch.objects.count()) == (0 if fault else 7, 0)
    assert inspection.inspect().problems == []
