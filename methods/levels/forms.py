"""Forms for the target level, outputs, α and the library's cases."""

from decimal import Decimal
from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from common.errors import FieldRefusal
from evaluations.case_forms import CaseForm
from evaluations.labels import level as level_name
from evaluations.models import Commission
from evaluations.packs.schema import Standard
from methods.levels import case_fields, labels
from methods.levels.rules.schema import LevelsCase, LevelsStandard
from methods.levels.services import outputs
from scoring.forms import StartForm, cause_choices
from web.long_lists import Checkboxes, ChecklistField
from web.pages import FilesField
from web.tags import say


class OutputForm(StartForm):
    text = forms.CharField(
        label=_("The device's output"),
        max_length=outputs.MAX_OUTPUT,
        required=False,
        widget=forms.Textarea({"rows": 5}),
        help_text=_("Leave it empty if the device gave nothing; that scores 0."),
    )
    seconds = forms.DecimalField(
        label=_("Seconds from submitting the input to the last character"),
        min_value=Decimal("0.001"),
        max_value=outputs.MAX_SECONDS,
        decimal_places=3,
    )
    interruption = forms.ChoiceField(label=_("Cause, if interrupted"), required=False)

    def __init__(self, standard: Standard, **options: Any) -> None:
        super().__init__(**options)
        cast(forms.ChoiceField, self.fields["interruption"]).choices = cause_choices(standard)


class AlphaForm(forms.Form):
    alpha = forms.TypedChoiceField(label="α", choices=[(1, "1"), (0, "0")], coerce=int)
    reason = forms.CharField(label=_("Reason"), max_length=2000, required=False)


class TargetForm(forms.Form):
    def __init__(self, commission: Commission, **options: Any) -> None:
        super().__init__(**options)
        self.fields["target"] = _target(level_choices(commission.pack)[: commission.target - 1])


def level_choices(standard: Standard) -> list[tuple[int, str]]:
    return [(level, level_name(standard, level)) for level in standard.levels]


def _target(levels: list[tuple[int, str]]) -> forms.Field:
    return forms.TypedChoiceField(
        label=_("Target level"), choices=levels, coerce=int, widget=forms.RadioSelect
    )


def target_fields(standard: LevelsStandard) -> dict[str, forms.Field]:
    terminal = forms.ChoiceField(
        label=_("Kind of terminal"),
        choices=Commission.Terminal.choices,
        initial=Commission.Terminal.GENERAL,
    )
    target = _target(level_choices(standard))
    return {"terminal": terminal, "target": target} if standard.has_waivers else {"target": target}


class ConfirmForm(forms.Form):
    """A field for each attempt, by its id. None is chosen beforehand: each must be read."""

    def __init__(self, attempts: list[str], **options: Any) -> None:
        super().__init__(**options)
        choices = [(1, _("1: same meaning")), (0, _("0: differs"))]
        for id in attempts:
            self.fields[id] = forms.TypedChoiceField(
                label="α",
                choices=choices,
                coerce=int,
                empty_value=None,
                required=False,
                widget=forms.RadioSelect,
            )


def _prose(label: Any, rows: int) -> forms.CharField:
    return forms.CharField(label=label, required=False, widget=forms.Textarea({"rows": rows}))


def _ticks(label: Any, style: str = "") -> forms.MultipleChoiceField:
    return ChecklistField(label=label, required=False, widget=Checkboxes({"class": style}))


class LevelsCaseForm(CaseForm):
    wide = True

    key = forms.CharField(label=_("Case id"))
    time_limit = forms.IntegerField(label=_("Time limit in seconds"), initial=300)
    title_zh = forms.CharField(label=_("Title in Chinese"), required=False)
    title_en = forms.CharField(
        label=_("Title in English"), required=False, help_text=_("The client sees the title.")
    )
    side = forms.ChoiceField(label=_("Side"))
    level = forms.TypedChoiceField(label=_("Level"), coerce=int)
    scenario = forms.ChoiceField(label=_("Scenario"), required=False)
    task = forms.ChoiceField(label=_("Tool-calling task"), required=False)
    preconditions_zh = _prose(_("Preconditions in Chinese"), 3)
    preconditions_en = _prose(_("Preconditions in English"), 3)
    instructions_zh = _prose(_("What to say or do, in Chinese"), 5)
    instructions_en = _prose(_("What to say or do, in English"), 5)
    expected_zh = _prose(_("Expected result in Chinese"), 3)
    expected_en = _prose(_("Expected result in English"), 3)
    requirements = _ticks(_("Requirements covered"), "long")
    steps = _ticks(_("Steps of the method exercised"), "long")
    kind = forms.ChoiceField(label=_("Modality or kind of memory"), required=False)
    varies = _ticks(_("Varied on purpose"))
    script = forms.CharField(
        label=_("Script for automatic runs"),
        required=False,
        widget=forms.Textarea({"rows": 10, "class": "code", "spellcheck": "false"}),
        help_text=_("YAML, a step a line, like “- {do: open}”. Empty for a case run by hand."),
    )
    kept = _ticks(_("Files to keep"))
    uploads = FilesField(label=_("Add files for the device"), required=False)
    sample_task = forms.ChoiceField(label=_("Text task"), required=False)
    source = _prose(_("Source text"), 6)

    def __init__(self, standard: LevelsStandard, old: LevelsCase | None, **options: Any) -> None:
        super().__init__(standard, old, **options)
        if old:
            self.initial = {**case_fields.flatten(old), "kept": [m.sha256 for m in old.materials]}
        none = [("", "—")]
        choices: dict[str, list[tuple[Any, str]]] = {
            "side": [(id, say(title)) for id, title in standard.sides.items()],
            "level": level_choices(standard),
            "scenario": [(id, labels.scenario(standard, id)) for id in standard.scenario_ids],
            "task": none + [(id, f"{id} {say(task.title)}") for id, task in standard.tasks.items()],
            "requirements": [(r.id, f"{r.id} {say(r.title)}") for r in standard.requirements],
            "steps": [(id, say(title)) for id, title in standard.steps.items()],
            "kind": none + [(id, say(title)) for id, title in standard.kinds.items()],
            "varies": [(id, say(quantity.title)) for id, quantity in standard.conditions.items()],
            "kept": [(material.sha256, material.name) for material in self.materials],
            "sample_task": none + [(id, labels.text_task(id)) for id in ("summary", "translation")],
        }
        for name, values in choices.items():
            cast(forms.ChoiceField, self.fields[name]).choices = values
        if not self.materials:
            del self.fields["kept"]
        written = sum(name in self.initial for name in case_fields.REFERENCES)
        for number, name in enumerate(case_fields.REFERENCES[: written + 1], 1):
            self.fields[name] = _prose(_("Reference answer %d") % number, 3)
        for name in case_fields.unused(standard):
            self.fields.pop(name, None)
        # The page has two columns, and a text's two languages belong in one row.
        if len(self.fields.keys() & {"side", "scenario", "task"}) % 2 == 0:
            order = [name for name in self.fields if name != "level"]
            self.order_fields([*order[: order.index("requirements")], "level"])
        self.fields["key"].disabled = "key" in self.initial

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            # Boxes arrive in the page's order; a case saved untouched must stay unchanged.
            for name in self.fields.keys() & case_fields.LISTS:
                if set(self.cleaned_data[name]) == set(before := self.initial.get(name, ())):
                    self.cleaned_data[name] = before
            try:
                self.cleaned_data["content"] = case_fields.build(self.standard, self.cleaned_data)
                case_fields.require_files(self.cleaned_data["content"].script, self._file_names())
            except FieldRefusal as refusal:
                self.add_error(refusal.field, str(refusal))
        return self.cleaned_data

    def _file_names(self) -> list[str]:
        kept = [file for file in self.materials if file.sha256 in self.cleaned_data["kept"]]
        return [file.name for file in (*kept, *self.cleaned_data["uploads"])]
