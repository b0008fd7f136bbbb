"""Checking an evidence bundle, in the order in which each part authenticates the next."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from cryptography import x509

from common import canonical
from evaluations.registry import NotInstalled
from reports.verification import conditions, contents, layout
from reports.verification.archive import Archive, open_archive
from reports.verification.envelope import MAX_MANIFEST_BYTES, open_manifest
from reports.verification.findings import Damage, Findings
from reports.verification.pdfs import MAX_PDF_BYTES, inspect_pdf
from reports.verification.regrading import regrade

_MISFITS = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


def check_bundle(
    path: Path, trusted: Sequence[x509.Certificate], authorities: Sequence[x509.Certificate] = ()
) -> Findings:
    """Raises `Refusal` for a file that is no bundle, or is past a limit."""
    findings = Findings(known=trusted, authorities=authorities)
    with noting_damage(findings), open_archive(path) as archive:
        _check(archive, findings)
    return findings


@contextmanager
def noting_damage(findings: Findings) -> Iterator[None]:
    try:
        yield
    except (Damage, NotInstalled) as damage:
        findings.problems.append(str(damage))
    except _MISFITS as error:
        # Every hash held, so these are the signer's own records that name nothing or make no sense.
        cause = f"{type(error).__name__}: {str(error)[:200]}"
        findings.problems.append(f"The signed records do not fit together ({cause}).")


def _check(archive: Archive, findings: Findings) -> None:
    signed = archive.read(layout.MANIFEST, MAX_MANIFEST_BYTES)
    try:
        open_manifest(signed, findings)
    except Damage as damage:
        raise Damage(f"{layout.MANIFEST}: {damage}") from damage
    manifest = findings.manifest
    assert manifest, "opened just now"
    documents = {name: layout.document_member(name) for name in manifest["documents"]}
    for name, member in documents.items():
        _check_document(archive.read(member, MAX_PDF_BYTES), name, signed, findings)
    check_evidence(archive, manifest, [layout.MANIFEST, *documents.values()], findings)


def check_evidence(
    archive: Archive, manifest: layout.Body, leading: list[str], findings: Findings
) -> None:
    """All but the signatures. `leading` names the members that come before the chain."""
    members = [
        *leading,
        layout.CHAIN,
        *(layout.records_member(summary["kind"]) for summary in manifest["records"]),
        *([layout.CONDITIONS] if "conditions" in manifest else []),
        *map(layout.openings_member, layout.OPENINGS),
    ]
    if len(set(leading)) < len(leading):
        raise Damage(f"{layout.MANIFEST} lists a member twice.")
    before = len(findings.problems)
    listed = contents.read_chain(archive, manifest)
    records = contents.read_records(archive, manifest, listed, findings)
    room = None
    if "conditions" in manifest:
        room = conditions.read(archive, manifest, listed, findings)
    # It names the records of every build, and is not needed again.
    del listed
    if len(findings.problems) > before:
        return
    openings = contents.read_openings(archive, records, findings)
    if len(findings.problems) > before:
        return
    hashes = [evidence.file for evidence in records.evidence.values()]
    if manifest["files"] != {"count": len(hashes), "digest": canonical.digest("files", hashes)}:
        findings.problem("The manifest's file hashes are not those of the evidence.")
    members += [layout.openings_member("clip")] if contents.frozen_clips(records) else []
    archive.require_exactly(members + contents.check_files(archive, openings, findings), findings)
    regrade(manifest, records, openings, room, findings)


def _check_document(content: bytes, name: str, manifest: bytes, findings: Findings) -> None:
    found, attached = inspect_pdf(content, (), findings.authorities)
    findings.stamps += found.stamps
    member = layout.document_member(name)
    if not found.ok:
        findings.problem(f"{member}: {' '.join(found.problems)}")
    elif attached != manifest:
        findings.problem(f"{member} carries a manifest other than {layout.MANIFEST}.")
    elif found.edition != name:
        findings.problem(f"{member} was signed as {found.edition}.")
