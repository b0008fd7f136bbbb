"""What can follow an issued report: an amendment, or a retest."""

from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from evaluations.hooks import method_of
from evaluations.views.commissions import client_form, commission_form, order_or_404
from reports import amendments, forms, retests
from reports.certificates import status
from web.pages import ReasonForm, bind, viewer


def amend(request: HttpRequest, id: str) -> HttpResponse:
    commission = order_or_404(request, id)
    intro = _(
        "Testers can then correct observations. The issued documents stand until new ones "
        "have been reviewed and signed. The reason is printed and is public."
    )
    return commission_form(
        request,
        commission,
        forms.AmendmentForm(**bind(request), initial=model_to_dict(commission)),
        amendments.amend,
        amendments.AMENDERS,
        title=_("Amend the report"),
        submit=_("Open the amendment"),
        intro=f"{intro} {status.amendment_warning(commission)}",
        back=reverse("report", args=[id]),
    )


def correct_particulars(request: HttpRequest, id: str) -> HttpResponse:
    commission = order_or_404(request, id)
    return commission_form(
        request,
        commission,
        forms.ParticularsForm(**bind(request), initial=model_to_dict(commission)),
        amendments.correct_particulars,
        amendments.AMENDERS,
        title=_("Correct the particulars"),
        intro=_("A report under way goes back to review."),
        back=reverse("report", args=[id]),
    )


def abandon(request: HttpRequest, id: str) -> HttpResponse:
    return commission_form(
        request,
        order_or_404(request, id),
        ReasonForm(**bind(request)),
        amendments.abandon,
        amendments.AMENDERS,
        title=_("Abandon the amendment"),
        submit=_("Abandon the amendment"),
        intro=_("The issued documents stay in force, and the particulars go back to theirs."),
        back=reverse("report", args=[id]),
    )


def retest(request: HttpRequest, id: str) -> HttpResponse:
    commission = order_or_404(request, id)
    standard = commission.pack
    return client_form(
        request,
        commission,
        forms.RetestForm(
            standard,
            on_behalf=viewer(request).in_lab,
            **bind(request),
            initial=model_to_dict(commission, ["target", "declared"]),
        ),
        retests.request,
        title=_("Ask for a retest"),
        submit=_("Submit"),
        intro=_(
            "A new commission for a new build. Its plan keeps the cases that failed "
            "and draws the tasks afresh."
        )
        if method_of(standard).reporting.retest_draws(standard)
        else _("A new commission for a new build. Its plan keeps the cases that failed."),
        back=reverse("report", args=[id]),
        then=lambda new: new,
    )
