"""Opening a chatbot's account, the hosts that the lab may call for it, and its credentials."""

import re
import secrets
from collections.abc import Iterable
from urllib.parse import urlsplit
from uuid import UUID

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import Role, User
from common.errors import Refusal
from devices import credentials, registry
from devices.adapters.contract import DeviceError
from devices.models import Device
from methods.messaging.adapters.maap import gsma, mobile, telecom
from methods.messaging.adapters.maap.calls import host_entry
from methods.messaging.adapters.maap.dialect import Dialect, Identity
from methods.messaging.models import ChatbotAccount

KIND = "maap"
DIALECTS: dict[str, type[Dialect]] = {
    "mobile": mobile.Mobile,
    "telecom": telecom.Telecom,
    "gsma": gsma.Gsma,
}
_CHATBOT_ID = re.compile(r"[\w.:@+-]{1,100}", re.ASCII)
_MOST_HOSTS = 20


def register(
    *, actor: User, device: Device, hosts: Iterable[str], chatbot_id: str = "", origin: str = ""
) -> ChatbotAccount:
    """Open the device's account or change it. Its credentials stay as they are."""
    actor.require(Role.MANAGER)
    entries = sorted({host_entry(host) for host in hosts if host.strip()})
    origin, chatbot_id = origin.strip().rstrip("/"), chatbot_id.strip()
    if len(entries) > _MOST_HOSTS:
        raise Refusal(_("Register %d hosts at most.") % _MOST_HOSTS)
    if chatbot_id and not _CHATBOT_ID.fullmatch(chatbot_id):
        raise Refusal(_("A chatbot id has letters, digits and . : @ + - _ only."))
    if not _is_origin(origin or settings.PUBLIC_URL):
        raise Refusal(_("Give the lab's address like https://lab.example.com, without a path."))
    with registry.idle(device, actor, "chatbot.registered") as change:
        if device.kind != KIND or device.retired:
            raise Refusal(_("Choose a 5G messaging chatbot that has not been retired."))
        account = ChatbotAccount.objects.filter(device=device).first() or _new_account(device)
        account.hosts, account.origin = entries, origin
        account.chatbot_id = chatbot_id or account.chatbot_id
        account.save()
        change.note(device=device.id, hosts=entries, chatbot_id=account.chatbot_id, origin=origin)
    return account


def renew_credentials(*, actor: User, account: ChatbotAccount) -> None:
    """The old ones, and every access token made with them, stop working at once."""
    actor.require(Role.MANAGER, Role.CLIENT)
    with registry.idle(account.device, actor, "chatbot.renewed") as change:
        account.secrets = _new_secrets()
        account.save(update_fields=["secrets"])
        change.note(device=account.device_id)


def of_device(id: str) -> ChatbotAccount:
    account = ChatbotAccount.objects.select_related("device").filter(device=UUID(id)).first()
    if account is None:
        raise DeviceError(_("A manager must first register its hosts on the connection page."))
    return account


def identity(account: ChatbotAccount) -> Identity:
    secret, callback_token = credentials.decrypt(account.secrets).split()
    return Identity(
        chatbot_id=account.chatbot_id,
        app_id=account.app_id,
        secret=secret,
        callback_token=callback_token,
    )


def dialect(account: ChatbotAccount) -> Dialect:
    return DIALECTS[account.dialect](identity(account))


def _new_account(device: Device) -> ChatbotAccount:
    return ChatbotAccount(
        device=device,
        chatbot_id=f"sip:1069{secrets.randbelow(10**8):08}@botplatform.rcs.example",
        app_id=secrets.token_hex(8),
        secrets=_new_secrets(),
    )


def _new_secrets() -> str:
    return credentials.encrypt(f"{secrets.token_hex(16)} {secrets.token_hex(16)}")


def _is_origin(url: str) -> bool:
    try:
        host_entry(url)
        parts = urlsplit(url)
    except (Refusal, ValueError):
        return False
    is_plain = url.isascii() and "@" not in url and len(url.split()) == 1
    return is_plain and url in (f"http://{parts.netloc}", f"https://{parts.netloc}")
