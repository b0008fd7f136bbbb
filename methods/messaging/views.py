"""The grade, a requirement's repeats, and an inspection at the bench."""

import uuid
from functools import partial
from typing import Any, cast

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.errors import Refusal
from accounts.models import Role
from accounts.pages import FilesField, ReasonForm, bind, form_page, paginate, viewer
from accounts.tags import say
from evaluations.outline import CaseOutline
from evaluations.packs.messaging import MessagingCase, MessagingConventions, MessagingStandard
from methods import lookups
from methods.messaging import breaches, check_words, inspections, words
from methods.messaging.models import Conversation
from scoring import corrections
from scoring.graders.messaging import ClauseResult, MessagingGrade
from scoring.history import Work, counting_attempts
from scoring.views.attempts import attempt_rows
from scoring.views.bench import case_context


class InspectionForm(forms.Form):
    confirmed = forms.TypedMultipleChoiceField(
        label=gettext_lazy("Points confirmed"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "long"}),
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


def grade(request: HttpRequest, work: Work) -> HttpResponse:
    result = cast(MessagingGrade, work.grade())
    chosen = cast(MessagingConventions, work.outline.conventions)
    context = {
        "commission": work.commission,
        "work": work,
        "outcome": words.outcome(result),
        "status": words.status(result),
        "finished": all(case.finished for case in result.cases.values()),
        "times": words.response_times(result),
        "left_out": words.left_out(cast(MessagingStandard, work.standard), chosen),
        "groups": [
            {
                "name": name,
                "title": words.GROUPS[name],
                "note": words.GROUP_NOTES[name],
                "met": words.share_met(result, name),
                "rows": [
                    (each, words.cases_passed(each), words.shortfall(each))
                    for each in sorted(results, key=lambda each: each.status != "not met")
                ],
            }
            for name, results in result.groups.items()
            if results
        ],
    }
    return render(request, "messaging/grade.html", context)


def requirement(request: HttpRequest, work: Work, found: ClauseResult) -> HttpResponse:
    seen = {breach.repeat.case.item: breach.repeat for breach in found.breaches}
    repeats = sorted(found.cases, key=lambda repeat: repeat.state == "passed")
    page = paginate(request, [*repeats, *seen.values()], 25)
    rows = attempt_rows(request, counting_attempts(work.run), list(page)) if work.run else {}
    context = {
        "commission": work.commission,
        "standard": work.standard,
        "result": found,
        "requirement": found.requirement,
        "group": words.GROUPS[found.requirement.group],
        "group_note": words.GROUP_NOTES[found.requirement.group],
        "shortfall": words.shortfall(found),
        "page": page,
        "repeats": [
            (
                repeat,
                rows.get(repeat.case.item),
                [(b, check_words.breach(b.watch)) for b in found.breaches if b.repeat is repeat],
            )
            for repeat in page
        ],
    }
    return render(request, "messaging/requirement.html", context)


def bench(request: HttpRequest, work: Work, case: CaseOutline) -> HttpResponse | None:
    """A conversation is judged beside its transcript."""
    if inspections.is_inspection(case):
        return _inspection(request, work, case)
    waiting = corrections.unjudged(work).filter(item=uuid.UUID(case.item))
    conversation = Conversation.objects.filter(attempt__in=waiting).first()
    return redirect(conversation) if conversation else None


def _inspection(request: HttpRequest, work: Work, case: CaseOutline) -> HttpResponse:
    context = case_context(request, work, case)
    form = InspectionForm(context["version"].parsed, **bind(request))
    if form.is_valid():
        try:
            inspections.record(
                actor=viewer(request),
                commission=work.commission,
                item=case.item,
                outcome=request.POST.get("outcome", ""),
                **form.cleaned_data,
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(f"{reverse('bench', args=[work.commission.id])}?after={case.item}")
    return render(request, "messaging/inspection.html", {**context, "form": form})


def overrule(request: HttpRequest, id: str) -> HttpResponse:
    attempt, watch = lookups.attempt(request, id, "messaging"), request.GET.get("rule", "")
    actor, commission = viewer(request, Role.REVIEWER), attempt.run.commission
    return form_page(
        request,
        ReasonForm(**bind(request)),
        partial(breaches.overrule, actor=actor, attempt=attempt, watch=watch),
        title=_("Overrule the finding"),
        intro=_("It will no longer count. The report prints it with your reason."),
        back=reverse("grade", args=[commission.id]),
        commission=commission,
    )
