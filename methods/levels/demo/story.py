"""The demo's commissions, and how each invented phone fares."""

import uuid
from datetime import timedelta
from decimal import Decimal
from typing import Any

from django.utils import timezone

from evaluations.models import Commission
from evaluations.outline import CaseOutline
from labsite.demo import pictures
from labsite.demo.cast import Cast
from methods.levels.demo import phone
from methods.levels.services import alphas, drafts, outputs
from scoring import bench, runs
from scoring.history import Evaluation
from scoring.models import Instrument
from scoring.rooms import equipment, readings

_ROOM = "演示测试间 Demo room"
_READING = {
    "temperature": "23.4",
    "humidity": "46",
    "pressure": "101.2",
    "illuminance": "520",
    "noise": "38",
}
_INSTRUMENTS = {
    "演示温湿压计 Demo climate meter": ("temperature", "humidity", "pressure"),
    "演示照度计 Demo light meter": ("illuminance",),
    "演示声级计 Demo sound meter": ("noise",),
}
_HANDOVER = "5.3.3.3.3b"


def tell(cast: Cast) -> None:
    _equip(cast)
    certified = _commission(cast, "演示手机 Pro Demo Phone Pro", "DP-300")
    _test(cast, certified, speed=31)
    cast.issue(certified)

    missed = _commission(cast, "演示手机 Lite Demo Phone Lite", "DP-200")
    _test(cast, missed, speed=16, lacks=_HANDOVER)
    cast.issue(missed)

    half_way = _commission(cast, "演示平板 Demo Tablet", "DT-100")
    _test(cast, half_way, speed=26, share=0.5)


def _equip(cast: Cast) -> None:
    calibrated = timezone.localdate() - timedelta(days=30)
    for number, name in enumerate(_INSTRUMENTS, 1):
        equipment.save_instrument(
            actor=cast.manager,
            name=name,
            serial=f"DEMO-{number}",
            calibrated=calibrated,
            due=calibrated + timedelta(days=364),
            certificate=f"DEMO-CAL-{number}",
        )


def _commission(cast: Cast, product: str, model: str) -> Commission:
    commission = cast.commission(
        "gbz-177.3", product, model, "DemoOS 1.0", "完好 Intact", terminal="general", target=3
    )
    by: dict[str, Any] = {"actor": cast.tester, "commission": commission}
    sample = commission.samples.get()
    drafts.propose(**by)
    drafts.freeze(**by)
    runs.start_run(**by, sample=sample, build=commission.software_version, simulated=True)
    return commission


def _test(
    cast: Cast, commission: Commission, speed: int, lacks: str = "", share: float = 1
) -> None:
    work, side = Evaluation.of(commission), ""
    cases = work.outline.cases
    for_the_phone = phone.chosen(work) if share < 1 else []
    for place, case in enumerate(cases[: int(len(cases) * share)]):
        if case.item in for_the_phone:
            continue
        if case.side != side:
            side = case.side
            preparation = runs.prepare(
                actor=cast.tester,
                commission=commission,
                side=side,
                room=_ROOM,
                checklist=work.standard.checklist,
            )
            values = {name: Decimal(value) for name, value in _READING.items()}
            used = {
                quantity: Instrument.objects.get(name=name)
                for name, quantities in _INSTRUMENTS.items()
                for quantity in quantities
            }
            assert preparation.room, "the bench always has one"
            readings.record_reading(
                actor=cast.tester, room=preparation.room, values=values, instruments=used
            )
        if case.sample_task:
            _enter_output(cast, commission, case, speed + place % 7 - 3, place)
            continue
        for verdict in _verdicts(case, place, lacks):
            attempt = bench.start(
                actor=cast.tester,
                commission=commission,
                item=case.item,
                request_key=str(uuid.uuid4()),
            )
            bench.judge(actor=cast.tester, attempt=attempt, **verdict)


def _verdicts(case: CaseOutline, place: int, lacks: str) -> list[dict[str, Any]]:
    passed = {"outcome": "pass"}
    failed = {"outcome": "fail", "note": "未达到预期结果 Not the expected result"}
    if lacks in case.requirements:
        return [failed, failed, {**failed, "failed": [lacks], "evidence": [pictures.screenshot()]}]
    if place % 23 == 5:
        return [failed, passed]
    if place % 41 == 9:
        return [{"outcome": "interrupted", "cause": "low-battery"}, passed]
    return [passed]


def _enter_output(
    cast: Cast, commission: Commission, case: CaseOutline, speed: int, place: int
) -> None:
    # The invented phone answers with the reference, less some of its clauses.
    reference = outputs.samples_of(commission, [case.item])[case.item].references[0]
    clauses, gap = reference.split("，"), 2 + place % 3
    text = "，".join(clause for n, clause in enumerate(clauses) if n % gap != 1)
    output = outputs.Output(case.item, text, round(Decimal(len(text)) / speed, 2))
    [attempt] = outputs.record_outputs(
        actor=cast.tester, commission=commission, outputs=[output], request_key="demo"
    )
    alphas.set_alpha(actor=cast.tester, attempt=attempt, alpha=1)
