"""The forms for the report's wording and marks, and for Word templates."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.conf import settings
from django.forms import model_to_dict
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.models import Lab
from evaluations import standards
from reports.content import wording
from reports.content.letterhead import ACCREDITATIONS
from web.pages import DateInput
from web.pictures import PictureField

LANGUAGES = [code for code, _name in settings.LANGUAGES]
_COLUMNS = ["objection_days", "cma_number", "cma_until", "cnas_number", "cnas_until"]
# Each text's label, hint, greatest length and rows.
_TEXTS: dict[str, tuple[Any, Any, int, int]] = {
    "title": (_("Title of the report"), "", 40, 1),
    "statements": (_("Statements"), _("One a line."), 3000, 7),
    "objection": (_("Objections"), _("{days} stands for the number of days."), 500, 2),
    "without_cma": (
        _("Statement outside the CMA scope"),
        _("Printed if the lab has a CMA number, but the report cannot carry the mark."),
        500,
        3,
    ),
    "seal_caption": (_("Words under the seal"), "", 40, 1),
    "certificate_note": (_("Note on the certificate"), "", 500, 2),
}


def _defaults(language: str) -> dict[str, str]:
    with translation.override(language):
        return wording.defaults()


class ReportSettingsForm(forms.Form):
    seal = PictureField(label=_("Seal"), help_text=_("Best as a PNG with a clear background."))
    cma_mark = PictureField(label=_("CMA mark"))
    cnas_mark = PictureField(label=_("CNAS mark"))
    restore = forms.BooleanField(label=_("Go back to GradeLab's wording"), required=False)

    def __init__(
        self, lab: Lab, designations: Mapping[str, str] | None = None, **options: Any
    ) -> None:
        super().__init__(**options, initial=model_to_dict(lab))
        dates: dict[str, Any] = {f"{name}_until": DateInput() for name in ACCREDITATIONS}
        self.fields |= forms.fields_for_model(Lab, _COLUMNS, widgets=dates)
        offered = standards.designations() if designations is None else designations
        for name in ACCREDITATIONS:
            self.fields[f"{name}_scope"] = forms.MultipleChoiceField(
                label=_("Standards in the accredited scope"),
                choices=list(offered.items()),
                required=False,
                widget=forms.CheckboxSelectMultiple,
                help_text=_("Only their issued reports and certificates carry the mark."),
            )
        for language in LANGUAGES:
            for name, text in (_defaults(language) | lab.report_wording.get(language, {})).items():
                label, hint, length, rows = _TEXTS[name]
                self.initial[f"{name}_{language[:2]}"] = text
                self.fields[f"{name}_{language[:2]}"] = forms.CharField(
                    label=label,
                    help_text=hint,
                    max_length=length,
                    required=name in ("title", "objection"),
                    widget=forms.Textarea({"rows": rows}) if rows > 1 else forms.TextInput(),
                )

    def groups(self) -> list[tuple[object, list[forms.BoundField]]]:
        parts = ("number", "until", "mark", "scope")
        named: list[tuple[object, list[str]]] = [
            (_("Seal and objections"), ["seal", "objection_days"]),
            *((name.upper(), [f"{name}_{part}" for part in parts]) for name in ACCREDITATIONS),
            (_("Wording in Chinese"), [f"{name}_zh" for name in _TEXTS]),
            (_("Wording in English"), [*(f"{name}_en" for name in _TEXTS), "restore"]),
        ]
        return [(title, [self[name] for name in names]) for title, names in named]

    def clean(self) -> dict[str, Any]:
        """The lab's fields. Only texts of its own are kept, so that the rest follow a release."""
        data, own = self.cleaned_data, dict[str, dict[str, str]]()
        for name in ACCREDITATIONS:
            if data.get(f"{name}_scope") and data.get(f"{name}_number") == "":
                self.add_error(f"{name}_number", _("A mark is printed only with its number."))
        for language in LANGUAGES:
            for name, default in _defaults(language).items():
                field = f"{name}_{language[:2]}"
                text = data.pop(field, default).replace("\r\n", "\n")
                known = {wording.DAYS} if name in wording.TAKE_DAYS else set()
                if unknown := set(re.findall(r"[{｛][^{}｛｝]*[}｝]", text)) - known:
                    self.add_error(field, _("There is no placeholder %s here.") % min(unknown))
                if text != default:
                    own.setdefault(language, {})[name] = text
        data["report_wording"] = {} if data.pop("restore") else own
        return data


class WordTemplateForm(forms.Form):
    language = forms.ChoiceField(label=_("Language of the report"), choices=settings.LANGUAGES)
    file = forms.FileField(label=_("Word template"), widget=forms.FileInput({"accept": ".docx"}))
