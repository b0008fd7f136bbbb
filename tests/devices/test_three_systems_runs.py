"""Runs on phones whose network a person sets and vouches for."""

# ruff: noqa: F811 - the fixtures are imported
import pytest

from devices.adapters.contract import NeedsHands
from devices.adapters.phones import questions
from devices.engine import control
from devices.judging import queue
from devices.models import Device, Lease
from devices.practice.phone import PracticePhone
from evaluations.models import PlanItem
from reports.content import annexes
from scoring.history import Evaluation
from tests.devices.processes import register_phone
from tests.devices.rig import finish
from tests.devices.test_engine import new_rig, rig  # noqa: F401
from tests.devices.test_three_systems import SYSTEMS, skip_process_starts


def without_pauses(rig):
    scripts = {str(item.id): item.version.parsed.script for item in PlanItem.objects.all()}
    cases = rig.offline + rig.online
    return [case for case in cases if all(step.do != "pause" for step in scripts[case.item])]


def attend(rig, phone):
    """Do what is asked on the phone, and answer from what it then shows."""
    asked = []
    rig.drain()
    while lease := Lease.objects.filter(state="waiting").first():
        text, yes = lease.question["text"]["en"], True
        asked.append(lease.job)
        if lease.job != "case":
            phone.switch("data", "off" if questions.GO_OFFLINE.en in text else "on")
        else:
            case = lease.item.version.parsed
            step = Evaluation.of(rig.commission).method.running.script(case)[lease.position - 1]
            if step.do == "set":
                phone.switch(step.name, step.value)
            elif step.do == "setting":
                was = phone.state()["settings"]
                phone.switch(step.name, step.value)
                yes = phone.state()["settings"] == was
        rig.answer(yes, lease)
        rig.drain()
    for attempt in queue.waiting(rig.commission):
        answers = dict.fromkeys(attempt.ending.measures["doubts"], "yes")
        queue.answer(actor=rig.lab.tester, attempt=attempt, answers=answers)
    return asked


@pytest.mark.slow
def test_one_plan_gives_the_same_grade_on_three_systems(new_rig, monkeypatch):
    skip_process_starts(monkeypatch)
    # Each commission would draw its own cases.
    monkeypatch.setattr("methods.levels.services.drafts.seed_of", lambda *_: 1)
    outcomes = {}
    for system in SYSTEMS:
        rig = new_rig()
        Device.objects.filter(id=rig.device.id).delete()
        with PracticePhone(speed=100_000, system=system) as phone:
            cases = without_pauses(rig)
            phone.inject("captcha")
            phone.inject("wrong")
            rig.start(cases, register_phone(rig.commission, phone, name=system))
            asked = attend(rig, phone)
            assert (rig.state, rig.auto_run.reason) == ("finished", "")
            assert ("prepare" in asked) == ("restore" in asked) == (system != "android")
            assert phone.state()["online"]
        stories = dict(zip((case.key for case in cases), rig.stories(cases), strict=True))
        rig.lab.finish(rig.commission)
        outcomes[system] = Evaluation.of(rig.commission).grade().level, stories
    level, stories = outcomes["android"]
    assert level == 1
    assert len(stories) > 30
    assert {story.partition(":")[0] for story in stories.values()} == {"passed"}
    assert "failed" in str(stories)
    assert "interrupted" in str(stories)
    assert outcomes["ios"] == outcomes["harmonyos"] == outcomes["android"]


def test_the_record_and_the_report_name_who_vouched(rig, client):
    rig.will(*[NeedsHands(questions.GO_OFFLINE, ["Installed"])] * 2, on="prepare")
    rig.will(finish(measures={"network_switched": True}))
    rig.start(rig.offline[:2])
    rig.drain()
    client.force_login(rig.lab.tester)
    page = client.get(rig.auto_run.get_absolute_url(), headers={"accept-language": "en"})
    assert questions.GO_OFFLINE.en in page.text
    for attempts in (0, 1):
        assert rig.auto_run.run.attempts.count() == attempts
        rig.answer(True)
        rig.drain()
    assert rig.state == "finished"
    assert [p.actor for p in rig.auto_run.run.preparations.all()] == [rig.lab.tester] * 2
    _heading, _why, table = annexes.vouched_conditions(rig)
    assert [row[1:] for row in table["rows"]] == [["Tester", questions.GO_OFFLINE.en]] * 2


def test_a_preparation_that_a_person_refuses_pauses_the_run(rig):
    rig.will(NeedsHands(questions.GO_OFFLINE), on="prepare")
    rig.start(rig.offline[:1])
    rig.drain()
    rig.answer(False, note="No SIM tool")
    rig.drain()
    assert (rig.state, rig.called("run")) == ("paused", [])
    assert "No SIM tool" in rig.auto_run.reason
    rig.send_command(control.resume)
    rig.drain()
    assert rig.state == "finished"


@pytest.mark.parametrize("yes", [True, False, None])
def test_a_device_counts_as_restored_only_on_a_yes(rig, yes):
    rig.will(*[NeedsHands(questions.PUT_BACK)] * 2, on="restore")
    rig.start(rig.offline[:1])
    rig.drain()
    if yes is None:
        # The next run does not wait for the answer, and asks again at its end.
        rig.start(rig.offline[1:2])
    else:
        rig.answer(yes)
    rig.drain()
    rig.device.refresh_from_db()
    assert rig.state == "finished"
    assert (rig.device.snapshot is None) == bool(yes)
    assert rig.auto_run.leases.count() == Lease.objects.count() == (yes is None)
    assert ("not put back" in rig.auto_run.reason) == (yes is False)
