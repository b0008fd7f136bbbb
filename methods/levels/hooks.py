from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.chains import Change
from common import text_metrics
from devices.adapters.contract import Adapter, Finish, Job, Question, Watcher
from evaluations.hooks import (
    Borderline,
    Explaining,
    Judging,
    Method,
    Pages,
    Planning,
    Pool,
    Reporting,
    Running,
    Setup,
    Site,
    Step,
)
from evaluations.models import Case, Commission
from evaluations.packs.script import Speak
from methods.levels import labels, tasks
from methods.levels.forms import LevelsCaseForm, target_fields
from methods.levels.pack_reading import soundness
from methods.levels.report import LevelsReport
from methods.levels.results import time_limit_deviation
from methods.levels.rules.generation import score_output, standing_alpha
from methods.levels.rules.grader import LevelsGrade, LevelsResult
from methods.levels.rules.schema import LevelsCase, LevelsStandard
from methods.levels.services import alphas, outputs
from methods.levels.services.drafts import DraftForm
from methods.levels.set_sheet import SHEET
from methods.levels.views import generation, grades
from methods.levels.views.plans import plan_page
from scoring import automatic, borderline, corrections
from scoring.graders.grade import Grade
from scoring.graders.records import Outcome, Status
from scoring.history import Evaluation
from scoring.models import Attempt
from web.tags import say

_SIDES = {
    "on-device": Setup(
        needed=gettext_lazy("This case is tested offline. Prepare the device."),
        confirmation=gettext_lazy(
            "The internet is unreachable from the device (Bluetooth and local Wi-Fi may be on)"
        ),
        done=gettext_lazy("Prepared, offline."),
    ),
    "device-cloud": Setup(
        needed=gettext_lazy("This case is tested online. Prepare the device."),
        confirmation=gettext_lazy("The device is connected to the internet"),
        done=gettext_lazy("Prepared, online."),
    ),
}


def _run_attempt(adapter: Adapter, job: Job, watcher: Watcher) -> Finish | Question:
    side, sample = job.case.side, job.case.sample
    # Without the case, which holds the reference answers.
    job = replace(job, case=None, side=side, source=sample.source if sample else "")
    ended = adapter.run(job, watcher)
    watcher.alive()
    ended.output = automatic.storable(ended.output, outputs.MAX_OUTPUT)
    if sample and isinstance(ended, Finish) and ended.outcome not in ("void", "unjudged"):
        # Here, since scoring is slow and no lock is held yet.
        score = score_output(sample, ended.output), text_metrics.scorer()
        return replace(ended, judgements={"score": score, **ended.judgements})
    return ended


def _auto_judge(change: Change, evaluation: Evaluation, attempt: Attempt) -> None:
    """Score a sample that the adapter did not finish, and ask the model for α."""
    judged = dict(attempt.judgements.values_list("dimension", "value"))
    if "verdict" not in judged:
        return
    if "score" not in judged:
        # Even if interrupted, since a reviewer may refuse the interruption.
        score = score_output(attempt.item.version.parsed.sample, attempt.ending.output)
        change.add(
            corrections.following(attempt, "score", value=score, scorer=text_metrics.scorer())
        )
    if judged["verdict"]["outcome"] in (Outcome.PASS, Outcome.FAIL):
        tasks.propose_later(evaluation.commission)


def _setups(standard: LevelsStandard) -> dict[str, Setup]:
    if standard.sides:
        return {side: _SIDES[side]._replace(name=name) for side, name in standard.sides.items()}
    return {"": Setup()} if standard.checklist or standard.conditions else {}


def _pools(result: LevelsResult) -> Iterator[Pool]:
    if measure := result.requirement.measure:
        for task in result.tasks:
            cases = [sample.result for sample in task.samples]
            yield Pool(task.task, task.status, cases, labels.task_shortfall(measure, task))


def _unfinished(evaluation: Evaluation, grade: Grade) -> str:
    """A requirement that is already decided needs no more of its cases."""
    waiting = [
        result.requirement.id
        for result in grade.up_to(evaluation.commission.target)
        if result.status == Status.UNDETERMINED and (result.unfinished or result.tasks)
    ]
    if not waiting:
        return ""
    return _(
        "Requirements still being tested: %(count)d, such as %(id)s. "
        "Finish them, or have the commission ended early."
    ) % {"count": len(waiting), "id": waiting[0]}


def _hidden_tabs(standard: LevelsStandard) -> list[str]:
    scripted = {"standard": standard.id, "versions__facts__scripted": True}
    return [] if standard.sides or Case.objects.filter(**scripted).exists() else ["drives"]


def _unused_tabs(commission: Commission) -> list[str]:
    # A lowered target leaves the higher levels' outputs on record.
    level = max(commission.target, commission.first_target)
    requirements = cast("LevelsStandard", commission.pack).requirements
    measured = any(each.measure and each.level <= level for each in requirements)
    return [] if measured else ["generation"]


def _utterances(case: LevelsCase) -> list[str]:
    spoken = (step for step in case.played_script if isinstance(step, Speak))
    return [step.text for step in spoken if not step.file]


def _case_text(case: LevelsCase) -> tuple[str, str]:
    source, references = (case.sample.source, case.sample.references) if case.sample else ("", ())
    return (
        "\n".join(filter(None, [say(case.preconditions), say(case.instructions), source])),
        "\n".join([say(case.expected), *references]),
    )


def _borderline(_evaluation: Evaluation, grade: LevelsGrade) -> Iterator[Borderline]:
    for id, result in grade.requirements.items():
        if result.requirement.count and result.failed:
            yield from borderline.by_one(id, len(result.kinds_passed), result.kinds_needed)
        if measure := result.requirement.measure:
            for task in result.tasks:
                name = f"{id} {labels.text_task(task.task)}"
                label = " ".join([name, _("Speed")])
                yield from borderline.near(label, task.speed, measure.speed_above)
                name, interval = f"{name} {labels.METRICS[task.task]}", task.interval or ()
                yield from borderline.near(name, task.quality, measure.quality_at_least, *interval)
                if task.sensitive_to:
                    yield name, labels.sensitivity(task)


METHOD = Method(
    planning=Planning(
        target_fields=target_fields,
        plan_form=DraftForm,
        utterances=_utterances,
        spoken_by_default=True,
        case_form=LevelsCaseForm,
        case_sheet=SHEET,
        fixed_tables=("sides",),
        stated_in_notes={
            "conventions/attempts": "attempts",
            "conventions/interruptions_before_review": "approvals",
            "conventions/task_share": "task-share",
            "conventions/metrics": "text-metrics",
            "conditions/noise/indoor": "room",
        },
        revision_problems=soundness.standard_problems,
    ),
    running=Running(
        setups=_setups,
        script=lambda case: case.played_script,
        at_bench=lambda case: True,
        run_attempt=_run_attempt,
    ),
    judging=Judging(
        auto_judge=_auto_judge,
        dimensions={"alpha": ("α", standing_alpha)},
        scores_earlier_builds=True,
    ),
    explaining=Explaining(case=_case_text),
    reporting=Reporting(
        borderline=_borderline,
        plan_deviation=time_limit_deviation,
        outcome=gettext_lazy("Level achieved"),
        missed=gettext_lazy("No level"),
        unfinished=_unfinished,
        require_ready=alphas.require_confirmed,
        rescored=outputs.rescored,
        pools=_pools,
        retest_draws=lambda standard: bool(standard.tasks),
        sections=LevelsReport,
    ),
    pages=Pages(
        tabs=[("generation", gettext_lazy("Generation quality"))],
        hidden_tabs=_hidden_tabs,
        unused_tabs=_unused_tabs,
        new_standard="pack-new",
        plan_page=plan_page,
        bench_page=generation.bench_page,
        preload=text_metrics.preload,
        grade_page=grades.page,
    ),
    site=Site(
        actions={
            "alpha.judged": gettext_lazy("Set α"),
            "alpha.proposed": gettext_lazy("Proposed α"),
            "outputs.recorded": gettext_lazy("Recorded outputs"),
            "waiver.granted": gettext_lazy("Granted a waiver"),
        },
        routine_actions=("alpha.proposed", "outputs.recorded"),
        bench_items=Q(version__facts__side__regex="."),
        last_step=Step(
            action=gettext_lazy("Confirm α"),
            page="alphas",
            items=alphas.maybe_unconfirmed(),
            is_due=alphas.unconfirmed,
        ),
    ),
)
