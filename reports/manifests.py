"""The manifest that issuing seals, which the PDFs and the evidence bundle carry."""

from typing import Any

from django.conf import settings

from accounts import keyring, trusted_time
from accounts.models import Lab
from audit.models import AuditChain, AuditEntry
from common import canonical
from evaluations.models import Commission
from evaluations.packs import changes
from reports import conditions, inputs
from reports.models import Certificate, IssuedReport
from reports.verification import layout
from scoring.graders.grade import Grade
from scoring.history import Evaluation


def claims(
    evaluation: Evaluation,
    grade: Grade,
    records: inputs.Inputs,
    summary: list[dict[str, Any]],
    position: int,
) -> dict[str, Any]:
    """What a manifest says of the grade, and of the evidence at that position of the chain."""
    entries = AuditEntry.objects.filter(chain=str(evaluation.commission.id))
    hashes = records.file_digests()
    return {
        "format": layout.FORMAT,
        "subject": inputs.subject(evaluation),
        "scope": records.scope,
        "grader": evaluation.standard.grader,
        "revision": changes.summary(evaluation.standard) if evaluation.plan else None,
        "inputs": inputs.digest(evaluation, summary=summary),
        "records": summary,
        # Beside the inputs, whose stored digests must stay as they are.
        "conditions": conditions.keep(evaluation, records.scope),
        "chain": {"seq": position, "head": entries.get(seq=position).digest},
        "files": {"count": len(hashes), "digest": canonical.digest("files", hashes)},
        "grade": layout.grade_summary(grade),
    }


def seal(
    claimed: dict[str, Any], issue: IssuedReport, certificate: Certificate | None, chain: AuditChain
) -> dict[str, Any]:
    """The signed envelope. `chain` is the commission's, as it stands before the issue's entry."""
    lab = Lab.current()
    kinds = ["report", "certificate"] if certificate else ["report"]
    fields = ("number", "build", "level", "granted", "expires")
    body = {
        **claimed,
        "key": {"fingerprint": issue.key.fingerprint, "self_signed": issue.key.self_signed},
        "lab": {"name": lab.name, "demo": lab.is_demo},
        "report": {
            "number": issue.number,
            "issued": issue.recorded,
            "supersedes": issue.supersedes and issue.supersedes.number,
            "reviewer": issue.report.reviewer_id,
            "signatory": issue.signatory_id,
        },
        "documents": [
            layout.document_name(kind, language)
            for kind in kinds
            for language, _name in settings.LANGUAGES
        ],
        "chain": {"seq": chain.seq, "head": chain.head},
        "certificate": certificate and {name: getattr(certificate, name) for name in fields},
    }
    if trusted_time.is_on():
        body["stamped"] = True
    return keyring.sign("manifest", body, issue.key)


def standing_grade(evaluation: Evaluation) -> dict[str, Any]:
    """The grade as a manifest has it. An issued one is read: only an amendment can change it."""
    if evaluation.commission.stage == Commission.Stage.ISSUED:
        issues = IssuedReport.objects.filter(
            report__commission=evaluation.commission, successor=None
        )
        if signed := issues.values_list("manifest__body__grade", flat=True).first():
            return signed
    return layout.grade_summary(evaluation.grade())


def digest(issue: IssuedReport) -> str:
    return canonical.digest("manifest", issue.manifest["body"])
