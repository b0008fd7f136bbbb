from decimal import Decimal
from statistics import fmean

from django.utils.translation import gettext_lazy as _

from evaluations.hooks import Method
from methods.messaging import bench_views, declaration, inspections, views, words
from methods.messaging.planning import ConformityForm
from methods.messaging.printing import MessagingReport
from scoring.graders.messaging import CHECKS
from scoring.history import Evaluation


def _time_to_answer(work: Evaluation) -> dict[str, float]:
    return {
        item: fmean(map(Decimal, times))
        for item, result in work.results().items()
        if result.deciding
        for call in result.deciding.record.calls.get(CHECKS, ())[-1:]
        if (times := call.value["seconds"])
    }


METHOD = Method(
    missed=_("Undetermined"),
    missed_for=lambda figures: _("Does not conform") if words.is_broken(figures) else None,
    open_tabs=(("chats", _("Chats")), ("chat-connection", _("Connection"))),
    declaration=declaration.fields,
    plan_form=ConformityForm,
    grade_page=views.grade,
    requirement_page=views.requirement,
    bench_page=bench_views.page,
    by_hand=lambda case: case.labels["decided_by"] == "tester",
    bars_pass=inspections.why_cannot_pass,
    needs_proof=True,
    printing=MessagingReport,
    measures={"answer_seconds": (_("Time to an answer (s)"), _time_to_answer)},
)
