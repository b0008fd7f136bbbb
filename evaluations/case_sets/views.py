"""Pages for case sets and their imports."""

import json
from collections.abc import Iterable, Mapping
from datetime import timedelta
from functools import cache, partial
from itertools import takewhile
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.models import Organisation, User
from audit import files
from common.errors import Refusal
from common.tables import write_xlsx
from evaluations import standards
from evaluations.case_sets import importing
from evaluations.case_sets.reading import suggest
from evaluations.case_sets.sheets import CaseSheet, sheet_of
from evaluations.hooks import method_of
from evaluations.models import CaseSet, SetImport, SetVersion
from evaluations.models.packs import standard_named
from evaluations.packs.schema import CaseBase, Standard
from evaluations.views.imports import CasesForm, TableForm
from web.pages import bind, find, form_page, paginate, refusals, searched, viewer
from web.tags import say

# A worker reports every few hundred rows, and saves the largest file well within this.
_SILENCE = timedelta(minutes=2)


def _standards() -> list[tuple[str, str]]:
    offered = (each for each in standards.every() if method_of(each).planning.takes_case_sets)
    return [(each.id, f"{each.designation} {say(each.title)}") for each in offered]


class CaseSetForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    standard = forms.ChoiceField(label=_("Standard"), choices=_standards)
    owner = forms.ModelChoiceField(
        Organisation.objects.order_by("name"),
        label=_("Belongs to"),
        required=False,
        empty_label=_("The lab, for every client"),
        help_text=_("A client sees the cases of its own sets, and never those of the lab's."),
    )

    def __init__(self, actor: User, **options: Any) -> None:
        super().__init__(**options)
        if not actor.in_lab:
            del self.fields["owner"]


class MappingForm(forms.Form):
    """Which of the file's columns holds each of the method's."""

    def __init__(self, upload: SetImport, **options: Any) -> None:
        super().__init__(initial=upload.mapping, **options)
        standard = standard_named(upload.case_set.standard)
        sheet = sheet_of(standard)
        choices = [
            (place, f"{heading} ({Truncator(value).chars(30)})" if value else heading)
            for place, (heading, value) in enumerate(upload.headings)
            if heading
        ]
        named = suggest(standard, [heading for heading, _value in upload.headings])
        for column in sheet.columns:
            if column.name in sheet.rare and column.name not in named:
                continue
            self.fields[column.name] = forms.TypedChoiceField(
                label=str(sheet.labels[column.name]),
                choices=[("", "—"), *choices],
                required=column.required,
                coerce=int,
                empty_value=None,
            )

    def clean(self) -> dict[str, Any]:
        return {"mapping": {name: n for name, n in self.cleaned_data.items() if n is not None}}


def listing(request: HttpRequest) -> HttpResponse:
    sets = CaseSet.objects.all().visible_to(viewer(request))
    page = paginate(request, sets.select_related("owner").prefetch_related("versions"))
    context = {"page": page, "designations": standards.designations()}
    return render(request, "case_sets/sets.html", context)


def new(request: HttpRequest) -> HttpResponse:
    actor = viewer(request, *importing.EDITORS)
    return form_page(
        request,
        CaseSetForm(actor, **bind(request), initial=request.GET.dict()),
        partial(importing.create, actor=actor),
        title=_("New case set"),
        back=reverse("case-sets"),
        then=lambda case_set: reverse("set-upload", args=[case_set.id]),
    )


def detail(request: HttpRequest, id: str) -> HttpResponse:
    case_set = _set(request, id)
    standard, version = standard_named(case_set.standard), _version(request, case_set)
    # Those from before the last one that was saved have been given up.
    latest = case_set.imports.order_by("-touched")[:3]
    context = {
        "case_set": case_set,
        "standard": standard,
        "version": version,
        "versions": case_set.versions.select_related("actor").reverse(),
        "unfinished": list(takewhile(lambda each: each.state != SetImport.State.SAVED, latest)),
    }
    if version:
        cases = version.cases.order_by("case__key")
        if query := searched(request):
            cases = cases.filter(case__key__icontains=query)
        page, sheet = paginate(request, cases), sheet_of(standard)
        context |= {"page": page, **_table(standard, [sheet.cells(each.parsed) for each in page])}
    return render(request, "case_sets/set.html", context)


def export(request: HttpRequest, id: str) -> HttpResponseBase:
    case_set = _set(request, id)
    return download(request, case_set, _version(request, case_set))


def download(
    request: HttpRequest, case_set: CaseSet, version: SetVersion | None
) -> HttpResponseBase:
    """A set without a version gives the empty table to fill in."""
    standard = standard_named(case_set.standard)
    cases = version.cases.order_by("case__key").iterator() if version else ()
    name, parsed = f"{case_set.name}-{version.number if version else 0}", [c.parsed for c in cases]
    try:
        return files.download(request, _workbook(standard, parsed), f"{name}.xlsx")
    except Refusal:
        # A cell is too long for a spreadsheet.
        lines = (
            json.dumps(cells, ensure_ascii=False) for cells in map(sheet_of(standard).cells, parsed)
        )
        return files.download(request, "\n".join(lines).encode(), f"{name}.jsonl")


def upload(request: HttpRequest, id: str) -> HttpResponse:
    case_set, actor = _set(request, id), viewer(request, *importing.EDITORS)
    takes_files = sheet_of(standard_named(case_set.standard)).takes_files
    return form_page(
        request,
        (CasesForm if takes_files else TableForm)(**bind(request)),
        partial(importing.upload, actor=actor, case_set=case_set),
        title=_("Import into %s") % case_set,
        intro=_(
            "Any headings will do: you match the columns next. The file becomes the set's next "
            "version, so it holds all of the set's cases."
        ),
        links=[(reverse("set-export", args=[id]), _("Export"))],
        submit=_("Upload"),
        back=case_set.get_absolute_url(),
        then=lambda started: started,
    )


def progress(request: HttpRequest, id: str) -> HttpResponse:
    started = _import(request, id)
    if started.state == SetImport.State.MAPPING:
        return redirect("set-mapping", id)
    shown = [row for row in started.preview.get("rows", ()) if row["cells"]]
    table = _table(standard_named(started.case_set.standard), [row["cells"] for row in shown])
    for row, cells in zip(shown, table["rows"], strict=True):
        row["cells"] = cells
    context = {
        "upload": started,
        "stalled": timezone.now() - started.touched > _SILENCE,
        "header": table["header"],
        "changes": started.preview,
    }
    return render(request, "case_sets/import.html", context)


def mapping(request: HttpRequest, id: str) -> HttpResponse:
    started = _import(request, id)
    return form_page(
        request,
        MappingForm(started, **bind(request)),
        partial(importing.check, actor=viewer(request), upload=started),
        title=_("Match the columns of %s") % started.name,
        submit=_("Check the rows"),
        back=started.case_set.get_absolute_url(),
        then=lambda _nothing: started,
        template="case_sets/mapping.html",
        upload=started,
        wide=True,
    )


@require_POST
def confirm(request: HttpRequest, id: str) -> HttpResponse:
    started = _import(request, id)
    with refusals(request):
        if started.state == SetImport.State.CHECKING:
            importing.check(actor=viewer(request), upload=started, mapping=started.mapping)
        else:
            agreed = "leave_out" in request.POST or started.state == SetImport.State.SAVING
            importing.confirm(actor=viewer(request), upload=started, leave_out=agreed)
    return redirect(started)


@require_POST
def cancel(request: HttpRequest, id: str) -> HttpResponse:
    importing.cancel(actor=viewer(request), upload=(started := _import(request, id)))
    return redirect(started)


def problems(request: HttpRequest, id: str) -> HttpResponseBase:
    sheet = write_xlsx([str(_("Row")), str(_("Problem"))], _import(request, id).problems)
    return files.download(request, sheet, "bad-rows.xlsx")


def _set(request: HttpRequest, id: str) -> CaseSet:
    return find(request, CaseSet.objects.select_related("owner"), id)


def _import(request: HttpRequest, id: str) -> SetImport:
    return find(request, SetImport.objects.select_related("case_set"), id, *importing.EDITORS)


def _version(request: HttpRequest, case_set: CaseSet) -> SetVersion | None:
    versions = list(case_set.versions.all())
    asked = [each for each in versions if str(each.number) == request.GET.get("version")]
    return next(reversed(asked or versions), None)


def _table(standard: Standard, cases: list) -> dict[str, list]:
    """Only the columns in use, with labels in words."""
    sheet = sheet_of(standard)
    offered = sheet.shown or [column.name for column in sheet.columns]
    names = [name for name in offered if any(cells.get(name) for cells in cases)]
    names += _further(sheet, cases)
    dimensions = standard.dimensions()

    @cache
    def shown(name: str, cell: str) -> str:
        return dimensions[name].word(cell, say) if name in dimensions else cell

    rows = [[shown(name, cells.get(name, "")) for name in names] for cells in cases]
    return {"header": [sheet.labels.get(name, name) for name in names], "rows": rows}


def _further(sheet: CaseSheet, cases: Iterable[Mapping[str, str]]) -> list[str]:
    own = {column.name for column in sheet.columns}
    return sorted({name for cells in cases for name in cells} - own)


def _workbook(standard: Standard, cases: Iterable[CaseBase]) -> bytes:
    sheet = sheet_of(standard)
    written = list(map(sheet.cells, cases))
    unused = set(sheet.rare) - {name for cells in written for name, cell in cells.items() if cell}
    names = [column.name for column in sheet.columns if column.name not in unused]
    names += _further(sheet, written)
    rows = ([cells.get(name, "") for name in names] for cells in written)
    return write_xlsx(names, rows)
