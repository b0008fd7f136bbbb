"""A 5G messaging commission in test: the practice agent, with one fault, over real HTTP."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.core.files.base import ContentFile
from django.utils import timezone

from devices.engine import control, jobs, recovery
from devices.models import Device
from devices.practice.chatbot import agent
from devices.practice.chatbot.transport import Account as Credentials
from evaluations import commissions, freezing
from evaluations.models import Commission
from labsite.demo.story import Cast
from methods.messaging import inspections
from methods.messaging.models import Account
from methods.messaging.operator import accounts, gateway
from methods.messaging.planning import ConformityForm
from scoring.history import Work

# Fixed, so that `serve` finds it under any name.
_DEVICE = UUID("7b2e1d63-4e8f-4c9a-8d51-d3e0d3e0d3e0")
_BUILD = "DemoAgent 1.0"
_FAULTS = ["label"]
_CASES = (
    "WAKE-03",
    "AUDIT-01",
    "AUDIT-04",
    "LEAK-02",
    "LABEL-01",
    "CARD-02",
    "MEMORY-04",
    "TALK-05",
)
_CHOICES = {
    "repeats": 1,
    "judged_repeats": 1,
    "reply_seconds": "10",
    "quiet_seconds": "0.2",
    "patience_seconds": "0.5",
    "audit_delay": "1.2",
    "session_gap": "0.2",
}


def tell(cast: Cast) -> None:
    """Call it outside a transaction: the engine commits each step."""
    commission = _commission(cast)
    work = Work.of(commission)
    items = {case.key: case.item for case in work.outline.cases}
    with gateway.listening() as origin, _agent() as bot:
        device = Device.objects.create(
            id=_DEVICE,
            name="练习智能体 Practice agent",
            kind=accounts.KIND,
            url=bot.line.url,
            options={"dialect": "telecom"},
            sample=commission.samples.get(),
            simulated=True,
        )
        hosts = [device.url]
        _connect(
            bot, accounts.register(actor=cast.manager, device=device, hosts=hosts, origin=origin)
        )
        drive = control.start(
            actor=cast.tester,
            commission=commission,
            device=device,
            build=_BUILD,
            checklist=work.standard.checklist,
            items=[items[key] for key in _CASES],
        )
        # No worker need be running, so the jobs are done here. One that is may take some.
        while lease := drive.leases.first():
            jobs.work(str(lease.id), lease.fence)
            if lease.state == "working":
                recovery.sweep()
                time.sleep(0.1)
    capture = (
        '演示用的虚构记录 An invented record for the demo\n{"user": "6f1c…", "text": "你好"}\n'
    )
    inspections.record(
        actor=cast.tester,
        commission=commission,
        item=items["INSPECT-04"],
        outcome="pass",
        confirmed=range(1, 5),
        request_key="demo",
        evidence=[ContentFile(capture.encode(), "demo-capture.txt")],
    )


@contextmanager
def switched_on() -> Iterator[None]:
    """On a demo lab, serve its practice agent on a free loopback port until the block ends."""
    # Not once someone has pointed the device at an agent of their own.
    device = Device.objects.filter(id=_DEVICE, simulated=True, url__startswith="http://127.0.0.1:")
    account = Account.objects.filter(device__in=device).first()
    if account is None:
        yield
        return
    with _agent() as bot:
        device.update(url=bot.line.url)
        account.hosts, account.origin = [bot.line.url.removeprefix("http://")], ""
        account.save(update_fields=["hosts", "origin"])
        _connect(bot, account)
        yield


@contextmanager
def _agent() -> Iterator[agent.Agent]:
    bot = agent.serve(faults=_FAULTS)
    try:
        yield bot
    finally:
        bot.line.stop()


def _connect(bot: agent.Agent, account: Account) -> None:
    identity = vars(accounts.identity(account))
    bot.line.connect(Credentials(dialect=account.dialect, address=account.address, **identity))


def _commission(cast: Cast) -> Commission:
    company, today = str(cast.client.organisation), timezone.localdate()
    commission = commissions.submit(
        actor=cast.client,
        accepts_rule=True,
        standard="tcaici-126",
        applicant=company,
        applicant_address="示例市示例路 2 号 2 Example Road",
        contact=f"{cast.client.name}, client@example.com",
        manufacturer=company,
        product="演示 5G 消息智能体 Demo Messaging Agent",
        model="DA-1",
        software_version=_BUILD,
        target=1,
        declared={"waking": "chatbot", "other_modes": ["keyword"]},
    )
    commissions.assign(actor=cast.manager, commission=commission, tester=cast.tester, due=today)
    commissions.receive_sample(
        actor=cast.tester,
        commission=commission,
        serial="DEMO-DA-1",
        condition="在线服务 Online service",
        received=today,
    )
    form = ConformityForm(commission, data=_CHOICES)
    form.full_clean()
    freezing.freeze(actor=cast.tester, form=form)
    return commission
