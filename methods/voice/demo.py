"""Two in-car assistants: one issued, and one whose second build breaks navigation."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet

from devices.adapters.contract import Reply
from devices.adapters.http import mapping
from evaluations.models import CaseVersion, Commission
from labsite.demo.cast import Cast, practice_device
from methods.voice.planning import VoicePlanForm
from methods.voice.practice import OPTIONS, PORT, PracticeAssistant
from methods.voice.services import asking, results

_DEVICE = "练习车载助手 Practice car assistant"
# The builds, and the cases that an outage cost each.
_BUILDS = {"1.0": (), "1.1": ("VA-201", "VA-202", "VA-203")}


class _ShortPlan(VoicePlanForm):
    """Five cases of each skill, so that the demo is made quickly."""

    def library(self) -> QuerySet[CaseVersion]:
        return super().library().filter(case__key__startswith="VA-")


def tell(cast: Cast) -> None:
    cast.issue(_tested(cast, "演示车载助手 Lite Demo Car Assistant Lite", "DV-2", ["1.0"]))
    in_test = _tested(cast, "演示车载助手 Demo Car Assistant", "DV-1", _BUILDS)
    url = f"http://127.0.0.1:{PORT}/"
    cast.device(in_test, name=_DEVICE, kind="http", url=url, options=OPTIONS, capacity=4)


@contextmanager
def switched_on() -> Iterator[None]:
    """On a demo lab, serve its practice assistant on a free loopback port until the block ends."""
    device = practice_device(name=_DEVICE)
    if not device.exists():
        yield
        return
    with PracticeAssistant(build="1.1") as assistant:
        device.update(url=assistant.url)
        yield


def _tested(cast: Cast, product: str, model: str, builds: Iterable[str]) -> Commission:
    commission = cast.commission("voice-assistant", product, model, "1.0", "测试接口 Test endpoint")
    cast.freeze(_ShortPlan(commission, data={}))
    by: dict[str, Any] = {"actor": cast.tester, "commission": commission}
    sample = commission.samples.get()
    for build in builds:
        listed = list(_answers(commission, build))
        results.enter(
            **by, sample=sample, build=build, listed=listed, request_key="demo", simulated=True
        )
    return commission


def _answers(commission: Commission, build: str) -> Iterator[results.Listed]:
    assistant, options = PracticeAssistant(build=build), mapping.Options.model_validate(OPTIONS)
    for item in commission.items.select_related("version"):
        case, replies = item.version.parsed, []
        for said in range(1, len(case.turns) + 1):
            parts = mapping.read_parts(options, assistant.answer(case.turns[:said]))
            replies.append(Reply(text=parts.pop("text"), seconds=Decimal(0), fields=parts))
        answer = None if case.key in _BUILDS[build] else asking.answer_of(replies)
        yield results.Listed(case.key, str(item.id), answer, seconds=None)
