"""Bundles as lists of members, to take apart and put together again."""

import io
import json
import warnings
import zipfile
from dataclasses import dataclass

from accounts import keyring
from reports import pades, pdf, tasks
from reports.bundles import Bundle
from reports.models import IssuedReport
from reports.verification import layout


def bundle_bytes(issue, assessor=False):
    return b"".join(iter(Bundle(issue, assessor=assessor).read, b""))


def unpacked(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return [(name, archive.read(name)) for name in archive.namelist()]


def packed(path, members, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(path, "w", method) as archive, warnings.catch_warnings(action="ignore"):
        for name, content in members:
            archive.writestr(name, content)
    return path


@dataclass
class Exported:
    issue: IssuedReport
    client: list
    assessor: list

    @classmethod
    def of(cls, issue):
        tasks.render_documents(str(issue.report_id))
        return cls(issue, *(unpacked(bundle_bytes(issue, whole)) for whole in (False, True)))

    @property
    def certificate(self):
        return keyring.certificates(self.issue.key)[0]

    def signed_afresh(self, alter):
        """What the lab itself could forge: another manifest, and PDFs that carry it."""
        members, issue = dict(self.assessor), self.issue
        body = json.loads(members[layout.MANIFEST])["body"]
        body["documents"] = ["report-en"]
        alter(body)
        manifest = layout.line(keyring.sign("manifest", body, issue.key))
        page = pdf.render("report", issue.content["en"]["report"], issue.recorded, manifest)
        rest = [member for member in self.assessor[1:] if not member[0].endswith(".pdf")]
        report = pades.sign(page, "report-en", issue.key)
        return [(layout.MANIFEST, manifest), ("documents/report-en.pdf", report), *rest]
