"""The library's editor."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from common.errors import Refusal
from evaluations.case_text import read, write
from evaluations.packs.schema import CaseBase, Standard
from web.pages import FilesField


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
