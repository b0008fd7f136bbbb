from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models.people import STAFF
from evaluations import forms, freezing, labels, planning
from evaluations.hooks import method_of
from evaluations.models import Commission, Draft
from evaluations.outline import CaseOutline
from evaluations.packs.schema import Standard
from evaluations.views.commissions import commission_or_404
from methods.levels.matrix import coverage_matrix
from web.pages import ReasonForm, bind, cleaned, form_page, paginate, refusals, searched, viewer
from web.tags import say


def plan(request: HttpRequest, id: str) -> HttpResponse:
    commission = commission_or_404(request, id)
    viewer(request, *STAFF)
    if not commission.pack.has_levels:
        return _frozen(request, commission)
    draft = Draft.objects.filter(commission=commission).first()
    context: dict[str, Any] = {
        "commission": commission,
        "draft": draft,
        "revisions": commission.plans.defer("content").select_related("actor"),
        "waivers": [(labels.waiver(w), w) for w in commission.waivers.select_related("actor")],
    }
    if draft:
        space = planning.workspace(commission)
        outline = space.outline(planning.drafted(commission))
        offered = [c for c in space.available.values() if c.level <= commission.target]
        context |= {
            "plan": space.plan,
            "seed": space.seed,
            "swaps": draft.swaps,
            "chosen": {case.item for case in outline.cases},
            "attempted": space.attempted | space.kept,
            "matrix": coverage_matrix(space.standard, outline),
            **_case_list(request, space.standard, offered),
        }
    elif frozen := planning.current_plan(commission):
        context |= {
            "plan": frozen,
            "seed": frozen.seed,
            "swaps": frozen.swaps,
            "matrix": coverage_matrix(frozen.standard, frozen.outline),
            **_case_list(request, frozen.standard, frozen.outline.cases),
        }
    return render(request, "evaluations/plan.html", context)


def choose(request: HttpRequest, id: str) -> HttpResponse:
    """The form that freezes or revises the plan of a standard without levels."""
    commission, actor = commission_or_404(request, id), viewer(request, *planning.PLANNERS)
    if commission.pack.has_levels:
        return redirect(_plan_url(commission))
    form = method_of(commission.pack).planning.plan_form(commission, **bind(request))
    if form.plan:
        form.fields["reason"] = ReasonForm().fields["reason"]
    title = _("Revise the plan") if form.plan else _("Plan the test")
    return form_page(
        request,
        form,
        lambda reason="", **_choices: freezing.freeze(actor=actor, form=form, reason=reason),
        title=title,
        submit=_("Freeze the plan"),
        back=_plan_url(commission),
        commission=commission,
    )


def _frozen(request: HttpRequest, commission: Commission) -> HttpResponse:
    context: dict[str, Any] = {"commission": commission}
    if frozen := planning.current_plan(commission):
        query = searched(request)
        cases = [case for case in frozen.outline.cases if not query or matches(case, query)]
        context |= {
            "plan": frozen,
            "standard": frozen.standard,
            "facts": freezing.facts_of(frozen),
            "revisions": commission.plans.defer("content").select_related("actor"),
            "page": paginate(request, cases),
        }
    return render(request, "evaluations/frozen_plan.html", context)


@require_POST
def preview(request: HttpRequest, id: str) -> HttpResponse:
    """The matrix as it would be with the boxes now ticked."""
    commission = commission_or_404(request, id)
    viewer(request, *planning.PLANNERS)
    space, (add, remove) = planning.workspace(commission), _ticked(request)
    outline = space.outline((planning.drafted(commission) | add) - remove)
    context = {"matrix": coverage_matrix(space.standard, outline), "unsaved": True}
    return render(request, "evaluations/matrix.html", context)


@require_POST
def edit(request: HttpRequest, id: str) -> HttpResponse:
    commission, (add, remove) = commission_or_404(request, id), _ticked(request)
    with refusals(request):
        reason = cleaned(forms.PlanEditForm(request.POST))["reason"]
        planning.edit(
            actor=viewer(request), commission=commission, add=add, remove=remove, reason=reason
        )
        messages.success(request, _("Saved."))
    return redirect(f"{_plan_url(commission)}?{request.GET.urlencode()}")


@require_POST
def freeze(request: HttpRequest, id: str) -> HttpResponse:
    commission = commission_or_404(request, id)
    with refusals(request):
        reason = cleaned(forms.PlanEditForm(request.POST))["reason"]
        planning.freeze(actor=viewer(request), commission=commission, reason=reason)
        messages.success(request, _("The plan is frozen. Testing can start."))
    return redirect(_plan_url(commission))


@require_POST
def act(request: HttpRequest, id: str, service: Callable[..., None]) -> HttpResponse:
    commission = commission_or_404(request, id)
    with refusals(request):
        service(actor=viewer(request), commission=commission)
    return redirect(_plan_url(commission))


def matches(case: CaseOutline, query: str) -> bool:
    """Whether a case is found by its id, its title or one of its requirements."""
    query, named = query.casefold(), f"{case.name} {say(case.title)}".casefold()
    return query in named or query in map(str.casefold, case.requirements)


def _case_list(
    request: HttpRequest, standard: Standard, cases: list[CaseOutline]
) -> dict[str, Any]:
    names = {name: labels.scenario(standard, name) for name in sorted({c.scenario for c in cases})}
    if query := searched(request):
        cases = [case for case in cases if matches(case, query)]
    if (scenario := request.GET.get("scenario", "*")) != "*":
        cases = [case for case in cases if case.scenario == scenario]
    page = paginate(request, cases)
    return {"page": page, "standard": standard, "scenario_names": names, "scenario": scenario}


def _ticked(request: HttpRequest) -> tuple[set[str], set[str]]:
    """The boxes that were ticked and unticked on this page. Others' changes meanwhile stand."""
    ticked, was = (set(request.POST.getlist(name)) for name in ("case", "was"))
    return ticked - was, was - ticked


def _plan_url(commission: Commission) -> str:
    return reverse("plan", args=[commission.id])
