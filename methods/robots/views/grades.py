"""The grade page, a task's trials, and two subjects side by side."""

from dataclasses import replace
from typing import Any, cast

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from evaluations.models import Commission
from evaluations.outline import CaseOutline
from methods.robots import charts, figures
from methods.robots.rules.grader import SIMULATION, counted_trial
from methods.robots.rules.metrics import Figures
from methods.robots.rules.schema import RobotsStandard
from reports import manifests
from scoring import derived
from scoring.graders import grader_named
from scoring.history import Evaluation
from scoring.views import lookups
from scoring.views.attempts import attempt_rows
from web.pages import paginate, viewer


def wording_of(evaluation: Evaluation) -> figures.Wording:
    return figures.Wording(cast(RobotsStandard, evaluation.standard), evaluation.outline)


def grade(request: HttpRequest, evaluation: Evaluation) -> HttpResponse:
    result, wording = derived.current(manifests.standing_grade, evaluation), wording_of(evaluation)
    found = figures.environments(result["figures"])
    series = [(figures.environment_name(name), part) for name, part in found]
    gap = result["figures"]["gap"]
    context = {
        **evaluation.context,
        "grade": result,
        "simulation_alone": list(dict(found)) == [SIMULATION] and figures.simulation_alone(),
        "environments": [
            {
                "name": figures.environment_name(name),
                "note": name == SIMULATION and figures.mechanical_work(),
                "trials": part["overall"]["trials"],
                "cells": figures.five_cells(part["overall"], name),
                "tables": wording.tables(part, name),
            }
            for name, part in found
        ],
        "gap": gap and gap["overall"] and figures.gap_cells(gap["overall"]),
        "gap_tables": gap and wording.tables(gap, None),
        "targets": figures.targets(result["figures"]),
        "radar": charts.radar(wording, series),
        "decay": charts.bars(wording, series, "decay", "condition"),
    }
    return render(request, "robots/grade.html", context)


def task(request: HttpRequest, id: str, key: str) -> HttpResponse:
    evaluation = lookups.evaluation(request, id, "robots")
    cases = [case for case in evaluation.outline.cases if case.key == key]
    if not cases:
        raise Http404
    page = paginate(request, cases, 40)
    results = list(evaluation.results([case.item for case in page]).values())
    rows = attempt_rows(request, evaluation, results) if evaluation.run else {}
    context = {
        **evaluation.context,
        "task": cases[0],
        "page": page,
        "trials": [(r, counted_trial(r), rows.get(r.case.item)) for r in results],
    }
    return render(request, "robots/task.html", context)


def compare(request: HttpRequest, id: str) -> HttpResponse:
    evaluation, form = lookups.evaluation(request, id, "robots"), forms.Form(request.GET)
    others = (
        Commission.objects.all()
        .visible_to(viewer(request))
        .filter(standard=evaluation.commission.standard, plans__isnull=False)
        .exclude(id=evaluation.commission.id)
        .distinct()
    )
    form.fields["other"] = forms.ModelChoiceField(others)
    context: dict[str, Any] = {"commission": evaluation.commission, "others": others}
    if request.GET.get("other"):
        if not form.is_valid():
            raise Http404
        other = Evaluation.of(form.cleaned_data["other"])
        context |= {"other": other.commission, "environments": _side_by_side(evaluation, other)}
    return render(request, "robots/compare.html", context)


def _side_by_side(*evaluations: Evaluation) -> list[dict[str, Any]]:
    """Over what both plans hold, since figures from different tasks cannot be compared."""
    first, second = (
        {_cell(case) for case in evaluation.outline.cases} for evaluation in evaluations
    )
    graded = [_regraded(evaluation, first & second) for evaluation in evaluations]
    names = [_name(evaluation.commission) for evaluation in evaluations]
    wording, shown = wording_of(evaluations[0]), []
    for environment, _part in figures.environments(graded[0]):
        parts = [each["environments"][environment] for each in graded]
        series = list(zip(names, parts, strict=True))
        cells = [figures.five_cells(part["overall"], environment) for part in parts]
        shown.append(
            {
                "name": figures.environment_name(environment),
                "tasks": len({key for part in parts for key in part["task"]}),
                "subjects": names,
                "rows": list(zip(*cells, strict=True)),
                "radar": charts.radar(wording, series),
                "decay": charts.bars(wording, series, "decay", "condition"),
                "tiers": charts.bars(wording, series, "success", "tier"),
                "domains": charts.bars(wording, series, "success", "domain"),
            }
        )
    return shown


def _cell(case: CaseOutline) -> tuple[str, str, str]:
    return case.digest, case.labels["mode"], case.labels["condition"]


def _regraded(evaluation: Evaluation, cells: set[tuple[str, str, str]]) -> Figures:
    shared = [case for case in evaluation.outline.cases if _cell(case) in cells]
    standard, plan = evaluation.standard, replace(evaluation.outline, cases=shared)
    return grader_named(standard.grader)(standard, plan, evaluation.observe()).figures


def _name(commission: Commission) -> str:
    name = f"{commission.number} {commission.model}"
    return f"{name} ({_('Simulated device')})" if commission.simulated else name
