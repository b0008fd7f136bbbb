"""The page on which ready-made answers are imported."""

from collections.abc import Sized
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from evaluations import self_service
from evaluations.changes import Upload
from evaluations.views.imports import import_page
from methods.coding.services import importing
from scoring.imports.forms import ResultsForm, held_sample
from scoring.views import lookups
from web.pages import viewer


def import_answers(request: HttpRequest, id: str) -> HttpResponse:
    evaluation = lookups.evaluation(request, id, "coding")
    commission = evaluation.commission
    actor = viewer(request, *self_service.roles_for(commission))
    if evaluation.plan is None:
        return redirect("plan", commission.id)

    def commit(rows: Sized, file: Upload, sample: str, **run: Any) -> HttpResponse:
        run |= {"sample": held_sample(commission, sample), "file": file, "count": len(rows)}
        return redirect(importing.start(actor=actor, commission=commission, **run))

    return import_page(
        request,
        review=lambda file, build, **_more: importing.review(evaluation, file, build),
        header=[_("Case"), _("The product's answer")],
        row=lambda row: [row.name, row.text[:200]],
        commit=commit,
        back=reverse("coding-answers", args=[commission.id]),
        form_class=partial(ResultsForm, commission),  # type: ignore[arg-type]
        title=_("Import answers"),
        intro=_(
            "A row for each answer, with the columns task_id and completion. Several rows for a "
            "case are its samples. A worker then checks and judges them."
        ),
        links=[(reverse("imports", args=[commission.id]), _("Earlier imports"))],
        commission=commission,
    )
