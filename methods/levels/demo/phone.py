"""The demo's practice phone: a short run through the real engine, and the phone for more."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from common import extras
from devices import profiles, registry
from devices.engine import control
from devices.models import Device
from devices.practice.phone import PROFILE, PracticePhone
from evaluations.commissions import Stage
from evaluations.models import Commission
from labsite.demo.cast import Cast, practice_device
from scoring.history import Evaluation

# Fixed, so that `serve` finds it under any name.
_DEVICE = UUID("6a1f0c52-3d7e-4b89-9c40-d3e0d3e0d3e0")
_CASES = 5


def chosen(work: Evaluation) -> list[str]:
    """Quick cases: one utterance, no pause, and no text sample, whose α needs the model."""
    items = work.commission.items.filter(id__in=control.unattended(work)).select_related("version")
    cases = sorted(((i.version.parsed, str(i.id)) for i in items), key=lambda pair: pair[0].key)
    return [
        item
        for case, item in cases
        if not case.sample and [s.do for s in case.script if s.do in ("type", "pause")] == ["type"]
    ][:_CASES]


def run_some_cases(cast: Cast) -> None:
    """Call it outside a transaction: the engine commits each step."""
    if extras.missing("appium", "appium"):
        return
    commission = Commission.objects.get(stage=Stage.TESTING, standard="gbz-177.3")
    work = Evaluation.of(commission)
    bench = work.started()
    with PracticePhone(speed=1000) as phone:
        phone.inject("low-battery")
        phone.inject("wrong")
        device = registry.save_device(
            actor=cast.tester,
            device=Device(id=_DEVICE, sample=bench.sample),
            name="练习手机 Practice phone",
            kind="appium",
            url=phone.url,
            profile=profiles.save_profile(
                actor=cast.tester, name="练习助手 Practice assistant", content=PROFILE
            ),
            sample=bench.sample,
            room=str(bench.preparations.latest("recorded").room),
            simulated=True,
        )
        cast.run(device, bench.build, chosen(work))


@contextmanager
def switched_on() -> Iterator[None]:
    """On a demo lab, serve its practice phone on a free loopback port until the block ends."""
    device = practice_device(id=_DEVICE)
    if not device.exists():
        yield
        return
    with PracticePhone() as phone:
        device.update(url=phone.url)
        yield
