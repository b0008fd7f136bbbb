"""The list of the parts with their versions, and the page that edits one."""

from typing import Any, cast

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Role
from accounts.models.people import STAFF
from common.errors import Refusal
from evaluations.labels import change_rows
from evaluations.own_method import reading, revisions
from methods.coding.criteria import versions
from methods.coding.criteria.forms import PartForm, PromptForm, RubricForm, RuleSetForm
from methods.coding.rules.languages import LANGUAGES
from methods.coding.rules.schema import CodingStandard
from scoring.views import lookups
from web.pages import bind, form_page, viewer
from web.tags import say

FORMS: dict[str, type[PartForm]] = {
    versions.RUBRIC: RubricForm,
    versions.PROMPT: PromptForm,
    versions.RULES: RuleSetForm,
}


def overview(request: HttpRequest, name: str) -> HttpResponse:
    viewer(request, *STAFF)
    standard = cast(CodingStandard, lookups.standard(name, "coding"))
    history = versions.history(standard)
    tables = [
        (
            form.title,
            [
                (title, f"?{kind}={key}", versions.name(standard, history.get((kind, key))))
                for key, title in _titles(standard, kind).items()
            ],
        )
        for kind, form in FORMS.items()
    ]
    edits = [
        (
            version.revision,
            FORMS[kind].title,
            _titles(standard, kind)[key],
            change_rows(version.changes),
        )
        for (kind, key), its in history.items()
        for version in its
        if key in _titles(standard, kind)
    ]
    edits.sort(key=lambda row: -row[0].number)
    context = {"standard": standard, "tables": tables, "edits": edits}
    return render(request, "coding/criteria.html", context)


def edit(request: HttpRequest, name: str) -> HttpResponse:
    actor = viewer(request, Role.MANAGER)
    standard = cast(CodingStandard, lookups.standard(name, "coding"))
    kind = next((kind for kind in FORMS if kind in request.GET), versions.RUBRIC)
    if (key := request.GET.get(kind, "script")) not in (titles := _titles(standard, kind)):
        raise Http404
    form = FORMS[kind](standard, key, **bind(request))

    def publish(name: str, reason: str, **_fields: Any) -> None:
        content = standard.model_dump(mode="json", exclude={"revision"})
        form.edit(content)
        revised = CodingStandard.model_validate(content)
        if revised == standard.model_copy(update={"revision": None}):
            raise Refusal(_("Nothing is changed."))
        pack = reading.as_yaml(revised)
        revisions.publish(
            actor=actor,
            standard=standard.id,
            content=pack,
            name=name,
            reason=reason,
            after=standard,
        )

    return form_page(
        request,
        form,
        publish,
        title=f"{form.title} · {titles[key]}",
        intro=form.intro,
        back=reverse("coding-criteria", args=[name]),
        done=_("Published. Plans that are frozen from now on follow it."),
        template="coding/criterion.html",
    )


def _titles(standard: CodingStandard, kind: str) -> dict[str, str]:
    if kind == versions.RULES:
        return {name: LANGUAGES[name].title for name in standard.lint_rules}
    return {name: say(rubric.title) for name, rubric in standard.rubrics.items()}
