from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts import numbering
from accounts.models import Role, User
from accounts.models.numbers import Numbered
from common import canonical
from common.errors import Refusal
from evaluations import commissions, imeis
from evaluations.hooks import method_of
from evaluations.models import Commission, ContractReview, Sample
from evaluations.models.commissions import DESCRIPTION, PARTICULARS
from evaluations.packs.schema import Standard
from web.long_lists import ChecklistField, tick_all
from web.pages import DateInput, FilesField, ReasonForm
from web.tags import say

_COMPANIES = ("applicant", "manufacturer")


def category_field(left_out: str = Commission.Category.COMMISSIONED.value) -> forms.Field:
    return forms.TypedChoiceField(
        label=_("Test category"),
        choices=Commission.Category.choices,
        required=False,
        empty_value=left_out,
    )


class CommissionForm(forms.ModelForm):
    category = category_field()
    attachments = FilesField(
        label=_("Attachments"), required=False, help_text=_("Manuals, declarations, test accounts.")
    )
    accepts_rule = forms.BooleanField(label=_("We accept the decision rule"))

    class Meta:
        model = Commission
        fields = list(PARTICULARS)

    def __init__(self, standard: Standard, *, on_behalf: bool = False, **options: Any) -> None:
        """With `on_behalf`, staff fill it in from the client's paper."""
        super().__init__(**options)
        self.fields["accepts_rule"].help_text = say(standard.decision_rule)
        planning = method_of(standard).planning
        self.declaration = planning.declaration(standard)
        self.fields |= planning.target_fields(standard) | self.declaration
        self.initial = {**self.initial.get("declared", {}), **self.initial}
        if on_behalf:
            self.fields["accepts_rule"].label = _("The client accepts the decision rule")
            self.fields["attachments"].help_text = _("The signed form, manuals, declarations.")
            self.fields["rule_accepted_by"] = forms.CharField(
                label=_("Who at the client accepted it"), max_length=100
            )
        last = ("attachments", "accepts_rule", "rule_accepted_by")
        self.order_fields([name for name in self.fields if name not in last])

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.declaration:
            data["declared"] = canonical.plain({n: data.pop(n, None) for n in self.declaration})
        return data


class BookingForm(CommissionForm):
    company = forms.CharField(
        label=_("Client"),
        max_length=200,
        widget=forms.TextInput({"list": "suggestions", "autocomplete": "off"}),
        help_text=_("A known one, or the full name of a new one. It needs no account."),
    )
    field_order = ["company"]

    def __init__(self, standard: Standard, **options: Any) -> None:
        super().__init__(standard, on_behalf=True, **options)
        self.fields["applicant"].label = _("Applicant as printed in the report")
        for name in _COMPANIES:
            self.fields[name].required = False
            self.fields[name].widget.attrs["placeholder"] = _("The same as the client")
        for field in (numbers := numbering.lims_fields(Numbered.COMMISSION)).values():
            field.required = False
            field.help_text = _("From the lab's LIMS. Left empty, it is asked for at acceptance.")
        self.fields = numbers | self.fields

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        return data | {name: data.get(name) or data.get("company", "") for name in _COMPANIES}


class ContractReviewForm(forms.Form):
    confirmed = forms.MultipleChoiceField(
        label=_("Contract review"),
        choices=ContractReview.Point.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "stacked"}),
    )
    remark = forms.CharField(
        label=_("Remarks"), max_length=2000, required=False, widget=forms.Textarea({"rows": 2})
    )

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        left = _("A point that you leave is recorded as not confirmed.")
        self.fields["confirmed"].help_text = format_html("{} {}", tick_all("confirmed"), left)


class AttachForm(forms.Form):
    attachments = FilesField(label=_("Attachments"))


class AssignForm(forms.Form):
    tester = forms.ModelChoiceField(User.objects.with_role(Role.TESTER), label=_("Tester"))
    due = forms.DateField(label=_("Due date"), widget=DateInput)

    def __init__(self, commission: Commission, **options: Any) -> None:
        super().__init__(**options)
        if commission.stage == Commission.Stage.SUBMITTED:
            self.fields["category"] = category_field(left_out="")
            self.fields |= ContractReviewForm().fields
        if commissions.awaits_number(commission):
            self.fields |= numbering.lims_fields(Numbered.COMMISSION)


class SampleForm(forms.ModelForm):
    class Meta:
        model = Sample
        fields = ["serial", *DESCRIPTION, "condition", "deviation", "received"]
        widgets = {"received": DateInput}

    def clean_imei(self) -> str:
        try:
            return imeis.read(self.cleaned_data["imei"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


def _photos_field(*, required: bool) -> FilesField:
    return FilesField(
        label=_("Sample photos"),
        required=required,
        # Asked for these types, an iPhone converts its HEIC photos.
        widget=FilesField.Widget({"accept": "image/jpeg,image/png,image/webp"}),
        help_text=_("Printed in the report. Location data is removed."),
    )


class PhotosForm(forms.Form):
    photos = _photos_field(required=True)


class NewSampleForm(SampleForm):
    photos = _photos_field(required=False)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.fields = numbering.lims_fields(Numbered.SAMPLE, "code") | self.fields


class SampleCorrectionForm(SampleForm):
    reason = ReasonForm.base_fields["reason"]


class SampleReturnForm(forms.Form):
    returned = forms.DateField(label=_("Returned on"), widget=DateInput)


class ChooseCasesForm(ReasonForm):
    def __init__(self, choices: list[tuple[str, str]], **options: Any) -> None:
        super().__init__(**options)
        self.fields["cases"] = ChecklistField(label=_("Cases"), choices=choices)
        self.order_fields(["cases"])
