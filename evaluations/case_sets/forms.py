from typing import Any

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts.models import Organisation, User
from evaluations import packs
from evaluations.case_sets.sheets import sheet_of
from evaluations.hooks import method_of
from evaluations.models import SetImport
from web.tags import say


def _standards() -> list[tuple[str, str]]:
    standards = map(packs.load_standard, packs.names())
    offered = (each for each in standards if method_of(each).planning.takes_case_sets)
    return [(each.id, f"{each.designation} {say(each.title)}") for each in offered]


class CaseSetForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    standard = forms.ChoiceField(label=_("Standard"), choices=_standards)
    owner = forms.ModelChoiceField(
        Organisation.objects.order_by("name"),
        label=_("Belongs to"),
        required=False,
        empty_label=_("The lab, for every client"),
        help_text=_("A client sees the cases of its own sets, and never those of the lab's."),
    )

    def __init__(self, actor: User, **options: Any) -> None:
        super().__init__(**options)
        if not actor.in_lab:
            del self.fields["owner"]


class MappingForm(forms.Form):
    """Which of the file's columns holds each of the method's."""

    def __init__(self, upload: SetImport, **options: Any) -> None:
        super().__init__(initial=upload.mapping, **options)
        sheet = sheet_of(packs.load_standard(upload.case_set.standard))
        choices = [
            (place, f"{heading} ({Truncator(value).chars(30)})" if value else heading)
            for place, (heading, value) in enumerate(upload.headings)
            if heading
        ]
        for column in sheet.columns:
            self.fields[column.name] = forms.TypedChoiceField(
                label=str(sheet.labels[column.name]),
                choices=[("", "—"), *choices],
                required=column.required,
                coerce=int,
                empty_value=None,
            )

    def clean(self) -> dict[str, Any]:
        return {"mapping": {name: n for name, n in self.cleaned_data.items() if n is not None}}
