"""Forms for devices and their automatic runs."""

import json
from collections.abc import Iterable
from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _
from pydantic_core import to_jsonable_python

from devices import registry
from devices.adapters import ADAPTERS, adapter_class, kinds_serving
from devices.adapters.contract import Remote
from devices.engine import control
from devices.models import Device, Profile
from evaluations.hooks import every_method
from evaluations.labels import case_name
from evaluations.models import Sample, standard_named
from scoring.forms import ChecklistForm, build_field
from scoring.history import Evaluation
from web.long_lists import Checkboxes, ChecklistField
from web.pages import Words
from web.tags import say

_SHARED_KINDS: dict[str, Words] = {
    "appium": _("Phone or head unit: Android, iOS or HarmonyOS NEXT"),
    "http": _("HTTP service"),
    "acoustic": _("No connection: loudspeaker, microphone and camera only"),
}
_DEEPEST = 10
_MOST_LISTED = 1000


def kind_label(kind: str) -> Words:
    known = (_SHARED_KINDS, *(method.site.device_kinds for method in every_method()))
    return next((labels[kind] for labels in known if kind in labels), kind)


def kind_choices(kinds: Iterable[str]) -> list[tuple[str, Words]]:
    return [(kind, kind_label(kind)) for kind in kinds]


class CapabilitiesField(forms.CharField):
    def clean(self, value: Any) -> dict[str, Any]:
        try:
            options = json.loads(super().clean(value) or "{}")
            # What JSON or a database cannot hold: NaN, half a surrogate pair, NUL.
            stored = json.dumps(options, allow_nan=False, ensure_ascii=False).encode()
            if isinstance(options, dict) and rb"\u0000" not in stored and _is_shallow(options):
                return options
        except (ValueError, RecursionError):
            pass
        raise forms.ValidationError(_('Write a JSON object, like {"appium:udid": "R58M12"}.'))


class DeviceForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    sample = forms.ModelChoiceField(Sample.objects.none(), label=_("Sample"), empty_label=None)
    kind = forms.ChoiceField(label=_("Kind of connection"), choices=lambda: kind_choices(ADAPTERS))
    url = forms.CharField(
        label=_("Server address"),
        max_length=300,
        required=False,
        initial="http://127.0.0.1:4723",
        help_text=_(
            "As the bench's worker reaches it; hdc://SERIAL for HarmonyOS NEXT. "
            "Changing it drops the stored credentials."
        ),
    )
    options = CapabilitiesField(
        label=_("Capabilities"),
        required=False,
        max_length=5000,
        widget=forms.Textarea({"rows": 3, "class": "code", "spellcheck": "false"}),
        help_text=_(
            'JSON, with no secrets. With several phones: {"appium:udid": "R58M12"}. '
            'For iOS, add "platformName": "iOS".'
        ),
    )
    credentials = forms.CharField(
        label=_("Credentials"),
        required=False,
        max_length=1000,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("user:password, if the server asks. Stored encrypted and never shown again."),
    )
    profile = forms.ModelChoiceField(
        Profile.objects.all(),
        label=_("Assistant profile"),
        required=False,
        empty_label=_("None yet"),
        help_text=_("You can make one from the device's screen once it is registered."),
    )
    room = forms.CharField(
        label=_("Room"),
        max_length=100,
        required=False,
        widget=forms.TextInput({"list": "suggestions"}),
    )
    bench = forms.SlugField(
        label=_("Bench name"),
        max_length=40,
        required=False,
        help_text=_("As in “gradelab worker --bench NAME”. Empty for the server's own worker."),
    )
    capacity = forms.IntegerField(label=_("Attempts at once"), min_value=1, initial=1)
    simulated = forms.BooleanField(
        label=_("Simulated device"),
        required=False,
        help_text=_("A run on it marks the commission's pages and reports as simulated for good."),
    )
    forget_credentials = forms.BooleanField(
        label=_("Remove the stored credentials"),
        required=False,
        help_text=_("Otherwise they are kept while Credentials is left empty."),
    )

    def __init__(self, samples: QuerySet[Sample], device: Device | None, **options: Any) -> None:
        super().__init__(**options)
        self.capabilities: dict[str, Any] | None = None
        cast(forms.ModelChoiceField, self.fields["sample"]).queryset = samples
        if not (device and device.credentials):
            del self.fields["forget_credentials"]
        if device:
            shown = self.fields.keys() - {"credentials", "forget_credentials"}
            self.initial = {name: getattr(device, name) for name in shown}
            self.initial["options"] = _as_json(device.options)
        names = set(samples.values_list("commission__standard", flat=True))
        standards = [standard_named(name) for name in names]
        kinds = {kind: None for standard in standards for kind in kinds_serving(standard.method)}
        if kinds:
            cast(forms.ChoiceField, self.fields["kind"]).choices = kind_choices(kinds)
        self._describe(list(kinds))
        if standards and not any(standard.conditions for standard in standards):
            del self.fields["room"]

    def _describe(self, kinds: list[str]) -> None:
        """Say what each kind on offer takes, and leave out what only Appium does."""
        remotes = {k: a for k in kinds if issubclass(a := adapter_class(k), Remote)}
        if not remotes:
            return
        options = self.fields["options"]
        examples = [(kind, _example(adapter)) for kind, adapter in remotes.items()]
        options.label, options.widget.attrs["rows"] = _("Options"), 6
        options.help_text = format_html_join("", "<div>{}: <code>{}</code></div>", examples)
        self.fields["url"].initial = ""
        self.fields["credentials"].help_text = _(
            "A key, or user:password, if the server asks. Stored encrypted and never shown again."
        )
        if "appium" not in kinds:
            del self.fields["profile"]

    def withhold_secrets(self) -> None:
        """Before a refused form is shown again, so that it does not send them back."""
        data = self.data = dict(self.data.items())
        if registry.address_holds_secret(data.get("url", "")):
            data["url"] = ""
        if self.capabilities is not None and data.get("kind", "appium") != "appium":
            data["options"] = registry.blank_secrets(data.get("options", ""))
        elif self.capabilities is not None:
            data["options"] = _as_json(registry.without_secrets(self.capabilities))
        elif registry.mentions_secret(data.get("options", "")):
            data["options"] = ""
        if data.get("credentials") and "credentials" not in self.errors:
            self.add_error("credentials", _("Nothing was saved. Type them again."))

    def clean_options(self) -> dict[str, Any]:
        self.capabilities = self.cleaned_data["options"]
        return self.cleaned_data["options"]


def _example(adapter: type[Remote]) -> str:
    fields = adapter.Options.model_fields.items()
    shown = {
        name: field.examples[0] if field.examples else field.get_default(call_default_factory=True)
        for name, field in fields
        if field.examples or not field.is_required()
    }
    return json.dumps(to_jsonable_python(shown), ensure_ascii=False)


def _as_json(options: dict[str, Any]) -> str:
    return json.dumps(options, ensure_ascii=False) if options else ""


def _is_shallow(value: Any, depth: int = _DEEPEST) -> bool:
    if not isinstance(value, dict | list):
        return True
    inner = value.values() if isinstance(value, dict) else value
    return depth > 0 and all(_is_shallow(item, depth - 1) for item in inner)


class DeviceRunForm(ChecklistForm):
    device = forms.ModelChoiceField(Device.objects.none(), label=_("Device"), empty_label=None)
    build = build_field()

    field_order = ["device", "build"]

    def __init__(self, evaluation: Evaluation, **options: Any) -> None:
        super().__init__(evaluation.standard, **options)
        self.evaluation = evaluation
        self.devices = Device.objects.filter(
            sample__commission=evaluation.commission, retired=False
        )
        cast(forms.ModelChoiceField, self.fields["device"]).queryset = self.devices
        if evaluation.standard.checklist and any(evaluation.setups):
            checked = _("The run itself sets and checks apps, permissions and the network.")
            self.fields["checklist"].help_text = checked


class AutoRunForm(DeviceRunForm):
    which = forms.ChoiceField(
        label=_("Cases"),
        widget=forms.RadioSelect({"class": "stacked"}),
        initial="all",
        choices=[
            ("all", _("Every open case that has a script")),
            ("unattended", _("Only those that need nobody at the bench")),
            ("chosen", _("Only those ticked below")),
        ],
    )
    items = ChecklistField(
        label=_("Open cases with a script"),
        required=False,
        widget=Checkboxes({"data-under": "chosen"}),
    )

    def __init__(self, evaluation: Evaluation, **options: Any) -> None:
        super().__init__(evaluation, **options)
        cases = control.runnable(evaluation, (self["build"].value() or "").strip())
        # Each build has its own open cases, so the list follows the field.
        self.fields["build"].widget.attrs |= {
            "hx-get": reverse("drive-start", args=[evaluation.commission.id]),
            "hx-trigger": "input changed delay:400ms",
            "hx-target": ".field:has(#id_items)",
            "hx-select": ".field:has(#id_items)",
            "hx-swap": "outerHTML",
            "hx-include": "#id_items",
            "hx-sync": "this:replace",
        }
        if not evaluation.method.running.script:
            adapters = [adapter_class(device.kind) for device in self.devices]
            cases = [case for case in cases if any(each.takes(case) for each in adapters)]
            which = cast(Any, self.fields["which"])
            which.choices = [choice for choice in which.choices if choice[0] != "unattended"]
            if len(cases) > _MOST_LISTED:
                self.fields["items"].help_text = _("There are too many to list. Take them all.")
                which.required, cases = False, []
        cast(forms.ChoiceField, self.fields["items"]).choices = [
            (case.item, f"{case_name(evaluation.standard, case)} {say(case.title)}")
            for case in cases
        ]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        which = data.pop("which", None)
        if data.get("items") and which != "chosen":
            # Taking more cases than were meant would use up their attempts.
            self.add_error("items", _("Choose “Only those ticked below”, or untick these."))
        elif which == "unattended":
            build = data.get("build", "")
            data["items"] = control.unattended(self.evaluation, build)
            if not data["items"] and control.runnable(self.evaluation, build):
                self.add_error(None, _("Every open case needs a person at the bench."))
        elif which != "chosen":
            data["items"] = None
        return data


class AnswerForm(forms.Form):
    lease = forms.UUIDField()
    fence = forms.IntegerField(min_value=1, max_value=2**31 - 1)
    yes = forms.BooleanField(required=False)
    note = forms.CharField(label=_("Note"), max_length=2000, required=False)
