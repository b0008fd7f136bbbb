import pytest

from accounts import keyring
from devices.engine import recovery
from jobs import outbox, scheduler, smtp


def test_the_first_checkpoint_follows_a_start_within_seconds(monkeypatch):
    waits = []

    def job():
        raise SystemExit

    monkeypatch.setattr(scheduler.time, "sleep", waits.append)
    monkeypatch.setattr(scheduler, "close_old_connections", lambda: None)
    with pytest.raises(SystemExit):
        scheduler._repeat(job, 600)
    assert sum(waits) <= 5


def test_a_failure_does_not_end_periodic_work(monkeypatch):
    failures = [ValueError, SystemExit]

    def work():
        raise failures.pop(0)

    monkeypatch.setattr(scheduler.time, "sleep", lambda _seconds: None)
    monkeypatch.setattr(scheduler, "close_old_connections", lambda: None)
    with pytest.raises(SystemExit):
        scheduler._repeat(work, 1)


def test_a_bench_recovers_lost_work_but_neither_signs_nor_mails():
    bench, server = set(scheduler.registered("worker")), set(scheduler.registered("server"))
    assert {outbox.sweep, recovery.sweep} <= bench
    assert {keyring.write_checkpoint, smtp.send_due} <= server - bench
