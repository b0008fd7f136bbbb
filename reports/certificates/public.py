"""The pages that need no account."""

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts import keyring
from accounts.models import Lab
from audit import files
from common import signatures
from evaluations import labels, standards
from reports.certificates import register, status, uploads
from reports.models import Certificate
from scoring.history import Evaluation
from web.pages import bind, paginate, searched


class UploadForm(forms.Form):
    file = forms.FileField(label=_("PDF file"), widget=forms.FileInput({"accept": ".pdf"}))

    def clean_file(self) -> bytes:
        file: UploadedFile = self.cleaned_data["file"]
        if (file.size or 0) > settings.PUBLIC_UPLOAD_LIMIT:
            message = _("The file is over %d MB. Check it with “gradelab verify”.")
            raise forms.ValidationError(message % (settings.PUBLIC_UPLOAD_LIMIT >> 20))
        return file.read()


@login_not_required
@never_cache
def certificate_page(request: HttpRequest, token: str) -> HttpResponse:
    certificate = Certificate.objects.filter(token=token.lower()).first()
    if certificate is None:
        return render(request, "certificates/unknown.html", status=404)
    form, issue = UploadForm(**bind(request)), certificate.issue
    standard = Evaluation.of(issue.report.commission).standard
    printed = issue.content.get(get_language(), {}).get("certificate", {})
    events = status.history(certificate, Lab.current())
    context = {
        "certificate": certificate,
        # As it was signed, whatever has been amended since.
        "subject": issue.manifest["body"]["subject"],
        "standard": standard,
        "level": printed.get("level") or labels.level(standard, certificate.level),
        "attested": printed.get("attested", ()),
        "events": events,
        "status": events[-1].status,
        "replacement": Certificate.objects.filter(issue__supersedes=issue).first(),
        "form": form,
        "limit": settings.PUBLIC_UPLOAD_LIMIT >> 20,
        "answer": form.is_valid() and uploads.identify(form.cleaned_data["file"], certificate),
    }
    response = render(request, "certificates/public.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


@login_not_required
def lab_certificate(request: HttpRequest, token: str) -> HttpResponseBase:
    """The public half of the key that signed this certificate."""
    key = get_object_or_404(Certificate, token=token.lower()).issue.key
    pem = signatures.pem(keyring.certificates(key)[0])
    return files.download(request, pem.encode(), "lab.pem")


@login_not_required
@never_cache
def register_page(request: HttpRequest) -> HttpResponse:
    query = searched(request)
    page, lab = paginate(request, register.search(query)), Lab.objects.first()
    context = {
        "query": query,
        "page": page,
        "rows": [(row, status.current(row, lab)) for row in page] if lab else [],
        "designations": standards.designations(),
    }
    return render(request, "certificates/register.html", context)
