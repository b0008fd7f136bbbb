"""The grade, the matrix, and importing results."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models.people import STAFF
from analysis.summary import since_previous
from audit import files
from common.tables import write_xlsx
from evaluations import library, self_service
from evaluations.changes import Upload
from evaluations.models import SetVersion
from evaluations.views.imports import import_page
from methods.voice import acoustics
from methods.voice.labels import Telling, slots
from methods.voice.matrix import matrix
from methods.voice.services import results
from methods.voice.sheets import result_rows
from scoring import derived
from scoring.imports.forms import ResultsForm, held_sample
from scoring.views import lookups
from web.pages import viewer


def grade(request: HttpRequest, evaluation: Any) -> HttpResponse:
    shown = derived.shown(_figures, evaluation, viewer(request).in_lab) if evaluation.run else None
    return render(request, "voice/grade.html", {**evaluation.context, "derived": shown})


def _figures(evaluation: Any, for_lab: bool) -> dict[str, Any]:
    # Before the grade, so that the two are not in memory at once.
    summary = render_to_string(
        "analysis/summary.html", {"summary": since_previous(evaluation, for_lab=for_lab)}
    )
    telling = Telling(evaluation.standard, evaluation.outline.conventions, evaluation.grade())
    return {
        "is_final": telling.is_final,
        "headline": telling.headline(),
        "rates": telling.rates(),
        "is_pooled": any(each["pooled"] and not each["mean"] for each in telling.standing.values()),
        "counts": telling.counts,
        "sentences": telling.sentences(),
        "models": telling.models(),
        "scores": telling.scores(),
        "layers": list(telling.layers()),
        "summary_html": summary,
        "acoustics": acoustics.table(evaluation),
        "acoustics_method": acoustics.method(),
    }


def library_matrix(request: HttpRequest, name: str) -> HttpResponse:
    viewer(request, *STAFF)
    standard = lookups.standard(name, "voice")
    form = forms.Form(request.GET)
    versions = SetVersion.objects.filter(case_set__standard=name).select_related("case_set")
    form.fields["cases"] = forms.ModelChoiceField(
        versions.order_by("case_set__name", "-number"),
        required=False,
        empty_label=_("The lab's case library"),
        widget=forms.Select({"aria-label": _("Cases")}),
    )
    if version := form.is_valid() and form.cleaned_data["cases"]:
        labels = version.cases.values_list("facts__labels", flat=True)
    else:
        in_use = library.cases_of(name).filter(retired=False)
        labels = in_use.values_list("current__facts__labels", flat=True)
    context = {"standard": standard, "form": form, "matrix": matrix(standard, labels)}
    return render(request, "voice/matrix.html", context)


def plan_matrix(request: HttpRequest, id: str) -> HttpResponse:
    evaluation: Any = lookups.evaluation(request, id, "voice", *STAFF)
    found = matrix(evaluation.standard, _labels_once(evaluation))
    context = {"commission": evaluation.commission, "matrix": found}
    return render(request, "voice/matrix.html", context)


def import_results(request: HttpRequest, id: str) -> HttpResponse:
    evaluation = lookups.evaluation(request, id, "voice")
    viewer(request, *self_service.roles_for(evaluation.commission))
    commission = evaluation.commission
    if evaluation.plan is None:
        return redirect("plan", commission.id)

    def commit(listed: Sequence[results.Listed], file: Upload, sample: str, **more: Any) -> str:
        held = held_sample(commission, sample)
        by: dict[str, Any] = {"actor": viewer(request), "commission": commission, "sample": held}
        count = results.enter(**by, listed=listed, request_key=file.sha256, file=file.name, **more)
        return _("Results imported: %d.") % count if count else _("This file is already imported.")

    return import_page(
        request,
        review=lambda file, build, **_more: results.review(evaluation, file, build),
        header=[
            _("Case"),
            _("Assistant's reply"),
            _("Intent"),
            _("Slots"),
            _("Action taken"),
            _("Seconds"),
        ],
        row=_previewed,
        commit=commit,
        back=reverse("grade", args=[commission.id]),
        form_class=partial(ResultsForm, commission),  # type: ignore[arg-type]
        title=_("Import results"),
        intro=_(
            "A row for each case, with its id and what the assistant made of it. "
            "Leave out the columns that the assistant does not report."
        ),
        links=[
            (reverse("voice-results-sheet", args=[commission.id]), _("The table to fill in")),
            (reverse("imports", args=[commission.id]), _("Earlier imports")),
        ],
        commission=commission,
    )


def results_sheet(request: HttpRequest, id: str) -> HttpResponseBase:
    evaluation = lookups.evaluation(request, id, "voice")
    viewer(request, *self_service.roles_for(evaluation.commission))
    header = [column.name for column in result_rows.COLUMNS if column.name != "milliseconds"]
    items = evaluation.commission.items.filter(version__content__has_key="earlier")
    turns = {str(id): len(said) for id, said in items.values_list("id", "version__content__turns")}
    # A dialogue whose earlier turns are checked takes a row for each.
    rows = (
        {"id": case.key, "turn": number}
        for case in evaluation.outline.cases
        for number in (range(1, turns[case.item] + 1) if case.item in turns else [""])
    )
    content = write_xlsx(header, ([row.get(name, "") for name in header] for row in rows))
    return files.download(request, content, f"{evaluation.commission.number}-results.xlsx")


def _previewed(row: results.Listed) -> list[object]:
    if (answer := row.answer) is None:
        return [row.key, _("Lost to an outage or interruption"), "", "", "", None]
    said = [", ".join(answer.intents or ()), slots(answer.slots or {}), answer.action or ""]
    return [row.key, answer.reply or "", *said, row.seconds]


def _labels_once(evaluation: Any) -> list[dict[str, str]]:
    """A spoken plan has each case for every speaker and scene."""
    return list({case.key: case.labels for case in evaluation.outline.cases}.values())
