from datetime import UTC, datetime, time, timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.urls import reverse

from accounts import addresses, keyring
from accounts.models import Lab, SigningKey
from audit import files
from audit.models import AuditEntry
from common.errors import Refusal
from jobs.smtp import send_due
from reports import amendments, findings, tasks
from reports.certificates import register, status
from reports.certificates.status import Status
from reports.models import Certificate
from scoring.models import RoomDeviation
from scoring.rooms import equipment
from tests.mail_server import enable_mail


@pytest.fixture
def certificate(lab, settings):
    enable_mail(settings)
    addresses.change(actor=lab.client, email="client@example.com")
    commission = lab.on_bench()
    lab.finish(commission)
    return lab.issued(commission).certificate


def standing(certificate):
    return status.current(Certificate.objects.get(id=certificate.id), Lab.current())


def decide(actor, certificate, to, reason="Because"):
    status.decide(actor=actor, certificate=certificate, status=to, reason=reason)


def amended(lab, certificate):
    commission = certificate.issue.report.commission
    amendments.amend(actor=lab.manager, commission=commission, reason="A typing error", model="E2")
    return lab.issued(commission).certificate


def test_decisions_follow_in_order_and_are_public_and_mailed(lab, certificate, client, mailoutbox):
    outsider = lab.person("outsider", "signatory")
    outsider.scope = []
    for person in (lab.tester, lab.reviewer, lab.client, outsider):
        with pytest.raises(PermissionDenied):
            decide(person, certificate, Status.SUSPENDED)
    with pytest.raises(Refusal):
        decide(lab.manager, certificate, Status.SUSPENDED, " ")
    steps = [Status.SUSPENDED, Status.VALID, Status.WITHDRAWN]
    for to in steps:
        with pytest.raises(Refusal):
            decide(lab.manager, certificate, standing(certificate))
        decide(lab.signatory, certificate, to, f"<b>Now {to}")
        assert standing(certificate) == to
    for to in steps:
        with pytest.raises(Refusal):
            decide(lab.manager, certificate, to)

    page = client.get(certificate.get_absolute_url()).text
    assert all(f"&lt;b&gt;Now {to}" in page for to in steps)
    assert "does not hold today" in page
    send_due()
    assert [f"> <b>Now {to}" in m.body for to, m in zip(steps, mailoutbox, strict=True)] == [
        True
    ] * 3
    assert client.get("/verify/0123/").status_code == 404


def test_it_expires_at_the_labs_midnight_and_that_is_noted_once(
    lab, certificate, monkeypatch, mailoutbox
):
    midnight = datetime.combine(certificate.expires, time(16), UTC)
    monkeypatch.setattr("django.utils.timezone.now", lambda: midnight - timedelta(seconds=1))
    status.record_lapses()
    assert (standing(certificate), certificate.changes.count()) == (Status.VALID, 0)
    monkeypatch.setattr("django.utils.timezone.now", lambda: midnight)
    assert standing(certificate) == Status.EXPIRED
    with pytest.raises(Refusal):
        decide(lab.manager, certificate, Status.SUSPENDED)
    status.record_lapses()
    status.record_lapses()
    send_due()
    assert (AuditEntry.objects.filter(action="certificate.expired").count(), len(mailoutbox)) == (
        1,
        1,
    )


def test_an_amendment_supersedes_and_keeps_a_suspension(lab, certificate, client, mailoutbox):
    decide(lab.manager, certificate, Status.SUSPENDED)
    new = amended(lab, certificate)
    assert (standing(certificate), standing(new)) == (Status.SUPERSEDED, Status.SUSPENDED)
    page = client.get(certificate.get_absolute_url()).text
    assert all(text in page for text in ("A typing error", new.token, "<dd>E1</dd>"))
    status.record_lapses()
    status.record_lapses()
    send_due()
    assert sum("A typing error" in message.body for message in mailoutbox) == 1


def test_the_register_lists_only_what_the_owner_agrees_to(lab, certificate, client):
    def listed(query=""):
        return certificate.token in client.get(reverse("register"), {"q": query}).text

    by = {"commission": certificate.issue.report.commission}
    for person in (lab.manager, lab.person("rival", "client", company="Rival")):
        with pytest.raises(PermissionDenied):
            register.set_listed(actor=person, listed=True, **by)
    assert not listed(certificate.number)
    register.set_listed(actor=lab.client, listed=True, **by)
    assert [listed(query) for query in ("", " example e1", "%", "E9")] == [True, True, False, False]
    new = amended(lab, certificate)
    assert list(register.search()) == [new]
    register.set_listed(actor=lab.client, listed=False, **by)
    assert list(register.search()) == []


def test_an_upload_is_told_apart(lab, certificate, client, settings, monkeypatch):
    def kind(content, on=certificate):
        page = client.post(on.get_absolute_url(), {"file": ContentFile(content, "a.pdf")})
        return page.context["answer"].kind if page.context["answer"] else page.text

    report = certificate.issue.report
    tasks.render_documents(str(report.id))
    pdfs = {d.kind: files.read(d.sha256) for d in report.documents.filter(language="en")}
    pem = b"".join(client.get(reverse("verify-key", args=[certificate.token])))
    assert certificate.issue.key.certificates == pem.decode()
    keyring.generate(actor=lab.manager)
    genuine = pdfs["certificate"]
    assert (kind(genuine), kind(pdfs["report"])) == ("certificate", "report")
    assert kind(genuine, on=amended(lab, certificate)) == "other"
    assert (kind(genuine + b"\n%edited"), kind(b"Plain text")) == ("altered", "unrelated")
    monkeypatch.setattr(SigningKey.objects, "all", lambda: [SigningKey.objects.last()])
    assert kind(genuine) == "unknown-key"
    settings.PUBLIC_UPLOAD_LIMIT = 2**20
    assert "over 1 MB" in kind(bytes(2**20 + 1))


def test_the_register_searches_what_was_signed(lab, certificate, client):
    commission = certificate.issue.report.commission
    register.set_listed(actor=lab.client, commission=commission, listed=True)
    amendments.amend(actor=lab.manager, commission=commission, reason="Renamed", model="ZZ-900")
    pages = [client.get(reverse("register"), {"q": query}).text for query in ("E1", "ZZ-900")]
    assert [certificate.token in page for page in pages] == [True, False]


def doubted(lab):
    """The meter's calibration turns out to have expired before the tests."""
    today, wrong = Lab.current().today(), lab.meter.calibrations.get()
    dates = {"calibrated": today - timedelta(days=400), "due": today - timedelta(days=35)}
    equipment.calibrate(
        actor=lab.manager, instrument=lab.meter, supersedes=wrong, reason="Mistyped", **dates
    )
    return RoomDeviation.objects.get()


def test_a_doubt_after_issue_puts_the_certificate_under_review(
    lab, certificate, client, mailoutbox
):
    finding = doubted(lab)
    public = client.get(certificate.get_absolute_url()).text
    assert ("Under review" in public, "holds today" in public) == (True, False)
    client.force_login(lab.client)
    assert "Under review" in client.get(reverse("report", args=[finding.commission_id])).text
    for _minute in range(2):
        status.record_lapses()
    send_due()
    assert sum("Under review" in message.subject for message in mailoutbox) == 1
    decide(lab.manager, certificate, Status.SUSPENDED)
    decide(lab.manager, certificate, Status.VALID)
    assert standing(certificate) == Status.UNDER_REVIEW
    findings.acknowledge(actor=lab.manager, finding=finding, reason="Recalibrated: no error")
    assert standing(certificate) == Status.VALID


def test_voided_attempts_keep_a_certificate_under_review_until_it_is_replaced(lab, certificate):
    finding = doubted(lab)
    amendments.amend(actor=lab.manager, commission=finding.commission, reason="Test again")
    seen = finding.exposures.count()
    findings.decide(actor=lab.reviewer, finding=finding, agreed=True, reason="Unfit", seen=seen)
    assert standing(certificate) == Status.UNDER_REVIEW


@pytest.mark.parametrize(
    ("decision", "told", "replaced"),
    [
        (Status.SUSPENDED, "suspended from the start", True),
        (Status.WITHDRAWN, "without one", False),
    ],
)
def test_a_signatory_is_told_that_an_amendment_restores_no_certificate(
    lab, certificate, client, decision, told, replaced
):
    commission = certificate.issue.report.commission
    decide(lab.manager, certificate, decision)
    amendments.amend(actor=lab.manager, commission=commission, reason="A typing error", model="E2")
    report = lab.approved(commission)
    client.force_login(lab.signatory)
    assert told in client.get(reverse("report-issue", args=[report.id])).text
    assert hasattr(lab.sign(report), "certificate") == replaced


def test_a_certificate_tells_the_declared_version_from_the_tested_build(lab, certificate):
    commission = certificate.issue.report.commission
    amendments.amend(
        actor=lab.manager, commission=commission, reason="错", software_version="1.0.1"
    )
    facts = dict(lab.issued(commission).content["zh-hans"]["certificate"]["facts"])
    assert facts["被测软件版本"] == "1.0"
    assert any("申报的软件版本：1.0 → 1.0.1" in value for value in facts.values())
