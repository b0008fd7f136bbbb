"""Work for a worker is done in the end, whatever happens to its message or its worker."""

import socket
from datetime import timedelta

import pytest
from django.db.models import F
from kombu.exceptions import OperationalError

from jobs import outbox
from jobs.models import PendingTask
from labsite.celery import FailFastCelery, app

NAME = f"{__name__}.job"
acts = []


class Killed(BaseException):
    """Ends a job as SIGKILL would: nothing is recorded."""


@outbox.task
def job(_argument):
    acts.pop(0)()


def raising(error):
    def act(*_arguments, **_options):
        raise error

    return act


@pytest.fixture
def broker(db, monkeypatch, django_capture_on_commit_callbacks):
    class Broker:
        messages, down = [], False

        def send_task(self, _name, arguments, *_more, queue=None, **_options):
            if self.down:
                raise OperationalError
            self.messages.append((*arguments, queue))

        def ask(self, argument="a", **options):
            with django_capture_on_commit_callbacks(execute=True):
                outbox.send(NAME, argument, **options)

        def deliver(self, act=lambda: None):
            acts.append(act)
            job(self.messages.pop(0)[0])

        def sweep_after(self, seconds):
            PendingTask.objects.update(due=F("due") - timedelta(seconds=seconds))
            outbox.sweep()

    acts.clear()
    monkeypatch.setattr(app, "send_task", (broker := Broker()).send_task)
    monkeypatch.setattr(outbox, "import_string", {NAME: job}.get)
    return broker


def test_a_job_that_found_no_broker_is_sent_as_soon_as_there_is_one(broker):
    broker.down = True
    broker.ask(queue="bench-east")
    for _ in range(5):
        broker.sweep_after(21)
    broker.down = False
    broker.sweep_after(0)
    assert broker.messages == [("a", "bench-east")]
    broker.deliver()
    assert not acts
    assert not PendingTask.objects.exists()


def test_a_lost_message_is_sent_again_at_doubling_intervals(broker):
    broker.ask()
    counts = []
    for seconds in (15, 6, 35, 6):
        broker.sweep_after(seconds)
        counts.append(len(broker.messages))
    assert counts == [1, 2, 2, 3]


def test_a_long_job_is_not_sent_again_while_its_worker_lives(broker):
    broker.ask()
    broker.deliver(lambda: broker.sweep_after(1000))
    assert not broker.messages


@pytest.mark.parametrize("mishap", [Killed, ValueError])
def test_a_job_is_started_three_times_at_most(broker, mishap):
    broker.ask()
    for _ in range(outbox.MOST_STARTS):
        with pytest.raises(mishap):
            broker.deliver(raising(mishap))
        broker.sweep_after(1000)
    assert not broker.messages
    assert not PendingTask.objects.exists()


def test_requests_that_come_during_a_job_are_met_by_one_more_run_after_it(broker):
    order = []

    def first():
        for _ in range(3):
            broker.ask()
            job(broker.messages.pop()[0])
        acts.append(lambda: order.append("second"))
        order.append("first")

    broker.ask()
    broker.ask("b")
    broker.deliver(first)
    assert order == ["first", "second"]
    assert PendingTask.objects.get().arguments == ["b"]


def test_a_sender_tries_a_silent_broker_once_and_then_leaves_it_alone(monkeypatch):
    monkeypatch.setattr("labsite.celery._PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr("labsite.celery._REST_SECONDS", 600)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"redis://127.0.0.1:{silent.getsockname()[1]}"
        with FailFastCelery(broker=url, set_as_current=False, fixups=[]) as sender:
            for _ in range(3):
                with pytest.raises(OperationalError):
                    sender.send_task(NAME, retry=False)
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()
