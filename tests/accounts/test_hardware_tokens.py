"""Signing through PKCS #11, against SoftHSM."""

import subprocess
from datetime import timedelta
from pathlib import Path

import pkcs11
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from django.urls import reverse
from django.utils import timezone
from pkcs11.util.x509 import decode_x509_certificate

from accounts import keyring
from accounts.models import SigningKey, TokenKey
from audit import checkpoints, row_inspection
from audit.models import AuditEntry
from common import pkcs11_tokens, signatures
from common.errors import Refusal
from evaluations import commissions
from labsite import diagnosis
from reports import tasks
from reports.models import IssuedReport
from reports.verification.bundles import check_bundle
from tests.reports.packed import Exported, packed

PIN = "token-pin-4711"


class SoftToken:
    def __init__(self, folder, util):
        self.folder, self.util, self.keys = folder, util, 0
        self.module = str(Path(util).parents[1] / "lib/softhsm/libsofthsm2.so")
        self.run("--init-token", "--free", "--label", "Lab", "--so-pin", "officer")
        [self.serial] = pkcs11_tokens.present(self.module)

    def run(self, *arguments):
        subprocess.run([self.util, *arguments, "--pin", PIN], check=True, capture_output=True)

    def add(self, private, *, with_certificate=True):
        self.keys += 1
        name, now = x509.Name.from_rfc4514_string(f"CN=Token key {self.keys}"), timezone.now()
        days = (now - timedelta(days=1), now + timedelta(days=1))
        builder = x509.CertificateBuilder(name, name, private.public_key(), self.keys, *days)
        certificate, file = builder.sign(private, hashes.SHA256()), self.folder / "key.pem"
        plain = (serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        file.write_bytes(private.private_bytes(serialization.Encoding.PEM, *plain))
        self.run("--import", file, "--token", "Lab", "--label", "key", "--id", f"{self.keys:02}")
        if with_certificate:
            stored = decode_x509_certificate(certificate.public_bytes(serialization.Encoding.DER))
            self.do(lambda session: session.create_object(stored | {pkcs11.Attribute.TOKEN: True}))
        return certificate

    def do(self, act):
        library = pkcs11.lib(self.module)
        with library.get_token(token_label="Lab").open(rw=True, user_pin=PIN) as session:
            act(session)
        library.finalize()


@pytest.fixture
def token(program, tmp_path, monkeypatch, settings):
    (tmp_path / "tokens").mkdir()
    (tmp_path / "softhsm.conf").write_text(f"directories.tokendir = {tmp_path}/tokens\n")
    monkeypatch.setenv("SOFTHSM2_CONF", str(tmp_path / "softhsm.conf"))
    token = SoftToken(tmp_path, program("softhsm2-util"))
    settings.PKCS11_MODULE = token.module
    return token


def ecdsa():
    return ec.generate_private_key(ec.SECP256R1())


def approved(lab):
    job = lab.on_bench()
    lab.attempt(job, lab.cases(job)[0])
    commissions.end_early(actor=lab.client, commission=job, reason="Enough for a report")
    return lab.approved(job)


@pytest.mark.parametrize("make", [ecdsa, lambda: rsa.generate_private_key(65537, 2048)])
def test_a_token_signs_manifests_pdfs_and_checkpoints(lab, token, make, client, settings, caplog):
    earlier, certificate = keyring.write_checkpoint(), token.add(make())
    client.force_login(lab.manager)
    page = client.post(reverse("key-token"), {"serial": token.serial, "pin": PIN}, follow=True)
    assert f"Lab ({token.serial})" in page.text
    bundle = packed(token.folder / "bundle.zip", Exported.of(lab.sign(approved(lab))).client)
    assert check_bundle(bundle, [certificate]).trusted
    assert signatures.pem(certificate).splitlines()[1] in keyring.write_checkpoint().read_text()
    assert earlier.exists()
    assert checkpoints.read(keyring.fingerprints())[1] == list(row_inspection.altered_rows()) == []
    assert not list(settings.HOME.glob(f"keys/{signatures.fingerprint(certificate)}*"))
    assert PIN not in f"{TokenKey.objects.values()}{[*AuditEntry.objects.values()]}{caplog.text}"
    assert "on the token Lab" in diagnosis.examine("signing")[1]


def test_without_its_token_nothing_is_issued_and_issued_pdfs_wait(lab, token):
    token.add(ecdsa())
    keyring.use_token(actor=lab.manager, serial=token.serial, pin=PIN)
    report, [plugged] = approved(lab), (token.folder / "tokens").iterdir()
    unplugged = plugged.rename(token.folder / "drawer")
    with pytest.raises(Refusal, match="not plugged in"):
        lab.sign(report)
    assert not IssuedReport.objects.exists()
    assert diagnosis.examine("signing")[0] is False
    unplugged.rename(plugged)
    issue = lab.sign(report)
    plugged.rename(unplugged)
    tasks.render_documents(str(report.id))
    report.refresh_from_db()
    assert report.waiting
    # A newer key does not sign for it: the PDFs bear their manifest's key.
    keyring.generate(actor=lab.manager)
    unplugged.rename(plugged)
    exported = Exported.of(issue)
    bundle = packed(token.folder / "bundle.zip", exported.client)
    assert check_bundle(bundle, [exported.certificate]).trusted


def test_a_refused_pin_is_never_tried_again(lab, token):
    token.add(ecdsa())
    by = {"actor": lab.manager, "serial": token.serial}
    with pytest.raises(Refusal, match="refused the PIN"):
        keyring.use_token(**by, pin="another")
    assert not TokenKey.objects.exists()
    keyring.use_token(**by, pin=PIN)
    report = approved(lab)
    token.do(lambda session: session.set_pin(PIN, "a-new-pin"))
    with pytest.raises(pkcs11_tokens.WrongPin):
        lab.sign(report)
    with pytest.raises(Refusal, match="refused the PIN") as again:
        keyring.write_checkpoint()
    assert again.type is Refusal, "the token was not asked"
    keyring.use_token(**by, pin="a-new-pin")
    assert lab.sign(report).key == SigningKey.objects.get()


def test_a_certificate_is_uploaded_where_the_token_has_none_or_several(lab, token):
    by = {"actor": lab.manager, "serial": token.serial, "pin": PIN}
    absent = token.add(ecdsa(), with_certificate=False)
    foreign = keyring.current().certificates.encode()
    for chain in (b"", foreign):
        with pytest.raises(Refusal, match="No signing certificate"):
            keyring.use_token(**by, chain=chain)
    _first, second = token.add(ecdsa()), token.add(ecdsa())
    with pytest.raises(Refusal, match="several"):
        keyring.use_token(**by)
    for certificate in (absent, second):
        key = keyring.use_token(**by, chain=signatures.pem(certificate).encode())
        assert signatures.signer("trial", keyring.sign("trial", {}, key)) == certificate
