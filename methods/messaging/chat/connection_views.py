"""The connection page: what a vendor sets in its service, and what the lab made of its calls."""

from functools import partial
from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import Role
from devices.models import Device
from methods.messaging.adapters.maap import calls
from methods.messaging.chat.forms import AccountForm
from methods.messaging.models import ChatbotAccount, Exchange
from methods.messaging.operator import accounts
from scoring.views import lookups
from web.pages import bind, find, form_page, refusals, viewer

DIALECTS = {
    "mobile": gettext_lazy("China Mobile (XML)"),
    "telecom": gettext_lazy("China Telecom and China Unicom (JSON)"),
    "gsma": gettext_lazy("GSMA FNW.11 (JSON)"),
}
_REFUSALS_SHOWN = 10


@never_cache
def connection(request: HttpRequest, id: str) -> HttpResponse:
    commission = lookups.commission(request, id, "messaging")
    devices = Device.objects.filter(
        sample__commission=commission, kind=accounts.KIND, retired=False
    )
    trusted = viewer(request).has_role(Role.CLIENT, Role.TESTER, Role.MANAGER)
    context = {
        "commission": commission,
        "agents": [_agent(device, trusted) for device in devices.select_related("maap")],
    }
    return render(request, "messaging/connection.html", context)


def register(request: HttpRequest, id: str) -> HttpResponse:
    device = find(request, Device.objects.filter(kind=accounts.KIND), id)
    actor, commission = viewer(request, Role.MANAGER), device.sample.commission
    initial = {"hosts": urlsplit(device.url).netloc}
    if account := ChatbotAccount.objects.filter(device=device).first():
        hosts = "\n".join(account.hosts)
        initial = {"hosts": hosts, "chatbot_id": account.chatbot_id, "origin": account.origin}
    return form_page(
        request,
        AccountForm(**bind(request), initial=initial),
        partial(accounts.register, actor=actor, device=device),
        title=_("Register the hosts of %s") % device,
        intro=_("Check that they are the vendor's: the lab will call them from its own network."),
        back=reverse("chat-connection", args=[commission.id]),
        commission=commission,
    )


@require_POST
def renew(request: HttpRequest, id: str) -> HttpResponse:
    account = account_or_404(request, id)
    with refusals(request):
        accounts.renew_credentials(actor=viewer(request), account=account)
        messages.success(request, _("The old credentials no longer work. Set the new ones."))
    return redirect("chat-connection", account.device.sample.commission_id)


def account_or_404(request: HttpRequest, id: object) -> ChatbotAccount:
    rows = ChatbotAccount.objects.filter(device__kind=accounts.KIND)
    return find(request, rows.select_related("device__sample__commission"), id)


def _agent(device: Device, trusted: bool) -> dict[str, Any]:
    if (account := getattr(device, "maap", None)) is None:
        return {"device": device}
    refused = account.exchanges.filter(kind=Exchange.Kind.REFUSED).order_by("-time")
    taken = account.exchanges.filter(kind__in=["received", "upload", "other"]).order_by("-time")
    return {
        "device": device,
        "account": account,
        "dialect": DIALECTS[account.dialect],
        "identity": accounts.identity(account) if trusted else None,
        "is_registered": calls.is_registered(device.url, account.hosts),
        "last_call": taken.values_list("time", flat=True).first(),
        "refused": [
            (row.time, row.request.partition("\n")[0][:200], row.reason.partition(": ")[2])
            for row in refused[:_REFUSALS_SHOWN]
        ],
    }
