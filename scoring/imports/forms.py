"""What an import of results asks besides its file."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.errors import Refusal
from evaluations.models import Commission, Sample
from evaluations.views.imports import TableForm


class ResultsForm(TableForm):
    build = forms.CharField(label=gettext_lazy("Software build"), max_length=100)
    sample = forms.ChoiceField(label=gettext_lazy("Sample"))
    simulated = forms.BooleanField(label=gettext_lazy("Simulated device"), required=False)
    field_order = ["file", "build", "sample", "simulated"]

    def __init__(self, commission: Commission, **options: Any) -> None:
        super().__init__(**options)
        held = commission.samples.filter(returned=None)
        self.fields["sample"].choices = [(str(s.id), str(s)) for s in held]  # type: ignore[attr-defined]
        if commission.is_self_service:
            self.fields["sample"].widget = forms.HiddenInput()
            self.initial["sample"] = held.get().id


def held_sample(commission: Commission, id: str) -> Sample:
    if (held := commission.samples.filter(id=id).first()) is None:
        raise Refusal(_("Choose a sample of this commission that the lab still holds."))
    return held
