"""Devices' credentials, encrypted under a key that is not in the database."""

import base64

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac

from common.errors import gettext as _
from devices.adapters import adapter_class
from devices.adapters.contract import Adapter, Connection, DeviceError, Memory
from devices.models import Device


def encrypt(secret: str) -> str:
    return _cipher().encrypt(secret.encode()).decode() if secret else ""


def decrypt(stored: str) -> str:
    try:
        return _cipher().decrypt(stored).decode() if stored else ""
    except InvalidToken:
        message = _("This worker has another secret key than the server. Copy secret.key to it.")
        raise DeviceError(message) from None


def connect(device: Device, profile: Memory) -> Adapter:
    connection = Connection(
        url=device.url,
        device=str(device.id),
        options=device.options,
        credentials=decrypt(device.credentials),
        profile=profile,
    )
    return adapter_class(device.kind)(connection)


def _cipher() -> Fernet:
    key = salted_hmac("device credentials", "", algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
