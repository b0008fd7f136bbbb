"""What was imported into a commission or a room, and withdrawing it."""

from collections import Counter
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Role
from accounts.models.people import STAFF
from audit import batch_writing
from evaluations import self_service
from evaluations.labels import case_name
from evaluations.views.commissions import commission_or_404
from jobs import long_pages
from scoring import labels
from scoring.graders.attempts import AttemptState
from scoring.imports import sources, withdrawals
from scoring.models import Room, Withdrawal
from scoring.rooms import equipment
from web import programs
from web.pages import DecisionForm, ReasonForm, bind, find, form_page, paginate, viewer
from web.tags import moment


def listing(request: HttpRequest, id: str) -> HttpResponse:
    commission = commission_or_404(request, id)
    viewer(request, *withdrawals.readers_of(commission))
    asked = list(commission.withdrawals.select_related("actor", "review__actor"))
    waiting = {each.request_key for each in withdrawals.waiting().filter(commission=commission)}
    rows = [
        (each, [w for w in asked if w.request_key == each.key], each.key in waiting)
        for each in sources.imports_of(commission)
    ]
    context = {"commission": commission, "page": paginate(request, rows)}
    context["may_withdraw"] = viewer(request).has_role(*self_service.roles_for(commission))
    return render(request, "scoring/imports.html", context)


def withdraw(request: HttpRequest, id: str) -> HttpResponse:
    commission = commission_or_404(request, id)
    actor = viewer(request, *self_service.roles_for(commission))
    key, back = request.GET.get("key"), reverse("imports", args=[id])
    found = next((each for each in sources.imports_of(commission) if each.key == key), None)
    if found is None:
        return redirect(back)
    title = _("Withdraw %s") % (found.file or moment(found.time))
    if waiting := _deferred(request, found.standing, title, back):
        return waiting

    def act(reason: str) -> None:
        asked = withdrawals.withdraw(
            actor=actor, commission=commission, key=found.key, reason=reason
        )
        if asked.needs_review:
            messages.info(request, _("The results count until a reviewer approves."))
        else:
            messages.success(request, _("The import is withdrawn."))

    intro = _(
        "Attempts that become void: %d. They stay on record, their cases reopen, and the "
        "report lists them. Where another try could favour the product, a reviewer decides."
    )
    if commission.is_self_service:
        intro = _("Attempts that become void: %d. You can then import this build again.")
    return form_page(
        request,
        ReasonForm(**bind(request)),
        act,
        title=title,
        intro=intro % found.standing,
        submit=_("Withdraw the import"),
        back=back,
        commission=commission,
    )


def review(request: HttpRequest, id: str) -> HttpResponse:
    withdrawal = find(request, Withdrawal.objects.select_related("commission", "actor"), id)
    actor, commission = viewer(request, Role.REVIEWER), withdrawal.commission
    title, back = _("Review the withdrawal of an import"), reverse("imports", args=[commission.id])
    if waiting := _deferred(request, withdrawals.standing(withdrawal).count(), title, back):
        return waiting
    return form_page(
        request,
        DecisionForm(**bind(request)),
        partial(withdrawals.decide, actor=actor, withdrawal=withdrawal),
        title=title,
        back=back,
        template="scoring/withdrawal.html",
        commission=commission,
        withdrawal=withdrawal,
        **({} if programs.of(request) else _at_stake(request, withdrawal)),
    )


def _at_stake(request: HttpRequest, withdrawal: Withdrawal) -> dict[str, Any]:
    judged, standard = withdrawals.attempts_of(withdrawal), withdrawal.commission.pack
    judged.sort(key=lambda pair: pair[0].state == AttemptState.PASSED)
    page = paginate(request, judged, 20)
    return {
        "states": Counter(labels.shown_state(a.state, case.pooled) for a, case in judged).items(),
        "page": page,
        "rows": [(attempt, case, case_name(standard, case)) for attempt, case in page],
    }


def _deferred(request: HttpRequest, attempts: int, title: str, back: str) -> HttpResponse | None:
    is_long = request.method == "POST" and attempts > batch_writing.STEP
    return long_pages.defer(request, title, back) if is_long and not programs.of(request) else None


def logs(request: HttpRequest, id: str) -> HttpResponse:
    viewer(request, *STAFF)
    room = get_object_or_404(Room, id=id)
    context = {"room": room, "page": paginate(request, withdrawals.logs_of(room))}
    return render(request, "rooms/logs.html", context)


def withdraw_log(request: HttpRequest, id: str) -> HttpResponse:
    actor, room = viewer(request, *equipment.KEEPERS), get_object_or_404(Room, id=id)
    seq, back = request.GET.get("entry"), reverse("room-logs", args=[id])
    log = next((each for each in withdrawals.logs_of(room) if str(each.seq) == seq), None)
    if log is None:
        return redirect(back)
    return form_page(
        request,
        ReasonForm(**bind(request)),
        partial(withdrawals.withdraw_log, actor=actor, room=room, seq=log.seq),
        title=_("Withdraw %s") % log.file,
        intro=_(
            "Its readings stay on record and cover no further attempt, and the file can be "
            "imported again. A reviewer decides on the attempts that began on them."
        ),
        submit=_("Withdraw the import"),
        back=back,
    )
