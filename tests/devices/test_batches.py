"""A fast device takes its cases in batches, and nothing is lost, doubled or hidden."""

import threading
import time
from collections import Counter
from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.utils import timezone

from audit import inspection, triggers
from audit.models import ClosedBatch
from devices import status
from devices.adapters.contract import DeviceError, Outage, Reply
from devices.adapters.http import HttpService
from devices.engine import batches, control, recovery, scheduling
from devices.models import Lease
from labsite.celery import app
from methods.voice.practice import PracticeAssistant
from reports.verification.bundles import check_bundle
from scoring.history import Evaluation
from scoring.models import Attempt
from scoring.progress import progress_of
from tests.lab import SmallLab
from tests.methods.voice.cabin import PACK, case, drain, start, use_cases
from tests.reports.packed import Exported, packed

pytestmark = pytest.mark.servers
COUNT = 20


class Killed(BaseException):
    pass


@pytest.fixture
def lab(transactional_db, monkeypatch):
    monkeypatch.setattr(app, "send_task", lambda *arguments, **options: None)
    monkeypatch.setattr("evaluations.library.install_packs", lambda name: None)
    monkeypatch.setattr(scheduling, "WORTH_A_BATCH", 5)
    monkeypatch.setattr(scheduling, "FAST_SECONDS", 5)
    monkeypatch.setattr(batches, "MOST_STARTED", 6)
    lab = SmallLab(PACK)
    triggers.install()
    cases = [case(f"C{n:02}", turns=[str(n)]) for n in range(COUNT)]
    lab.job, lab.asked = use_cases(lab, cases, owner=lab.client.organisation), []
    lab.on_ask = lambda number: None

    def ask(_adapter, turns, _watcher):
        number = int(turns[0])
        # On a connection of its own, so it sees only what has been committed.
        started = Attempt.objects.filter(item__version__case__key=f"C{number:02}", ending=None)
        lab.asked.append((number, started.count()))
        lab.on_ask(number)
        fields = {"intents": ["other" if number == 7 else "set_fan"], "slots": {"level": "3"}}
        return [Reply(text="", seconds=Decimal(1), fields={**fields, "action": "hvac"})]

    monkeypatch.setattr(HttpService, "ask", ask)
    with PracticeAssistant() as assistant:
        lab.auto_run = start(lab.tester, lab.job, assistant, capacity=2)
        yield lab
    triggers.remove()
    connection.close()


def outcome(lab):
    """How many attempts are in each state, once the cache and the trail have been checked."""
    results = Evaluation.of(lab.job).results()
    cached = progress_of(Evaluation.of(lab.job)).states
    assert cached == {item: r.state for item, r in results.items() if r.attempts}
    assert inspection.inspect().problems == []
    assert {started for _number, started in lab.asked} == {1}
    return Counter(attempt.state for r in results.values() for attempt in r.attempts)


def test_each_case_is_started_then_asked_once_and_its_bundle_verifies(lab, tmp_path):
    left = []
    lab.on_ask = lambda number: left.append(number == 15 and status.status_of(lab.auto_run))
    assert drain(lab.auto_run).state == "finished"
    assert sorted(number for number, _started in lab.asked) == list(range(COUNT))
    assert outcome(lab) == {"passed": COUNT - 1, "failed": 1}
    assert 3 < ClosedBatch.objects.filter(build="1.0").count() < 9
    assert next(filter(None, left)).seconds_left is not None
    made = Exported.of(lab.issued(lab.job))
    found = check_bundle(packed(tmp_path / "bundle.zip", made.client), [made.certificate])
    assert (found.problems, found.rescored) == ([], COUNT)


def test_a_killed_workers_attempts_are_interrupted_and_tried_again(lab, monkeypatch):
    step = batches._Batch._step

    def dies(batch, wanted):
        if len(lab.asked) > 8:
            raise Killed
        return step(batch, wanted)

    with monkeypatch.context() as patch:
        patch.setattr(batches._Batch, "_step", dies)
        with pytest.raises(Killed):
            drain(lab.auto_run)
    lost = Attempt.objects.filter(ending=None).count()
    Lease.objects.filter(state="working").update(beat=timezone.now() - timedelta(hours=1))
    recovery.sweep()
    assert drain(lab.auto_run).state == "finished"
    assert lost > 1
    assert outcome(lab) == {"passed": COUNT - 1, "failed": 1, "interrupted": lost}
    assert len(lab.asked) == COUNT + lost


def test_one_outage_costs_no_other_case_an_attempt(lab):
    def on_ask(number):
        if number == 9 and lab.asked.count((9, 1)) == 1:
            raise Outage("HTTP 500")

    lab.on_ask = on_ask
    assert drain(lab.auto_run).state == "finished"
    assert outcome(lab) == {"passed": COUNT - 1, "failed": 1, "interrupted": 1}


def test_a_service_that_goes_down_pauses_the_run_and_fails_no_case(lab):
    def on_ask(number):
        if number > 7:
            time.sleep(0.01)
            raise DeviceError("The service refused access.")

    lab.on_ask = on_ask
    assert drain(lab.auto_run).state == "paused"
    found = outcome(lab)
    assert (found["passed"], found["failed"], found["running"]) == (7, 1, 0)


@pytest.mark.parametrize("stop", [control.cancel, control.pause])
def test_stopping_does_not_wait_for_a_silent_device(lab, monkeypatch, stop):
    monkeypatch.setattr(batches, "_PAUSE_SECONDS", 0.1)
    over = threading.Event()

    def on_ask(number):
        if number == 9:
            stop(actor=lab.tester, auto_run=lab.auto_run)
            connection.close()
            over.wait(30)

    lab.on_ask = on_ask
    state = drain(lab.auto_run).state
    over.set()
    assert state == ("cancelled" if stop is control.cancel else "paused")
    assert not Attempt.objects.filter(ending=None).exists()
    assert Attempt.objects.count() < COUNT
    assert Attempt.objects.get(item__version__case__key="C09").judgements.get().value == {
        "outcome": "interrupted",
        "cause": "lab-fault",
    }
