"""Trusted time, against OpenSSL's time-stamp authority."""

import base64
import json
from datetime import datetime

import pytest
from click.testing import CliRunner
from django.db import connection
from django.urls import reverse

from accounts import keyring, trusted_time
from accounts.models import TimeAuthority
from audit import checkpoints, inspection, row_inspection
from audit.models import AuditEntry
from common import timestamps
from common.errors import Refusal
from evaluations import commissions
from labsite import diagnosis
from labsite.cli import main
from reports import pades, pdf, stamping, tasks
from reports.bundles import Bundle
from reports.models import Report
from reports.verification import layout
from reports.verification.pdfs import check_pdf
from tests.reports.packed import Exported, packed
from tests.time_authority import running


@pytest.fixture
def tsa(lab, time_authority):
    root = time_authority.root.read_bytes()
    trusted_time.set_authority(actor=lab.manager, url=time_authority.url, certificates=root)
    return time_authority


def issued(lab):
    job = lab.on_bench()
    lab.attempt(job, lab.cases(job)[0])
    commissions.end_early(actor=lab.client, commission=job, reason="Enough for a report")
    return lab.issued(job)


def verify(*arguments):
    result = CliRunner().invoke(main, ["verify", "--json", *map(str, arguments)])
    return result.exit_code, json.loads(result.stdout)


def files_of(exported, folder):
    report = folder / "report.pdf"
    report.write_bytes(dict(exported.client)["documents/report-en.pdf"])
    return packed(folder / "bundle.zip", exported.client), report


def test_without_an_authority_there_is_no_timestamp(lab, time_authority, tmp_path):
    for file in files_of(Exported.of(issued(lab)), tmp_path):
        code, result = verify(file)
        assert (code, result["timestamp"]) == (0, None)
        assert verify(file, "--trust-tsa", time_authority.root)[0] == 1


def test_an_authority_is_trusted_only_by_a_certificate_given_for_it(lab, tsa, tmp_path):
    exported = Exported.of(issued(lab))
    # The trial, the manifest and two PDFs.
    assert len(tsa.logins) == 4
    own = tmp_path / "lab.pem"
    own.write_text(keyring.all_certificates() + tsa.root.read_text())
    with running(tmp_path / "namesake") as namesake:
        for file in files_of(exported, tmp_path):
            code, result = verify(file, "--trust", own)
            stamp = result["timestamp"]
            assert (code, stamp["authority"], stamp["trusted"]) == (0, "CN=Test-TSA", False)
            assert any("only named" in note for note in result["notes"])
            late = datetime.fromisoformat(stamp["time"]) - exported.issue.recorded
            assert -1 <= late.total_seconds() < 300
            for certificate in (tsa.root, tsa.certificate):
                code, result = verify(file, "--trust-tsa", certificate)
                assert (code, result["timestamp"]["trusted"]) == (0, True)
            code, result = verify(file, "--trust-tsa", namesake.root)
            assert (code, result["timestamp"]) == (1, None)
    (tsa.folder / "token").write_bytes(base64.b64decode(exported.issue.stamp.token))
    digest = layout.stamped_digest(exported.issue.manifest).hex()
    assert b"OK" in tsa.openssl(f"ts -verify -digest {digest} -in token -token_in -CAfile root.pem")


def test_a_stamp_that_is_missing_changed_or_anothers_fails(lab, tsa, monkeypatch):
    issue = issued(lab)
    whole = json.loads(stamping.manifest_line(issue))
    token, other = base64.b64decode(whole["timestamp"]), trusted_time.authority().stamp(bytes(32))

    def problems(envelope, stamped=True):
        content = issue.content["en"]["report"]
        page = pdf.render("report", content, issue.recorded, layout.line(envelope))
        return " ".join(check_pdf(pades.sign(page, "report-en", issue.key, stamped), []).problems)

    assert problems(whole) == ""
    assert problems(issue.manifest) == problems(whole, stamped=False) == "A time stamp is missing."
    year = f"{issue.recorded:%Y%m%d}".encode()
    assert year in token
    for wrong in (other, token.replace(year, b"2001" + year[4:]), token[:-9]):
        assert "does not hold" in problems(whole | {"timestamp": base64.b64encode(wrong).decode()})
    monkeypatch.setattr(timestamps.Authority, "stamp", lambda *_: other)
    assert "time stamp does not hold" in problems(whole)


def test_an_outage_delays_the_documents_and_loses_nothing(lab, tsa, client, monkeypatch):
    depth, post = len(connection.atomic_blocks), timestamps.Authority._post
    transactions = connection.atomic_blocks

    def outside_any_transaction(*arguments):
        assert len(transactions) == depth
        return post(*arguments)

    monkeypatch.setattr(timestamps.Authority, "_post", outside_any_transaction)
    tsa.down = True
    issue = issued(lab)
    tasks.render_documents(str(issue.report_id))
    assert not issue.report.documents.exclude(kind="draft")
    with pytest.raises(Refusal):
        Bundle(issue, assessor=False)
    client.force_login(lab.manager)
    page = client.get(reverse("report", args=[issue.report.commission_id])).text
    assert "gave no stamp (HTTP 503)" in page
    assert diagnosis.examine("timestamps")[0] is False

    # Dropping the authority does not let the promised stamp lapse.
    trusted_time.remove_authority(actor=lab.manager)
    tasks.render_documents(str(issue.report_id))
    assert not issue.report.documents.exclude(kind="draft")

    tsa.down = False
    trusted_time.set_authority(actor=lab.manager, url=tsa.url)
    monkeypatch.setattr(tasks.outbox, "send", lambda _name, id: tasks.render_documents(id))
    tasks.resume_waiting()
    assert issue.report.documents.filter(kind="report").count() == 2
    assert not Report.objects.filter(waiting=True)
    assert diagnosis.examine("timestamps") == (True, "CN=Test-TSA, named only")


def test_a_checkpoint_is_written_in_an_outage_and_stamped_after_it(lab, tsa):
    tsa.down = True
    path = keyring.write_checkpoint()
    assert checkpoints.unstamped() == [path]
    tsa.down = False
    assert keyring.write_checkpoint() is None
    token = path.with_suffix(".tst")
    assert b"OK" in tsa.openssl(f"ts -verify -data {path} -in {token} -token_in -CAfile root.pem")
    assert inspection.inspect(keyring.fingerprints()).problems == checkpoints.unstamped() == []
    token.write_bytes(trusted_time.authority().stamp(bytes(32)))
    assert [p.kind for p in inspection.inspect(keyring.fingerprints()).problems] == ["time stamp"]


def test_an_authority_is_saved_only_once_it_gives_a_sound_stamp(
    lab, time_authority, client, tmp_path
):
    client.force_login(lab.manager)
    url, replies = reverse("time-authority"), []
    form = {"url": time_authority.url, "username": "lab", "password": "tsa-secret"}

    def replayed(reply):
        replies.append(reply)
        return replies[0] if replies[1:] else b""

    for answer in (replayed, replayed, lambda _: b"<html>", lambda r: r[:-5], lambda r: r * 99):
        time_authority.answer = answer
        assert "gave no stamp" in client.post(url, form).text
    time_authority.answer = bytes
    config = time_authority.folder / "tsa.cnf"
    config.write_text(config.read_text().replace("digests = sha256", "digests = sha512"))
    assert "rejection Message digest algorithm is not supported" in client.post(url, form).text
    config.write_text(config.read_text().replace("sha512", "sha256"))
    with running(tmp_path / "other") as other, other.root.open() as root:
        assert "is not under" in client.post(url, form | {"certificates": root}).text
    assert "valid URL" in client.post(url, {"url": "tsa.example"}).text
    assert not TimeAuthority.objects.exists()

    assert "CN=Test-TSA gave a trial stamp" in client.post(url, form, follow=True).text
    assert time_authority.logins[-1] == f"Basic {base64.b64encode(b'lab:tsa-secret').decode()}"
    assert "tsa-secret" not in f"{TimeAuthority.objects.values()}{[*AuditEntry.objects.values()]}"
    assert list(row_inspection.altered_rows()) == []


def test_a_key_in_the_authoritys_address_is_sent_but_never_shown(lab, time_authority, client):
    client.force_login(lab.manager)
    address = f"{time_authority.url}?key=tsa-secret"
    page = client.post(reverse("time-authority"), {"url": address}, follow=True).text
    assert (trusted_time.authority().url, time_authority.url in page) == (address, True)
    assert "tsa-secret" not in f"{page}{[*AuditEntry.objects.values()]}"
