from collections.abc import Callable
from functools import partial
from typing import Any

from django.db.models import Q, QuerySet
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Organisation, Role, User
from audit import files
from evaluations import commissions, forms, labels, planning, standards
from evaluations.hooks import templates
from evaluations.models import Attachment, Commission
from web.pages import ReasonForm, bind, find, form_page, paginate, refusals, searched, viewer
from web.tags import say


def commission_or_404(request: HttpRequest, id: object, *roles: Role) -> Commission:
    return find(request, _commissions, id, *roles)


def _commissions() -> QuerySet[Commission]:
    return Commission.objects.select_related("client", "tester")


def order_or_404(request: HttpRequest, id: object, *roles: Role) -> Commission:
    """For the lab's reports and papers, of which a client's own tests have none."""
    return find(request, Commission.orders().select_related("client", "tester"), id, *roles)


def commission_form(
    request: HttpRequest,
    commission: Commission,
    form: Any,
    service: Callable[..., object],
    roles: tuple[Role, ...],
    **options: Any,
) -> HttpResponse:
    """A form whose data goes to a service that takes `actor` and `commission`."""
    act = partial(service, actor=viewer(request, *roles), commission=commission)
    options.setdefault("back", commission.get_absolute_url())
    return form_page(request, form, act, commission=commission, **options)


def client_form(
    request: HttpRequest,
    commission: Commission,
    form: Any,
    service: Callable[..., object],
    **options: Any,
) -> HttpResponse:
    """As `commission_form`, for what only the client may decide."""
    commissions.require_client(actor := viewer(request), commission)
    return commission_form(
        request, commission, form, service, (), on_behalf=actor.in_lab, **options
    )


def listing(request: HttpRequest) -> HttpResponse:
    rows = Commission.orders().visible_to(viewer(request)).select_related("client", "tester")
    if query := searched(request):
        fields = ("number", "product", "model", "client__name")
        rows = rows.filter(Q(*((f"{name}__icontains", query) for name in fields), _connector="OR"))
    if request.GET.get("stage") in Commission.Stage.values:
        rows = rows.filter(stage=request.GET["stage"])
    if request.GET.get("overdue"):
        rows = rows.filter(Commission.overdue_on(timezone.localdate())).order_by("due", "number")
    staff = User.objects.filter(organisation=None) if "tester" in request.GET else ()
    tester = next((each for each in staff if str(each.id) == request.GET["tester"]), None)
    if tester and viewer(request).in_lab:
        rows = rows.filter(tester=tester)
    stages = Commission.Stage.choices
    context = {"page": paginate(request, rows), "stages": stages, "tester": tester}
    return render(request, "evaluations/commissions.html", context)


def new(request: HttpRequest) -> HttpResponse:
    actor = viewer(request, *commissions.submitters(None))
    offered = standards.every()
    standard = next((s for s in offered if s.id == request.GET.get("standard")), offered[0])
    if actor.in_lab:
        form: forms.CommissionForm = forms.BookingForm(standard, **bind(request))
    else:
        last = Commission.orders().visible_to(actor).first()
        own = {"applicant": actor.organisation, "manufacturer": actor.organisation}
        initial = model_to_dict(last, [*own, "applicant_address", "contact"]) if last else own
        form = forms.CommissionForm(standard, **bind(request), initial=initial)
    return form_page(
        request,
        form,
        partial(commissions.submit, actor=actor, standard=standard.id),
        title=_("Book a commission") if actor.in_lab else _("New commission"),
        suggestions=Organisation.objects.order_by("name") if actor.in_lab else (),
        on_behalf=actor.in_lab,
        intro=f"{standard.designation} {say(standard.title)}",
        submit=_("Submit"),
        back=reverse("commissions"),
        template="evaluations/commission_new.html",
        standard=standard,
        standards=offered,
        then=lambda commission: commission,
        edits=False,
    )


def resubmit(request: HttpRequest, id: str) -> HttpResponse:
    commission = commission_or_404(request, id)
    standard, on_behalf = commission.pack, viewer(request).in_lab
    return commission_form(
        request,
        commission,
        forms.CommissionForm(
            standard, on_behalf=on_behalf, **bind(request), initial=model_to_dict(commission)
        ),
        partial(commissions.submit, standard=standard.id),
        commissions.submitters(commission),
        on_behalf=on_behalf,
        title=_("Amend and submit again"),
        intro=commission.stage_reason,
        submit=_("Submit"),
    )


def detail(request: HttpRequest, id: str) -> HttpResponse:
    commission = commission_or_404(request, id)
    if commission.is_self_service:
        return redirect("drives", id)
    plan = planning.current_plan(commission)
    context = {
        "commission": commission,
        "plan": plan,
        "standard": (standard := planning.standard_of(commission, plan)),
        "declared": labels.declared(standard, commission),
        "samples": list(commission.samples.all()),
    }
    return render(request, templates("evaluations/commission.html", standard), context)


def assign(request: HttpRequest, id: str) -> HttpResponse:
    commission = commission_or_404(request, id)
    initial = model_to_dict(commission, ["tester", "due", "category"])
    form = forms.AssignForm(commission, **bind(request), initial=initial)
    title = _("Tester and due date") if commission.tester else _("Accept the commission")
    return commission_form(
        request, commission, form, commissions.assign, (Role.MANAGER,), title=title
    )


def review_contract(request: HttpRequest, id: str) -> HttpResponse:
    return commission_form(
        request,
        commission_or_404(request, id),
        forms.ContractReviewForm(**bind(request)),
        commissions.review_contract,
        (Role.MANAGER,),
        title=_("Review the contract again"),
        intro=_("The earlier entry stays on record."),
    )


def send_back(request: HttpRequest, id: str) -> HttpResponse:
    return _with_reason(request, id, commissions.send_back, _("Return to the client"), Role.MANAGER)


def pause(request: HttpRequest, id: str) -> HttpResponse:
    return _with_reason(request, id, commissions.pause, _("Pause"), Role.MANAGER, Role.CLIENT)


def end_early(request: HttpRequest, id: str) -> HttpResponse:
    intro = _("Testing stops for good. The lab issues a partial report and no certificate.")
    roles = (Role.MANAGER, Role.CLIENT)
    return _with_reason(request, id, commissions.end_early, _("End early"), *roles, intro=intro)


@require_POST
def resume(request: HttpRequest, id: str) -> HttpResponse:
    commission = commission_or_404(request, id)
    with refusals(request):
        commissions.resume(actor=viewer(request), commission=commission)
    return redirect(commission)


def attach(request: HttpRequest, id: str) -> HttpResponse:
    return commission_form(
        request,
        commission_or_404(request, id),
        forms.AttachForm(**bind(request)),
        commissions.attach,
        (Role.CLIENT, Role.MANAGER, Role.TESTER),
        title=_("Add attachments"),
    )


def attachment(request: HttpRequest, id: str) -> HttpResponseBase:
    file = find(request, Attachment.objects.all(), id)
    return files.serve(request, file.sha256, file.name)


def _with_reason(
    request: HttpRequest,
    id: str,
    service: Callable[..., None],
    title: str,
    *roles: Role,
    intro: str = "",
) -> HttpResponse:
    commission, form = commission_or_404(request, id), ReasonForm(**bind(request))
    return commission_form(
        request, commission, form, service, roles, title=title, submit=title, intro=intro
    )
