"""A report's opening, the particulars that ISO/IEC 17025 7.8.2 asks for, and the certificate."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db.models import Max, Min
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.models import User
from evaluations.freezing import observation_rule
from reports import manifests
from reports.content import background, letterhead, method, opening, wording
from reports.content.blocks import Block, Subject, day, facts, section, table
from reports.content.sections import ReportSections
from reports.models import Certificate, IssuedReport
from reports.pictures import PHOTO
from scoring.labels import named_runs
from scoring.models import Room
from web.tags import commas, say, sentences, some

_LOCAL_URL = "http://127.0.0.1:8000"


def report(printing: ReportSections) -> dict[str, Any]:
    """All but its sections."""
    subject = printing.subject
    commission, issue = subject.commission, subject.issue
    conclusion = printing.conclusion()
    if commission.end_reason:
        conclusion.append(_("Testing was ended early, so no certificate is issued."))
    head = _letterhead(subject)
    dates = subject.held.aggregate(first=Min("started"), last=Max("started"))
    reviewers = [subject.report.reviewer] if issue and subject.report.reviewer else []
    signers: list[tuple[str, Sequence[User], datetime | None]] = [
        (_("Tested by"), subject.testers, dates["last"]),
        (_("Reviewed by"), reviewers, subject.report.reviewed if issue else None),
        (_("Approved by"), [issue.signatory] if issue else [], issue.recorded if issue else None),
    ]
    signatures = [_signature(subject, head, *signer) for signer in signers]
    fields = _fields(subject, _span(day(dates["first"]), day(dates["last"])))
    rule = _("Decision rule"), say(commission.decision_rule)
    return {
        **opening.pages(
            subject.lab, subject.standard.id, head, fields, *printing.cover_facts(), rule
        ),
        **({"title": _("Partial test report")} if commission.end_reason else {}),
        "number": issue.number if issue else f"{commission.number} ({_('Draft')})",
        "watermark": "" if issue else _("Draft"),
        "level": printing.headline(),
        "level_label": printing.outcome_label(),
        "reached": subject.grade.outcome >= commission.target,
        "conclusion": sentences(conclusion),
        "remarks": list(background.remarks(subject)),
        "signatures": signatures,
        "digests": facts(*printing.digests())["rows"],
    }


def _fields(subject: Subject, tested: str) -> dict[str, str]:
    commission, standard, run = subject.commission, subject.standard, subject.evaluation.run
    samples = list(commission.samples.all())
    return {
        "product": commission.product,
        "model": commission.model,
        "applicant": commission.applicant,
        "manufacturer": commission.manufacturer,
        "build": run.build if run else "",
        "category": commission.get_category_display(),
        "commission": commission.number,
        "samples": some((sample.code for sample in samples), 4),
        "received": _span(*(str(sample.received) for sample in samples[:1] + samples[-1:])),
        "tested": tested,
        "standard": method.basis(standard),
        "issued": day(subject.issue.recorded) if subject.issue else "",
    }


def _span(*days: str) -> str:
    return " – ".join(dict.fromkeys(days))


def _signature(
    subject: Subject, head: dict[str, Any], role: str, people: Sequence[User], time: datetime | None
) -> list[object]:
    """Adds the people's signature images to the letterhead's pictures. A draft has none."""
    signers = User.objects.filter(id__in=[p.id for p in people if subject.issue]).order_by("name")
    images = {f"signature-{p.id}": p.signature for p in signers.exclude(signature="")}
    head["pictures"] |= images
    return [role, commas(person.name for person in people), day(time), list(images)]


def particulars(printing: ReportSections) -> Block:
    subject = printing.subject
    commission, report, lab = subject.commission, subject.report, subject.lab
    rooms = Room.objects.filter(preparation__run__commission=commission).distinct().order_by("name")
    samples = commission.samples.all()
    listed = facts(
        (_("Applicant"), commission.applicant),
        (_("Applicant's address"), commission.applicant_address),
        (_("Contact"), commission.contact),
        *printing.particulars(),
        (_("Software version declared"), commission.software_version),
        (_("Place of testing"), " · ".join([say(lab.address), *(room.name for room in rooms)])),
        *observation_rule(subject.evaluation.plan),
        (_("Certificate"), subject.certificate and subject.certificate.number),
        (_("Results carried over from an earlier build"), len(subject.evaluation.carried())),
        (_("Ended early because"), commission.end_reason),
        (
            _("Additions, deviations and exclusions"),
            report.deviations or _("None beyond those stated in this report."),
        ),
        (_("Results from outside the lab"), report.external_results or _("None.")),
    )
    sample_table = table(
        [
            (_("Sample"), 20),
            (_("Serial number and configuration"), 32),
            (_("Received on"), 12),
            (_("Condition on receipt"), 18),
            (_("Deviation accepted by the client"), 18),
        ],
        (
            (
                s.code,
                f"{s.serial}\n{s.described}".strip(),
                s.received,
                s.condition,
                s.deviation or None,
            )
            for s in samples
        ),
    )
    return section(_("Commission and samples"), listed, sample_table, _runs(subject))


def photos(subject: Subject) -> tuple[Block, dict[str, str]]:
    """The section of the samples' photos, and the pictures that it names."""
    pictures: dict[str, str] = {}
    items = []
    for sample in subject.commission.samples.all():
        for number, photo in enumerate(sample.photos, 1):
            pictures[name := f"{PHOTO}{photo.id}"] = photo.sha256
            items.append([name, f"{sample.code} ({number})"])
    block = {"type": "photos", "items": items} if items else None
    return section(_("Sample photos"), block), pictures


def _runs(subject: Subject) -> Block | None:
    rows = (
        (
            name,
            run.sample.code,
            run.build,
            day(run.recorded),
            _("Yes") if run.simulated else _("No"),
        )
        for name, run in named_runs(subject.commission)
    )
    columns = [(_("Run"), 14), (_("Sample"), 26), (_("Software build"), 30)]
    return table([*columns, (_("Started"), 15), (_("Simulated"), 15)], rows)


def certificate(printing: ReportSections, granted: Certificate) -> dict[str, Any]:
    subject = printing.subject
    commission = subject.commission
    attested = facts(*printing.attested())["rows"]
    details = facts(
        (opening.FIELDS["product"], commission.product),
        (opening.FIELDS["model"], commission.model),
        (_("Software build tested"), granted.build),
        (_("Applicant"), commission.applicant),
        (_("Applicant's address"), commission.applicant_address),
        (_("Manufacturer"), commission.manufacturer),
        (
            opening.FIELDS["standard"],
            method.basis(subject.standard),
        ),
        (_("Test report"), granted.issue.number),
        (_("Replaces certificate"), background.replaced_certificate(subject)),
        (_("Amendment"), granted.issue.change and _in_brief(say(granted.issue.change))),
        (_("Granted on"), granted.granted),
        (_("Valid until"), granted.expires),
    )
    head, issue = _letterhead(subject), granted.issue
    signature = _signature(subject, head, _("Approved by"), [issue.signatory], issue.recorded)
    return {
        **head,
        "title": printing.certificate_title(),
        "number": granted.number,
        "statement": printing.certificate_statement(),
        "level": printing.headline(),
        "facts": details["rows"][:3] + attested + details["rows"][3:],
        "attested": attested,
        "signature": signature,
        "note": wording.of(subject.lab)["certificate_note"],
    }


def _in_brief(change: str) -> str:
    """A certificate has one page; its report has the whole text."""
    lines = (Truncator(line).chars(50) for line in change.splitlines() if line)
    return Truncator(" · ".join(lines)).chars(100)


def _letterhead(subject: Subject) -> dict[str, Any]:
    return letterhead.of(
        subject.lab,
        subject.commission.simulated and _("Simulated device."),
        not subject.issue and _("Draft: not issued."),
        issued_under=subject.standard.id if subject.issue else "",
    )


def proof(issue: IssuedReport, certificate: Certificate | None) -> dict[str, Any]:
    """What a reader checks an issued document by. With a `certificate`, its public page too."""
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
