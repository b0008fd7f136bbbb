from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Role, User
from common import canonical
from common.errors import Refusal
from evaluations import case_fields, labels, script_text
from evaluations.hooks import method_of
from evaluations.models import Commission, Sample
from evaluations.models.commissions import PARTICULARS
from evaluations.packs.schema import Material, Standard
from web.pages import DateInput, FilesField, ReasonForm
from web.tags import say


def level_choices(standard: Standard) -> list[tuple[int, str]]:
    return [(level, labels.level(standard, level)) for level in standard.levels]


class CommissionForm(forms.ModelForm):
    target = forms.TypedChoiceField(label=_("Target level"), coerce=int, widget=forms.RadioSelect)
    attachments = FilesField(
        label=_("Attachments"), required=False, help_text=_("Manuals, declarations, test accounts.")
    )
    accepts_rule = forms.BooleanField(label=_("We accept the decision rule"))

    class Meta:
        model = Commission
        fields = [*PARTICULARS, "terminal", "target"]

    def __init__(self, standard: Standard, **options: Any) -> None:
        super().__init__(**options)
        cast(forms.ChoiceField, self.fields["target"]).choices = level_choices(standard)
        self.fields["accepts_rule"].help_text = say(standard.decision_rule)
        if not standard.has_levels:
            del self.fields["target"]
        if not (standard.has_levels and standard.has_waivers):
            self.fields.pop("terminal", None)
        self.declaration = method_of(standard).planning.declaration(standard)
        self.fields.update(self.declaration)
        self.initial = {**self.initial.get("declared", {}), **self.initial}
        last = ("attachments", "accepts_rule")
        self.order_fields([name for name in self.fields if name not in last])

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.declaration:
            data["declared"] = canonical.plain({n: data.pop(n, None) for n in self.declaration})
        return data


class AttachForm(forms.Form):
    attachments = FilesField(label=_("Attachments"))


class AssignForm(forms.Form):
    tester = forms.ModelChoiceField(User.objects.with_role(Role.TESTER), label=_("Tester"))
    due = forms.DateField(label=_("Due date"), widget=DateInput)


class SampleForm(forms.ModelForm):
    class Meta:
        model = Sample
        fields = ["serial", "condition", "deviation", "received"]
        widgets = {"received": DateInput}


class SampleCorrectionForm(SampleForm):
    reason = ReasonForm.base_fields["reason"]


class SampleReturnForm(forms.Form):
    returned = forms.DateField(label=_("Returned on"), widget=DateInput)


class PlanEditForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=2000, required=False)


class FewerKindsForm(ReasonForm):
    requirement = forms.ChoiceField(label=_("Requirement"))
    kinds = forms.IntegerField(label=_("Modalities needed"), min_value=1)
    field_order = ["requirement", "kinds"]

    def __init__(self, standard: Standard, **options: Any) -> None:
        super().__init__(**options)
        cast(forms.ChoiceField, self.fields["requirement"]).choices = [
            (r.id, f"{r.id} {say(r.text)}")
            for r in standard.requirements
            if r.count and r.count.reducible
        ]


class ChooseCasesForm(ReasonForm):
    field_order = ["cases"]

    def __init__(self, choices: list[tuple[str, str]], **options: Any) -> None:
        super().__init__(**options)
        self.fields["cases"] = forms.MultipleChoiceField(
            label=_("Cases"),
            choices=choices,
            widget=forms.CheckboxSelectMultiple({"class": "long"}),
        )
        self.order_fields(self.field_order)


def _prose(label: Any, rows: int) -> forms.CharField:
    return forms.CharField(label=label, required=False, widget=forms.Textarea({"rows": rows}))


def _ticks(label: Any, style: str = "") -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple({"class": style})
    return forms.MultipleChoiceField(label=label, required=False, widget=widget)


class CaseForm(forms.Form):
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

    def __init__(self, standard: Standard, materials: tuple[Material, ...], **options: Any) -> None:
        super().__init__(**options)
        self.standard, self.materials = standard, materials
        none = [("", "—")]
        choices: dict[str, list[tuple[Any, str]]] = {
            "side": [(id, say(title)) for id, title in standard.sides.items()],
            "level": level_choices(standard),
            "scenario": [(id, labels.scenario(standard, id)) for id in (*standard.scenarios, "")],
            "task": none + [(id, f"{id} {say(task.title)}") for id, task in standard.tasks.items()],
            "requirements": [(r.id, f"{r.id} {say(r.title)}") for r in standard.requirements],
            "steps": [(id, say(title)) for id, title in standard.steps.items()],
            "kind": none + [(id, say(title)) for id, title in standard.kinds.items()],
            "varies": [(id, say(quantity.title)) for id, quantity in standard.conditions.items()],
            "kept": [(material.sha256, material.name) for material in materials],
            "sample_task": none + [(id, labels.text_task(id)) for id in ("summary", "translation")],
        }
        for name, values in choices.items():
            cast(forms.ChoiceField, self.fields[name]).choices = values
        if not materials:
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
                script_text.require_files(self.cleaned_data["content"].script, self._file_names())
            except case_fields.FieldRefusal as refusal:
                self.add_error(refusal.field, str(refusal))
            except Refusal as refusal:
                self.add_error("script", str(refusal))
        return self.cleaned_data

    def _file_names(self) -> list[str]:
        kept = [file for file in self.materials if file.sha256 in self.cleaned_data["kept"]]
        return [file.name for file in (*kept, *self.cleaned_data["uploads"])]
