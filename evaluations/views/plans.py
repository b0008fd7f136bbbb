from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models.people import STAFF
from audit.batch_writing import STEP
from evaluations import freezing, planning
from evaluations.hooks import method_of
from evaluations.models import Commission
from evaluations.outline import CaseOutline
from evaluations.packs.schema import Standard
from evaluations.views.commissions import commission_or_404
from jobs import long_pages
from web.pages import ReasonForm, bind, form_page, paginate, searched, viewer
from web.tags import say


def plan(request: HttpRequest, id: str) -> HttpResponse:
    commission = commission_or_404(request, id, *STAFF)
    if own_page := method_of(commission.pack).pages.plan_page:
        return own_page(request, commission)
    context: dict[str, Any] = {"commission": commission}
    if frozen := planning.current_plan(commission):
        cases = list(filter(case_filter(request, frozen.standard), frozen.outline.cases))
        context |= {
            "plan": frozen,
            "standard": frozen.standard,
            "facts": freezing.facts_of(frozen) + freezing.observation_rule(frozen),
            "revisions": commission.plans.defer("content").select_related("actor"),
            "page": paginate(request, cases),
        }
    return render(request, "evaluations/frozen_plan.html", context)


def choose(request: HttpRequest, id: str) -> HttpResponse:
    """The form that freezes or revises the plan."""
    commission, actor = commission_or_404(request, id), viewer(request, *planning.PLANNERS)
    if method_of(commission.pack).pages.plan_page:
        return redirect(plan_url(commission))
    form = freezing.form_class(commission.pack)(commission, **bind(request))
    if form.plan:
        form.fields["reason"] = ReasonForm().fields["reason"]
    title = _("Revise the plan") if form.plan else _("Plan the test")
    revision, back = str(form.plan.revision if form.plan else 0), plan_url(commission)
    # A worker may have died between freezing the plan and saying so.
    if request.POST.get("revision", revision) != revision:
        messages.info(request, _("A plan has been frozen meanwhile. Check it."))
        return redirect(back)

    def freeze(reason: str = "", **_choices: Any) -> object:
        is_long = form.source and form.source.counts["cases"] > STEP
        waiting = is_long and long_pages.defer(request, title, back, revision=revision)
        return waiting or freezing.freeze(actor=actor, form=form, reason=reason)

    return form_page(
        request,
        form,
        freeze,
        title=title,
        submit=_("Freeze the plan"),
        back=back,
        commission=commission,
    )


def matches(case: CaseOutline, query: str) -> bool:
    """Whether a case is found by its id, its title or one of its requirements."""
    query, named = query.casefold(), f"{case.name} {say(case.title)}".casefold()
    return query in named or query in map(str.casefold, case.requirements)


def case_filter(request: HttpRequest, standard: Standard) -> Callable[[CaseOutline], bool]:
    """By the search box, and by each label that the query names. `*` is any value."""
    query, asked = searched(request), request.GET
    labels = {name: asked[name] for name in standard.dimensions() if asked.get(name, "*") != "*"}
    return lambda case: (
        (not query or matches(case, query))
        and (not labels or labels.items() <= case.slices.items())
    )


def plan_url(commission: Commission) -> str:
    return reverse("plan", args=[commission.id])
