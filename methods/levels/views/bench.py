"""A case at the bench. A text sample takes its output there."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from common import canonical
from common.errors import Refusal
from evaluations.outline import CaseOutline
from methods.levels import forms, tasks
from methods.levels.services import outputs
from scoring.history import Evaluation
from scoring.views.bench import case_context, move_on
from web.pages import bind, viewer


def page(request: HttpRequest, work: Evaluation, case: CaseOutline) -> HttpResponse:
    form = forms.OutputForm(work.standard, **bind(request))
    if form.is_valid():
        fields = dict(form.cleaned_data)
        # The Back button brings an old key with a new output, which must not pass for a repeat.
        key = canonical.digest("output", fields)
        del fields["request_key"]
        entered = outputs.Output(item=case.item, **fields)
        try:
            outputs.record_outputs(
                actor=viewer(request),
                commission=work.commission,
                outputs=[entered],
                request_key=key,
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            tasks.propose_later(work.commission)
            return move_on(request, work, case)
    context = case_context(request, work, case)
    form.initial["request_key"] = context["request_key"]
    return render(request, "levels/bench.html", {"output_form": form, **context})
