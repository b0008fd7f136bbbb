"""A case at the bench: an inspection's checklist, or the way to its conversation."""

import uuid
from functools import partial
from typing import Any, cast

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy

from evaluations.labels import case_name
from evaluations.outline import CaseOutline
from methods.messaging.models import Conversation
from methods.messaging.rules.schema import MessagingCase
from methods.messaging.services import inspections
from scoring import first_verdicts
from scoring.history import Evaluation
from scoring.views.bench import case_context
from web.long_lists import Checkboxes
from web.pages import FilesField, bind, form_page, viewer
from web.tags import say


class InspectionForm(forms.Form):
    confirmed = forms.TypedMultipleChoiceField(
        label=gettext_lazy("Points confirmed"),
        coerce=int,
        required=False,
        widget=Checkboxes,
    )
    evidence = FilesField(label=gettext_lazy("Evidence"), required=False)
    note = forms.CharField(
        label=gettext_lazy("Note"),
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 2}),
    )
    request_key = forms.CharField(max_length=64, widget=forms.HiddenInput, initial=uuid.uuid4)

    def __init__(self, case: MessagingCase, **options: Any) -> None:
        super().__init__(**options)
        points = [(number, say(point)) for number, point in enumerate(case.checklist, 1)]
        cast(forms.ChoiceField, self.fields["confirmed"]).choices = points


def page(request: HttpRequest, evaluation: Evaluation, case: CaseOutline) -> HttpResponse | None:
    """A conversation is judged beside its transcript."""
    if inspections.is_inspection(case):
        return _inspection(request, evaluation, case)
    waiting = first_verdicts.unjudged(evaluation).filter(item=uuid.UUID(case.item))
    conversation = Conversation.objects.filter(attempt__in=waiting).first()
    return redirect(conversation) if conversation else None


def _inspection(request: HttpRequest, evaluation: Evaluation, case: CaseOutline) -> HttpResponse:
    context = case_context(request, evaluation, case)
    return form_page(
        request,
        InspectionForm(context["version"].parsed, **bind(request)),
        partial(
            inspections.record,
            actor=viewer(request),
            commission=evaluation.commission,
            item=case.item,
            outcome=request.POST.get("outcome", ""),
        ),
        title=case_name(evaluation.standard, case),
        back=reverse("bench", args=[evaluation.commission.id], query={"after": case.item}),
        template="messaging/inspection.html",
        **context,
    )
