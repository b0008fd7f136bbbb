"""Verifying a report's stored evidence before it is signed, with the verifier's own code."""

import hashlib
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from audit import files
from common import progress
from common.errors import Refusal
from reports import bundles
from reports.inputs import Inputs
from reports.verification import layout
from reports.verification.archive import Archive, open_archive
from reports.verification.findings import Findings
from scoring.history import Evaluation

_SHOWN = 3


class StagedInputs(Inputs):
    """Keeps its lines on disk, so that those which are verified are those of the digest."""

    folder: Path

    def lines(self, kind: str) -> Iterator[list[bytes]]:
        if (path := self.folder / kind).exists():
            with path.open("rb") as kept:
                yield from iter(partial(kept.readlines, 2**20), [])
            return
        with path.open("wb") as file:
            for lines in super().lines(kind):
                file.writelines(lines)
                yield lines


class _WithStoredFiles(Archive):
    """Evidence can be gigabytes of video, so it is hashed where it lies."""

    def measure(self, name: str) -> tuple[str, int]:
        try:
            with files.open_stored(name.removeprefix(layout.file_member(""))) as file:
                return hashlib.file_digest(file, "sha256").hexdigest(), file.size
        except (OSError, Refusal):
            return "", 0


@contextmanager
def staging(evaluation: Evaluation, scope: layout.Scope | None) -> Iterator[StagedInputs]:
    with tempfile.TemporaryDirectory() as folder:
        staged = StagedInputs(evaluation.commission, scope)
        staged.folder = Path(folder)
        yield staged


def require_verifiable(evaluation: Evaluation, staged: StagedInputs, claims: layout.Body) -> None:
    """`claims` are what the manifest will say of the evidence and the grade."""
    findings, path = Findings(), staged.folder / "bundle.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for name, chunks in bundles.evidence_members(staged, claims, assessor=True):
            progress.report(0, 0)
            with archive.open(name, "w", force_zip64=True) as member:
                member.writelines(() if name.startswith(layout.file_member("")) else chunks)
    _verify(path, claims | {"certificate": None}, findings)
    # The bundle's were chosen by their batches' builds, and the grade's by their runs'.
    if not findings.problems and findings.counted != evaluation.attempts().count():
        findings.problems.append("It lacks attempts that count for the build.")
    if findings.problems:
        message = _("Nothing was signed, because the evidence bundle would not verify: %s")
        raise Refusal(message % " ".join(findings.problems[:_SHOWN]))


def _verify(path: Path, claims: dict[str, Any], findings: Findings) -> None:
    # The verifier imports pyHanko, which is slow to load.
    from reports.verification.bundles import check_evidence, noting_damage

    try:
        with noting_damage(findings), open_archive(path, _WithStoredFiles) as opened:
            check_evidence(opened, claims, [], findings)
    except Refusal as past_a_limit:
        findings.problems.append(str(past_a_limit))
