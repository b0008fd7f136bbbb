"""Secrets in the database, encrypted or hashed under `secret.key`, which is not in it."""

import base64

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from common.errors import Refusal


def encrypt(purpose: str, text: str) -> str:
    return _cipher(purpose).encrypt(text.encode()).decode()


def decrypt(purpose: str, stored: str) -> str:
    try:
        return _cipher(purpose).decrypt(stored).decode()
    except InvalidToken:
        message = _("The data folder's secret.key is not this database's. Put the right one back.")
        raise Refusal(message) from None


def keyed_digest(purpose: str, text: str) -> str:
    """For a secret so short that a plain hash of it could be guessed."""
    return salted_hmac(purpose, text, algorithm="sha256").hexdigest()


def _cipher(purpose: str) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(bytes.fromhex(keyed_digest(purpose, ""))))
