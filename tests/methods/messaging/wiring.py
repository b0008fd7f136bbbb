"""A chatbot registered with a lab, the real gateway, and tasks done on threads for a worker."""

import queue
import threading
import time
from contextlib import contextmanager
from decimal import Decimal
from pkgutil import resolve_name

from django.db import connection

from devices import registry
from labsite.celery import app
from methods.messaging.models import Conversation
from methods.messaging.operator import accounts, gateway, line
from methods.messaging.practice import transport

PATIENCE = 30


def connect(lab, commission, bot, origin, dialect="telecom", capacity=1):
    """Register `bot`, a `Transport`, and give it its credentials."""
    device = registry.save_device(
        actor=lab.tester,
        name=f"Agent {bot.server_port}",
        kind="maap",
        url=bot.url,
        sample=commission.samples.first(),
        options={"dialect": dialect},
        capacity=capacity,
        simulated=True,
    )
    account = accounts.register(actor=lab.manager, device=device, hosts=[bot.url], origin=origin)
    bot.connect(credentials_of(account))
    return account


def credentials_of(account):
    identity = accounts.identity(account)
    return transport.Account(dialect=account.dialect, address=account.address, **vars(identity))


class Puppet(transport.Transport):
    """A bot that only hands the test what it hears."""

    def __init__(self):
        self.heard = queue.Queue()
        super().__init__(0, self.heard.put)

    def next(self):
        return self.heard.get(timeout=PATIENCE)


class Quiet:
    def step(self, position): ...
    def alive(self): ...


def on_thread(work, *arguments):
    def run():
        try:
            work(*arguments)
        finally:
            connection.close()

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread


@contextmanager
def operating(monkeypatch):
    """Yields the gateway's origin."""
    threads = []

    def do(name, arguments, countdown):
        time.sleep(countdown or 0)
        resolve_name(name).run(*arguments)

    def send_task(name, arguments, countdown=None, **_options):
        threads.append(on_thread(do, name, arguments, countdown))

    monkeypatch.setattr(app, "send_task", send_task)
    with gateway.listening() as origin:
        yield origin
        for thread in threads:
            thread.join(PATIENCE)


def opened(account):
    fields = {"purpose": "run", "scripted": True, "dialect": account.dialect}
    return line.opened(Conversation.objects.create(account=account, **fields), Quiet())


def awaited(mailbox, kind, count=1):
    """The conversation's events of a kind, once there are so many."""
    deadline = time.monotonic() + PATIENCE
    while len(found := [e for e in mailbox.transcript().events if e.kind == kind]) < count:
        assert time.monotonic() < deadline, f"only {len(found)} of {count} {kind}"
        mailbox.wait(Decimal("0.1"))
    return found
