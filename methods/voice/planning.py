"""A plan: the library's cases or one version of a case set, and the pass marks."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from evaluations.freezing import Pick, PlanForm
from evaluations.models import SetVersion
from evaluations.outline import PlanOutline
from evaluations.packs.schema import Conventions

_MARKS = {
    "completion_at_least": _("Pass mark for completion (%)"),
    "intent_at_least": _("Pass mark for intents (%)"),
}


def cases_field(standard: str, owners: Q) -> forms.ModelChoiceField:
    versions = SetVersion.objects.filter(owners, case_set__standard=standard)
    return forms.ModelChoiceField(
        versions.select_related("case_set").order_by("case_set__name", "-number"),
        label=_("Cases"),
        required=False,
        empty_label=_("The case library"),
    )


class VoicePlanForm(PlanForm):
    # A team's set grows from one build to the next.
    keeps_attempted = False

    def __init__(self, commission: Any, **options: Any) -> None:
        super().__init__(commission, **options)
        owners = Q(case_set__owner=None) | Q(case_set__owner=commission.client_id)
        self.fields["cases"] = cases_field(commission.standard, owners)
        self.fields["cases"].help_text = _("Or a version of the lab's or this client's case sets.")
        self._before: Any = (
            self.plan.outline.conventions if self.plan else self.standard.conventions
        )
        self.initial["cases"] = getattr(self._before, "set_version", "") or None
        for name, label in _MARKS.items():
            self.fields[name] = forms.DecimalField(
                label=label,
                min_value=0,
                max_value=100,
                decimal_places=2,
                required=False,
                initial=_percent(getattr(self._before, name)),
                help_text=_("Of the rolled-up rate. It cannot change once there is a run."),
                # A mark is not fitted to results that are already known.
                disabled=commission.runs.exists(),
            )

    def conventions(self) -> Conventions:
        chosen, version = self.cleaned_data, self.cleaned_data["cases"]
        marks = {name: chosen[name] / 100 for name in _MARKS if chosen[name] is not None}
        source = {"case_set": str(version or ""), "set_version": str(version.id) if version else ""}
        return self._before.model_copy(update=marks | source)

    def picks(self) -> Iterable[Pick]:
        version = self.cleaned_data["cases"]
        versions = version.cases.order_by("case__key") if version else self.library()
        return map(Pick, versions.defer("content"))

    @classmethod
    def facts(cls, standard: Any, outline: PlanOutline) -> list[tuple[object, object]]:
        conventions: Any = outline.conventions
        return [
            (gettext("Case set"), conventions.case_set or gettext("The case library")),
            *((label, _percent(getattr(conventions, name))) for name, label in _MARKS.items()),
        ]


def _percent(share: Decimal) -> str:
    return f"{(share * 100).normalize():f}"
