"""What a client chooses on the commission's form."""

from django import forms
from django.utils.translation import gettext as _

from evaluations.forms import level_choices
from evaluations.models import Commission
from methods.levels.rules.schema import LevelsStandard


def target_fields(standard: LevelsStandard) -> dict[str, forms.Field]:
    terminal = forms.ChoiceField(
        label=_("Kind of terminal"),
        choices=Commission.Terminal.choices,
        initial=Commission.Terminal.GENERAL,
    )
    target = forms.TypedChoiceField(
        label=_("Target level"),
        choices=level_choices(standard),
        coerce=int,
        widget=forms.RadioSelect,
    )
    return {"terminal": terminal, "target": target} if standard.has_waivers else {"target": target}
