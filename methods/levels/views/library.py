"""The case library as a spreadsheet, in and out."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models.people import STAFF
from audit import files
from evaluations import library, previewed
from evaluations.case_uploads import CaseUpload
from evaluations.changes import Changes, Upload
from evaluations.views.imports import CasesForm, import_page
from methods.levels import case_sheets
from methods.levels.rules.schema import LevelsCase
from scoring.views import lookups
from web.pages import viewer
from web.tags import say

PREVIEW_HEADER = (_("Case"), _("Title"), _("Level"), _("Requirements"), _("What to say or do"))


def preview_row(case: LevelsCase) -> list[str]:
    requirements = " ".join(case.requirements)
    return [case.key, say(case.title), f"L{case.level}", requirements, say(case.instructions)]


def export(request: HttpRequest, name: str) -> HttpResponseBase:
    viewer(request, *STAFF)
    pack = lookups.standard(name, "levels")
    cases = library.cases_of(name).filter(retired=False).select_related("current")
    sheet = case_sheets.write_cases((case.current.parsed for case in cases), standard=pack)
    return files.download(request, sheet, f"{name}-cases.xlsx")


def import_cases(request: HttpRequest, name: str) -> HttpResponse:
    actor, pack = viewer(request, *library.EDITORS), lookups.standard(name, "levels")

    opened: dict[str, CaseUpload] = {}

    def read(file: Upload) -> tuple[CaseUpload, Changes[LevelsCase]]:
        known = library.contents_of(name)
        upload = CaseUpload(file.content, file.name, known)
        return upload, case_sheets.read_cases(pack, upload, encoding=file.encoding, known=known)

    def review(file: Upload) -> Changes[LevelsCase]:
        versions = set(library.cases_of(name).values_list("current", flat=True))
        opened[file.sha256], changes = previewed.once((file, pack, versions), lambda: read(file))
        return changes

    def commit(contents: Sequence[LevelsCase], file: Upload) -> str:
        opened[file.sha256].store(contents)
        changed = library.save_cases(actor=actor, standard=name, contents=contents)
        return _("Cases added or changed: %d.") % changed

    return import_page(
        request,
        review=review,
        header=PREVIEW_HEADER,
        row=preview_row,
        commit=commit,
        form_class=CasesForm,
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
