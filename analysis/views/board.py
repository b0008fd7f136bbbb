"""The issue board and its findings."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from analysis import board, standing
from analysis.builds import Build, measures_of
from analysis.forms import DefectForm, NewDefectForm, Selects, choice
from analysis.listing import ALL, Listing
from analysis.models import Defect
from analysis.views import choosing
from audit.models import AuditEntry
from evaluations.labels import case_name
from evaluations.views.commissions import commission_or_404
from web.pages import bind, find, form_page, paginate, viewer
from web.tags import some

State = Defect.State


def overview(request: HttpRequest, id: str) -> HttpResponse:
    commission = commission_or_404(request, id)
    every = list(commission.defects.select_related("owner", "run").defer("cases"))
    severity, owner = request.GET.get("severity"), request.GET.get("owner")
    shown = [
        defect
        for defect in every
        if (severity or defect.severity) == defect.severity
        and (owner or str(defect.owner_id)) == str(defect.owner_id)
    ]
    standings = standing.standings(commission, shown)
    columns = [
        (State.OPEN.label, (standing.BACK, standing.NOT_FIXED, State.OPEN)),
        (State.WORKING.label, (State.WORKING, State.RESOLVED)),
        (standing.WORDS[standing.FIXED], (standing.FIXED,)),
        (State.CLOSED.label, (State.CLOSED,)),
    ]
    owners = {str(defect.owner_id): defect.owner.name for defect in every}
    fields = {
        "severity": choice(_("Severity"), [("", _("All")), *Defect.Severity.choices]),
        "owner": choice(_("Owner"), [("", _("All")), *owners.items()]),
    }
    context = {
        "commission": commission,
        "any": bool(every),
        "form": Selects(fields, {"severity": severity, "owner": owner}),
        "columns": [(label, [s for s in standings if s.state in held]) for label, held in columns],
    }
    return render(request, "analysis/board.html", context)


def new(request: HttpRequest, id: str) -> HttpResponse:
    """From the failing cases of the list that the address names, or from those ticked in it."""
    commission, actor = commission_or_404(request, id), viewer(request)
    if (run := choosing.chosen_run(request, commission)) is None:
        return choosing.untested(request, commission)
    listing, ticked = choosing.chosen_listing(request, run), set(request.GET.getlist("item"))
    cases = [c for c in listing.cases if listing.is_failing(c) and (not ticked or c.item in ticked)]
    query = request.GET.copy()
    query.pop("item", None)
    back = f"{reverse('analysis-cases', args=[id])}?{query.urlencode()}"
    if not cases:
        messages.error(request, _("A finding is made of cases that fail on this build."))
        return redirect(back)
    standard = listing.build.evaluation.standard
    # The client reads the title, so it is worded from what the client may see.
    public = replace(listing.build, for_lab=False).dimensions
    seen = public.titles if public.within(cases, listing.where) else public.labels
    title = public.said({name: value for name, value in listing.where.items() if name in seen})
    named = [case_name(standard, case) for case in cases]
    initial = {"title": (named[0] if len(cases) == 1 else title)[:200], "owner": actor}
    names = some(named, most=8)
    return form_page(
        request,
        NewDefectForm(actor, commission, initial=initial, **bind(request)),
        partial(
            board.raise_defect,
            actor=actor,
            run=run,
            items=[case.item for case in cases],
            measure=listing.failure_measure,
        ),
        title=_("Raise a finding"),
        intro=_("Cases that fail on build %(build)s: %(count)d (%(names)s)")
        % {"build": run.build, "count": len(cases), "names": names},
        back=back,
        then=lambda defect: defect,
        commission=commission,
    )


def detail(request: HttpRequest, id: str) -> HttpResponse:
    defect = _defect_or_404(request, id)
    found = standing.standing(defect)
    first = Build.of(defect.run)
    last = Build.of(found.latest.run) if found.latest else first
    measures = measures_of(last.evaluation)
    listing = Listing(last, defect.measure, {}, ALL)
    names = [(key, variant) for key, variant in defect.cases]
    known = (last.by_name.get(name) or first.by_name.get(name) for name in names)
    # Those that still fail come first.
    cases = sorted(filter(None, known), key=lambda case: not listing.is_failing(case))
    page = paginate(request, cases)
    context = {
        "commission": defect.commission,
        "standard": last.evaluation.standard,
        "defect": defect,
        "standing": found,
        "measure": measures[defect.measure],
        "run": last.run,
        "before": first.run.id if first.run != last.run else None,
        "sides": [last.label(defect.measure)],
        "page": page,
        "lines": listing.lines(list(page), viewer(request)),
        "history": [(entry, list(_changes(entry))) for entry in board.history(defect)],
        "may_change": board.may_change(viewer(request), defect),
    }
    return render(request, "analysis/defect.html", context)


def edit(request: HttpRequest, id: str) -> HttpResponse:
    defect, actor = _defect_or_404(request, id), viewer(request)
    if not board.may_change(actor, defect):
        raise PermissionDenied
    initial = {name: getattr(defect, name) for name in board.EDITABLE}
    # A finding that a build has reopened is offered as open, and stays so unless one is chosen.
    if standing.standing(defect).state in (standing.BACK, standing.NOT_FIXED):
        initial["state"] = State.OPEN
    form = DefectForm(actor, defect.commission, defect.owner, initial=initial, **bind(request))

    def change(**fields: Any) -> None:
        changed = {name: fields[name] for name in form.changed_data}
        board.change_defect(actor=actor, defect=defect, **changed)

    return form_page(
        request,
        form,
        change,
        title=f"#{defect.number} {defect.title}",
        back=defect.get_absolute_url(),
        commission=defect.commission,
    )


def _defect_or_404(request: HttpRequest, id: str) -> Defect:
    related = ("commission", "run__commission", "owner", "author")
    return find(request, Defect.objects.select_related(*related), id)


def _changes(entry: AuditEntry) -> Iterator[tuple[str, object]]:
    """What an entry of the audit trail set, as labels and values."""
    fields = entry.details["fields"]
    if "state" in fields:
        yield _("State"), State(fields["state"]).label
    if "severity" in fields:
        yield _("Severity"), Defect.Severity(fields["severity"]).label
    if "owner_id" in fields:
        yield _("Owner"), User.objects.get(id=fields["owner_id"])
    if entry.action == "defect.changed":
        texts = {_("Title"): fields.get("title"), _("Description"): fields.get("description")}
        texts[_("Note")] = entry.details["note"]
        yield from ((label, text) for label, text in texts.items() if text)
