from typing import get_args

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from evaluations import library
from evaluations.hooks import Method, Pages, Planning, Reporting, Running, Site, Step
from methods.levels.case_form import LevelsCaseForm
from methods.levels.intake import target_fields
from methods.levels.report import LevelPrinting
from methods.levels.rules.schema import LevelsStandard, TextTask
from methods.levels.services import alphas
from methods.levels.services.drafts import DraftForm
from methods.levels.views.plans import plan_page
from scoring.graders.grade import Grade
from scoring.graders.records import Status
from scoring.history import Evaluation


def _unfinished(work: Evaluation, grade: Grade) -> str:
    """A requirement that is already decided needs no more of its cases."""
    waiting = [
        result.requirement.id
        for result in grade.up_to(work.commission.target)
        if result.status == Status.UNDETERMINED and (result.unfinished or result.tasks)
    ]
    if not waiting:
        return ""
    return _(
        "Requirements still being tested: %(count)d, such as %(id)s. "
        "Finish them, or have the commission ended early."
    ) % {"count": len(waiting), "id": waiting[0]}


def _hidden_tabs(standard: LevelsStandard) -> list[str]:
    scripted = library.cases_of(standard.id).filter(versions__facts__scripted=True)
    used = {"drives": standard.sides or scripted.exists(), "generation": standard.has_text_tasks}
    return [tab for tab, is_used in used.items() if not is_used]


METHOD = Method(
    planning=Planning(
        target_fields=target_fields,
        plan_form=DraftForm,
        case_form=LevelsCaseForm,
        takes_case_sets=False,
    ),
    running=Running(at_bench=lambda case: True),
    reporting=Reporting(
        outcome=gettext_lazy("Level achieved"),
        missed=gettext_lazy("No level"),
        unfinished=_unfinished,
        sections=LevelPrinting,
    ),
    pages=Pages(
        tabs=[("generation", gettext_lazy("Generation quality"))],
        hidden_tabs=_hidden_tabs,
        new_standard="pack-new",
        plan_page=plan_page,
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
            items=Q(version__facts__sample_task__in=get_args(TextTask)),
            is_due=alphas.unconfirmed,
        ),
    ),
)
