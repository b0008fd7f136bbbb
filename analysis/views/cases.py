"""Lists of cases, and one case with its attempts on each side."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _

from analysis.builds import Build, Name, measures_of
from analysis.dimensions import as_query
from analysis.forms import Selects, build_choices, choice, filter_fields
from analysis.listing import Listing
from analysis.views import choosing
from common.storable import shortened
from evaluations.labels import case_name
from evaluations.models import CaseVersion, PlanItem
from evaluations.packs.schema import COLUMN
from evaluations.views.commissions import commission_or_404
from scoring import verdicts
from scoring.explanations import Explanation
from scoring.views.attempts import attempt_rows
from web.pages import find, paginate, viewer
from web.tags import say

# Under what a spreadsheet's cell holds.
_LONGEST_CELL = 16_000


def cases(request: HttpRequest, id: str) -> HttpResponseBase:
    commission = commission_or_404(request, id)
    if (run := choosing.chosen_run(request, commission)) is None:
        return choosing.untested(request, commission)
    listing = choosing.chosen_listing(request, run)
    if "export" in request.GET:
        return _export(request, listing)
    build, page = listing.build, paginate(request, listing.cases)
    fields = {
        "build": choice(_("Software build"), build_choices(commission)),
        "measure": choice(_("Measure"), list(measures_of(build.evaluation).items())),
        "show": choice(_("Result"), list(listing.choices.items())),
        **filter_fields(build, listing.where),
    }
    chosen = {
        "build": build.run.id,
        "measure": listing.measure,
        "show": listing.show,
        **as_query(listing.where),
    }
    before = {"before": listing.summary.comparison.before.run.id} if listing.summary else {}
    context = {
        "commission": commission,
        "standard": build.evaluation.standard,
        "run": build.run,
        "form": Selects(fields, chosen),
        "before": before.get("before"),
        "chosen": {**before, **chosen},
        "summary": listing.summary,
        "heading": listing.choices[listing.show],
        "filtered": build.dimensions.said(listing.where),
        "sides": _sides(listing),
        "page": page,
        "lines": listing.lines(list(page), viewer(request)),
        "failing": sum(map(listing.is_failing, listing.cases)),
    }
    return render(request, "analysis/cases.html", context)


def case(request: HttpRequest, id: str, item: str) -> HttpResponse:
    commission = commission_or_404(request, id)
    items = PlanItem.objects.filter(commission__standard=commission.standard)
    found = find(request, items.select_related("version__case"), item)
    runs = choosing.chosen_before(request, commission), choosing.chosen_run(request, commission)
    builds = [Build.of(run) for run in runs if run]
    sides = list(_attempts(request, builds, (found.version.case.key, found.variant)))
    if not sides:
        raise Http404
    readable = CaseVersion.objects.filter(id=found.version_id).visible_to(viewer(request))
    context = {
        "commission": commission,
        "standard": builds[-1].evaluation.standard,
        "run": builds[-1].run,
        "case": sides[-1]["result"].case,
        "sides": sides,
        "version": readable.first(),
    }
    return render(request, "analysis/case.html", context)


def _attempts(request: HttpRequest, builds: list[Build], name: Name) -> Iterator[dict[str, Any]]:
    for build in builds:
        # Not `by_name`, which lacks the pooled cases.
        planned = build.evaluation.outline.cases
        if own := next((case for case in planned if (case.key, case.variant) == name), None):
            result = build.evaluation.result(own.item)
            rows = attempt_rows(request, build.evaluation, [result])[own.item]
            rated = build.source == verdicts.PANEL
            state = build.state(own) if rated else result.state
            yield {"build": build, "result": result, "state": state, "rated": rated, "rows": rows}


def _sides(listing: Listing) -> list[str]:
    return listing.summary.sides if listing.summary else [listing.build.label(listing.measure)]


def _export(request: HttpRequest, listing: Listing) -> HttpResponseBase:
    build = listing.build
    dimensions = build.dimensions
    # What a case expects has a column of its own.
    names = [n for n in dimensions.titles if n in dimensions.labels or n.startswith(COLUMN)]
    explained = listing.explained(listing.cases, viewer(request))
    rows = (
        [
            case_name(build.evaluation.standard, case),
            say(case.title) if case.title else "",
            *(dimensions.word(name, dimensions.value(case, name)) for name in names),
            *listing.values(case),
            *_cells(explained[case.item]),
        ]
        for case in listing.cases
    )
    about = [
        build.commission,
        measures_of(build.evaluation)[listing.measure],
        listing.choices[listing.show],
    ]
    header = [_("Case"), _("Title"), *map(dimensions.titles.__getitem__, names), *_sides(listing)]
    return choosing.workbook(
        request,
        "cases",
        [*header, _("Why it failed"), _("Input"), _("Expected result"), _("Actual result")],
        rows,
        [" · ".join(map(str, about)), dimensions.said(listing.where)],
        simulated=listing.summary.simulated if listing.summary else build.commission.simulated,
    )


def _cells(explained: Explanation) -> list[str]:
    texts = (explained.reason, explained.input, explained.expected, explained.actual)
    return [shortened(text or "", _LONGEST_CELL) for text in texts]
