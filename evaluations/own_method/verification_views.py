"""A standard's method verifications: the list, recording one, and a manager's decision."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Lab, Role, User
from accounts.models.people import STAFF
from evaluations.models import MethodVerification
from evaluations.own_method import verifications
from evaluations.own_method.verifications import Checkables, Coverage
from evaluations.packs.schema import Standard
from evaluations.views.cases import standard_or_404
from web.long_lists import Checkboxes, ChecklistField
from web.pages import DateInput, ReasonForm, bind, decision_field, form_page, viewer
from web.tags import commas


class CheckedField(ChecklistField):
    """A box's value holds the digest, so that what was edited meanwhile is not ticked unseen."""

    def __init__(self, label: Any, offered: Checkables, *, keyed: bool) -> None:
        super().__init__(
            label=label,
            choices=[
                (f"{key} {each.digest[:12]}", f"{key} {each.words}" if keyed else each.words)
                for key, each in offered.items()
            ],
            required=False,
            widget=Checkboxes({"class": "long" if keyed else "stacked"}),
            error_messages={"invalid_choice": _("Some of these have changed. Check them again.")},
        )

    def clean(self, value: Any) -> list[str]:
        return [each.rpartition(" ")[0] for each in super().clean(value)]


class VerificationForm(forms.Form):
    copy = forms.CharField(
        label=_("The lab's copy of the standard"),
        max_length=200,
        help_text=_("Its edition, and its number among the lab's controlled documents."),
    )
    device = forms.CharField(
        label=_("Device on which the cases were tried"),
        max_length=200,
        help_text=_("Model and software build. Printed in other clients' reports too."),
    )
    simulated = forms.BooleanField(label=_("Simulated device"), required=False)
    people = forms.ModelMultipleChoiceField(
        User.objects.filter(is_active=True, organisation=None).order_by("name"),
        label=_("Verified by"),
        help_text=_("The manager who approves cannot be one of them, unless the lab shares roles."),
        widget=forms.CheckboxSelectMultiple,
    )
    performed = forms.DateField(label=_("Finished on"), widget=DateInput)
    notes = forms.CharField(
        label=_("Findings, and where the records are kept"),
        max_length=4000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, standard: Standard, **options: Any) -> None:
        super().__init__(**options)
        cases, conventions = (
            verifications.library_of(standard),
            verifications.conventions_of(standard),
        )
        self.fields["cases"] = CheckedField(_("Cases checked"), cases, keyed=True)
        self.fields["conventions"] = CheckedField(
            _("Conventions checked"), conventions, keyed=False
        )


class DecisionForm(forms.Form):
    approved = decision_field(_("Approve"), _("Refuse"))
    reason = forms.CharField(
        label=_("Reason"), max_length=2000, required=False, widget=forms.Textarea({"rows": 3})
    )


def listing(request: HttpRequest, name: str) -> HttpResponse:
    viewer(request, *STAFF)
    standard = standard_or_404(name)
    coverage = Coverage.of(standard, verifications.library_of(standard))
    context = {
        "standard": standard,
        "cases": (len(coverage.cases) - len(coverage.untried_cases), len(coverage.cases)),
        "conventions": (
            len(coverage.conventions) - len(coverage.open_conventions),
            len(coverage.conventions),
        ),
        "rows": [_shown(each, coverage) for each in verifications.of_standard(name).reverse()],
    }
    return render(request, "own_method/verifications.html", context)


def new(request: HttpRequest, name: str) -> HttpResponse:
    actor, standard = viewer(request, *STAFF), standard_or_404(name)
    # A manager who only types the record in would be barred from approving it.
    people = [] if actor.has_role(Role.MANAGER) else [actor]
    initial = {"people": people, "performed": Lab.current().today()}
    return form_page(
        request,
        VerificationForm(standard, **bind(request), initial=initial),
        partial(verifications.record, actor=actor, standard=name),
        title=_("Method verification of %s") % standard.designation,
        intro=_(
            "Tick only what was compared with the lab's own copy and found right and, for a case, "
            "also run on the device. Once a manager approves, reports state exactly this."
        ),
        submit=_("Submit for approval"),
        back=reverse("verifications", args=[name]),
        template="own_method/verification_new.html",
        edits=False,
    )


def decide(request: HttpRequest, id: str) -> HttpResponse:
    actor, found = viewer(request, Role.MANAGER), get_object_or_404(MethodVerification, id=id)
    standard, act = standard_or_404(found.standard), verifications.decide
    withdrawing: dict[str, Any] = {"approved": False} if found.decision else {}
    return form_page(
        request,
        (ReasonForm if withdrawing else DecisionForm)(**bind(request)),
        partial(act, actor=actor, verification=found, **withdrawing),
        title=_("Withdraw the approval") if withdrawing else _("Approve a method verification"),
        back=reverse("verifications", args=[found.standard]),
        template="own_method/verification_decide.html",
        standard=standard,
        row=_shown(found, Coverage.of(standard, verifications.library_of(standard))),
    )


def _shown(verification: MethodVerification, now: Coverage) -> dict[str, Any]:
    cases = verifications.still_true(verification.cases, now.cases)
    conventions = verifications.still_true(verification.conventions, now.conventions)
    changed = [
        *sorted(verification.cases.keys() - set(cases)),
        *(
            now.conventions[key].words if key in now.conventions else key
            for key in sorted(verification.conventions.keys() - set(conventions))
        ),
    ]
    return {
        "verification": verification,
        "people": commas(verification.checkers),
        "cases": cases,
        "conventions": [now.conventions[key].words for key in conventions],
        "changed": changed,
    }
