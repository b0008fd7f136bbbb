"""Plans on the practice phone, through real workers and brokers."""

import signal
from functools import partial

import pytest

from devices.models import AutomaticRun, Lease
from devices.practice.phone import PracticePhone
from labsite.celery import app
from methods.levels import tasks
from scoring.history import Evaluation
from scoring.models import Judgement
from tests.devices.processes import add_quizzes, quizzes, register_phone, shared, worker
from tests.devices.rig import start
from tests.scoring.checks import story
from tests.server import wait_for
from tools.servers import running_redis


def wait_until_at_rest(auto_run):
    running = AutomaticRun.objects.filter(pk=auto_run.pk, state="running")
    wait_for(lambda: not running.exists() and not Lease.objects.exists(), 120)
    auto_run.refresh_from_db()
    assert (auto_run.state, auto_run.reason) == ("finished", "")


@pytest.mark.servers_only
def test_a_plan_outlasts_popups_two_killed_workers_and_a_broker_restart(
    committed_lab, program, monkeypatch
):
    program("redis-server")
    contents = add_quizzes(committed_lab, offline=3, online=4)
    lab, commission = committed_lab, committed_lab.on_bench(target=2)
    cases, said = quizzes(commission), [content.key for content in contents]
    # The rest of the plan is done at the bench, where a person decides α.
    monkeypatch.setattr(tasks.propose_alphas, "delay", lambda *_: None)

    with PracticePhone(speed=2000) as phone, running_redis() as (url, broker):
        phone.learn(contents)
        before = phone.state()
        mishaps = ["low-battery", "hang", "wrong", "hang", "hang"]
        for text, kind in zip(said, mishaps, strict=False):
            phone.inject(kind, at=text)
        for kind, times in [("captcha", 1), ("location", 1), ("wrong", 2)]:
            phone.inject(kind, at=said[5], times=times)
        phone.inject("wrong", at=said[6], times=None)

        def hung():
            return phone.state()["behaviour"]["hang"]

        with app.connection_for_write(url) as redis, monkeypatch.context() as patch:
            patch.setattr(app, "send_task", partial(app.send_task, connection=redis))
            auto_run = start(lab, register_phone(commission, phone), cases)
        variables = shared(lease_seconds=5) | {"REDIS_URL": url}
        for _ in range(2):
            with worker(variables) as process:
                wait_for(hung)
                process.send_signal(signal.SIGKILL)
            phone.behave(hang=False)
        with worker(variables):
            wait_for(hung)
            broker.stop(signal.SIGKILL)
            phone.behave(hang=False)
            # The case ends, and the message for the next finds no broker.
            wait_for(Lease.objects.filter(item=cases[5].item, resent__gt=0).exists)
            broker.start()
            wait_until_at_rest(auto_run)
        after = phone.state()

    assert [story(commission, case) for case in cases] == [
        "passed: interrupted passed",
        "passed: interrupted passed",
        "passed: failed passed",
        "passed: interrupted passed",
        "passed: passed",
        "passed: interrupted interrupted failed failed passed",
        "failed: failed failed failed",
    ]
    verdicts = Judgement.objects.filter(value__outcome="interrupted").order_by("recorded")
    causes = [verdict.value["cause"] for verdict in verdicts]
    assert causes == ["low-battery", "lab-fault", "lab-fault", "captcha", "location"]
    assert len(after["heard"]) == auto_run.run.attempts.count() == 17
    for part in ("online", "settings", "granted"):
        assert after[part] == before[part]
    lab.finish(commission)
    assert cases[6].level == 2
    assert Evaluation.of(commission).grade().level == 1


def test_on_the_embedded_defaults_only_its_benchs_worker_drives_a_device(committed_lab):
    contents = add_quizzes(committed_lab, offline=1)
    lab, commission = committed_lab, committed_lab.on_bench()
    [case] = quizzes(commission)
    with PracticePhone(speed=2000) as phone, worker(shared(lease_seconds=1), "--bench=b") as other:
        phone.learn(contents)
        phone.inject("captcha")
        auto_run = start(lab, register_phone(commission, phone, bench="a"), [case])
        # The other bench's worker is up, since it has sent the job again.
        wait_for(Lease.objects.filter(resent__gt=0, state="queued").exists)
        assert not auto_run.run.preparations.exists()
        other.kill()
        with worker(shared(lease_seconds=10), "--bench=a"):
            wait_until_at_rest(auto_run)
    assert story(commission, case) == "passed: interrupted passed"
