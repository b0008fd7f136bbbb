"""Rendering PDFs, which takes too long and too much memory for a web request."""

from typing import Any

from django.core.files.base import ContentFile

from audit import chains, files
from common.errors import Refusal, Unavailable
from common.memory import gc_paused
from jobs import outbox, scheduler
from reports import content, inputs, overviews, pdf, scopes, stamping
from reports.certificates import status
from reports.models import Document, IssuedReport, Report
from reports.verification import layout
from scoring.history import Evaluation
from web.languages import in_both


@outbox.task
def render_documents(report_id: str) -> None:
    """Make those of a report's PDFs that are missing. Safe to run twice."""
    report = Report.objects.select_related("commission").get(id=report_id)
    try:
        _render(report)
    except Unavailable as outage:
        # `resume_waiting` comes back to it, where the outbox would give up after three tries.
        Report.objects.filter(id=report.id).update(render_error=in_both(outage), waiting=True)
        return
    except Exception as error:
        said = in_both(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
        Report.objects.filter(id=report.id).update(render_error=said, waiting=False)
        raise
    Report.objects.filter(id=report.id).update(render_error="", waiting=False)


def resume_waiting() -> None:
    """Try again the PDFs that wait for the time-stamp authority or the token."""
    for id in Report.objects.filter(waiting=True).values_list("id", flat=True):
        outbox.send(render_documents.name, str(id))


def _render(report: Report) -> None:
    commission, issue = report.commission, IssuedReport.objects.filter(report=report).first()
    if issue:
        composed, made = issue.content, issue.recorded
    elif report.under_way:
        composed, made = _draft(report), report.submitted
    else:
        return
    for language, documents in composed.items():
        for kind, printed in documents.items():
            existing = report.documents.filter(kind=kind, language=language)
            if existing.exists():
                continue
            if issue:
                # pyHanko is slow to load.
                from reports import pades

                rendered = pdf.render(kind, printed, made, stamping.manifest_line(issue))
                field = layout.document_name(kind, language)
                rendered = pades.sign(rendered, field, issue.key, stamping.is_stamped(issue))
            else:
                rendered = pdf.render("report", printed, made)
            name = files.file_name(f"{printed['number']}-{printed['language']}.pdf")
            stored = files.store(ContentFile(rendered, name))
            stored["client"] = commission.client if issue else None
            with chains.change(commission.id, None, "document.rendered") as change:
                if not existing.exists():
                    change.add(Document(report=report, kind=kind, language=language, **stored))


@gc_paused()
def _draft(report: Report) -> dict[str, Any]:
    position = inputs.position_of(report.commission)
    evaluation = Evaluation.of(report.commission)
    grade = evaluation.grade()
    if scopes.is_large(report.commission):
        overviews.keep(report, evaluation, grade, position)
    return content.compose(report, evaluation, grade)


scheduler.every(60, status.record_lapses)
scheduler.every(60, resume_waiting)
