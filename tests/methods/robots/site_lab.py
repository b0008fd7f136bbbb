"""Shortcuts to a robot commission with trials on site."""

from django.core.files.base import ContentFile

from methods.robots.services import logs, trials
from scoring import runs
from scoring.history import Evaluation
from scoring.models import Attempt

HEADER = "task,condition,trial,result,task_seconds,interventions,energy_joules,note\n"


def on_site(lab, mode="real", declared=None, **choices):
    """A commission with a frozen plan and a run."""
    declared = {"subject": "wheeled-arm", "mode": mode, **(declared or {})}
    commission = lab.accepted(declared=declared)
    choices = {"tasks": ["IND-03"], "perturbations": ["colour"], "trials": 2, **choices}
    lab.frozen(commission, **choices)
    sample = commission.samples.first()
    runs.start_run(actor=lab.tester, commission=commission, sample=sample, build="1.0")
    return commission


def imported(lab, commission, rows):
    evaluation = Evaluation.of(commission)
    lines = (f"Filmed,{row.strip()}" for row in rows.strip().splitlines())
    content = f"observation,{HEADER}".encode() + "\n".join(lines).encode()
    logged = logs.read_log(evaluation.standard, evaluation.outline.cases, content, "log.csv")
    log = ContentFile(content, "log.csv")
    trials.import_log(actor=lab.tester, commission=commission, trials=logged, log=log)
    return [Attempt.objects.filter(item=trial.case.item).latest("seq") for trial in logged]


def overall(commission, environment="real"):
    return Evaluation.of(commission).grade().figures["environments"][environment]["overall"]


def successes(commission):
    success = overall(commission)["success"]
    return success and (success["count"], success["of"])
