"""Two simulated code assistants, whose answers are really run, linted and judged."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet

from accounts.models import Lab
from common import extras
from devices.models import Device
from evaluations.models import CaseVersion, Commission
from evaluations.writing.models import Judge
from labsite.demo.cast import Cast, practice_device
from methods.coding import execution
from methods.coding.planning import CodingPlanForm
from methods.coding.practice.server import PracticeCoder
from methods.coding.services import judges, marking
from scoring.history import Evaluation
from scoring.models import Attempt

_BUILDS = {"DemoCoder 0.9": "practice-weak", "DemoCoder 1.0": "practice-fair"}
_JUDGES = {
    "练习裁判 Practice judge": "practice-judge",
    "严格的练习裁判 Strict practice judge": "practice-judge-strict",
}
_DEVICE = "练习代码助手 Practice coder"
_READ = ["QA-01", "QA-02", "RD-01", "RD-02", "LK-01"]
_EXECUTED = ["PY-01", "PY-02"]


class _ShortPlan(CodingPlanForm):
    def library(self) -> QuerySet[CaseVersion]:
        try:
            execution.require_sandbox()
        except execution.LabFault:
            return super().library().filter(case__key__in=_READ)
        return super().library().filter(case__key__in=_READ + _EXECUTED)


def tell(cast: Cast) -> None:
    """Call it outside a transaction: the engine commits each step."""
    if extras.missing("coding", "deno", "ruff"):
        return
    with PracticeCoder() as coder:
        panel = [
            judges.register(actor=cast.manager, name=name, url=coder.url, model=model).id
            for name, model in _JUDGES.items()
        ]
        choices = {"k": 1, "repeats": 2, "concurrency": "4", "judges": panel}
        in_test = _planned(cast, "演示代码助手 Demo Coder", "DC-1", choices)
        device = None
        for build, model in _BUILDS.items():
            device = _run(cast, in_test, build, model, device=device, name=_DEVICE, url=coder.url)
            if model == "practice-weak":
                _review_some(cast, in_test)

        accuracy_alone = choices | {"tasks": []}
        issued = _planned(cast, "演示代码助手 Pro Demo Coder Pro", "DC-2", accuracy_alone)
        _run(cast, issued, "DemoCoder 1.0", "practice-good", name=f"{_DEVICE} DC-2", url=coder.url)
        cast.issue(issued)


def _planned(cast: Cast, product: str, model: str, choices: dict[str, Any]) -> Commission:
    commission = cast.commission(
        judges.PACK, product, model, "DemoCoder 1.0", "在线服务 Online service"
    )
    cast.freeze(_ShortPlan(commission, data={**_ShortPlan(commission).initial, **choices}))
    return commission


def _run(cast: Cast, commission: Commission, build: str, model: str, **fields: Any) -> Device:
    device = cast.device(commission, kind="openai", options={"model": model}, **fields)
    cast.run(device, build)
    return device


@contextmanager
def switched_on() -> Iterator[None]:
    """On a demo lab, serve its practice models on a free loopback port until the block ends."""
    local = {"simulated": True, "url__startswith": "http://127.0.0.1:"}
    panel = Judge.objects.filter(name__in=_JUDGES, **local)
    if not (Lab.objects.filter(is_demo=True).exists() and panel.exists()):
        yield
        return
    with PracticeCoder(pause=0.02) as coder:
        panel.update(url=coder.url)
        practice_device(name=_DEVICE).update(url=coder.url)
        yield


def _review_some(cast: Cast, commission: Commission) -> None:
    """The tester confirms the judges' passes, and halves the other marks."""
    for answer in marking.grade_of(Evaluation.of(commission)).answers.values():
        if answer.task == "accuracy" and answer.attempt and answer.marks:
            sterner = not (answer.passed or answer.rubric.bands)
            marks = {
                name: Decimal(int(mark) // 2) if sterner else mark
                for name, mark in answer.marks.items()
            }
            attempt = Attempt.objects.get(id=answer.attempt.record.id)
            reason = "演示：复核 Demo review"
            marking.mark(actor=cast.tester, attempt=attempt, marks=marks, reason=reason)
