from datetime import timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import pkcs12
from django.core.files.base import ContentFile
from django.urls import reverse
from django.utils import timezone

from accounts import keyring
from accounts.models import SigningKey
from audit.models import AuditEntry
from common import signatures


def issued_by_an_authority(days=30):
    private, now = ec.generate_private_key(ec.SECP256R1()), timezone.now()
    issuer, subject = (x509.Name.from_rfc4514_string(f"CN={name}") for name in ("Test CA", "Lab"))
    span = now - timedelta(days=60), now + timedelta(days=days)
    builder = x509.CertificateBuilder(issuer, subject, private.public_key(), 1, *span)
    certificate = builder.sign(ec.generate_private_key(ec.SECP256R1()), hashes.SHA256())
    locked = serialization.BestAvailableEncryption(b"file-secret")
    return ContentFile(
        pkcs12.serialize_key_and_certificates(b"", private, certificate, None, locked), "lab.p12"
    )


def test_an_uploaded_key_replaces_the_generated_one_and_both_signatures_hold(lab, client):
    generated = keyring.current()
    old = keyring.sign("manifest", {"level": 3}, generated)
    client.force_login(lab.manager)
    data = {"file": issued_by_an_authority(), "passphrase": "file-secret"}
    page = client.post(reverse("keys"), data, follow=True).text
    own = keyring.current()
    assert (generated.self_signed, own.self_signed) == (True, False)
    assert generated.fingerprint in page
    assert own.fingerprint in page
    for envelope, key in ((old, generated), (keyring.sign("manifest", {"level": 3}, own), own)):
        assert signatures.fingerprint(signatures.signer("manifest", envelope)) == key.fingerprint
        assert signatures.signer("manifest", {**envelope, "body": {"level": 2}}) is None
        assert signatures.signer("checkpoint", {**envelope, "kind": "checkpoint"}) is None
    stored = str([*SigningKey.objects.values(), *AuditEntry.objects.values()])
    assert "PRIVATE" not in stored
    assert "file-secret" not in stored


@pytest.mark.parametrize(
    ("days", "passphrase", "message"),
    [(30, "wrong", "password is wrong"), (-1, "file-secret", "not valid today")],
)
def test_an_unusable_key_is_refused(lab, client, days, passphrase, message):
    client.force_login(lab.manager)
    data = {"file": issued_by_an_authority(days), "passphrase": passphrase}
    assert message in client.post(reverse("keys"), data).text
    assert not SigningKey.objects.exists()
