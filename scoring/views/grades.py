"""The grade, and the way from each requirement to its evidence."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from evaluations.hooks import templates
from scoring import derived
from scoring.graders.attempts import CaseResult
from scoring.graders.grade import RequirementResult
from scoring.history import Evaluation
from scoring.rooms import deviations
from scoring.views.attempts import attempt_rows, evaluation_or_404
from web.pages import paginate


def grade(request: HttpRequest, id: str) -> HttpResponse:
    evaluation = evaluation_or_404(request, id)
    if (
        deviations.undecided(evaluation.commission).exists()
        and evaluation.commission.stage != "issued"
    ):
        warn_of_change(request, _("A finding on the room's conditions still waits for a reviewer."))
    if evaluation.plan and evaluation.method.pages.grade_page:
        return evaluation.method.pages.grade_page(request, evaluation)
    result = derived.grade(evaluation) if evaluation.plan else None
    figures = result.figures.items() if result else ()
    plain = [(name, value) for name, value in figures if not isinstance(value, dict | list)]
    context = {**evaluation.context, "grade": result, "figures": plain}
    return render(request, "scoring/grade.html", context)


def warn_of_change(request: HttpRequest, reason: str) -> None:
    messages.warning(request, " ".join([reason, _("The grade may change.")]))


def requirement(request: HttpRequest, id: str, clause: str) -> HttpResponse:
    evaluation = evaluation_or_404(request, id)
    result = derived.grade(evaluation).requirements.get(clause)
    if result is None:
        raise Http404
    if evaluation.method.pages.requirement_page:
        return evaluation.method.pages.requirement_page(request, evaluation, result)
    context = requirement_context(request, evaluation, result)
    return render(request, templates("scoring/requirement.html", evaluation.standard), context)


def requirement_context(
    request: HttpRequest,
    evaluation: Evaluation,
    result: RequirementResult,
    also: Iterable[CaseResult] = (),
) -> dict[str, Any]:
    """A page of its cases with their attempts: those not passed first, and `also` last."""
    page = paginate(request, [*sorted(result.cases, key=lambda c: c.state == "passed"), *also], 25)
    rows = attempt_rows(request, evaluation, list(page)) if evaluation.run else {}
    return {
        **evaluation.context,
        "result": result,
        "requirement": result.requirement,
        "page": page,
        "cases": [(case, rows.get(case.case.item)) for case in page],
    }
