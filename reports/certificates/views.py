"""Deciding on a certificate, and agreeing to the register."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.models import Role
from evaluations.views.commissions import order_or_404
from reports.certificates import register, status
from reports.certificates.status import Status
from reports.models import Certificate, StatusChange
from web.pages import ReasonForm, bind, form_page, viewer

# For each decision: its route, its name and what it does.
DECISIONS = {
    Status.SUSPENDED: (
        "certificate-suspend",
        _("Suspend the certificate"),
        _("It does not hold until it is reinstated. Its expiry stays the same."),
    ),
    Status.VALID: (
        "certificate-reinstate",
        _("Reinstate the certificate"),
        _("It holds again, until its expiry."),
    ),
    Status.WITHDRAWN: (
        "certificate-withdraw",
        _("Withdraw the certificate"),
        _("This cannot be undone."),
    ),
}


def decide(request: HttpRequest, id: str, target: StatusChange.Status) -> HttpResponse:
    certificate = get_object_or_404(Certificate, id=id)
    commission = order_or_404(request, certificate.issue.report.commission_id)
    actor = viewer(request, Role.MANAGER, Role.SIGNATORY)
    _route, name, effect = DECISIONS[target]
    form = ReasonForm(**bind(request))
    form.fields["reason"].help_text = _("Shown on the public page and mailed to the client.")
    return form_page(
        request,
        form,
        partial(status.decide, actor=actor, certificate=certificate, status=target),
        title=f"{name} {certificate.number}",
        submit=name,
        intro=effect,
        back=reverse("report", args=[commission.id]),
        commission=commission,
    )


@require_POST
def listing(request: HttpRequest, id: str) -> HttpResponse:
    commission = order_or_404(request, id)
    register.set_listed(
        actor=viewer(request), commission=commission, listed="listed" in request.POST
    )
    return redirect("report", id)
