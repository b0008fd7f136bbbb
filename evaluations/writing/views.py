"""The pages that generate cases and approve them. They are the lab's alone."""

import uuid
from contextlib import suppress
from functools import partial

from django.contrib import messages
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models.people import STAFF
from common.errors import Refusal
from evaluations import library
from evaluations.models.packs import standard_named
from evaluations.packs.schema import Standard
from evaluations.views.cases import standard_or_404
from evaluations.writing import approval, batches
from evaluations.writing.hooks import writing_of
from evaluations.writing.models import Batch, CaseDraft
from web.pages import bind, form_page, paginate, viewer

_A_PAGE = 20


def overview(request: HttpRequest, name: str) -> HttpResponse:
    viewer(request, *STAFF)
    counts = {
        state: Count("drafts", filter=Q(drafts__state=state)) for state in CaseDraft.State.values
    }
    rows = (
        Batch.objects.filter(standard=name)
        .select_related("author", "writer")
        .defer("request")
        .annotate(**counts)
    )
    page = paginate(request, rows.order_by("-created"))
    context = {
        "standard": _standard(name),
        "page": page,
        "ways": Batch.Way.choices,
    }
    return render(request, "writing/batches.html", context)


def new(request: HttpRequest, name: str, way: str) -> HttpResponse:
    actor = viewer(request, *library.EDITORS)
    standard = _standard(name)
    if way not in (ways := batches.hooks_of(name).ways):
        raise Http404
    form = ways[way].form(standard, **bind(request))
    return form_page(
        request,
        form,
        lambda **_data: batches.start(actor=actor, standard=name, way=way, **form.request()),
        title=_("Write cases: %s") % Batch.Way(way).label,
        intro=_("They are marked as generated, and no plan can use one until it is approved."),
        submit=_("Write drafts"),
        back=reverse("writing", args=[name]),
        then=lambda batch: reverse("batch", args=[batch.id]),
    )


def batch(request: HttpRequest, id: str) -> HttpResponse:
    viewer(request, *STAFF)
    found = get_object_or_404(Batch.objects.select_related("author", "writer"), id=id)
    page = paginate(request, found.drafts.select_related("reviewer"), _A_PAGE)
    writing = batches.hooks_of(found.standard)
    rows = [(d, writing.shown(d.content), writing.lacking(d.content)) for d in page]
    context = {
        "standard": standard_named(found.standard),
        "check_note": writing.check_note,
        "batch": found,
        "page": page,
        "rows": rows,
        "waits": any(draft.state == CaseDraft.State.WAITING for draft in page),
    }
    return render(request, "writing/batch.html", context)


@require_POST
def resume(request: HttpRequest, id: str) -> HttpResponse:
    actor = viewer(request, *library.EDITORS)
    batches.resume(actor=actor, batch=get_object_or_404(Batch, id=id))
    return redirect("batch", id)


@require_POST
def decide(request: HttpRequest, id: str) -> HttpResponse:
    """Each ticked draft on its own, so that one faulty draft holds up no other."""
    approving = "approve" in request.POST
    actor = viewer(request, *approval.APPROVERS, *(() if approving else library.EDITORS))
    found, read, decided = get_object_or_404(Batch, id=id), {}, 0
    for ticked in request.POST.getlist("draft")[:_A_PAGE]:
        with suppress(ValueError):
            draft_id, revision = ticked.split(":")
            read[uuid.UUID(draft_id)] = int(revision[:9])
    act = approval.approve if approving else approval.reject
    for draft in found.drafts.filter(id__in=read):
        try:
            act(actor=actor, draft=draft, revision=read[draft.id])
            decided += 1
        except Refusal as refusal:
            messages.error(request, f"{draft.key}: {refusal}")
    if not read:
        messages.error(request, _("Tick the drafts first."))
    elif decided:
        said = _("Added to the library: %d.") if approving else _("Rejected: %d.")
        messages.success(request, said % decided)
    return redirect(_batch_url(request, id))


def edit(request: HttpRequest, id: str) -> HttpResponse:
    actor = viewer(request, *library.EDITORS)
    draft = get_object_or_404(CaseDraft, id=id)
    return form_page(
        request,
        batches.hooks_of(draft.batch.standard).draft_form(draft.content, **bind(request)),
        partial(approval.edit, actor=actor, draft=draft, revision=draft.revision),
        title=_("Edit %s") % draft.key,
        back=_batch_url(request, draft.batch_id),
    )


def _standard(name: str) -> Standard:
    if writing_of(standard := standard_or_404(name)) is None:
        raise Http404
    return standard


def _batch_url(request: HttpRequest, id: object) -> str:
    return reverse("batch", args=[id], query={"page": request.GET.get("page", "1")})
