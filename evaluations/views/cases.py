from collections.abc import Sequence
from typing import Any

from django.core.files import File
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.models.people import STAFF
from audit import files
from evaluations import case_fields, case_text, forms, labels, library, packs, script_text
from evaluations import standards as lab_standards
from evaluations.changes import Changes, Upload
from evaluations.models import Case, CaseVersion, PlanItem
from evaluations.outline import CaseOutline
from evaluations.packs.schema import Material, Standard
from evaluations.views.imports import import_page
from evaluations.views.plans import matches
from methods.levels import case_sheets
from methods.levels.rules.schema import LevelsCase
from web.pages import bind, find, form_page, paginate, searched, viewer
from web.tags import say

PREVIEW_HEADER = (_("Case"), _("Title"), _("Level"), _("Requirements"), _("What to say or do"))


def preview_row(case: LevelsCase) -> list[str]:
    requirements = " ".join(case.requirements)
    return [case.key, say(case.title), f"L{case.level}", requirements, say(case.instructions)]


def standards(request: HttpRequest) -> HttpResponse:
    return redirect("standard", packs.names()[0])


def standard(request: HttpRequest, name: str) -> HttpResponse:
    return render(request, "evaluations/standard.html", {"standard": _standard(name)})


def listing(request: HttpRequest, name: str) -> HttpResponse:
    viewer(request, *STAFF)
    pack, query = _standard(name), searched(request)
    scenario = request.GET.get("scenario", "*")
    cases = library.cases_of(name).values_list("id", "retired", "current__origin", "current__facts")
    rows = [
        (case, retired, CaseVersion.Origin(origin).label)
        for id, retired, origin, facts in cases
        if matches(case := CaseOutline(item=str(id), **facts), query)
        and scenario in ("*", case.scenario)
    ]
    context = {
        "standard": pack,
        "page": paginate(request, rows),
        "scenario": scenario,
        "scenario_names": {id: labels.scenario(pack, id) for id in (*pack.scenarios, "")},
    }
    return render(request, "evaluations/cases.html", context)


def detail(request: HttpRequest, id: str) -> HttpResponse:
    case = find(request, Case.objects.select_related("current"), id)
    versions = list(case.versions.select_related("actor").order_by("-number"))
    asked = (v for v in versions if str(v.number) == request.GET.get("version"))
    version, pack = next(asked, case.current), _standard(case.standard)
    content = version.parsed
    context = {
        "case": case,
        "version": version,
        "script": script_text.write(content.script)
        if pack.has_levels
        else case_text.write(content),
        "versions": versions,
        "standard": pack,
    }
    return render(request, "evaluations/case.html", context)


def planned(request: HttpRequest, id: str) -> HttpResponse:
    """The version of a case that a frozen plan holds."""
    version = find(request, PlanItem.objects.select_related("version"), id).version
    viewer(request, *STAFF)
    return redirect(f"{reverse('case', args=[version.case_id])}?version={version.number}")


def new(request: HttpRequest, name: str) -> HttpResponse:
    return _editor(request, _standard(name), None, back=reverse("cases", args=[name]))


def edit(request: HttpRequest, id: str) -> HttpResponse:
    case = find(request, Case.objects.filter(proposal=None, case_set=None), id)
    back = reverse("case", args=[case.id])
    return _editor(request, _standard(case.standard), case.current.parsed, back=back)


@require_POST
def retire(request: HttpRequest, id: str) -> HttpResponse:
    case = find(request, Case.objects.filter(proposal=None, case_set=None), id)
    library.set_retired(actor=viewer(request), case=case, retired="restore" not in request.POST)
    return redirect("case", case.id)


def material(request: HttpRequest, id: str, index: int) -> HttpResponseBase:
    for file in find(request, CaseVersion.objects.all(), id).parsed.materials[index : index + 1]:
        return files.serve(request, file.sha256, file.name)
    raise Http404


def export(request: HttpRequest, name: str) -> HttpResponseBase:
    viewer(request, *STAFF)
    pack = _with_levels(name)
    cases = library.cases_of(name).filter(retired=False).select_related("current")
    sheet = case_sheets.write_cases((case.current.parsed for case in cases), standard=pack)
    return files.download(request, sheet, f"{name}-cases.xlsx")


def import_cases(request: HttpRequest, name: str) -> HttpResponse:
    actor, pack = viewer(request, *library.EDITORS), _with_levels(name)

    def review(file: Upload) -> Changes[LevelsCase]:
        options: dict[str, Any] = {"encoding": file.encoding, "known": library.contents_of(name)}
        return case_sheets.read_cases(pack, file.content, file.name, **options)

    def commit(contents: Sequence[LevelsCase], _file: Upload) -> str:
        changed = library.save_cases(actor=actor, standard=name, contents=contents)
        return _("Cases added or changed: %d.") % changed

    return import_page(
        request,
        review=review,
        header=PREVIEW_HEADER,
        row=preview_row,
        commit=commit,
        back=reverse("cases", args=[name]),
        title=_("Import cases"),
        intro=_(
            "Use the columns of an export. A row with a known id becomes that case's next version."
        ),
        links=[
            (reverse("cases-export", args=[name]), _("Export")),
            (reverse("standard", args=[name]), _("Requirements and column values")),
        ],
    )


def _editor(
    request: HttpRequest, pack: Standard, old: LevelsCase | None, back: str
) -> HttpResponse:
    actor = viewer(request, *library.EDITORS)
    materials = old.materials if old else ()
    form: forms.CaseForm | case_text.CaseTextForm
    if pack.has_levels:
        initial = {**case_fields.flatten(old), "kept": [m.sha256 for m in materials]} if old else {}
        form = forms.CaseForm(pack, materials, **bind(request), initial=initial)
    else:
        form = case_text.CaseTextForm(pack, old, **bind(request))

    def save(
        content: LevelsCase, uploads: list[File], kept: Sequence[str] = (), **_rest: Any
    ) -> Case:
        added = [Material(name=f["name"], sha256=f["sha256"]) for f in map(files.store, uploads)]
        keeping = [material for material in materials if material.sha256 in kept]
        content = content.model_copy(update={"materials": (*keeping, *added)})
        library.save_cases(actor=actor, standard=pack.id, contents=[content], new_only=not old)
        return library.cases_of(pack.id).get(key=content.key)

    return form_page(
        request,
        form,
        save,
        title=_("Edit %s") % old.key if old else _("New case"),
        intro=_("Saving adds a version. Frozen plans keep the version they used."),
        back=back,
        then=lambda case: reverse("case", args=[case.id]),
        wide=pack.has_levels,
    )


def _with_levels(name: str) -> Standard:
    if not (pack := _standard(name)).has_levels:
        raise Http404
    return pack


def _standard(name: str) -> Standard:
    if (pack := lab_standards.find(name)) is None:
        raise Http404
    return pack
