"""A 5G messaging commission in test: the practice agent, with one fault, over real HTTP."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.core.files.base import ContentFile

from devices import registry
from devices.models import Device
from devices.practice.chatbot import agent
from devices.practice.chatbot.transport import Account as Credentials
from labsite.demo.cast import Cast, practice_device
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
    commission = cast.commission(
        "tcaici-126",
        "演示 5G 消息智能体 Demo Messaging Agent",
        "DA-1",
        _BUILD,
        "在线服务 Online service",
        declared={"waking": "chatbot", "other_modes": ["keyword"]},
    )
    cast.freeze(ConformityForm(commission, data=_CHOICES))
    work, sample = Work.of(commission), commission.samples.get()
    items = {case.key: case.item for case in work.outline.cases}
    with gateway.listening() as origin, _agent() as bot:
        device = registry.save_device(
            actor=cast.tester,
            device=Device(id=_DEVICE, sample=sample),
            name="练习智能体 Practice agent",
            kind=accounts.KIND,
            url=bot.line.url,
            options={"dialect": "telecom"},
            sample=sample,
            simulated=True,
        )
        hosts = [device.url]
        _connect(
            bot, accounts.register(actor=cast.manager, device=device, hosts=hosts, origin=origin)
        )
        cast.run(device, _BUILD, [items[key] for key in _CASES])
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
    device = practice_device(id=_DEVICE)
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
