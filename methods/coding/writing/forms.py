"""A form for each way of writing, whose `request` is what `batches.start` takes."""

from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from common.errors import Refusal
from common.tables.text import decode
from evaluations import library
from evaluations.packs.parts import Text
from methods.coding.models import Batch, CaseDraft, Judge
from methods.coding.rules.languages import LANGUAGES, having
from methods.coding.rules.schema import ONLY_IN, CodingStandard
from methods.coding.writing.documents import MAX_DOCUMENT
from methods.coding.writing.sheet import LABELS
from methods.coding.writing.writer import storable
from web.tags import say


class CodeField(forms.CharField):
    def __init__(self, label: Any, rows: int = 4, limit: int = 20_000, **options: Any) -> None:
        widget = forms.Textarea({"rows": rows, "class": "code", "spellcheck": "false"})
        super().__init__(label=label, widget=widget, strip=False, max_length=limit, **options)

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        return text.replace("\r\n", "\n") if text.strip() else ""


class BatchForm(forms.Form):
    title = forms.CharField(
        label=_("Title"),
        max_length=100,
        help_text=_("Each case gets it, with a number. Clients can read it."),
    )
    prefix = forms.RegexField(  # type: ignore[assignment]
        r"^\w[\w.\-]*\Z",
        strip=True,
        label=_("Start of the ids"),
        max_length=40,
        initial="GEN",
        help_text=_("Letters, digits and hyphens. GEN gives GEN-001, GEN-002 and so on."),
    )
    writer = forms.ModelChoiceField(
        Judge.objects.filter(retired=False),
        label=_("Written by"),
        required=False,
        empty_label=_("Rules, without a model"),
        help_text=_("Any model that is registered as a judge can write."),
    )

    def __init__(self, standard: CodingStandard, **options: Any) -> None:
        super().__init__(**options)
        self.standard = standard
        if isinstance(field := self.fields.get("scenario"), forms.ChoiceField):
            field.choices = [(n, say(standard.rubrics[n].title)) for n in standard.scenario_names]

    def request(self) -> dict[str, Any]:
        return dict(self.cleaned_data)


class KeywordsForm(BatchForm):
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


class DocumentForm(BatchForm):
    scenario = forms.ChoiceField(label=_("Scenario"), initial="questions")
    text = CodeField(
        _("Text of the document"),
        rows=12,
        limit=MAX_DOCUMENT,
        required=False,
        help_text=_("Paste it here, also from Word or a PDF."),
    )
    file = forms.FileField(label=_("Or a text or Markdown file"), required=False)

    def request(self) -> dict[str, Any]:
        data = super().request()
        if bool(file := data.pop("file")) == bool(data["text"]):
            raise Refusal(_("Give either a text or a file."))
        if file:
            if file.size > 4 * MAX_DOCUMENT:
                message = _("A document may have at most %d characters. Split it.")
                raise Refusal(message % MAX_DOCUMENT)
            if (content := file.read()).startswith((b"PK\3\4", b"%PDF", b"\xd0\xcf")):
                raise Refusal(_("This is not a text file. Open it and paste its text."))
            data["text"] = storable(decode(content, file.name))
        return {**data, "by_model": data["writer"] is not None}


class RewriteForm(BatchForm):
    versions = forms.MultipleChoiceField(
        label=_("Cases"), widget=forms.SelectMultiple({"size": 12})
    )
    kinds = forms.MultipleChoiceField(
        label=_("Kinds of rewriting"), widget=forms.CheckboxSelectMultiple
    )
    seed = forms.IntegerField(
        label=_("Seed"),
        initial=1,
        min_value=0,
        max_value=10**9,
        help_text=_("Without a model, another seed gives other words."),
    )

    def __init__(self, standard: CodingStandard, **options: Any) -> None:
        kinds = standard.perturbations
        super().__init__(standard, initial={"kinds": list(kinds)}, **options)
        cases = library.cases_of(standard.id).filter(retired=False)
        cast(forms.ChoiceField, self.fields["kinds"]).choices = [(k, say(kinds[k])) for k in kinds]
        cast(forms.ChoiceField, self.fields["versions"]).choices = [
            (str(id), f"{key} {say(Text(**facts['title']))}")
            for id, key, facts in cases.values_list("current", "key", "current__facts")
        ]


FORMS: dict[str, type[BatchForm]] = {
    Batch.Way.KEYWORDS: KeywordsForm,
    Batch.Way.DOCUMENT: DocumentForm,
    Batch.Way.REWRITE: RewriteForm,
}


class DraftForm(forms.Form):
    def __init__(self, draft: CaseDraft, **options: Any) -> None:
        super().__init__(initial=draft.content, **options)
        language = draft.content.get("language")
        own = [n for n in ("stub", "tests", "setup", "json_schema") if language in having(n)]
        for name in ("prompt", "reference", *own):
            self.fields[name] = CodeField(LABELS[name], 8, 100_000, required=name == "prompt")
