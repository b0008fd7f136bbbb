"""Two builds side by side, and the causes of what got worse."""

from typing import Any

from django.db.models import OuterRef, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.models import User
from analysis.builds import Build, bench_runs, measures_of, previous
from analysis.comparison import compare
from analysis.forms import Choices, Selects, build_choices, choice
from analysis.listing import Listing
from analysis.summary import ALGORITHMS, Summary
from analysis.views import choosing
from evaluations.models import Commission
from evaluations.views.commissions import commission_or_404
from scoring.models import Run
from web.pages import viewer

_OTHERS_OFFERED = 200
_PREVIEWED = 10


def page(request: HttpRequest, id: str, causes: bool = False) -> HttpResponse:
    commission = commission_or_404(request, id)
    if (run := choosing.chosen_run(request, commission)) is None:
        return choosing.untested(request, commission)
    build = Build.of(run, viewer(request))
    before = choosing.chosen_before(request, commission) or previous(run)
    measure = choosing.chosen_measure(request, build)
    algorithm = request.GET.get("algorithm") or next(iter(ALGORITHMS))
    if algorithm not in ALGORITHMS:
        raise Http404
    earlier = Build.of(before) if before else None
    fields = {
        "before": choice(_("Compare with"), _baselines(request, commission, earlier)),
        "build": choice(_("Software build"), build_choices(commission)),
        "measure": choice(_("Measure"), list(measures_of(build.evaluation).items())),
        **({"algorithm": choice(_("Algorithm"), list(ALGORITHMS.items()))} if causes else {}),
    }
    chosen = {"before": earlier and earlier.run.id, "build": build.run.id, "measure": measure}
    context: dict[str, Any] = {
        "commission": commission,
        "standard": build.evaluation.standard,
        "run": build.run,
        "form": Selects(fields, {**chosen, "algorithm": algorithm}),
    }
    if earlier:
        summary = Summary(compare(earlier, build, measure), algorithm)
        context |= {
            "summary": summary,
            "lists": [] if causes else _previews(summary, viewer(request)),
        }
    return render(request, f"analysis/{'causes' if causes else 'compare'}.html", context)


def _previews(summary: Summary, user: User) -> list[dict[str, Any]]:
    found, previews = summary.comparison, []
    for name, label, count in summary.moved:
        listing = Listing(found.after, found.measure, {}, name, summary)
        lines = listing.lines(listing.cases[:_PREVIEWED], user)
        previews.append({"name": name, "label": label, "count": count, "lines": lines})
    return previews


def _baselines(request: HttpRequest, commission: Commission, chosen: Build | None) -> Choices:
    """The commission's own builds, then the latest build of each of the others."""
    others = choosing.comparable(request, commission).exclude(id=commission.id)
    latest = bench_runs(others).filter(
        id=Subquery(
            Run.objects.filter(commission=OuterRef("commission"), driven=False)
            .reverse()
            .values("id")[:1]
        )
    )
    offered = list(latest.order_by("-recorded")[:_OTHERS_OFFERED])
    if chosen and chosen.commission != commission and chosen.run not in offered:
        offered.insert(0, chosen.run)
    named = [(str(run.id), f"{run.commission} · {run.build}") for run in offered]
    return [
        ("", _("The previous build")),
        (_("This commission"), build_choices(commission)),
        *([(_("Other commissions"), named)] if named else []),
    ]
