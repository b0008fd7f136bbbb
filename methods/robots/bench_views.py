"""The bench for a rig with no interface, and the import of its logs."""

import io
import uuid
from decimal import Decimal
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.core.files.base import ContentFile
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.models import Role
from accounts.pages import FilesField, cleaned, refusals, viewer
from evaluations.models import PlanItem
from evaluations.outline import CaseOutline
from evaluations.packs.robots import BASELINE, RobotsStandard
from evaluations.tables import write_xlsx
from evaluations.views.imports import import_page
from evaluations.words import case_name
from methods.robots import logs, trials
from methods.robots.views import work_or_404
from scoring import words
from scoring.graders.robots import interventions
from scoring.history import Work
from scoring.models import Attempt
from scoring.progress import progress_of
from scoring.views.attempts import attempt_or_404
from scoring.views.bench import case_context


class InterventionForm(forms.Form):
    seen = forms.IntegerField(min_value=0)


class ResultForm(forms.Form):
    result = forms.ChoiceField(
        label=gettext_lazy("Result"),
        choices=[(name, name) for name in (logs.COMPLETED, logs.FAILED, logs.LAB_FAULT)],
    )
    energy = forms.DecimalField(
        label=gettext_lazy("Energy used"),
        required=False,
        min_value=Decimal("0.001"),
        max_value=logs.MAX_JOULES,
        decimal_places=3,
    )
    unit = forms.ChoiceField(label=gettext_lazy("Unit"), choices=[(u, u) for u in logs.JOULES])
    helped = forms.IntegerField(
        label=gettext_lazy("Interventions"), min_value=0, max_value=logs.MAX_INTERVENTIONS
    )
    note = forms.CharField(
        label=gettext_lazy("Note"),
        required=False,
        max_length=logs.MAX_NOTE,
        widget=forms.Textarea({"rows": 1}),
    )
    evidence = FilesField(label=gettext_lazy("Evidence"), required=False)


def page(request: HttpRequest, work: Work, case: CaseOutline) -> HttpResponse:
    context = case_context(request, work, case)
    item = PlanItem.objects.select_related("version").get(id=case.item)
    task, condition = item.version.parsed, case.labels["condition"]
    context |= {"request_key": uuid.uuid4(), "task": task, "told": task.told(condition)}
    if trials.is_on_site(case):
        context["offset"] = task.start_offset(item.secret_seed)
        context["change"] = condition != BASELINE and task.change(work.standard, condition)
    if (active := context["result"].active) and active.record.seconds is None:
        context["helped"] = helped = interventions(active.record) or 0
        if (seconds := trials.stopped_after(active.record)) is not None:
            initial = {"helped": helped, "unit": request.session.get("energy_unit")}
            context |= {"running": False, "elapsed": str(seconds)}
            context["result_form"] = ResultForm(initial=initial)
    return render(request, "robots/bench.html", context)


@require_POST
def intervene(request: HttpRequest, id: str) -> HttpResponse:
    attempt = _attempt(request, id)
    with refusals(request):
        seen = cleaned(InterventionForm(request.POST))["seen"]
        trials.intervene(actor=viewer(request), attempt=attempt, seen=seen)
    return _back(attempt)


@require_POST
def stop(request: HttpRequest, id: str) -> HttpResponse:
    attempt = _attempt(request, id)
    with refusals(request):
        trials.stop(actor=viewer(request), attempt=attempt)
    return _back(attempt)


@require_POST
def conclude(request: HttpRequest, id: str) -> HttpResponse:
    attempt = _attempt(request, id)
    with refusals(request):
        entered = cleaned(ResultForm(request.POST, request.FILES))
        unit = request.session["energy_unit"] = entered.pop("unit")
        if entered["energy"] is not None:
            entered["energy"] *= logs.JOULES[unit]
        result = trials.conclude(actor=viewer(request), attempt=attempt, **entered)
        name = case_name(attempt.run.commission.pack, result.case)
        messages.info(request, f"{name}: {words.STATES[result.state]}")
        bench = reverse("bench", args=[attempt.run.commission_id])
        return redirect(f"{bench}?after={result.case.item}")
    return _back(attempt)


def import_log(request: HttpRequest, id: str) -> HttpResponse:
    work, actor = work_or_404(request, id), viewer(request, Role.TESTER)
    if work.run is None:
        messages.warning(request, _("Start a run first."))
        return redirect("bench-cases", id)
    standard, progress = cast(RobotsStandard, work.standard), progress_of(work)
    closed = {case.item for case in progress.cases if progress.state(case) != "open"}
    results = {
        logs.COMPLETED: _("Completed"),
        logs.FAILED: _("Failed or stopped"),
        logs.LAB_FAULT: _("Lab fault"),
    }

    uploaded: list[tuple[bytes, str, str | None]] = []

    def read(content: bytes, name: str, encoding: str | None) -> list[logs.Logged]:
        uploaded.append((content, name, encoding))
        cases = work.outline.cases
        return logs.read_log(standard, cases, content, name, closed=closed, encoding=encoding)

    def commit(logged: list[logs.Logged], _sha256: str) -> str:
        log = ContentFile(*logs.as_evidence(*uploaded[0]))
        trials.import_log(actor=actor, commission=work.commission, trials=logged, log=log)
        return _("Trials recorded: %d.") % len(logged)

    def row(trial: logs.Logged) -> list[Any]:
        energy = _("Not measured") if trial.energy is None else f"{trial.energy} J"
        return [
            case_name(standard, trial.case),
            results[trial.result],
            trial.seconds,
            trial.interventions,
            energy,
        ]

    return import_page(
        request,
        read=read,
        header=[_("Trial"), _("Result"), _("Seconds"), _("Interventions"), _("Energy used")],
        row=row,
        commit=commit,
        back=reverse("bench-cases", args=[id]),
        title=_("Import a trial log"),
        intro=_(
            "One row for each trial on site. The result is completed, failed, stopped or "
            "lab-fault. Leave the energy empty where it was not measured."
        ),
        links=[(reverse("trial-sheet", args=[id]), _("Sheet of the open trials"))],
        commission=work.commission,
    )


def sheet(request: HttpRequest, id: str) -> FileResponse:
    work = work_or_404(request, id)
    viewer(request, Role.TESTER)
    progress = progress_of(work)
    cases = [c for c in progress.cases if trials.is_on_site(c) and progress.state(c) == "open"]
    # Prefetched, so that a task's trials share its one parsed version.
    items = {str(item.id): item for item in work.commission.items.prefetch_related("version")}
    rows = []
    for case in cases:
        item = items[case.item]
        trial: list[str | int] = [case.key, case.labels["condition"], int(case.labels["trial"])]
        rows.append([*trial, *item.version.parsed.start_offset(item.secret_seed)])
    names = [column.name for column in logs.COLUMNS]
    content = write_xlsx([*names[:3], *logs.OFFSETS, *names[3:]], rows)
    name = f"{work.commission.number}-trials.xlsx"
    return FileResponse(io.BytesIO(content), as_attachment=True, filename=name)


def _attempt(request: HttpRequest, id: str) -> Attempt:
    attempt = attempt_or_404(request, id)
    viewer(request, Role.TESTER)
    if attempt.run.commission.pack.method != "robots":
        raise Http404
    return attempt


def _back(attempt: Attempt) -> HttpResponse:
    return redirect("bench-case", attempt.run.commission_id, attempt.item_id)
