"""Two robots. The simulated trials are really run; those on site come from an invented log."""

import random
import time
from typing import Any

from django.core.files.base import ContentFile
from django.utils import timezone

from devices.adapters.simulator import library
from devices.engine import control, jobs, recovery
from devices.models import Device
from evaluations import commissions, freezing
from evaluations.models import Commission
from labsite.demo.story import Cast
from methods.robots import logs, trials
from methods.robots.planning import TrialsForm
from reports import signoff
from scoring import runs
from scoring.history import Work

_BUILD = "DemoPolicy 1.0"
_TASKS = ["SIM-03", "HOM-01", "RET-05"]
_PERTURBATIONS = [
    "dim-light",
    "attribute",
    "heavy",
    "appearance",
    "shape",
    "destination",
    "everything",
]


def tell(cast: Cast) -> None:
    """Call it outside a transaction: the engine commits each step."""
    mode = "real" if library.missing_extra() else "combined"
    first = _commission(cast, "演示机器人 Demo Robot", "DR-2", mode)
    if mode == "combined":
        _simulate(cast, first)
    _log_site_trials(cast, first, skill=0.95)
    report = signoff.submit(actor=cast.tester, commission=first)
    signoff.review(actor=cast.reviewer, report=report, approved=True)
    signoff.issue(
        actor=cast.signatory, report=report, password=cast.signatory_password, inputs=report.inputs
    )
    second = _commission(cast, "演示机器人 Mini Demo Robot Mini", "DR-1", "real")
    _log_site_trials(cast, second, skill=0.8, left_open=3)


def _commission(cast: Cast, product: str, model: str, mode: str) -> Commission:
    company, today = str(cast.client.organisation), timezone.localdate()
    commission = commissions.submit(
        actor=cast.client,
        accepts_rule=True,
        standard="ydt-6770",
        applicant=company,
        applicant_address="示例市示例路 2 号 2 Example Road",
        contact=f"{cast.client.name}, client@example.com",
        manufacturer=company,
        product=product,
        model=model,
        software_version=_BUILD,
        target=1,
        declared={
            "subject": "wheeled-arm",
            "mode": mode,
            "target_success": "60",
            "target_decay": "15",
        },
    )
    commissions.assign(actor=cast.manager, commission=commission, tester=cast.tester, due=today)
    by: dict[str, Any] = {"actor": cast.tester, "commission": commission}
    sample = commissions.receive_sample(
        **by, serial=f"DEMO-{model}", condition="完好 Intact", received=today
    )
    choices = {
        "tasks": _TASKS,
        "perturbations": _PERTURBATIONS,
        "simulation": "static",
        "trials": 3,
    }
    form = TrialsForm(commission, data=choices)
    form.full_clean()
    freezing.freeze(actor=cast.tester, form=form)
    runs.start_run(**by, sample=sample, build=_BUILD, simulated=True)
    return commission


def _simulate(cast: Cast, commission: Commission) -> None:
    from devices.practice.policy.server import PracticePolicy

    with PracticePolicy() as policy:
        device = Device.objects.create(
            name="练习策略 Practice policy",
            kind="openpi",
            url=policy.url,
            options={"images": False, "detections": True, "video": False},
            sample=commission.samples.get(),
            simulated=True,
        )
        drive = control.start(actor=cast.tester, commission=commission, device=device, build=_BUILD)
        # No worker need be running, so the jobs are done here. One that is may take some.
        while lease := drive.leases.first():
            jobs.work(str(lease.id), lease.fence)
            if lease.state == "working":
                recovery.sweep()
                time.sleep(0.1)


def _log_site_trials(cast: Cast, commission: Commission, skill: float, left_open: int = 0) -> None:
    work, dice = Work.of(commission), random.Random(commission.model)
    cases = list(filter(trials.is_on_site, work.outline.cases))
    lines = ["task,condition,trial,result,task_seconds,interventions,energy_joules"]
    for case in cases[: len(cases) - left_open]:
        condition = case.labels["condition"]
        done = dice.random() < skill * {"baseline": 1, "everything": 0.4}.get(condition, 0.7)
        seconds = round(case.time_limit * dice.uniform(0.25, 0.5), 1)
        measures = seconds, int(not done and dice.random() < 0.4), round(seconds * 140)
        row = (
            case.key,
            condition,
            case.labels["trial"],
            "completed" if done else "failed",
            *measures,
        )
        lines.append(",".join(map(str, row)))
    content, name = "\n".join(lines).encode(), "demo-trials.csv"
    standard: Any = work.standard
    logged = logs.read_log(standard, cases, content, name)
    log = ContentFile(content, name)
    trials.import_log(actor=cast.tester, commission=commission, trials=logged, log=log)
