"""Generation quality: outputs, α and each task's figures."""

from collections.abc import Sequence
from functools import partial
from typing import Any, cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Role
from accounts.models.people import STAFF
from audit import files
from common import canonical
from common.errors import Refusal
from common.tables import write_xlsx
from evaluations.changes import Upload
from evaluations.outline import CaseOutline
from evaluations.views.imports import import_page
from methods.levels import charts, forms, labels, tasks
from methods.levels.alpha import proposal
from methods.levels.rules.generation import SampleResult, alphas_of
from methods.levels.rules.grader import LevelsGrade
from methods.levels.services import alphas, outputs
from scoring import derived
from scoring.history import Evaluation
from scoring.models import Attempt
from scoring.views import lookups
from scoring.views.attempts import attempt_rows
from scoring.views.bench import case_context, move_on
from web.pages import bind, cleaned, form_page, refusals, viewer


def overview(request: HttpRequest, id: str) -> HttpResponse:
    evaluation = lookups.evaluation(request, id, "levels", *STAFF)
    measured = [r for r in derived.grade(evaluation).requirements.values() if r.tasks]
    results = [case for requirement in measured for case in requirement.cases]
    material = outputs.samples_of(evaluation.commission, [result.case.item for result in results])
    stored = attempt_rows(request, evaluation, results)

    def row(sample: SampleResult) -> dict[str, Any]:
        item = sample.result.case.item
        attempt = next((a for j, a in stored.get(item, ()) if j is sample.result.deciding), None)
        return {"sample": sample, "material": material[item], **_alpha_details(sample, attempt)}

    sections: list[dict[str, Any]] = [
        {
            "task": task,
            "measure": measure,
            "shortfall": labels.task_shortfall(measure, task),
            "rows": [row(sample) for sample in task.samples],
            "chart": charts.sample_scores(task, measure),
        }
        for requirement in measured
        if (measure := requirement.requirement.measure)
        for task in requirement.tasks
    ]
    rows = [row for section in sections for row in section["rows"]]
    context = {
        **evaluation.context,
        "sections": sections,
        "unconfirmed": len(alphas.unconfirmed(evaluation)),
        "queued": sum(row.get("queued", False) for row in rows),
        "unavailable": next((row["unavailable"] for row in rows if row.get("unavailable")), ""),
    }
    return render(request, "levels/generation.html", context)


def queued(request: HttpRequest, id: str) -> HttpResponse:
    """Polled while the model works. It only offers a reload, so that nothing typed is lost."""
    evaluation = lookups.evaluation(request, id, "levels", *STAFF)
    grade = cast(LevelsGrade, derived.grade(evaluation))
    deciding = [sample.result.deciding for task in grade.tasks for sample in task.samples]
    waiting = sum(not alphas_of(a.record) for a in deciding if a and a.state == "passed")
    return render(request, "levels/alpha_queue.html", {**evaluation.context, "queued": waiting})


@require_POST
def set_alpha(request: HttpRequest, id: str) -> HttpResponse:
    attempt = lookups.attempt(request, id, "levels")
    back = reverse("generation", args=[attempt.run.commission_id])
    with refusals(request):
        fields = cleaned(forms.AlphaForm(request.POST))
        alphas.set_alpha(actor=viewer(request), attempt=attempt, **fields)
        return redirect(f"{back}#s{attempt.item_id}")
    return redirect(back)


@require_POST
def ask_model(request: HttpRequest, id: str) -> HttpResponse:
    commission = lookups.commission(request, id, "levels", Role.TESTER)
    tasks.propose_later(commission)
    messages.info(request, _("The model has been asked. Reload in a moment."))
    return redirect("generation", id)


def sheet(request: HttpRequest, id: str) -> HttpResponseBase:
    evaluation = lookups.evaluation(request, id, "levels", *STAFF)
    cases = [r.case for r in evaluation.results().values() if r.case.sample_task and not r.finished]
    material = outputs.samples_of(evaluation.commission, [case.item for case in cases])
    rows = [[case.key, material[case.item].source, "", ""] for case in cases]
    content = write_xlsx(["id", "source", "output", "seconds"], rows)
    return files.download(request, content, "outputs.xlsx")


def import_outputs(request: HttpRequest, id: str) -> HttpResponse:
    evaluation = lookups.evaluation(request, id, "levels")
    actor = viewer(request, Role.TESTER)

    def commit(entered: Sequence[outputs.Output], file: Upload) -> str:
        attempts = outputs.record_outputs(
            actor=actor,
            commission=evaluation.commission,
            outputs=entered,
            request_key=outputs.source_of(evaluation, file),
            file=file.name,
        )
        tasks.propose_later(evaluation.commission)
        return _("Outputs recorded: %d.") % len(attempts)

    return import_page(
        request,
        review=partial(outputs.review, evaluation),
        header=(_("Case"), _("Output"), _("Seconds")),
        row=lambda output: [evaluation.cases[output.item].key, output.text, output.seconds],
        commit=commit,
        back=reverse("generation", args=[id]),
        title=_("Import outputs"),
        intro=_(
            "Columns: id, output, seconds. "
            "The device must be prepared offline, with a fresh room reading."
        ),
        links=[
            (reverse("outputs-sheet", args=[id]), _("Download a sheet to fill in")),
            (reverse("imports", args=[id]), _("Earlier imports")),
        ],
        commission=evaluation.commission,
    )


def _alpha_details(sample: SampleResult, attempt: Attempt | None) -> dict[str, Any]:
    """Where a sample's α stands, and what the model said of it."""
    if attempt is None:
        return {}
    calls = [j for j in attempt.judgements.all() if j.dimension == "alpha"]
    proposed: dict[str, Any] = next((call.value for call in reversed(calls) if call.scorer), {})
    standing = [c for c in calls if not hasattr(c, "approval") or c.approval.approved]
    unsettled = sample.alpha is None and sample.result.state == "passed"
    return {
        "attempt": attempt,
        "judge": standing[-1].judge if standing else None,
        "confirmed": any(call.judge_id for call in calls),
        "cosine": proposed.get("cosine"),
        "reasons": [proposal.describe(code) for code in proposed.get("reasons", ())],
        "queued": unsettled and not calls,
        "unavailable": proposed.get("unavailable") if unsettled else "",
    }


def bench_page(request: HttpRequest, evaluation: Evaluation, case: CaseOutline) -> HttpResponse:
    """A case at the bench. A text sample takes its output there."""
    form = forms.OutputForm(evaluation.standard, **bind(request))
    if form.is_valid():
        fields = dict(form.cleaned_data)
        # The Back button brings an old key with a new output, which must not pass for a repeat.
        key = canonical.digest("output", fields)
        del fields["request_key"]
        entered = outputs.Output(item=case.item, **fields)
        try:
            outputs.record_outputs(
                actor=viewer(request),
                commission=evaluation.commission,
                outputs=[entered],
                request_key=key,
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            tasks.propose_later(evaluation.commission)
            return move_on(request, evaluation, case)
    context = case_context(request, evaluation, case)
    form.initial["request_key"] = context["request_key"]
    return render(request, "levels/bench.html", {"output_form": form, **context})


def confirm_alphas(request: HttpRequest, id: str) -> HttpResponse:
    evaluation = lookups.evaluation(request, id, "levels")
    actor = viewer(request, Role.TESTER)
    results = sorted(alphas.unconfirmed(evaluation), key=lambda result: result.case.sample_task)
    waiting = {r.deciding.record.id: (r.case, r.deciding.record) for r in results if r.deciding}
    rows = evaluation.attempts().filter(id__in=waiting).select_related("ending", "run__commission")
    attempts = {str(attempt.id): attempt for attempt in rows}
    material = outputs.samples_of(evaluation.commission, [result.case.item for result in results])
    form = forms.ConfirmForm(list(waiting), **bind(request))

    def act(**given: int | None) -> None:
        chosen = {attempts[id]: value for id, value in given.items() if value is not None}
        alphas.confirm(actor=actor, alphas=chosen)

    def sample(id: str) -> dict[str, Any]:
        case, record = waiting[id]
        proposed = alphas_of(record)[-1].value if alphas_of(record) else {}
        return {
            "case": case,
            "source": material[case.item].source,
            "output": attempts[id].ending.output,
            "proposed": proposed.get("alpha"),
            "reasons": [proposal.describe(code) for code in proposed.get("reasons", ())],
            "field": form[id],
        }

    back = reverse("generation", args=[id])
    return form_page(
        request,
        form,
        act,
        title=_("Confirm α"),
        back=back,
        then=lambda _done: request.path if alphas.unconfirmed(evaluation) else back,
        template="levels/alphas.html",
        commission=evaluation.commission,
        samples=list(map(sample, waiting)),
    )
