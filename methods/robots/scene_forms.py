"""The forms for a maker's model and for a task's scene."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from pydantic import TypeAdapter, ValidationError

from common import yaml_text
from common.errors import Refusal
from evaluations.case_text import explain
from methods.robots.models import RobotModel
from methods.robots.rules.scenes import Name, Perturbation, Scene
from methods.robots.rules.schema import BASELINE, DYNAMIC, STATIC, RobotsCase, RobotsStandard
from web.tags import say

_PERTURBATIONS = TypeAdapter(dict[Name, Perturbation])


class ModelForm(forms.Form):
    file = forms.FileField(
        label=_("MJCF or URDF"),
        max_length=255,
        help_text=_("One file, or a ZIP that also holds its meshes and includes. Up to 100 MB."),
    )
    kind = forms.ChoiceField(label=_("Kind of robot"), choices=RobotModel.Kind)
    main = forms.CharField(
        label=_("Main file"),
        max_length=300,
        required=False,
        help_text=_("Needed if the ZIP has several XML files."),
    )
    hand = forms.CharField(
        label=_("Site or body of the hand"),
        max_length=200,
        required=False,
        help_text=_("The point whose position a goal measures. A mobile base may leave it empty."),
    )
    official = forms.BooleanField(
        label=_(
            "The maker declares that this is its official model, and that its sizes, masses, "
            "joint torques, friction and dynamics are those of the real robot."
        ),
        required=False,
    )


def _yaml_box(rows: int) -> forms.Textarea:
    return forms.Textarea({"rows": rows, "class": "code", "spellcheck": "false"})


class SceneForm(forms.Form):
    """Its `case` is the task with the edited scene. The last three fields steer the preview."""

    scene = forms.CharField(
        label=_("Scene"),
        widget=_yaml_box(24),
        help_text=_(
            "YAML, in metres, kilograms and degrees. The robot starts at the origin and faces "
            "along x. An object has name, shape, size, at, heading, scatter, colour, texture, "
            "mass, friction, breaks_at, avoid and travel."
        ),
    )
    perturbations = forms.CharField(
        label=_("Simulated perturbations"),
        widget=_yaml_box(12),
        required=False,
        help_text=_(
            "Under each name: lux, camera_tilt, floor_friction, slope, change, add, instruction "
            "or goal."
        ),
    )
    condition = forms.ChoiceField(label=_("Perturbation"))
    mode = forms.ChoiceField(label=_("Mode"))
    seed = forms.IntegerField(label=_("Seed"), min_value=0, max_value=10**9)

    def __init__(self, standard: RobotsStandard, old: RobotsCase, **options: Any) -> None:
        simulated = {name: v.simulated for name, v in old.perturbations.items() if v.simulated}
        initial = {
            "scene": _written(old.scene.model_dump(exclude_defaults=True)) if old.scene else "",
            "perturbations": _written(_PERTURBATIONS.dump_python(simulated, exclude_defaults=True)),
            "condition": BASELINE,
            "mode": DYNAMIC,
            "seed": 1,
        }
        super().__init__(initial=initial, **options)
        self.old = old
        conditions = [
            (name, f"{say(kind.title)} ({name})") for name, kind in standard.perturbations.items()
        ]
        self.fields["condition"].choices = [(BASELINE, _("Baseline")), *conditions]  # type: ignore[attr-defined]
        self.fields["mode"].choices = [(m, say(standard.modes[m])) for m in (STATIC, DYNAMIC)]  # type: ignore[attr-defined]

    def clean_scene(self) -> Scene:
        return _read(TypeAdapter(Scene), self.cleaned_data["scene"])

    def clean_perturbations(self) -> dict[str, Perturbation]:
        return _read(_PERTURBATIONS, self.cleaned_data["perturbations"] or "{}")

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        # What a perturbation says for the real site is kept as it is.
        variations = {n: {**dict(v), "simulated": None} for n, v in self.old.perturbations.items()}
        for name, perturbation in data["perturbations"].items():
            variations.setdefault(name, {})["simulated"] = perturbation
            try:
                perturbation.apply(data["scene"])
            except ValueError as error:
                reason = explain(error) if isinstance(error, ValidationError) else error
                raise forms.ValidationError({"perturbations": f"{name}: {reason}"}) from error
        for name, variation in self.old.perturbations.items():
            if variation.simulated and not any(variations[name].values()):
                del variations[name]
        edited = {**dict(self.old), "scene": data["scene"], "perturbations": variations}
        try:
            data["case"] = RobotsCase.model_validate(edited)
        except ValidationError as error:
            raise forms.ValidationError(explain(error)) from error
        return data


def _read(schema: TypeAdapter[Any], text: str) -> Any:
    try:
        return schema.validate_python(yaml_text.load(text))
    except ValidationError as error:
        raise forms.ValidationError(explain(error)) from error
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from refusal


def _written(value: dict[str, Any]) -> str:
    return yaml_text.dump(_plain(value)) if value else ""


def _plain(value: Any) -> Any:
    """With numbers that YAML need not quote, wherever that loses no digit."""
    if isinstance(value, dict):
        return {name: _plain(part) for name, part in value.items()}
    if isinstance(value, tuple):
        return [_plain(part) for part in value]
    if isinstance(value, Decimal):
        number = int(value) if value == int(value) else float(value)
        return number if Decimal(repr(number)) == value else str(value)
    return value
