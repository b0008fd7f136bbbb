"""The demo's issued documents and bundles as files, to try `gradelab verify` on."""

import shutil
from pathlib import Path

from accounts import keyring
from audit import files
from reports import tasks
from reports.bundles import Bundle
from reports.models import Document, IssuedReport


def export(folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    written = [write_certificates(folder / "lab.pem")]
    for issue in IssuedReport.objects.order_by("number"):
        # A demo that was interrupted may lack some.
        tasks.render_documents(str(issue.report_id))
        for document in issue.report.documents.exclude(kind=Document.Kind.DRAFT):
            written.append(folder / f"{document.kind}-{document.name}")
            written[-1].write_bytes(files.read(document.sha256))
        for assessor in (False, True):
            bundle = Bundle(issue, assessor=assessor)
            written.append(write_bundle(bundle, folder / f"bundle-{bundle.file_name}"))
    return written


def write_bundle(bundle: Bundle, path: Path) -> Path:
    with path.open("wb") as file:
        shutil.copyfileobj(bundle, file)
    return path


def write_certificates(path: Path) -> Path:
    path.write_text(keyring.all_certificates())
    return path
