"""Reading the builds, the measure and the list that a page's address names."""

from collections.abc import Iterable, Mapping, Sequence

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from accounts.models import Lab
from analysis.builds import PASS_RATE, Build, bench_runs, measures_of
from analysis.comparison import compare
from analysis.listing import Listing
from analysis.summary import Summary
from audit import files
from common.tables import write_xlsx
from evaluations.models import Commission
from scoring.models import Run
from web.pages import as_id, viewer


def chosen_run(
    request: HttpRequest, commission: Commission, query: Mapping[str, str] | None = None
) -> Run | None:
    """By default the latest; None before any run."""
    runs = bench_runs(Commission.objects.filter(id=commission.id))
    id = (request.GET if query is None else query).get("build")
    return get_object_or_404(runs, id=as_id(id)) if id else runs.last()


def chosen_before(request: HttpRequest, commission: Commission) -> Run | None:
    """A build of any commission under the same standard that the viewer may see."""
    if id := request.GET.get("before"):
        return get_object_or_404(bench_runs(comparable(request, commission)), id=as_id(id))
    return None


def comparable(request: HttpRequest, commission: Commission) -> QuerySet[Commission]:
    """The lab's work is never compared with a client's own tests."""
    own = Commission.objects.filter(client=commission.client_id)
    offered = own if commission.is_self_service else Commission.orders()
    return offered.filter(standard=commission.standard).visible_to(viewer(request))


def chosen_measure(request: HttpRequest, build: Build) -> str:
    measure = request.GET.get("measure") or PASS_RATE
    if measure not in measures_of(build.evaluation):
        raise Http404
    return measure


def chosen_listing(request: HttpRequest, run: Run) -> Listing:
    build, before = Build.of(run, viewer(request)), chosen_before(request, run.commission)
    measure = chosen_measure(request, build)
    listing = Listing(
        build,
        measure,
        build.dimensions.from_query(request.GET),
        request.GET.get("show", ""),
        Summary(compare(Build.of(before), build, measure)) if before else None,
    )
    if listing.show not in listing.choices:
        listing.show = next(iter(listing.choices))
    return listing


def untested(request: HttpRequest, commission: Commission) -> HttpResponse:
    return render(request, "analysis/base.html", {"commission": commission})


def workbook(
    request: HttpRequest,
    name: str,
    header: Sequence[str],
    rows: Iterable[Sequence[str | float]],
    about: Sequence[str],
    *,
    simulated: bool,
) -> HttpResponseBase:
    """`about` goes below the table, with the marks that every page has."""
    notes = [*about, _("Simulated device") if simulated else ""]
    notes.append(_("Demo data: no real product was tested.") if Lab.current().is_demo else "")
    content = write_xlsx(header, [*rows, [], *([note] for note in notes if note)])
    return files.download(request, content, f"{name}.xlsx")
