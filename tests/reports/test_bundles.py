"""What goes into a bundle, who gets it, and that it stays as issued."""

import json
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import pkcs12
from django.core.files.base import ContentFile
from django.test import AsyncClient
from django.urls import reverse
from django.utils import timezone

from accounts import keyring
from audit import files
from evaluations import commissions
from methods.levels.services import drafts, tailoring
from reports import amendments, signoff, tasks
from reports.verification.bundles import check_bundle
from reports.verification.pdfs import check_pdf
from scoring import bench, corrections
from tests.evaluations.material import own_scenarios
from tests.reports.packed import Exported, bundle_bytes, packed, unpacked


def ended(lab, job):
    commissions.end_early(actor=lab.client, commission=job, reason="Out of time")
    return lab.issued(job)


def joined(members):
    return b"".join(content for _name, content in members)


def test_a_clients_bundle_holds_no_secret_and_nothing_of_another_client(lab):
    rival = lab.on_bench(client=lab.person("rival", "client", company="Rival"), product="Rival One")
    lab.attempt(rival, lab.cases(rival)[0])
    job = lab.on_bench(target=3)
    sample = next(case for case in lab.cases(job) if case.sample_task)
    attempt = lab.enter(job, sample)
    bench.add_evidence(
        actor=lab.tester, attempt=attempt, evidence=[ContentFile(b"SOURCE", "s.txt")]
    )
    lab.attempt(job, lab.cases(job)[0], evidence=[ContentFile(b"AT THE BENCH", "b.txt")])
    made = Exported.of(ended(lab, job))
    secrets = {"SOURCE", attempt.ending.output}
    for item in job.items.select_related("version"):
        case = item.version.parsed
        secrets |= {case.instructions.en, case.expected.en, item.version.salt}
        secrets |= {material.sha256 for material in case.materials}
    secrets = {json.dumps(secret, ensure_ascii=False)[1:-1].encode() for secret in secrets}
    client, assessor = joined(made.client), joined(made.assessor)
    assert [secret for secret in secrets if secret in client] == []
    assert [secret for secret in secrets if secret not in assessor] == []
    assert b"AT THE BENCH" in client
    others = (b"Rival", str(rival.id).encode(), b'"chain_id":"lab"')
    assert [other for other in others if other in assessor] == []


def test_a_clients_own_cases_are_opened_to_it(lab, tmp_path):
    job = lab.accepted()
    by = {"commission": job, "contents": own_scenarios(expected_en="Our own"), "rationale": "Ours"}
    proposal = tailoring.propose_scenarios(actor=lab.client, **by)
    tailoring.review_proposal(actor=lab.reviewer, proposal=proposal, approved=True, reason="Fine")
    drafts.propose(actor=lab.tester, commission=job)
    drafts.freeze(actor=lab.tester, commission=job)
    members = Exported.of(ended(lab, job)).client
    assert b"Our own" in dict(members)["openings/case.jsonl"]
    assert check_bundle(packed(tmp_path / "a.zip", members), []).problems == []


def test_an_amendment_and_a_new_key_leave_the_older_bundle_as_it_was(lab, tmp_path):
    job = lab.on_bench()
    case = lab.cases(job)[0]
    attempt = lab.attempt(job, case)
    lab.finish(job)
    first = Exported.of(lab.issued(job))
    before = bundle_bytes(first.issue, assessor=True)
    keyring.generate(actor=lab.manager)
    amendments.amend(actor=lab.manager, commission=job, reason="Misjudged", model="E2")
    corrections.correct(actor=lab.tester, attempt=attempt, outcome="fail", reason="Seen again")
    lab.prepare(job, case.side, noise=41)
    lab.attempt(job, case, evidence=[ContentFile(b"New", "new.txt")])
    second = Exported.of(lab.issued(job))
    assert bundle_bytes(first.issue, assessor=True) == before
    for made, other in ((first, second), (second, first)):
        path = packed(tmp_path / "a.zip", made.assessor)
        assert check_bundle(path, [made.certificate]).trusted
        assert not check_bundle(path, [other.certificate]).trusted


def expired_key(now):
    """An authority's certificate for the lab, which ran out 300 days ago."""
    authority, own = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    root, name = (x509.Name.from_rfc4514_string(f"CN={name}") for name in ("Authority", "Lab"))
    period = (now - timedelta(days=500), now - timedelta(days=300))
    issuer, certificate = (
        x509.CertificateBuilder(root, subject, key.public_key(), serial, *period).sign(
            authority, hashes.SHA256()
        )
        for serial, subject, key in ((1, root, authority), (2, name, own))
    )
    plain = serialization.NoEncryption()
    return pkcs12.serialize_key_and_certificates(b"lab", own, certificate, [issuer], plain)


def test_a_document_outlives_an_uploaded_key(lab, tmp_path):
    job, now = lab.accepted(), timezone.now()
    commissions.end_early(actor=lab.client, commission=job, reason="Out of time")
    report = lab.approved(job)
    with pytest.MonkeyPatch.context() as past:
        then = now - timedelta(days=400)
        past.setattr(timezone, "now", lambda: then)
        past.setattr(signoff.IssuedReport._meta.get_field("recorded"), "get_default", lambda: then)
        keyring.upload(actor=lab.manager, content=expired_key(now))
        made = Exported.of(lab.sign(report))
    own, authority = keyring.certificates(made.issue.key)
    path = packed(tmp_path / "a.zip", made.client)
    found = check_bundle(path, [own])
    assert (found.problems, found.trusted, found.regraded["level"]) == ([], True, 0)
    assert not check_bundle(path, [authority]).trusted
    assert "self-signed" not in str(made.issue.content)


def test_the_client_streams_its_bundle_once_the_pdfs_are_made_and_drafts_are_unsigned(lab, client):
    job = lab.accepted()
    commissions.end_early(actor=lab.client, commission=job, reason="Out of time")
    report = lab.approved(job)
    tasks.render_documents(str(report.id))
    draft = files.read(report.documents.first().sha256)
    assert (b"/ByteRange" in draft, check_pdf(draft, []).recognised) == (False, False)
    url, page = reverse("bundle", args=[report.id]), reverse("report", args=[job.id])
    client.force_login(lab.client)
    assert client.get(url).status_code == 404
    issue = lab.sign(report)
    assert (client.get(url).status_code, url in client.get(page).text) == (409, False)
    made = Exported.of(issue)
    assert f'"{url}"' in client.get(page).text
    assert "assessor" not in client.get(page).text

    async def download():
        browser = AsyncClient()
        await browser.aforce_login(lab.client)
        response = await browser.get(url)
        assert response.is_async
        return b"".join([chunk async for chunk in response.streaming_content])

    assert unpacked(async_to_sync(download)()) == made.client
