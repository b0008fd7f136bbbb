from collections.abc import Callable
from functools import partial
from typing import IO, Any, cast

from django.conf import settings
from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Role
from accounts.models.people import STAFF
from audit import files
from common.errors import Refusal
from evaluations import labels
from evaluations.models import Commission
from evaluations.views.commissions import commission_form, order_or_404
from jobs.models import Operation
from reports import (
    disputes,
    drafts,
    forms,
    granting,
    long_signoff,
    overviews,
    scopes,
    signoff,
    word,
)
from reports.bundles import Bundle
from reports.certificates import status
from reports.models import Amendment, Delivery, Document, IssuedReport, Report
from reports.views.settings import known
from scoring.history import Evaluation
from web.pages import ReasonForm, bind, find, form_page, viewer


def overview(request: HttpRequest, id: str) -> HttpResponse:
    commission, user = order_or_404(request, id), viewer(request)
    reports = commission.reports.select_related("author", "reviewer", "issue__certificate")
    if not user.in_lab:
        reports = reports.filter(state=Report.State.ISSUED)
    rows = [_with_documents(report) for report in reports.order_by("-submitted")]
    context = {
        "commission": commission,
        "rows": rows,
        "amendment": Amendment.of(commission),
        "disputes": disputes.listed(commission),
        "languages": settings.LANGUAGES,
        "rendering": any(r["rendering"] for r in rows),
    }
    return render(request, "reports/overview.html", context)


def submit(request: HttpRequest, id: str) -> HttpResponse:
    commission = order_or_404(request, id)
    last = commission.reports.last()
    return commission_form(
        request,
        commission,
        forms.SubmitForm(**bind(request), initial=model_to_dict(last) if last else None),
        _steps(commission).submit,
        signoff.SUBMITTERS,
        title=_("Submit for review"),
        submit=_("Submit for review"),
        intro=_("Both fields are printed in the report. The bench is closed during review."),
        back=(back := reverse("report", args=[id])),
        then=partial(_next, back),
    )


def review(request: HttpRequest, id: str) -> HttpResponse:
    report = _report(request, id)

    def decide(approved: bool, **data: Any) -> object:
        steps = _steps(report.commission) if approved else signoff
        return steps.review(approved=approved, **data)

    return _decide(
        request,
        report,
        forms.ReviewForm(**bind(request)),
        decide,
        Role.REVIEWER,
        title=_("Review the report"),
        **_draft(report),
    )


def decline(request: HttpRequest, id: str) -> HttpResponse:
    form = ReasonForm(**bind(request))
    return _decide(
        request, _report(request, id), form, signoff.decline, Role.SIGNATORY, title=_("Send back")
    )


def issue(request: HttpRequest, id: str) -> HttpResponse:
    report = _report(request, id)
    draft = _draft(report)
    form = forms.SignatureForm(
        viewer(request), **bind(request), initial={"inputs": draft["digest"]}
    )
    earned = granting.is_earned(report.commission, draft["grade"])
    form.ask_for_numbers(with_certificate=earned)
    if earned:
        intro = _("Result: %s. The report and a certificate will be issued for good.")
    else:
        intro = _("Result: %s. The report will be issued for good, with no certificate.")
    return _decide(
        request,
        report,
        form,
        _steps(report.commission).issue,
        Role.SIGNATORY,
        title=_("Issue the report"),
        submit=_("Issue"),
        intro=intro
        % labels.level(draft["standard"], draft["grade"].outcome, draft["grade"].figures),
        **draft,
    )


@require_POST
def render_again(request: HttpRequest, id: str) -> HttpResponse:
    report = _report(request, id)
    drafts.render_later(report)
    return redirect("report", report.commission_id)


def document(request: HttpRequest, id: str) -> HttpResponseBase:
    file = find(request, Document.objects.all(), id)
    if not viewer(request).in_lab:
        Delivery.objects.get_or_create(report_id=file.report_id)
    return files.serve(request, file.sha256, file.name)


def word_copy(request: HttpRequest, id: str, language: str) -> HttpResponseBase:
    """For staff only, since anyone can alter it."""
    return files.download(request, *word.copy_of(_report(request, id), known(language)))


def _report(request: HttpRequest, id: str) -> Report:
    return find(request, Report.objects.select_related("commission"), id)


def _steps(commission: Commission) -> Any:
    return long_signoff if scopes.is_large(commission) else signoff


def _next(back: str, result: object) -> object:
    return result if isinstance(result, Operation) else back


def _decide(
    request: HttpRequest,
    report: Report,
    form: Any,
    service: Callable[..., object],
    role: Role,
    **context: Any,
) -> HttpResponse:
    actor = viewer(request, role)

    def act(**data: Any) -> object:
        try:
            return service(actor=actor, report=report, **data)
        except Refusal as refusal:
            report.refresh_from_db(fields=["state"])
            if report.under_way:
                raise
            # Nothing is left to decide on this page.
            messages.error(request, str(refusal))
            return None

    back = reverse("report", args=[report.commission_id])
    context |= {"commission": report.commission, "report": report}
    return form_page(request, form, act, back=back, then=partial(_next, back), **context)


def _draft(report: Report) -> dict[str, Any]:
    """What the review and issue pages show of the report that is decided on."""
    commission = report.commission
    evaluation, amendment = Evaluation.of(commission), Amendment.of(commission)
    shown = overviews.of(report, evaluation, amendment)
    return {
        **shown,
        "template": "reports/decision.html",
        "standard": evaluation.standard,
        "outdated": shown["digest"] != report.inputs,
        "documents": report.documents.filter(kind=Document.Kind.DRAFT),
        "disputes": disputes.listed(commission),
        "amendment": amendment,
        "certificate_warning": status.amendment_warning(commission),
    }


def _with_documents(report: Report) -> dict[str, Any]:
    issued = getattr(report, "issue", None)
    kinds = ["report", "certificate"][: 1 + hasattr(issued, "certificate")] if issued else ["draft"]
    documents = list(report.documents.filter(kind__in=kinds))
    wanted = issued or report.under_way
    missing = wanted and len(documents) < len(kinds) * len(settings.LANGUAGES)
    return {
        "report": report,
        "issue": issued,
        "documents": documents,
        "missing": missing,
        "rendering": missing and not report.render_error,
    }


def bundle(request: HttpRequest, id: str, assessor: bool = False) -> HttpResponseBase:
    issue = get_object_or_404(
        IssuedReport.objects.select_related("report").defer("content"), report=id
    )
    order_or_404(request, str(issue.report.commission_id))
    if assessor:
        viewer(request, *STAFF)
    stream = Bundle(issue, assessor=assessor)
    return files.download(request, cast(IO[bytes], stream), stream.file_name)
