"""What an issued document prints so that its reader can check it."""

from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from reports import manifests
from reports.models import Certificate, IssuedReport

_LOCAL_URL = "http://127.0.0.1:8000"


def proof(issue: IssuedReport, certificate: Certificate | None) -> dict[str, Any]:
    """With a `certificate`, its public page too."""
    if issue.key.self_signed:
        signed = _("Signed digitally with the lab's self-signed key. Its fingerprint:")
    else:
        signed = _("Signed digitally with the lab's key. Its fingerprint:")
    rows = [
        [_("Digest of the manifest:"), manifests.digest(issue)],
        [signed, issue.key.fingerprint],
    ]
    if certificate is None:
        return {"rows": rows, "address": ""}
    address = (settings.PUBLIC_URL or _LOCAL_URL) + certificate.get_absolute_url()
    return {
        "rows": [[_("Check this certificate's status at:"), address], *rows],
        "address": address,
    }
