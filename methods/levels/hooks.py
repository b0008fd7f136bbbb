from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from evaluations.hooks import Method, Reporting, Running
from methods.levels.report import LevelPrinting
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


METHOD = Method(
    running=Running(at_bench=lambda case: True),
    reporting=Reporting(
        outcome=gettext_lazy("Level achieved"),
        missed=gettext_lazy("No level"),
        unfinished=_unfinished,
        sections=LevelPrinting,
    ),
)
