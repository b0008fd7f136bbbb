"""The run engine, one delivery at a time."""

import re
from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse

from audit import files
from common.errors import Refusal
from devices.adapters.contract import DeviceError, Outage
from devices.engine import control, heartbeat, jobs
from devices.models import AutomaticRun, Device, Lease
from devices.practice.phone import PracticePhone
from devices.status import status_of
from evaluations import commissions, library
from evaluations.models import CaseVersion
from methods.levels.rules.generation import score_output
from methods.levels.services import drafts
from scoring import bench, first_verdicts
from scoring.history import Evaluation
from scoring.models import Attempt, Evidence, Judgement, Voiding
from tests.devices.processes import add_quizzes, quizzes, register_phone
from tests.devices.rig import Killed, Rig, Scripted, finish, install, question, register
from tests.routes import visitor
from web.languages import for_reader

PASSED, UNTOUCHED = "passed: passed", "open:"
POPUP = finish("interrupted", cause="captcha")


@pytest.fixture
def new_rig(lab, monkeypatch):
    # The test's transaction never commits, and a heartbeat's connection could not see into it.
    monkeypatch.setattr(transaction, "on_commit", lambda call, **_: call())
    monkeypatch.setattr(heartbeat, "_INTERVAL", 3600)
    return lambda target=1: install(Rig(lab, target), monkeypatch)


@pytest.fixture
def rig(new_rig):
    return new_rig()


def verdicts():
    return Judgement.objects.filter(dimension="verdict").order_by("recorded")


@pytest.mark.servers
def test_a_run_prepares_each_side_follows_the_attempt_rules_and_restores(rig):
    cases = [*rig.offline[:2], rig.online[0]]
    rig.will(finish("fail"), POPUP, finish(), *[finish("fail")] * 3)
    rig.start(cases)
    rig.drain()
    assert rig.stories(cases) == [
        "passed: failed interrupted passed",
        "failed: failed failed failed",
        PASSED,
    ]
    assert rig.called("prepare") == ["on-device", "device-cloud"]
    assert len(rig.called("snapshot")) == 1
    assert rig.calls[-1] == ("restore", {"wifi": True})
    assert (rig.state, Lease.objects.count(), Device.objects.get().snapshot) == (
        "finished",
        0,
        None,
    )
    assert (status_of(rig.auto_run).done, status_of(rig.auto_run).total) == (3, 3)


def test_a_message_delivered_twice_is_worked_once(rig):
    rig.start(cases := rig.offline[:2])
    rig.deliver()
    first = rig.messages[0]
    rig.will(lambda *_: jobs.execute(*first) or finish())
    while rig.messages:
        message = rig.messages[0]
        rig.deliver()
        jobs.execute(*message)
    assert rig.stories(cases) == [PASSED] * 2
    assert [len(rig.called(method)) for method in ("run", "restore")] == [2, 1]


def test_a_lost_message_is_sent_again_ever_less_often(rig):
    rig.start(cases := rig.offline[:1])
    rig.messages.clear()
    sent = []
    for seconds in (19, 2, 21, 21):
        rig.sweep_after(seconds)
        sent.append(len(rig.messages))
    assert sent == [0, 1, 1, 2]
    assert status_of(rig.auto_run).activities[0].unclaimed
    rig.drain()
    assert (rig.stories(cases), rig.called("prepare")) == ([PASSED], ["on-device"])


def test_a_lost_worker_leaves_one_interruption_and_uses_no_attempt(rig):
    rig.will(finish("fail"), finish("fail"), Killed())
    rig.start(cases := rig.offline[:1])
    rig.drain()
    rig.sweep_after(19)
    assert rig.stories(cases) == ["open: failed failed running"]
    # Long past the case's time limit, which must not turn the lab's fault into a failure.
    Lease.objects.update(device_seconds=9999)
    rig.sweep_after(9999)
    rig.sweep_after(0)
    rig.drain()
    assert rig.stories(cases) == ["passed: failed failed interrupted passed"]
    assert verdicts()[2].value == {"outcome": "interrupted", "cause": "lab-fault"}


@pytest.mark.servers
def test_a_worker_that_comes_back_late_cannot_write(rig):
    def outlived(job, watcher):
        rig.sweep_after(21)
        rig.drain()
        return finish("fail", evidence=[("late.txt", b"late")])

    rig.will(outlived)
    rig.start(cases := rig.offline[:1])
    rig.drain()
    assert (rig.stories(cases), rig.state) == (["passed: interrupted passed"], "finished")
    assert not Evidence.objects.exists()


def test_a_case_is_not_tried_again_unasked_where_that_is_not_safe(rig, monkeypatch):
    monkeypatch.setattr(Scripted, "retry_is_safe", False)
    rig.will(Killed())
    rig.start(cases := rig.offline[:1])
    rig.drain()
    rig.sweep_after(21)
    rig.drain()
    assert (rig.stories(cases), rig.state) == (["open: interrupted"], "paused")
    assert "Check the device" in rig.auto_run.reason
    rig.send_command(control.resume)
    rig.drain()
    assert rig.stories(cases) == ["passed: interrupted passed"]


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (Outage("Down"), "vendor-outage"),
        (DeviceError("Unplugged"), "lab-fault"),
        (finish("interrupted", cause="earthquake"), "other"),
    ],
)
def test_an_interruption_is_recorded_under_its_own_cause(rig, act, cause):
    rig.will(act)
    rig.start(rig.offline[:1])
    rig.drain()
    first = Judgement.objects.get(attempt__seq=1, dimension="verdict")
    assert first.value == {"outcome": "interrupted", "cause": cause}


def test_three_interruptions_in_a_row_pause_and_the_third_waits_for_a_reviewer(rig):
    rig.will(POPUP, RuntimeError("secret"), POPUP)
    rig.start(cases := rig.offline[:2])
    rig.drain()
    assert rig.stories(cases) == ["review: interrupted interrupted review", UNTOUCHED]
    assert rig.state == "paused"
    assert re.match("3 interruptions in a row.*Captcha", for_reader(rig.auto_run.reason))
    assert not rig.auto_run.events.filter(text__contains="secret").exists()
    rig.send_command(control.resume)
    rig.drain()
    assert (rig.stories(cases)[1], rig.state) == (PASSED, "finished")


def test_a_device_that_cannot_be_prepared_or_restored_says_why(rig):
    rig.will(*[DeviceError("Unlock it.")] * 3, on="prepare")
    rig.will(*[DeviceError("Plug it in.")] * 3, on="restore")
    rig.start(cases := rig.offline[:1])
    rig.drain()
    assert (rig.stories(cases), rig.state) == ([UNTOUCHED], "paused")
    assert rig.auto_run.reason.endswith("Unlock it.")
    rig.send_command(control.cancel)
    rig.drain()
    assert rig.state == "cancelled"
    assert for_reader(rig.auto_run.reason) == "The device was not put back as it was: Plug it in."
    # The next run puts back the state from before the first.
    rig.start(cases)
    rig.drain()
    assert (len(rig.called("snapshot")), Device.objects.get().snapshot) == (1, None)


def test_a_run_started_while_the_device_is_being_restored_waits_its_turn(rig):
    rig.start(rig.offline[:1])
    rig.deliver(2)
    rig.start(cases := rig.offline[1:2])
    assert [lease.job for lease in Lease.objects.all()] == ["restore"]
    rig.drain()
    assert (rig.stories(cases), len(rig.called("restore"))) == ([PASSED], 2)


def test_a_void_attempt_is_not_counted_and_the_device_is_prepared_again(rig):
    rig.will(finish("void", note="The internet was reachable."))
    rig.start(cases := rig.offline[:1])
    rig.drain()
    assert rig.stories(cases) == ["passed: void passed"]
    assert rig.called("prepare") == ["on-device"] * 2
    assert Voiding.objects.get().reason == "The internet was reachable."


def test_a_room_out_of_range_pauses_the_run_until_it_is_put_right(rig):
    rig.start(cases := rig.offline[:2])
    rig.deliver(2)
    rig.lab.prepare(rig.commission, "on-device", temperature=40)
    rig.drain()
    assert (rig.stories(cases), rig.state) == ([PASSED, UNTOUCHED], "paused")
    assert "The room is out of range" in rig.auto_run.reason
    rig.lab.prepare(rig.commission, "on-device")
    rig.send_command(control.resume)
    rig.drain()
    assert (rig.stories(cases), rig.state) == ([PASSED] * 2, "finished")


def test_a_pause_lets_the_case_under_way_end_and_starts_no_other(rig):
    rig.will(lambda *_: rig.send_command(control.pause) or finish())
    rig.start(cases := rig.offline[:2])
    rig.drain()
    assert (rig.stories(cases), rig.state) == ([PASSED, UNTOUCHED], "paused")
    rig.send_command(control.resume)
    rig.deliver()
    rig.send_command(control.pause)
    rig.drain()
    assert (rig.stories(cases), Lease.objects.count()) == ([PASSED, UNTOUCHED], 0)
    for person in (rig.lab.client, rig.lab.reviewer):
        with pytest.raises(PermissionDenied):
            control.resume(actor=person, auto_run=rig.auto_run)


def test_a_question_waits_without_a_worker_and_is_answered_once(rig):
    rig.will(question("ask", evidence=[("a.png", b"a")]), question(resume_at=2))
    rig.start(cases := rig.offline[:1])
    rig.drain()
    rig.sweep_after(3 * 86400)
    assert (rig.stories(cases), len(rig.messages)) == (["open: running"], 0)
    first = Lease.objects.get()
    rig.answer(True, first)
    rig.drain()
    with pytest.raises(Refusal, match="already been answered"):
        rig.answer(True, first)
    rig.answer(True)
    rig.drain()
    assert rig.stories(cases) == [PASSED]
    resumed = [(job.position, job.memory) for job in rig.called("run")]
    assert resumed == [(0, {}), (1, {"page": 7}), (2, {"page": 7})]
    assert (verdicts().get().judge, Evidence.objects.get().name) == (rig.lab.tester, "a.png")


def test_a_yes_that_nothing_shows_waits_at_the_bench_for_its_observation(rig):
    rig.will(question(), finish(), question(evidence=[("a.png", b"a")]), finish())
    rig.start(cases := rig.offline[:2])
    for _case in cases:
        rig.drain()
        rig.answer(True)
    rig.drain()
    assert (rig.stories(cases), rig.state) == (["open: stopped", PASSED], "finished")
    [attempt] = first_verdicts.unjudged(Evaluation.of(rig.commission))
    by = {"actor": rig.lab.tester, "attempt": attempt, "outcome": "pass"}
    with pytest.raises(Refusal, match="needs an observation"):
        first_verdicts.give_verdict(**by)
    for _sent in range(2):
        assert first_verdicts.give_verdict(**by, observation="The light is on.").state == "passed"
    with pytest.raises(Refusal, match="already has a verdict"):
        first_verdicts.give_verdict(**by | {"outcome": "fail"})
    assert verdicts().filter(attempt=attempt).count() == 1


def test_a_client_cannot_open_a_runs_evidence_of_the_labs_case(rig):
    rig.will(finish("fail", evidence=[("screen.txt", b"what was said")]))
    rig.start(rig.offline[:1])
    rig.drain()
    url = reverse("evidence", args=[Evidence.objects.get(name="screen.txt").id])
    readers = (rig.lab.tester, rig.lab.client)
    assert [visitor(reader).get(url).status_code for reader in readers] == [200, 404]


def test_a_no_fails_a_judgement_but_leaves_an_errand_for_the_bench(rig):
    rig.will(question(), question(resume_at=99), finish("fail"), finish(), question("ask"))
    rig.start(cases := rig.offline[:2])
    for yes in (False, True, False):
        rig.drain()
        rig.answer(yes, note="Seen")
    rig.drain()
    assert rig.stories(cases) == ["passed: failed failed passed", "open: interrupted"]
    # The second failure is the script's, although a person had said yes on the way.
    assert [(v.judge, v.note.endswith("the expected result. Seen")) for v in verdicts()[:2]] == [
        (rig.lab.tester, True),
        (None, False),
    ]
    assert rig.state == "finished"


def test_cancelling_ends_a_waiting_attempt_and_restores_the_device(rig):
    rig.will(question())
    rig.start(cases := rig.offline[:2])
    rig.drain()
    rig.send_command(control.cancel)
    rig.send_command(control.cancel)
    rig.drain()
    assert (rig.stories(cases), rig.state) == (["open: interrupted", UNTOUCHED], "cancelled")
    assert len(rig.called("restore")) == 1
    with pytest.raises(Refusal, match="The run is over"):
        rig.send_command(control.resume)


def test_a_cancelled_runs_progress_stays_when_others_finish_its_cases(rig):
    rig.start(cases := rig.offline[:2])
    rig.send_command(control.cancel)
    rig.drain()
    rig.lab.prepare(rig.commission, cases[0].side)
    rig.lab.attempt(rig.commission, cases[0])
    found = status_of(AutomaticRun.objects.get())
    assert (found.done, found.total) == (0, 2)


@pytest.mark.servers
def test_text_that_no_database_keeps_does_not_lose_the_attempt(rig):
    odd = "a\0b\ud800"
    rig.will({odd: [odd]}, on="snapshot")
    rig.will([odd], on="prepare")
    rig.will(DeviceError(odd), question(output=odd, memory={"said": [odd]}))
    rig.will(finish(output=odd, note=odd))
    rig.start(cases := rig.offline[:1])
    rig.drain()
    rig.answer(True)
    rig.drain()
    assert rig.stories(cases) == ["passed: interrupted passed"]
    assert Attempt.objects.get(seq=2).ending.output == "a\ufffdb?"


def test_a_device_takes_as_many_cases_as_its_capacity_but_of_one_side(rig):
    Device.objects.update(capacity=3)
    rig.start(cases := [*rig.offline[:4], rig.online[0]])
    held = []
    while rig.messages:
        rig.deliver()
        held.append([(lease.job, lease.side) for lease in Lease.objects.all()])
    assert max(map(len, held)) == 3
    assert all(len(set(leases)) <= 1 for leases in held)
    assert rig.stories(cases) == [PASSED] * 5


def test_one_lost_worker_with_many_slots_does_not_pause_the_run(rig):
    Device.objects.update(capacity=4)
    rig.will(*[Killed()] * 4)
    rig.start(cases := rig.offline[:4])
    rig.drain()
    rig.sweep_after(21)
    rig.drain()
    assert (rig.stories(cases), rig.state) == (["passed: interrupted passed"] * 4, "finished")


def test_two_devices_share_a_commissions_cases_without_doubling_one(rig):
    auto_runs = [
        rig.start(rig.offline[:4]),
        rig.start(rig.offline[:4], register(rig.commission, "B")),
    ]
    with pytest.raises(Refusal, match="already has a run"):
        rig.start(rig.offline[:4])
    rig.drain()
    assert rig.stories(rig.offline[:4]) == [PASSED] * 4
    assert [auto_run.run.attempts.count() for auto_run in auto_runs] == [2, 2]


def test_the_bench_and_a_run_share_cases_and_their_limit_of_attempts(rig):
    lab, cases = rig.lab, rig.offline[:3]
    for _ in range(2):
        lab.attempt(rig.commission, cases[1], "fail")
    rig.will(finish("fail"), question(evidence=[("a.png", b"a")]))
    rig.start(cases)
    rig.deliver()
    at_the_bench = lab.start(rig.commission, cases[0])
    rig.drain()
    with pytest.raises(Refusal, match="already under way"):
        lab.start(rig.commission, cases[2])
    with pytest.raises(Refusal, match="ends its own attempts"):
        bench.judge(actor=lab.tester, attempt=Lease.objects.get().attempt, outcome="pass")
    bench.judge(actor=lab.tester, attempt=at_the_bench, outcome="fail")
    rig.answer(True)
    rig.drain()
    assert rig.stories(cases) == ["passed: failed passed", "failed: failed failed failed", PASSED]


def test_a_case_that_a_revised_plan_replaces_is_left_out(rig):
    by = {"actor": rig.lab.tester, "commission": rig.commission}
    rig.start(cases := rig.offline[:3])
    rig.deliver(2)
    changed = CaseVersion.objects.get(items=cases[1].item).parsed.model_copy(
        update={"time_limit": 77}
    )
    library.save_cases(actor=rig.lab.tester, standard=rig.commission.standard, contents=[changed])
    drafts.revise(**by)
    drafts.freeze(**by, reason="A shorter limit")
    rig.drain()
    assert (rig.stories(cases[::2]), rig.state) == ([PASSED] * 2, "finished")
    assert (Attempt.objects.count(), status_of(rig.auto_run).total) == (2, 2)


def test_a_new_build_pauses_the_run_and_leaves_its_progress_as_it_was(rig):
    rig.start(rig.offline[:2])
    rig.deliver(2)
    rig.lab.start_run(rig.commission, "2.0")
    rig.drain()
    assert (rig.state, Attempt.objects.count(), status_of(rig.auto_run).done) == ("paused", 1, 1)
    with pytest.raises(Refusal, match=r"moved on to build 2\.0"):
        rig.send_command(control.resume)


def test_a_commission_ended_early_takes_no_further_attempt(rig):
    rig.start(rig.offline[:2])
    rig.deliver(2)
    commissions.end_early(actor=rig.lab.client, commission=rig.commission, reason="Withdrawn")
    rig.drain()
    assert (rig.state, Attempt.objects.count()) == ("paused", 1)


def test_a_simulated_device_cannot_run_unmarked(rig):
    Device.objects.update(simulated=False)
    rig.start(rig.offline[:1])
    rig.drain()
    assert (rig.state, Attempt.objects.count()) == ("cancelled", 0)
    assert Device.objects.get().simulated


def test_a_sample_that_the_rig_cut_short_is_scored_and_not_sent_to_the_model(new_rig):
    rig = new_rig(target=3)
    rig.will(DeviceError("The cable is out."))
    rig.start(rig.samples[:1])
    rig.deliver(2)
    judged = Attempt.objects.get().judgements.values_list("dimension", "value")
    [(first, verdict), (second, score)] = judged
    assert (first, verdict["outcome"]) == ("verdict", "interrupted")
    assert (second, score["characters"]) == ("score", 0)
    assert not rig.called("methods.levels.tasks.propose_alphas")


def test_a_samples_output_goes_to_the_text_metrics(new_rig):
    rig = new_rig(target=3)
    case = rig.samples[0]
    text = CaseVersion.objects.get(items=case.item).parsed.sample
    reference = text.references[0]
    rig.will(POPUP, finish(output=reference, measures={"polling_error": Decimal("0.02")}))
    rig.start([case])
    rig.drain()
    attempt = Attempt.objects.get(seq=2)
    assert attempt.ending.measures == {"seconds": "1", "polling_error": "0.02"}
    tasks = Evaluation.of(rig.commission).grade().tasks
    [sample] = [s for task in tasks for s in task.samples if s.result.case.item == case.item]
    assert sample.result.deciding.record.calls["score"][0].value == score_output(text, reference)
    assert len(rig.called("methods.levels.tasks.propose_alphas")) == 1


def test_what_is_written_for_the_client_quotes_no_utterance_and_no_expected_answer(lab, new_rig):
    add_quizzes(lab, offline=1)
    rig = new_rig()
    with PracticePhone(speed=5000, wrong=True) as phone:
        rig.start(cases := quizzes(rig.commission), register_phone(rig.commission, phone))
        rig.drain()
    assert rig.stories(cases) == ["failed: failed failed failed"]
    assert {for_reader(v.note) for v in verdicts()} == {
        "Step 4: The reply was not the expected one."
    }
    logs = [files.read(file.sha256).decode() for file in Evidence.objects.filter(name="log.txt")]
    assert len(logs) == 3
    assert not re.search("Marigold|word for", "".join(logs))
    assert rig.auto_run.events.filter(text__contains="Marigold").count() == 3


@pytest.mark.servers
def test_a_job_that_mixes_a_run_with_the_bench_is_issued(rig):
    rig.will(POPUP, finish("void", note="Online"), question(evidence=[("a.png", b"a")]))
    rig.start(rig.offline + rig.online)
    rig.drain()
    rig.answer(True)
    rig.drain()
    rig.lab.finish(rig.commission)
    assert rig.lab.issued(rig.commission).certificate
    assert Evaluation.of(rig.commission).grade().level == 1


def test_a_report_lists_each_automatic_run_once(rig):
    for build in "123":
        rig.start(rig.offline[:1], build=build)
        rig.drain()
    commissions.end_early(actor=rig.lab.client, commission=rig.commission, reason="Enough")
    first = rig.lab.issued(rig.commission).content["en"]["report"]["sections"][1]
    runs = [(row[0], row[2]) for row in first["blocks"][-1]["rows"]]
    assert runs == [("Automatic 1", "1"), ("Automatic 2", "2"), ("Automatic 3", "3")]
    assert rig.auto_run.number == 3
