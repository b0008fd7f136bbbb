from collections.abc import Sequence
from typing import Any

from django.core.files import File
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.models.people import STAFF
from audit import files
from evaluations import library, packs
from evaluations import standards as lab_standards
from evaluations.case_forms import CaseTextForm
from evaluations.hooks import method_of, templates
from evaluations.models import Case, CaseVersion, PlanItem
from evaluations.outline import CaseOutline
from evaluations.packs.schema import CaseBase, Material, Standard
from evaluations.views.plans import case_filter
from web.pages import bind, find, form_page, paginate, viewer


def standards(request: HttpRequest) -> HttpResponse:
    return redirect("standard", packs.names()[0])


def standard(request: HttpRequest, name: str) -> HttpResponse:
    return render(request, "evaluations/standard_page.html", {"standard": standard_or_404(name)})


def listing(request: HttpRequest, name: str) -> HttpResponse:
    viewer(request, *STAFF)
    wanted = case_filter(request, pack := standard_or_404(name))
    cases = library.cases_of(name).values_list("id", "retired", "current__origin", "current__facts")
    rows = [
        (case, retired, CaseVersion.Origin(origin).label)
        for id, retired, origin, facts in cases
        if wanted(case := CaseOutline(item=str(id), **facts))
    ]
    context = {"standard": pack, "page": paginate(request, rows)}
    return render(request, templates("evaluations/cases.html", pack), context)


def detail(request: HttpRequest, id: str) -> HttpResponse:
    case = find(request, Case.objects.select_related("current"), id)
    versions = list(case.versions.select_related("actor").order_by("-number"))
    asked = (v for v in versions if str(v.number) == request.GET.get("version"))
    version, pack = next(asked, case.current), standard_or_404(case.standard)
    context = {"case": case, "version": version, "versions": versions, "standard": pack}
    return render(request, templates("evaluations/case.html", pack), context)


def planned(request: HttpRequest, id: str) -> HttpResponse:
    """The version of a case that a frozen plan holds."""
    version = find(request, PlanItem.objects.select_related("version"), id).version
    viewer(request, *STAFF)
    return redirect(f"{reverse('case', args=[version.case_id])}?version={version.number}")


def new(request: HttpRequest, name: str) -> HttpResponse:
    return _editor(request, standard_or_404(name), None, back=reverse("cases", args=[name]))


def edit(request: HttpRequest, id: str) -> HttpResponse:
    case = find(request, Case.objects.filter(proposal=None, case_set=None), id)
    back = reverse("case", args=[case.id])
    return _editor(request, standard_or_404(case.standard), case.current.parsed, back=back)


@require_POST
def retire(request: HttpRequest, id: str) -> HttpResponse:
    case = find(request, Case.objects.filter(proposal=None, case_set=None), id)
    library.set_retired(actor=viewer(request), case=case, retired="restore" not in request.POST)
    return redirect("case", case.id)


def material(request: HttpRequest, id: str, index: int) -> HttpResponseBase:
    for file in find(request, CaseVersion.objects.all(), id).parsed.materials[index : index + 1]:
        return files.serve(request, file.sha256, file.name)
    raise Http404


def _editor(request: HttpRequest, pack: Standard, old: CaseBase | None, back: str) -> HttpResponse:
    actor = viewer(request, *library.EDITORS)
    form_class = method_of(pack).planning.case_form or CaseTextForm
    form = form_class(pack, old, **bind(request))

    def save(
        content: CaseBase, uploads: list[File], kept: Sequence[str] = (), **_rest: Any
    ) -> Case:
        added = [Material(name=f["name"], sha256=f["sha256"]) for f in map(files.store, uploads)]
        keeping = [material for material in form.materials if material.sha256 in kept]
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
        wide=form.wide,
    )


def standard_or_404(name: str) -> Standard:
    if (pack := lab_standards.find(name)) is None:
        raise Http404
    return pack
