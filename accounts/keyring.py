"""The lab's signing keys. Private halves stay in the data folder or on a token."""

import logging
import os
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any, cast

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import pkcs12
from cryptography.x509.oid import NameOID
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import trusted_time
from accounts.models import Lab, Role, SigningKey, TokenKey, User
from audit import chains, checkpoints, encryption
from common import pkcs11_tokens, signatures
from common.errors import Refusal, Unavailable
from common.secret_files import create_once
from common.signatures import PrivateKey, Sign

_PIN = "token pin"
_log = logging.getLogger(__name__)


def current() -> SigningKey:
    """The key that signs now. A lab that has none gets a self-signed one."""
    if key := SigningKey.objects.last():
        return key
    private, certificate = _self_signed()
    with chains.change(chains.LAB, None, "key.added") as change:
        return SigningKey.objects.last() or _keep(change, None, private, [certificate])


def generate(*, actor: User) -> SigningKey:
    actor.require(Role.MANAGER)
    private, certificate = _self_signed()
    with chains.change(chains.LAB, actor, "key.added") as change:
        return _keep(change, actor, private, [certificate])


def upload(*, actor: User, content: bytes, passphrase: str = "") -> SigningKey:
    """Take the lab's own certificate and key from a PKCS #12 file."""
    actor.require(Role.MANAGER)
    try:
        private, certificate, issuers = pkcs12.load_key_and_certificates(
            content, passphrase.encode() or None
        )
    except ValueError as error:
        raise Refusal(_("This is not a .p12 or .pfx file, or its password is wrong.")) from error
    if certificate is None or not isinstance(private, PrivateKey):
        raise Refusal(_("The file must hold a certificate and its RSA or ECDSA private key."))
    _require_valid(certificate)
    with chains.change(chains.LAB, actor, "key.added") as change:
        return _keep(change, actor, private, [certificate, *issuers])


def use_token(*, actor: User, serial: str, pin: str, chain: bytes = b"") -> SigningKey:
    """Sign with a token's key. `chain` is its certificate and issuers, if the token lacks them.

    For the key in use, this only replaces the PIN.
    """
    actor.require(Role.MANAGER)
    token = pkcs11_tokens.Token(settings.PKCS11_MODULE, serial, pin)
    offered = signatures.read_certificates(chain) if chain else token.certificates()
    usable = token.keys_of([c for c in offered if pkcs11_tokens.can_sign(c) and _is_valid(c)])
    if not usable:
        raise Refusal(
            _("No signing certificate that is valid today fits an RSA or ECDSA key on the token.")
        )
    if len(usable) > 1:
        raise Refusal(_("The token has several signing certificates. Upload the one to use."))
    [(certificate, key_id)] = usable.items()
    place = TokenKey(
        fingerprint=signatures.fingerprint(certificate),
        serial=serial,
        label=pkcs11_tokens.present(token.module).get(serial, ""),
        key_id=key_id,
        encrypted_pin=encryption.encrypt(_pin_purpose(), pin),
    )
    with chains.change(chains.LAB, actor, "key.token") as change:
        place.save()
        change.note(name=place.label, serial=serial)
        last = SigningKey.objects.last()
        if last and last.fingerprint == place.fingerprint:
            return last
        return _add(change, actor, _with_issuers(certificate, offered))


def certificates(key: SigningKey) -> list[x509.Certificate]:
    return x509.load_pem_x509_certificates(key.certificates.encode())


def all_certificates() -> str:
    """The public certificate of every key that the lab has had, without their issuers', as PEM."""
    return "".join(signatures.pem(certificates(key)[0]) for key in SigningKey.objects.all())


@contextmanager
def signing(key: SigningKey) -> Iterator[Sign]:
    """What it yields never touches the database, so it works inside an event loop."""
    place = TokenKey.objects.filter(fingerprint=key.fingerprint).first()
    if place is None:
        yield partial(signatures.sign_bytes, key=_private_key(key))
        return
    if not place.encrypted_pin:
        raise Refusal(_("The token refused the PIN. A manager must enter the right one."))
    pin = encryption.decrypt(_pin_purpose(), place.encrypted_pin)
    token = pkcs11_tokens.Token(settings.PKCS11_MODULE, place.serial, pin)
    try:
        yield partial(token.sign, key_id=place.key_id, certificate=certificates(key)[0])
    except pkcs11_tokens.WrongPin:
        with chains.change(chains.LAB, None, "key.pin-refused"):
            refused = TokenKey.objects.filter(pk=place.pk, encrypted_pin=place.encrypted_pin)
            refused.update(encrypted_pin="")
        raise


def require_usable(key: SigningKey) -> None:
    """Call it before a transaction that signs, whose rollback would bring a refused PIN back."""
    sign("trial", {}, key)


def _private_key(key: SigningKey) -> PrivateKey:
    try:
        content = _path(key.fingerprint).read_bytes()
    except FileNotFoundError as error:
        message = _("The signing key is missing from the data folder. Restore or replace it.")
        raise Refusal(message) from error
    # Checked when it was made or uploaded; checking an RSA key again takes a third of a second.
    loaded = serialization.load_pem_private_key(content, None, unsafe_skip_rsa_key_validation=True)
    return cast(PrivateKey, loaded)


def sign(kind: str, body: Any, key: SigningKey) -> dict[str, Any]:
    certificate = certificates(key)[0]
    _require_valid(certificate)
    with signing(key) as sign_bytes:
        return signatures.sign(kind, body, sign_bytes, certificate)


def fingerprints() -> Iterable[str]:
    return SigningKey.objects.values_list("fingerprint", flat=True)


def write_checkpoint() -> Path | None:
    if not Lab.objects.exists():
        return None
    key = current()
    stamped = {"stamped": True} if trusted_time.is_on() else {}
    written = checkpoints.write(
        lambda body: sign("checkpoint", body | stamped, key), fingerprints()
    )
    # Afterwards, so that an outage delays only the stamp.
    if stamped:
        try:
            checkpoints.stamp_waiting(trusted_time.authority().stamp)
        except Unavailable as outage:
            _log.warning("A checkpoint waits for its time stamp. %s", outage)
    return written


def _is_valid(certificate: x509.Certificate) -> bool:
    return certificate.not_valid_before_utc <= timezone.now() <= certificate.not_valid_after_utc


def _require_valid(certificate: x509.Certificate) -> None:
    if not _is_valid(certificate):
        raise Refusal(_("The signing certificate is not valid today. A manager can replace it."))


def _with_issuers(
    certificate: x509.Certificate, offered: Sequence[x509.Certificate]
) -> list[x509.Certificate]:
    chain, by_name = [certificate], {each.subject: each for each in offered}
    while (issuer := by_name.get(chain[-1].issuer)) and issuer not in chain:
        chain.append(issuer)
    return chain


def _add(
    change: chains.Change, actor: User | None, chain: Sequence[x509.Certificate]
) -> SigningKey:
    key = SigningKey(
        number=SigningKey.objects.count() + 1,
        fingerprint=signatures.fingerprint(chain[0]),
        certificates="".join(map(signatures.pem, chain)),
        self_signed=chain[0].issuer == chain[0].subject,
        actor=actor,
    )
    change.add(key)
    return key


def _keep(
    change: chains.Change,
    actor: User | None,
    private: PrivateKey,
    chain: Sequence[x509.Certificate],
) -> SigningKey:
    key = _add(change, actor, chain)
    TokenKey.objects.filter(fingerprint=key.fingerprint).delete()
    path = _path(key.fingerprint)
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.touch(mode=0o600)
    unencrypted = (serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(private.private_bytes(serialization.Encoding.PEM, *unencrypted))
    return key


def _self_signed() -> tuple[PrivateKey, x509.Certificate]:
    lab, now = Lab.current(), timezone.now()
    private = rsa.generate_private_key(65537, 3072)
    # X.509 allows a name 64 bytes.
    common = (lab.name_en or lab.name_zh).encode()[:64].decode(errors="ignore")
    name = x509.Name(
        [
            x509.NameAttribute(NameOID.ORGANIZATIONAL_UNIT_NAME, "Self-signed"),
            x509.NameAttribute(NameOID.COMMON_NAME, common),
        ]
    )
    # Digital signature and content commitment only.
    usage = x509.KeyUsage(True, True, False, False, False, False, False, False, False)
    builder = x509.CertificateBuilder(
        name,
        name,
        private.public_key(),
        x509.random_serial_number(),
        now - timedelta(days=1),
        now + timedelta(days=20 * 365),
    )
    return private, builder.add_extension(usage, critical=True).sign(private, hashes.SHA256())


def folder() -> Path:
    return settings.HOME / "keys"


def protect_pins() -> None:
    """Earlier releases encrypted a token's PIN under `secret.key` alone, which every worker has."""
    purpose = _pin_purpose()
    with chains.change(chains.LAB, None, "key.token"):
        for place, pin in _pins_under_secret_key():
            place.encrypted_pin = encryption.encrypt(purpose, pin)
            place.save(update_fields=["encrypted_pin"])


def exposure() -> str:
    """How this process could sign for the lab, or ""."""
    # A server's folder always holds `pin.key`, so this does not wait for the first signing key.
    keys = folder()
    if os.access(keys, os.X_OK) and (not os.access(keys, os.R_OK) or any(keys.iterdir())):
        return f"can read {keys}"
    return "can decrypt a token's PIN" if any(_pins_under_secret_key()) else ""


def _pins_under_secret_key() -> Iterator[tuple[TokenKey, str]]:
    for place in TokenKey.objects.exclude(encrypted_pin=""):
        with suppress(Refusal):
            yield place, encryption.decrypt(_PIN, place.encrypted_pin)


def _pin_purpose() -> str:
    """With a secret that lies beside the signing keys, so that hiding them hides the PIN too."""
    folder().mkdir(mode=0o700, exist_ok=True)
    return f"{_PIN} {create_once(folder() / 'pin.key', secrets.token_urlsafe(32))}"


def _path(fingerprint: str) -> Path:
    return folder() / f"{fingerprint}.pem"
