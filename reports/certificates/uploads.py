"""What a PDF that a stranger uploads has to do with the certificate on the page."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts import keyring
from accounts.models import Lab, SigningKey
from reports.certificates import status
from reports.models import Certificate, IssuedReport


@dataclass(frozen=True)
class UploadResult:
    kind: str
    tone: str
    text: str


def identify(content: bytes, certificate: Certificate) -> UploadResult:
    # pyHanko is slow to import, and most processes never check a PDF.
    from reports.verification.pdfs import check_pdf

    found = check_pdf(content, [keyring.certificates(key)[0] for key in SigningKey.objects.all()])
    problems = " ".join(found.problems)
    if not found.recognised:
        return UploadResult("unrelated", "error", problems)
    if not found.ok or found.manifest is None:
        return UploadResult("altered", "error", _("Do not rely on this file. %s") % problems)
    if not found.trusted:
        text = _("This file is intact, but its key is not this lab's. The lab did not issue it.")
        return UploadResult("unknown-key", "error", text)
    number = found.manifest["report"]["number"]
    issue = IssuedReport.objects.filter(number=number).first()
    if issue is None or issue.manifest["body"] != found.manifest:
        text = _("This file bears the lab's key, but is not in the lab's records. Ask the lab.")
        return UploadResult("unrecorded", "error", text)
    is_certificate = found.edition.startswith("certificate")
    if issue != certificate.issue:
        text = _("This is another of the lab's documents, %s. This page says nothing about it.")
        return UploadResult(
            "other", "warning", text % (issue.certificate.number if is_certificate else number)
        )
    if is_certificate:
        text = _("This file is this certificate, unchanged since it was signed.")
    else:
        text = _("This file is this certificate's report, unchanged since it was signed.")
    kind = "certificate" if is_certificate else "report"
    if (present := status.current(certificate, Lab.current())) == status.Status.VALID:
        return UploadResult(kind, "success", text)
    warning = _("But the certificate's status is “%s”.") % present.label
    return UploadResult(kind, "warning", f"{text} {warning}")
