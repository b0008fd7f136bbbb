"""A form for each way of writing, whose `request` is what `batches.start` takes."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from evaluations.packs.parts import Text
from evaluations.writing.forms import BatchForm, CodeField, DocumentForm, RewriteForm
from evaluations.writing.hooks import Fields
from methods.coding.rules.languages import LANGUAGES, having
from methods.coding.rules.schema import ONLY_IN, CodingStandard
from methods.coding.writing.sheet import LABELS


class ScenarioForm(BatchForm):
    def __init__(self, standard: CodingStandard, **options: Any) -> None:
        super().__init__(standard, **options)
        self.offer("scenario", {n: standard.rubrics[n].title for n in standard.scenario_names})


class KeywordsForm(ScenarioForm):
    scenario = forms.ChoiceField(label=_("Scenario"), initial="script")
    language = forms.ChoiceField(
        label=_("Language"),
        choices=[*((name, each.title) for name, each in LANGUAGES.items()), ("text", _("Text"))],
    )
    keywords = CodeField(
        _("Keywords"),
        help_text=_("A line for each group, such as “measure: largest = max, smallest = min”."),
    )
    pairwise = forms.BooleanField(
        label=_("Cover each pair of keywords, not each combination"), required=False
    )
    prompt = CodeField(
        LABELS["prompt"],
        help_text=_("{measure} stands for a keyword, and {measure.code} for what follows its “=”."),
    )
    reference = CodeField(
        LABELS["reference"],
        required=False,
        help_text=_("If it is empty, the model writes it, or you add it to each draft."),
    )
    tests = CodeField(LABELS["tests"], required=False)
    setup = CodeField(LABELS["setup"], rows=2, required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        for name, allowed in ONLY_IN.items():
            if data.get(name) and data.get("language") not in allowed:
                self.add_error(name, _("Only a case in %s can have this.") % " / ".join(allowed))
        return data


class CodingDocumentForm(DocumentForm, ScenarioForm):
    scenario = forms.ChoiceField(label=_("Scenario"), initial="questions")
    field_order = ["title", "prefix", "writer", "scenario"]


class CodingRewriteForm(RewriteForm):
    def kinds_of(self, standard: CodingStandard) -> Mapping[str, Text]:
        return standard.perturbations


class DraftForm(forms.Form):
    def __init__(self, fields: Fields, **options: Any) -> None:
        super().__init__(initial=dict(fields), **options)
        language = fields.get("language")
        own = [n for n in ("stub", "tests", "setup", "json_schema") if language in having(n)]
        for name in ("prompt", "reference", *own):
            self.fields[name] = CodeField(LABELS[name], 8, 100_000, required=name == "prompt")
