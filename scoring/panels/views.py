from typing import Annotated, Any
from uuid import UUID

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from pydantic import Field, StrictBool, TypeAdapter, ValidationError

from accounts.models import Role, User
from accounts.models.people import STAFF
from common.errors import Refusal
from evaluations.views.commissions import commission_form
from scoring import derived
from scoring.history import Evaluation
from scoring.models import PanelRound
from scoring.panels import labels, rounds
from scoring.views.attempts import evaluation_or_404
from web.pages import ReasonForm, as_id, bind, find, paginate, viewer

_BATCH = 40
_BUILDS = 12
_RATINGS: TypeAdapter[dict[UUID, dict[str, bool]]] = TypeAdapter(
    Annotated[dict[UUID, dict[str, StrictBool]], Field(max_length=500)]
)


class RoundForm(ReasonForm):
    raters = forms.ModelMultipleChoiceField(
        User.objects.with_role(Role.TESTER).order_by("name"),
        label=_("Raters"),
        widget=forms.CheckboxSelectMultiple({"class": "stacked"}),
        help_text=_("Three testers. A rater cannot review or sign this commission's report."),
    )
    field_order = ["raters"]


def overview(request: HttpRequest, id: str) -> HttpResponse:
    evaluation, user = evaluation_or_404(request, id), viewer(request, *STAFF)
    rated = evaluation.commission.panel_rounds.reverse().values_list("build", flat=True)
    builds = list(dict.fromkeys([evaluation.run.build, *rated])) if evaluation.run else []
    if is_earlier := request.GET.get("build") in builds[1:]:
        evaluation = evaluation.on_build(request.GET["build"])
    context: dict[str, Any] = {
        **evaluation.context,
        "builds": builds[:_BUILDS],
        "is_earlier": is_earlier,
    }
    if current := rounds.rounds_of(evaluation).last():
        shown = derived.shown(_figures, evaluation, current.number)
        context |= {"current": current, "derived": shown, "is_rater": user in current.raters.all()}
        if figures := shown.value:
            page = paginate(request, figures["disputed"])
            names = {str(each.id): each for each in User.objects.filter(organisation=None)}
            context |= figures | {
                "page": page,
                "scores": evaluation.method.judging.panel,
                "raters": [names[id] for id in page[0][1]] if page else [],
                "disagreements": [(evaluation.cases[i], marks.values()) for i, marks in page],
            }
    return render(request, "panels/overview.html", context)


def _figures(evaluation: Evaluation, number: int) -> dict[str, Any]:
    current = rounds.rounds_of(evaluation).get(number=number)
    raters = current.raters.order_by("name")
    left = [(str(each), rounds.waiting_for(evaluation, current, each).count()) for each in raters]
    # Figures of a round under way would tell a rater what the others have said.
    panel, blind = rounds.panel_of(evaluation), any(count for _rater, count in left)
    shown = [each for each in panel.rounds if not blind or each.number < current.number]
    disputed = shown[-1].disagreements if shown and not blind else []
    return {
        "reportable": panel.reportable,
        "inherited": len(panel.inherited),
        "left": left,
        "blind": blind,
        "total": rounds.rateable(evaluation).count(),
        "rounds": [labels.describe(evaluation, each) for each in reversed(shown)],
        "disputed": [(item, shown[-1].ratings[item]) for item in disputed],
    }


def open_round(request: HttpRequest, id: str) -> HttpResponse:
    evaluation = evaluation_or_404(request, id)
    last = rounds.rounds_of(evaluation).last()
    before = evaluation.commission.panel_rounds.last()
    form = RoundForm(**bind(request), initial={"raters": before and before.raters.all()})
    if not last:
        del form.fields["reason"]
    return commission_form(
        request,
        evaluation.commission,
        form,
        rounds.open_round,
        rounds.ORGANISERS,
        title=_("Rate the round again") if last else _("Convene a panel"),
        intro=_("Every case is rated afresh, and the report states it.") if last else "",
        back=reverse("panel", args=[id]),
    )


def rating(request: HttpRequest, id: str) -> HttpResponse:
    """The page holds a batch of cases, and fetches the next before it runs out."""
    current, user = _round(request, id)
    evaluation = rounds.evaluation_of(current)
    waiting = rounds.waiting_for(evaluation, current, user)
    after = request.GET.get("after", "")
    earlier = [] if after else rounds.last_rated(current, user, _BATCH)
    if current != rounds.rounds_of(evaluation).last() or user not in current.raters.all():
        waiting, earlier = waiting.none(), []
    batch = waiting.filter(id__gt=last) if (last := as_id(after)) else waiting
    context = {
        **evaluation.context,
        "current": current,
        "scores": evaluation.method.judging.panel,
        "left": waiting.count(),
        # By their random ids, so that neighbours in the plan do not come in a row.
        "attempts": [
            *(rating.attempt for rating in earlier),
            *batch.select_related("item__version", "ending").order_by("id")[:_BATCH],
        ],
        "earlier": {str(rating.attempt_id): rating.value for rating in earlier},
    }
    return render(request, "panels/cases.html" if after else "panels/rating.html", context)


@require_POST
def rate(request: HttpRequest, id: str) -> HttpResponse:
    # Someone else may have signed in since the page was opened. The ratings are not theirs.
    if request.POST.get("rater") not in (None, str(request.user.pk)):
        raise PermissionDenied
    current, user = _round(request, id)
    try:
        ratings = _RATINGS.validate_json(request.POST.get("ratings", "{}"))
        rounds.rate(actor=user, panel_round=current, ratings=ratings)
    except ValidationError:
        return JsonResponse({"error": _("Pass or fail each score.")}, status=400)
    except Refusal as refusal:
        return JsonResponse({"error": str(refusal)}, status=409)
    return JsonResponse({})


def _round(request: HttpRequest, id: str) -> tuple[PanelRound, User]:
    current = find(request, PanelRound.objects.select_related("commission"), id)
    return current, viewer(request, Role.TESTER)
