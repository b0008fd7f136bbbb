"""Signing a PDF with one of the lab's keys (PAdES baseline B)."""

import io

from asn1crypto import x509 as asn1
from cryptography.hazmat.primitives.serialization import Encoding
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.sign import signers
from pyhanko.sign.fields import SigSeedSubFilter
from pyhanko_certvalidator.registry import SimpleCertificateStore

from accounts import keyring
from accounts.models import SigningKey
from common import signatures


class _LabSigner(signers.Signer):
    """pyHanko's own signer checks an RSA key anew at each use, which takes most of its time."""

    def __init__(self, key: SigningKey) -> None:
        chain = [
            asn1.Certificate.load(c.public_bytes(Encoding.DER)) for c in keyring.certificates(key)
        ]
        super().__init__(
            signing_cert=chain[0], cert_registry=SimpleCertificateStore.from_certs(chain)
        )
        self._private = keyring.private_key(key)

    async def async_sign_raw(
        self, data: bytes, digest_algorithm: str, dry_run: bool = False
    ) -> bytes:
        return signatures.sign_bytes(data, self._private)


def sign(content: bytes, name: str, key: SigningKey) -> bytes:
    """The signature's field takes the document's name, so that one cannot pass for another."""
    about = signers.PdfSignatureMetadata(
        field_name=name, md_algorithm="sha256", subfilter=SigSeedSubFilter.PADES
    )
    writer, signed = IncrementalPdfFileWriter(io.BytesIO(content)), io.BytesIO()
    signers.sign_pdf(writer, about, _LabSigner(key), output=signed)
    return signed.getvalue()
