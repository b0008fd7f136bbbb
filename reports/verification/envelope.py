"""The signed manifest, as both PDFs and bundles carry it."""

import base64
from datetime import datetime
from operator import itemgetter

from common import signatures
from common.errors import gettext as _
from reports.verification import layout
from reports.verification.findings import Damage, Findings
from reports.verification.stamps import check_stamp

MAX_MANIFEST_BYTES = 2**20
_SHOWN = {
    "lab": ("name", "demo"),
    "report": ("number",),
    "subject": ("standard", "product", "model", "build", "simulated"),
    "grade": ("level",),
    "certificate": ("number", "expires"),
}


def open_manifest(text: bytes, findings: Findings) -> datetime:
    """Fill in the manifest and its signer, and return the time of issue."""
    try:
        envelope = layout.parse(text) if len(text) <= MAX_MANIFEST_BYTES else {}
        signer = signatures.signer("manifest", envelope)
        if signer is None or text != layout.line(envelope):
            raise ValueError
        body = envelope["body"]
        if body["format"] not in layout.READABLE_FORMATS:
            message = _("The manifest has format %s, which this release of GradeLab cannot read.")
            raise Damage(message % body["format"])
        issued = datetime.fromisoformat(body["report"]["issued"])
        in_force = signer.not_valid_before_utc <= issued <= signer.not_valid_after_utc
        if body["key"]["fingerprint"] != signatures.fingerprint(signer):
            raise ValueError
        if body.get("revision"):
            itemgetter("number", "name", "places")(body["revision"])
        token = None
        if "timestamp" in envelope:
            token = base64.b64decode(envelope["timestamp"], validate=True)
        # Whoever shows the findings may rely on these.
        for part, names in _SHOWN.items():
            if body[part] is not None or part != "certificate":
                itemgetter(*names)(body[part])
    except (KeyError, TypeError, ValueError) as error:
        raise Damage(_("The manifest was changed: its signature does not hold.")) from error
    findings.manifest, findings.signer = body, signer
    if not in_force:
        findings.problem(_("The signing certificate was not valid on the day of issue."))
    check_stamp(token, layout.stamped_digest(envelope), findings)
    return issued
