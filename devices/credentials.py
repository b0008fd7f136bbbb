"""Devices' credentials, encrypted under a key that is not in the database."""

from accounts import keyless
from audit import encryption
from common.errors import Refusal
from common.errors import gettext as _
from common.hosts import AllowedHosts
from devices.adapters import adapter_class
from devices.adapters.contract import Adapter, Connection, DeviceError, Memory
from devices.models import Device
from devices.sound import levels
from evaluations import self_service

_PURPOSE = "device credentials"


def encrypt(secret: str) -> str:
    return encryption.encrypt(_PURPOSE, secret) if secret else ""


def decrypt(stored: str) -> str:
    try:
        return encryption.decrypt(_PURPOSE, stored) if stored else ""
    except Refusal:
        message = _("This worker has another secret key than the server. Copy secret.key to it.")
        raise DeviceError(message) from None


def connect(device: Device, profile: Memory) -> Adapter:
    """A client's endpoint is reached only by the keyless worker, and on the hosts allowed now."""
    hosts = None
    if device.client_id:
        if not keyless.is_here():
            raise DeviceError(
                _("This worker can read the lab's signing key, so it may not run it.")
            )
        allowance = self_service.allowance_of(device.client_id)
        hosts = AllowedHosts(allowance.hosts if allowance.enabled else ())
    connection = Connection(
        url=device.url,
        device=str(device.id),
        options=device.options,
        credentials=decrypt(device.credentials),
        profile=profile,
        hosts=hosts,
        sound=levels.for_worker(device),
    )
    return adapter_class(device.kind)(connection)
