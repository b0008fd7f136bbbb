"""The manager's form for an allowance, and a client's for an endpoint and a run."""

import re
from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from common.errors import Refusal
from common.hosts import read_entry
from devices.forms import DeviceForm, kind_choices
from devices.models import Device
from devices.self_service import allowances, runs
from evaluations import planning, self_service
from evaluations.models import Allowance, CaseSet, Sample
from evaluations.models.self_service import LIMITS


class HostsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        entries = re.findall(r"[^\s,;，；、]+", super().clean(self.prepare_value(value)))
        for entry in entries:
            try:
                read_entry(entry)
            except Refusal as refusal:
                raise forms.ValidationError(str(refusal)) from refusal
        return list(dict.fromkeys(entries))


class AllowanceForm(forms.Form):
    hosts = HostsField(
        label=_("Allowed hosts"),
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 4, "class": "code", "spellcheck": "false"}),
        help_text=_(
            "One a line, such as api.example.com, *.example.com or 10.1.2.0/24:8000. Without a "
            "port, 80 and 443. A private address is reached only if it is listed itself."
        ),
    )
    judges = forms.MultipleChoiceField(
        label=_("Judges"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("They mark the client's answers at the lab's expense."),
    )
    field_order = ["enabled", "hosts", *LIMITS, "judges"]

    def __init__(self, allowance: Allowance, **options: Any) -> None:
        super().__init__(initial=forms.model_to_dict(allowance), **options)
        for name in ("enabled", *LIMITS):
            stored = cast(Any, Allowance._meta.get_field(name))
            self.fields[name] = stored.formfield(validators=stored.validators)
        self.order_fields(self.field_order)
        if judges := allowances.judges_on_offer():
            cast(forms.ChoiceField, self.fields["judges"]).choices = list(judges.items())
        else:
            del self.fields["judges"]


class EndpointForm(DeviceForm):
    """The device's form, less what concerns the lab's benches."""

    def __init__(self, case_set: CaseSet, device: Device | None, **options: Any) -> None:
        super().__init__(Sample.objects.none(), device, **options)
        allowance = self_service.allowance_of(case_set.owner_id)
        kinds = list(self_service.require_offered(case_set).kinds)
        cast(forms.ChoiceField, self.fields["kind"]).choices = kind_choices(kinds)
        self._describe(kinds)
        for name in ("sample", "room", "bench"):
            del self.fields[name]
        self.fields["kind"].initial = kinds[0]
        self.fields["url"].required = True
        self.fields["url"].help_text = _("On a host that the lab allows: %s.") % (
            ", ".join(allowance.hosts) or "—"
        )
        self.fields["capacity"].initial = allowance.at_once
        self.fields["simulated"].help_text = _("Tick it for a practice endpoint.")


class RunForm(forms.Form):
    endpoint = forms.ModelChoiceField(Device.objects.none(), label=_("Endpoint"), empty_label=None)
    build = forms.CharField(
        label=_("Software build"),
        max_length=100,
        required=False,
        help_text=_("Left empty, the date and time. Each build is compared with the one before."),
    )

    def __init__(self, case_set: CaseSet, **options: Any) -> None:
        super().__init__(**options)
        cast(forms.ModelChoiceField, self.fields["endpoint"]).queryset = endpoints_of(case_set)
        if (most := self_service.require_offered(case_set).most_samples) > 1:
            commission = self_service.commission_of(case_set)
            self.fields["samples"] = forms.IntegerField(
                label=_("Samples of each case (k)"),
                min_value=1,
                max_value=most,
                initial=runs.samples_of(planning.current_plan(commission) if commission else None),
            )


class FirstRunForm(EndpointForm):
    """A new endpoint, and the run on it."""

    def __init__(self, case_set: CaseSet, **options: Any) -> None:
        super().__init__(case_set, None, **options)
        self._of_run = {n: f for n, f in RunForm(case_set).fields.items() if n != "endpoint"}
        self.fields |= self._of_run
        self.fields["name"].initial = _("Endpoint %d") % (endpoints_of(case_set).count() + 1)

    def clean(self) -> dict[str, Any]:
        endpoint = dict(self.cleaned_data)
        run = {name: endpoint.pop(name) for name in self._of_run if name in endpoint}
        return {**run, "endpoint": endpoint}


def endpoints_of(case_set: CaseSet) -> QuerySet[Device]:
    return Device.objects.filter(sample__commission__case_set=case_set, retired=False)
