"""Signed statements, such as a manifest or a checkpoint. No Django, so that anyone can check them.

An envelope is `{"kind", "body", "certificate", "signature"}`. The signature is over the canonical
digest of kind and body, as ASCII hex: ECDSA or RSA PKCS #1 v1.5, with SHA-256.
"""

import base64
from collections.abc import Mapping
from typing import Any

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, padding, rsa

from common import canonical

PrivateKey = rsa.RSAPrivateKey | ec.EllipticCurvePrivateKey


def fingerprint(certificate: x509.Certificate) -> str:
    return certificate.fingerprint(hashes.SHA256()).hex()


def pem(certificate: x509.Certificate) -> str:
    return certificate.public_bytes(serialization.Encoding.PEM).decode()


def sign_bytes(message: bytes, key: PrivateKey) -> bytes:
    if isinstance(key, rsa.RSAPrivateKey):
        return key.sign(message, padding.PKCS1v15(), hashes.SHA256())
    return key.sign(message, ec.ECDSA(hashes.SHA256()))


def sign(kind: str, body: Any, key: PrivateKey, certificate: x509.Certificate) -> dict[str, Any]:
    signature = sign_bytes(canonical.digest(kind, body).encode(), key)
    return {
        "kind": kind,
        "body": canonical.plain(body),
        "certificate": pem(certificate),
        "signature": base64.b64encode(signature).decode(),
    }


def signer(kind: str, envelope: Mapping[str, Any]) -> x509.Certificate | None:
    """The certificate whose key signed the envelope, or None if it does not hold.

    Whether that certificate deserves trust is the caller's question.
    """
    try:
        certificate = x509.load_pem_x509_certificate(envelope["certificate"].encode())
        signature = base64.b64decode(envelope["signature"], validate=True)
        message, key = canonical.digest(kind, envelope["body"]).encode(), certificate.public_key()
        if isinstance(key, rsa.RSAPublicKey):
            key.verify(signature, message, padding.PKCS1v15(), hashes.SHA256())
        elif isinstance(key, ec.EllipticCurvePublicKey):
            key.verify(signature, message, ec.ECDSA(hashes.SHA256()))
        else:
            return None
    except (
        InvalidSignature,
        UnsupportedAlgorithm,
        AttributeError,
        KeyError,
        TypeError,
        ValueError,
    ):
        return None
    return certificate if envelope.get("kind") == kind else None
