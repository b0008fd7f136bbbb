"""Two practice agents over real HTTP: one in test, with a fault, and one issued."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID, uuid4

from django.core.files.base import ContentFile

from common import extras
from devices.models import Device
from evaluations.models import Commission
from labsite.demo.cast import Cast, practice_device
from methods.messaging.models import ChatbotAccount
from methods.messaging.operator import accounts, gateway
from methods.messaging.planning import ConformityForm
from methods.messaging.practice import agent
from methods.messaging.practice.transport import Account as Credentials
from methods.messaging.services import inspections
from scoring import first_verdicts
from scoring.history import Evaluation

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
_APPLICABLE = {"6.1.1c", "6.3.1-suggestions", "6.5.5"}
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
    if extras.missing("messaging", "av"):
        return
    in_test = _commission(cast, "演示 5G 消息智能体 Demo Messaging Agent", "DA-1")
    cast.freeze(ConformityForm(in_test, data=_CHOICES))
    items = {case.key: case.item for case in Evaluation.of(in_test).outline.cases}
    _run(cast, in_test, _DEVICE, _FAULTS, [items[key] for key in _CASES])
    _inspect(cast, in_test, items["INSPECT-04"])

    issued = _commission(cast, "演示 5G 消息智能体 Lite Demo Messaging Agent Lite", "DA-2")
    offered = issued.pack.by_id.keys() - ConformityForm(issued).ruled_out.keys()
    short = {"left_out": sorted(offered - _APPLICABLE), "why": "演示：精简的检测方案 A short plan"}
    cast.freeze(ConformityForm(issued, data=_CHOICES | short))
    _run(cast, issued, uuid4(), [])
    for attempt in first_verdicts.unjudged(Evaluation.of(issued)):
        first_verdicts.judge_automatic_attempt(actor=cast.tester, attempt=attempt, outcome="pass")
    for case in filter(inspections.is_inspection, Evaluation.of(issued).outline.cases):
        _inspect(cast, issued, case.item)
    cast.issue(issued)


def _commission(cast: Cast, product: str, model: str) -> Commission:
    declared = {"waking": "chatbot", "other_modes": ["keyword"]}
    return cast.commission(
        "tcaici-126", product, model, _BUILD, "在线服务 Online service", declared=declared
    )


def _run(
    cast: Cast, commission: Commission, id: UUID, faults: list[str], items: list[str] | None = None
) -> None:
    bot = agent.serve(faults=faults)
    with gateway.listening() as origin, bot.line:
        device = cast.device(
            commission,
            device=Device(id=id, sample=commission.samples.get()),
            name=f"练习智能体 Practice agent {commission.model}",
            kind=accounts.KIND,
            url=bot.line.url,
            options={"dialect": "telecom"},
        )
        account = accounts.register(
            actor=cast.manager, device=device, hosts=[device.url], origin=origin
        )
        _connect(bot, account)
        cast.run(device, _BUILD, items)


def _inspect(cast: Cast, commission: Commission, item: str) -> None:
    capture = (
        '演示用的虚构记录 An invented record for the demo\n{"user": "6f1c…", "text": "你好"}\n'
    )
    points = commission.items.get(id=item).version.parsed.checklist
    inspections.record(
        actor=cast.tester,
        commission=commission,
        item=item,
        outcome="pass",
        confirmed=range(1, len(points) + 1),
        request_key="demo",
        evidence=[ContentFile(capture.encode(), "demo-capture.txt")],
    )


@contextmanager
def switched_on() -> Iterator[None]:
    """On a demo lab, serve its practice agent on a free loopback port until the block ends."""
    device = practice_device(id=_DEVICE)
    account = ChatbotAccount.objects.filter(device__in=device).first()
    if account is None:
        yield
        return
    bot = agent.serve(faults=_FAULTS)
    with bot.line:
        device.update(url=bot.line.url)
        account.hosts, account.origin = [bot.line.url.removeprefix("http://")], ""
        account.save(update_fields=["hosts", "origin"])
        _connect(bot, account)
        yield


def _connect(bot: agent.Agent, account: ChatbotAccount) -> None:
    identity = vars(accounts.identity(account))
    bot.line.connect(Credentials(dialect=account.dialect, address=account.address, **identity))
