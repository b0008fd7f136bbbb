"""An in-car assistant whose second build breaks navigation."""

from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal
from typing import Any

from django.utils import timezone

from devices import registry
from devices.adapters.contract import Reply
from devices.adapters.http import mapping
from devices.practice.assistant import OPTIONS, PORT, PracticeAssistant
from evaluations import commissions, freezing
from evaluations.models import Commission
from labsite.demo.story import Cast
from methods.voice import asking, results
from methods.voice.planning import VoicePlanForm

# The builds, and the cases that an outage cost each.
_BUILDS = {"1.0": (), "1.1": ("VA-201", "VA-202", "VA-203")}


def tell(cast: Cast) -> None:
    company, today = str(cast.client.organisation), timezone.localdate()
    commission = commissions.submit(
        actor=cast.client,
        accepts_rule=True,
        standard="voice-assistant",
        applicant=company,
        applicant_address="示例市示例路 2 号 2 Example Road",
        contact=f"{cast.client.name}, client@example.com",
        manufacturer=company,
        product="演示车载助手 Demo Car Assistant",
        model="DV-1",
        software_version="1.0",
        target=1,
    )
    due = today + timedelta(days=21)
    commissions.assign(actor=cast.manager, commission=commission, tester=cast.tester, due=due)
    by: dict[str, Any] = {"actor": cast.tester, "commission": commission}
    sample = commissions.receive_sample(
        **by, serial="DEMO-DV-1", condition="测试接口 Test endpoint", received=today
    )
    form = VoicePlanForm(commission, data={})
    form.full_clean()
    freezing.freeze(actor=cast.tester, form=form)
    for build in _BUILDS:
        listed = list(_answers(commission, build))
        results.enter(
            **by, sample=sample, build=build, listed=listed, request_key="demo", simulated=True
        )
    registry.save_device(
        actor=cast.tester,
        name="练习车载助手 Practice car assistant",
        kind="http",
        url=f"http://127.0.0.1:{PORT}/",
        sample=sample,
        options=OPTIONS,
        capacity=4,
        simulated=True,
    )


def _answers(commission: Commission, build: str) -> Iterator[results.Listed]:
    assistant, options = PracticeAssistant(build=build), mapping.Options.model_validate(OPTIONS)
    for item in commission.items.select_related("version"):
        case, replies = item.version.parsed, []
        for said in range(1, len(case.turns) + 1):
            parts = mapping.read_parts(options, assistant.answer(case.turns[:said]))
            replies.append(Reply(text=parts.pop("text"), seconds=Decimal(0), fields=parts))
        answer = None if case.key in _BUILDS[build] else asking.answer_of(replies)
        yield results.Listed(case.key, str(item.id), answer, seconds=None)
