"""Self-service: the manager's pages, and a client's."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts.models import Organisation, Role
from devices import limits, registry
from devices.models import AutomaticRun, Device
from devices.self_service import allowances, forms, runs
from devices.views.registry import submitted
from evaluations import self_service
from evaluations.models import Allowance, CaseSet, Commission
from scoring.runs import used_today
from web.pages import bind, find, form_page, paginate, refusals, viewer


def clients(request: HttpRequest) -> HttpResponse:
    viewer(request, Role.MANAGER)
    companies = Organisation.objects.select_related("allowance")
    page = paginate(
        request, companies.order_by(F("allowance__enabled").desc(nulls_last=True), "name")
    )
    rows = [(each, usage(each.allowance) if hasattr(each, "allowance") else None) for each in page]
    context = {
        "page": page,
        "rows": rows,
        "needed": Allowance.objects.filter(enabled=True).exists(),
    }
    return render(request, "self_service/clients.html", context)


def allowance(request: HttpRequest, id: str) -> HttpResponse:
    actor = viewer(request, Role.MANAGER)
    client = find(request, Organisation.objects.all(), id)
    tested = Commission.objects.filter(client=client).exclude(case_set=None)
    return form_page(
        request,
        forms.AllowanceForm(self_service.allowance_of(client.id), **bind(request)),
        partial(allowances.change, actor=actor, client=client),
        title=_("Self-service for %s") % client,
        intro=_("Runs under way that the new settings forbid are cancelled."),
        links=[(each.get_absolute_url(), each.product) for each in tested],
        back=reverse("allowances"),
    )


def home(request: HttpRequest) -> HttpResponse:
    actor = viewer(request, Role.CLIENT)
    sets = CaseSet.objects.all().visible_to(actor)
    page = paginate(request, [each for each in sets if self_service.offer_of(each.standard)])
    rows = [(each, self_service.commission_of(each), _last_run(each)) for each in page]
    context = {
        "page": page,
        "rows": rows,
        **usage(self_service.allowance_of(actor.organisation_id)),
    }
    return render(request, "self_service/home.html", context)


@sensitive_post_parameters()
def start(request: HttpRequest, id: str) -> HttpResponse:
    case_set = _own_set(request, id)
    act = partial(runs.start, actor=viewer(request), case_set=case_set)
    page: dict[str, Any] = {"title": _("Test %s") % case_set, "submit": _("Start")}
    page |= {"back": reverse("self-service"), "template": "self_service/start.html"}
    if "new" in request.GET or not forms.endpoints_of(case_set).exists():
        return _endpoint_page(request, forms.FirstRunForm(case_set, **bind(request)), act, **page)
    return form_page(
        request,
        forms.RunForm(case_set, **bind(request)),
        act,
        links=[("?new", _("Use a new endpoint"))],
        then=lambda auto_run: auto_run,
        edits=False,
        **page,
    )


@require_POST
def import_results(request: HttpRequest, id: str) -> HttpResponse:
    """The method's own import page, once the set's latest version is planned."""
    case_set = _own_set(request, id)
    if not (page := self_service.require_offered(case_set).import_page):
        raise Http404
    with refusals(request):
        return redirect(page, runs.plan(actor=viewer(request), case_set=case_set).id)
    return redirect("self-service")


@sensitive_post_parameters()
def endpoint(request: HttpRequest, id: str) -> HttpResponse:
    device = _endpoint(request, id, Role.CLIENT)
    commission, case_set = device.sample.commission, runs.case_set_of(device)
    back = reverse("drives", args=[commission.id])

    def save(**fields: Any) -> str:
        runs.save_endpoint(actor=viewer(request), case_set=case_set, device=device, **fields)
        return back

    form = forms.EndpointForm(case_set, device, **bind(request))
    page = {"title": _("Edit %s") % device, "back": back, "commission": commission}
    return _endpoint_page(request, form, save, template="form.html", **page)


@require_POST
def remove_endpoint(request: HttpRequest, id: str) -> HttpResponse:
    device = _endpoint(request, id)
    with refusals(request):
        registry.set_retired(actor=viewer(request), device=device, retired=True)
    return redirect("drives", device.sample.commission_id)


def usage(allowance: Allowance) -> dict[str, Any]:
    client = allowance.client_id
    return {
        "allowance": allowance,
        "runs_today": used_today(client),
        "endpoints": limits.endpoints_of(client).count(),
        "schedules": limits.schedules_of(client).count(),
    }


def _own_set(request: HttpRequest, id: str) -> CaseSet:
    case_set = find(request, CaseSet.objects.all(), id, Role.CLIENT)
    if not self_service.offer_of(case_set.standard):
        raise Http404
    return case_set


def _endpoint(request: HttpRequest, id: str, *roles: Role) -> Device:
    return find(request, Device.objects.filter(retired=False).exclude(client=None), id, *roles)


def _last_run(case_set: CaseSet) -> AutomaticRun | None:
    own = AutomaticRun.objects.filter(run__commission__case_set=case_set)
    return own.select_related("run").order_by("run__number").last()


def _endpoint_page(
    request: HttpRequest,
    form: forms.EndpointForm,
    act: Callable[..., Any],
    template: str,
    **context: Any,
) -> HttpResponse:
    if done := submitted(form, act):
        return redirect(done)
    return render(request, template, {"form": form, "wide": True, **context})
