"""The level reached, what is missing for the target, and lowering the target."""

from typing import cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from evaluations.views.commissions import client_form
from methods.levels import charts, forms, labels
from methods.levels.rules.grader import LevelsGrade
from methods.levels.rules.schema import require_levels
from methods.levels.services import alphas
from reports import amendments
from scoring import derived
from scoring.graders.records import Status
from scoring.history import Evaluation
from scoring.views import lookups
from scoring.views.grades import warn_of_change
from web.pages import bind


def page(request: HttpRequest, evaluation: Evaluation) -> HttpResponse:
    if evaluation.commission.is_open and (waiting := alphas.unconfirmed(evaluation)):
        unseen = _("Text samples whose α no person has confirmed yet: %d.")
        warn_of_change(request, unseen % len(waiting))
    standard, grade = (
        require_levels(evaluation.standard),
        cast(LevelsGrade, derived.grade(evaluation)),
    )
    target = evaluation.commission.target
    missing = grade.missing(target)
    undetermined = [result for result in missing if result.status == Status.UNDETERMINED]
    context = {
        **evaluation.context,
        "grade": grade,
        "not_met": [result for result in missing if result.status == Status.NOT_MET],
        "undetermined": undetermined,
        "decided": not undetermined,
        "gaps": [labels.gap(standard, gap) for gap in grade.gaps.get(target, ())],
        "chart": charts.requirements_by_level(standard, grade),
    }
    return render(request, "levels/grade.html", context)


def lower_target(request: HttpRequest, id: str) -> HttpResponse:
    commission = lookups.commission(request, id, "levels")
    return client_form(
        request,
        commission,
        forms.TargetForm(commission, **bind(request)),
        amendments.lower_target,
        title=_("Lower the target"),
        intro=_("All attempts are kept, and the report names both targets. This cannot be undone."),
    )
