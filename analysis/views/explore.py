"""Analysis without code: a table or chart, its export, and saved views."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from analysis import charts, saved
from analysis.builds import PASS_RATE, Build, State
from analysis.dimensions import FILTER, Where, as_query
from analysis.forms import ExploreForm, ViewNameForm
from analysis.models import SavedView
from analysis.pivot import BUILD, CASES, FAILURES, Key, Pivot, for_page, pivot
from analysis.views.choosing import chosen_run, untested, workbook
from common.errors import Refusal
from evaluations.views.commissions import commission_or_404
from web.pages import cleaned, find, refusals, viewer
from web.tags import colon

_CHOICES = ("build", "measure", "rows", "columns", "chart")


def explore(request: HttpRequest, id: str) -> HttpResponseBase:
    commission = commission_or_404(request, id)
    if (run := chosen_run(request, commission)) is None:
        return untested(request, commission)
    user = viewer(request)
    build = Build.of(run, user)
    form = ExploreForm(build, {name: request.GET.get(name, "") for name in request.GET})
    views = SavedView.objects.filter(commission=commission).visible_to(user)
    context: dict[str, Any] = {
        "commission": commission,
        "run": run,
        "form": form,
        "views": [(v, urlencode(v.choices), saved.may_delete(user, v)) for v in views],
    }
    if form.is_valid():
        chosen = form.cleaned_data
        where = build.dimensions.from_query(chosen)
        measure = form.measures[chosen["measure"]]
        choices = build, chosen["measure"], chosen["rows"], chosen["columns"], where
        try:
            if "export" in request.GET:
                return _export(request, build, pivot(*choices), measure, where)
            context["derived"] = for_page(*choices)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        if table := "derived" in context and context["derived"].value:
            context |= {
                "table": table,
                "measure": measure,
                "filtered": table.dimensions.said(where),
                "corner": table.title(table.rows),
                "columns": _with_total(table, 1, measure),
                "rows": _rows(build, table, where),
                "chart": charts.draw(chosen["chart"], table, measure),
            }
    return render(request, "analysis/explore.html", context)


@require_POST
def save_view(request: HttpRequest, id: str) -> HttpResponse:
    """The choices on the screen are posted; without scripts, the address has the last shown."""
    commission = commission_or_404(request, id)
    given = request.POST if "chart" in request.POST else request.GET
    query = {
        name: str(given[name]) for name in given if name in _CHOICES or name.startswith(FILTER)
    }
    with refusals(request):
        if (run := chosen_run(request, commission, query)) is None:
            raise Refusal(_("There are no results yet."))
        choices = cleaned(ExploreForm(Build.of(run, viewer(request)), query))
        name = cleaned(ViewNameForm(request.POST))["name"]
        saved.save(actor=viewer(request), commission=commission, name=name, choices=choices)
        messages.success(request, _("The view is saved."))
    return redirect(f"{reverse('analysis', args=[id])}?{urlencode(query)}")


@require_POST
def delete_view(request: HttpRequest, id: str) -> HttpResponse:
    view = find(request, SavedView.objects.all(), id)
    saved.delete(actor=viewer(request), view=view)
    return redirect("analysis", view.commission_id)


def _with_total(table: Pivot, place: int, alone: str) -> list[tuple[Key, str]]:
    keys: list[tuple[Key, str]] = list(table.axis(place))
    if keys and (table.rows, table.columns)[place] == BUILD:
        # Builds are compared with each other, so they have no total.
        return keys
    return [*keys, (None, _("All") if keys else alone)]


def _rows(build: Build, table: Pivot, where: Where) -> list[tuple[str, list[tuple[str, Any, str]]]]:
    """Each row's words and cells: the figure, its number of cases and the query that lists them."""

    def cell(row: Key, column: Key) -> tuple[str, Any, str]:
        if (row, column) not in table.cells:
            return "—", None, ""
        axes = {table.rows: row, table.columns: column}
        own = {name: key for name, key in axes.items() if key is not None}
        query = {
            "build": table.runs[own.pop(BUILD, build.run.build)],
            "measure": PASS_RATE if table.counts else table.measure,
            **({"show": State.FAILED} if table.measure == FAILURES else {}),
            **as_query({**where, **own}),
        }
        return table.shown(row, column), table.value(row, column, CASES), urlencode(query)

    columns = _with_total(table, 1, "")
    return [
        (word, [cell(row, column) for column, _word in columns])
        for row, word in _with_total(table, 0, _("All"))
    ]


def _export(
    request: HttpRequest, build: Build, table: Pivot, measure: str, where: Where
) -> HttpResponseBase:
    columns = _with_total(table, 1, measure)
    # Each mean is followed by the number of cases that it rests on.
    parts = [(key, word, table.measure) for key, word in columns]
    if table.measure != CASES:
        counted = _("Cases with a result")
        parts += [
            (k, f"{counted}{colon()}{w}" if table.columns else counted, CASES) for k, w in columns
        ]
    rows = [
        [word, *("" if (v := table.value(row, c, m)) is None else v for c, _name, m in parts)]
        for row, word in _with_total(table, 0, _("All"))
    ]
    return workbook(
        request,
        "analysis",
        [table.title(table.rows), *(word for _key, word, _measure in parts)],
        rows,
        [
            f"{build.commission} · {', '.join(table.labels.values())} · {measure}",
            table.dimensions.said(where),
        ],
        simulated=build.commission.simulated,
    )
