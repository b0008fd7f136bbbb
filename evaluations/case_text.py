"""A case as YAML, and the library's editor."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from common import yaml_text
from common.errors import Refusal
from evaluations import packs
from evaluations.packs.schema import CaseBase, Standard
from web.pages import FilesField


def write(content: CaseBase) -> str:
    """Without its files, which the form keeps apart."""
    fields = content.model_dump(mode="json", exclude_defaults=True, exclude={"materials"})
    return yaml_text.dump(fields)


def read(standard: Standard, text: str) -> CaseBase:
    try:
        return packs.case_class(standard.method).model_validate(yaml_text.load(text))
    except ValidationError as error:
        raise Refusal(explain(error)) from error


def explain(error: ValidationError) -> str:
    first = error.errors()[0]
    place = yaml_text.place(first)
    return f"{place}: {yaml_text.fault(first)}" if place else yaml_text.fault(first)


class CaseForm(forms.Form):
    """Its cleaned data are `content`, `uploads` and `kept`: the digests of the files to keep."""

    wide = False

    def __init__(self, standard: Any, old: CaseBase | None, **options: Any) -> None:
        super().__init__(**options)
        self.standard, self.old, self.materials = standard, old, old.materials if old else ()


class CaseTextForm(CaseForm):
    text = forms.CharField(
        label=_("Case"),
        widget=forms.Textarea({"rows": 24, "class": "code", "spellcheck": "false"}),
        help_text=_("YAML. To begin, copy the text of a case that is like yours."),
    )
    uploads = FilesField(label=_("Add files for the device"), required=False)

    def __init__(self, standard: Standard, old: CaseBase | None, **options: Any) -> None:
        super().__init__(standard, old, initial={"text": write(old) if old else ""}, **options)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        try:
            data["content"] = "text" in data and read(self.standard, data["text"])
        except Refusal as refusal:
            self.add_error("text", str(refusal))
        if self.old and data.get("content") and data["content"].key != self.old.key:
            self.add_error("text", _("A case keeps its id. Make a new case for another one."))
        replaced = {upload.name for upload in data.get("uploads", ())}
        data["kept"] = [file.sha256 for file in self.materials if file.name not in replaced]
        return data
