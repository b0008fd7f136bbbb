"""A plan's pass marks."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from evaluations.freezing import Pick, PlanForm
from evaluations.outline import PlanOutline
from evaluations.packs.schema import Conventions

_MARKS = {
    "completion_at_least": _("Pass mark for completion (%)"),
    "intent_at_least": _("Pass mark for intents (%)"),
}


class VoicePlanForm(PlanForm):
    # A team's set grows from one build to the next.
    keeps_attempted = False

    def __init__(self, commission: Any, **options: Any) -> None:
        super().__init__(commission, **options)
        for name, label in _MARKS.items():
            self.fields[name] = forms.DecimalField(
                label=label,
                min_value=0,
                max_value=100,
                decimal_places=2,
                required=False,
                initial=_percent(getattr(self.earlier, name)),
                help_text=_("Of the rolled-up rate. It cannot change once there is a run."),
                # A mark is not fitted to results that are already known.
                disabled=commission.runs.exists(),
            )

    def conventions(self) -> Conventions:
        chosen = self.cleaned_data
        marks = {name: chosen[name] / 100 for name in _MARKS if chosen[name] is not None}
        return self.earlier.model_copy(update=marks)

    def picks(self) -> Iterable[Pick]:
        return map(Pick, self.library().defer("content"))

    @classmethod
    def facts(cls, standard: Any, outline: PlanOutline) -> list[tuple[object, object]]:
        marks = outline.conventions
        return [(label, _percent(getattr(marks, name))) for name, label in _MARKS.items()]


def _percent(share: Decimal) -> str:
    return f"{(share * 100).normalize():f}"
