"""The grade, and the way from each requirement to its evidence."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from evaluations.views.commissions import commission_or_404
from methods.levels import plan_labels
from methods.levels.services import alphas
from scoring import charts
from scoring.history import Evaluation, counting_attempts
from scoring.rooms import deviations
from scoring.views.attempts import attempt_rows
from web.pages import paginate


def grade(request: HttpRequest, id: str) -> HttpResponse:
    work = Evaluation.of(commission_or_404(request, id))
    may_change = _("The grade may change.")
    if deviations.undecided(work.commission).exists() and work.commission.stage != "issued":
        doubt = _("A finding on the room's conditions still waits for a reviewer.")
        messages.warning(request, f"{doubt} {may_change}")
    if work.commission.is_open and (waiting := alphas.unconfirmed(work)):
        unseen = _("Text samples whose α no person has confirmed yet: %d.") % len(waiting)
        messages.warning(request, f"{unseen} {may_change}")
    if work.plan and work.method.pages.grade_page:
        return work.method.pages.grade_page(request, work)
    result, target = work.grade(), work.commission.target
    missing = result.missing(target)
    context = {
        "commission": work.commission,
        "work": work,
        "standard": work.standard,
        "grade": result,
        "not_met": [r for r in missing if r.status == "not met"],
        "undetermined": [r for r in missing if r.status == "undetermined"],
        "gaps": [plan_labels.gap(work.standard, gap) for gap in result.gaps.get(target, ())],
        "chart": work.plan and charts.requirements_by_level(work.standard, result),
    }
    return render(request, "scoring/grade.html", context)


def requirement(request: HttpRequest, id: str, clause: str) -> HttpResponse:
    work = Evaluation.of(commission_or_404(request, id))
    result = work.grade().requirements.get(clause)
    if result is None:
        raise Http404
    if work.method.pages.requirement_page:
        return work.method.pages.requirement_page(request, work, result)
    page = paginate(request, sorted(result.cases, key=lambda case: case.state == "passed"), 25)
    rows = attempt_rows(request, counting_attempts(work.run), list(page)) if work.run else {}
    context = {
        "commission": work.commission,
        "standard": work.standard,
        "result": result,
        "requirement": result.requirement,
        "page": page,
        "cases": [(case, rows.get(case.case.item)) for case in page],
    }
    return render(request, "scoring/requirement.html", context)
