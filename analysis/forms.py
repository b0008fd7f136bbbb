"""The choices of the analysis pages, which travel in the address, and the board's forms."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from analysis import board, charts
from analysis.builds import PASS_RATE, Build, builds_of, measures_of
from analysis.dimensions import FILTER
from analysis.models import Defect
from analysis.pivot import BUILD, CASES, FAILURES
from evaluations.models import Commission
from evaluations.packs.schema import COLUMN

_MOST_OFFERED = 200
Choices = list[tuple[str, Any]]


def build_choices(commission: Commission) -> Choices:
    return [(str(run.id), run.build) for run in reversed(builds_of(commission))]


def filter_fields(build: Build, where: Mapping[str, str]) -> dict[str, forms.Field]:
    """One for each label or column that tells the cases apart, and for all that is filtered by.

    Other values, such as free text or slots, are reached from a table's cells.
    """
    dimensions, fields = build.dimensions, {}
    for name, title in dimensions.titles.items():
        is_label = name in dimensions.labels
        if not (is_label or name.startswith(COLUMN) or name in where):
            continue
        values = set(dimensions.column(build.cases, name))
        if not is_label and len(values) > _MOST_OFFERED:
            values = set()
        values.update([where[name]] if name in where else [])
        if len(values) > 1 or name in where:
            listed = [(v, dimensions.word(name, v)) for v in dimensions.ordered(name, values)]
            fields[FILTER + name] = choice(title, [("", _("All")), *listed])
    return fields


def choice(label: str, choices: Choices) -> forms.Field:
    return forms.ChoiceField(label=label, choices=choices, required=False)


class Selects(forms.Form):
    """Shows choices that have been read from the address already."""

    def __init__(self, fields: Mapping[str, forms.Field], chosen: Mapping[str, object]) -> None:
        super().__init__(initial=dict(chosen))
        self.fields.update(fields)


class ExploreForm(forms.Form):
    def __init__(self, build: Build, query: Mapping[str, str]) -> None:
        filters = filter_fields(build, build.dimensions.from_query(query))
        first = next(iter(filters), "").removeprefix(FILTER)
        defaults = {"measure": PASS_RATE, "chart": "bar", "rows": first}
        # A view that names its chart has chosen its rows too, even if it has none.
        if "chart" in query:
            defaults["rows"] = ""
        super().__init__({**defaults, **{name: value for name, value in query.items() if value}})
        self.measures = {
            **measures_of(build.evaluation),
            FAILURES: _("Failed cases"),
            CASES: _("Cases with a result"),
        }
        axes = [("", "—"), *build.dimensions.titles.items(), (BUILD, _("Software build"))]
        builds = [("", _("The latest")), *build_choices(build.commission)]
        self.fields.update(
            build=choice(_("Software build"), builds),
            measure=choice(_("Measure"), list(self.measures.items())),
            rows=choice(_("Rows"), axes),
            columns=choice(_("Columns"), axes),
            chart=choice(_("Show as"), list(charts.KINDS.items())),
            **filters,
        )

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if chosen.get("chart") == charts.SERIES:
            lines = (chosen.get("rows"), chosen.get("columns"))
            chosen["rows"] = next((name for name in lines if name and name != BUILD), "")
            chosen["columns"] = BUILD
        if chosen.get("rows") and chosen["rows"] == chosen.get("columns"):
            raise forms.ValidationError(_("Choose different dimensions for rows and columns."))
        return chosen

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self if not field.name.startswith(FILTER)]

    def filters(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(FILTER)]


class ViewNameForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=100)


class OwnerField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj.name} ({', '.join(obj.role_names)})"


class NewDefectForm(forms.ModelForm):
    """`analysis.board` saves its data, with the audit entry."""

    class Meta:
        model = Defect
        fields = ["title", "description", "severity"]
        widgets = {"description": forms.Textarea({"rows": 4})}

    def __init__(
        self, actor: User, commission: Commission, kept: User | None = None, **options: Any
    ) -> None:
        super().__init__(**options)
        self.fields["owner"] = OwnerField(board.owners(actor, commission, kept), label=_("Owner"))
        if actor.in_lab:
            warning = _("The client reads this. Do not quote the lab's cases.")
            self.fields["description"].help_text = warning
        self.order_fields([*board.EDITABLE, "note"])


class DefectForm(NewDefectForm):
    note = forms.CharField(label=gettext_lazy("Note"), max_length=2000, required=False)

    class Meta(NewDefectForm.Meta):
        fields = [*NewDefectForm.Meta.fields, "state"]
        help_texts = {
            "state": gettext_lazy("Only a later build can show that it is fixed, or back.")
        }
