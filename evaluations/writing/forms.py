"""What the methods' forms for writing share. Their `request` is what `batches.start` takes."""

from collections.abc import Mapping
from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from common.errors import Refusal
from common.tables.text import decode
from evaluations import library
from evaluations.packs.parts import Text
from evaluations.packs.schema import Standard
from evaluations.writing.documents import MAX_DOCUMENT
from evaluations.writing.hooks import Fields, storable
from evaluations.writing.models import Judge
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

    def __init__(self, standard: Standard, **options: Any) -> None:
        super().__init__(**options)
        self.standard = standard

    def offer(self, name: str, values: Mapping[str, Text]) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = [
            (v, say(t)) for v, t in values.items()
        ]

    def request(self) -> dict[str, Any]:
        return dict(self.cleaned_data)


class DocumentForm(BatchForm):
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
        too_long = Refusal(_("A document may have at most %d characters. Split it.") % MAX_DOCUMENT)
        if file:
            if file.size > 4 * MAX_DOCUMENT:
                raise too_long
            if (content := file.read()).startswith((b"PK\3\4", b"%PDF", b"\xd0\xcf")):
                raise Refusal(_("This is not a text file. Open it and paste its text."))
            data["text"] = storable(decode(content, file.name))
        if len(data["text"]) > MAX_DOCUMENT:
            raise too_long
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

    def __init__(self, standard: Standard, **options: Any) -> None:
        kinds = self.kinds_of(standard)
        super().__init__(standard, initial={"kinds": list(kinds)}, **options)
        self.offer("kinds", kinds)
        cases = library.cases_of(standard.id).filter(retired=False)
        cast(forms.ChoiceField, self.fields["versions"]).choices = [
            (str(id), f"{key} {self.describe(content)}")
            for id, key, content in cases.values_list("current", "key", "current__content")
        ]

    def kinds_of(self, standard: Any) -> Mapping[str, Text]:
        raise NotImplementedError

    def describe(self, content: Fields) -> str:
        return say(Text(**content["title"]))
