"""Registering, changing and retiring devices."""

import json
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from accounts.models import User
from audit import chains
from common.errors import FieldRefusal, Refusal
from devices import limits
from devices.adapters import ADAPTERS, adapter_class, kinds_serving, serves
from devices.adapters.contract import Remote, is_address
from devices.credentials import encrypt
from devices.engine.control import OPERATORS, require_operator
from devices.models import UNDER_WAY, Device, Profile
from evaluations import self_service
from evaluations.case_text import explain
from evaluations.models import Sample
from evaluations.packs.schema import Standard
from scoring.rooms.readings import room_named

_SECRET_NAME = re.compile(
    r"passw|passphrase|passcode|pwd|secret|token|credential|authorization|cookie"
    r"|(access|api|private|unlock|licen[cs]e)[ _.-]?key|\b(key|pin|pass|auth)\b|密码|密钥",
    re.IGNORECASE,
)
_SECRET_VALUE = re.compile(
    r"://[^/\s]*@|^(bearer|basic) \S+$|[?&][\w-]{0,40}(token|key|secret|password|signature)=",
    re.IGNORECASE,
)
# A mapping may name a header or a field for a secret, and write `{credentials}` for its value.
_SECRET_IN_OPTIONS = re.compile(r'://[^/\s"]*@|"(bearer|basic) [^"{]+"', re.IGNORECASE)
# What a connection test says nothing about, once one of them has changed.
_CONNECTION = {"kind", "url", "options", "credentials", "bench", "profile_id", "sample_id"}
_AUDITED = (
    *("name", "kind", "url", "options", "profile_id", "sample_id"),
    *("bench", "room_id", "capacity", "simulated"),
)


def save_device(
    *,
    actor: User,
    device: Device | None = None,
    name: str,
    kind: str,
    url: str,
    sample: Sample,
    room: str = "",
    options: dict[str, Any] | None = None,
    credentials: str = "",
    forget_credentials: bool = False,
    profile: Profile | None = None,
    bench: str = "",
    capacity: int = 1,
    simulated: bool = False,
) -> Device:
    """Register a device, or change `device`. Empty `credentials` keep the stored ones."""
    actor.require(*self_service.roles_for(sample.commission, OPERATORS))
    options, url = options or {}, url.strip().rstrip("/")
    standard = sample.commission.pack
    if kind == "acoustic":
        # The form offers these for the other kinds.
        url, options, credentials, profile = "", {}, "", None
    check_connection(standard, kind, url, options, credentials, capacity)
    client = sample.commission.client_id if sample.commission.is_self_service else None
    if client:
        limits.check_endpoint(actor, sample.commission, kind, url, capacity)
    if standard.conditions and not room.strip():
        raise FieldRefusal("room", _("This is needed."))
    action = "device.changed" if device else "device.registered"
    device = device or Device(sample=sample, client_id=client)
    with ExitStack() as locks:
        # One transaction, so that a refusal adds no room; the commission's lock comes first.
        locks.enter_context(chains.change(device.sample.commission_id, actor, action))
        place = room_named(actor, room) if room.strip() else None
        change = locks.enter_context(idle(device, actor, action))
        others = Device.objects.filter(client=client).exclude(id=device.id)
        if client:
            limits.require_room_for_endpoint(client, device)
            others = others.filter(sample=sample, retired=False)
        if others.filter(name=name).exists():
            raise FieldRefusal("name", _("Another device has this name."))
        if sample.commission_id != device.sample.commission_id:
            raise FieldRefusal("sample", _("Register a new device for another commission."))
        before = {field: getattr(device, field) for field in (*_AUDITED, "credentials")}
        # Otherwise anyone who may edit could have them sent to a server of their own.
        if credentials or forget_credentials or (kind, url) != (device.kind, device.url):
            device.credentials = encrypt(credentials)
        if sample != device.sample:
            device.snapshot = None
        device.name, device.kind, device.url, device.options = name, kind, url, options
        device.profile, device.sample, device.room = profile, sample, place
        device.bench, device.capacity, device.simulated = bench, capacity, simulated
        device.save()
        if changed := {field for field, old in before.items() if getattr(device, field) != old}:
            facts = {field: getattr(device, field) for field in _AUDITED}
            # As text, because a capability may be a float, which has no canonical form.
            facts["options"] = json.dumps(options, ensure_ascii=False)
            change.note(device=device.id, changed=sorted(changed), **facts)
        if changed & _CONNECTION:
            device.probes.all().delete()
    return device


def set_profile(*, actor: User, device: Device, profile: Profile) -> None:
    actor.require(*OPERATORS)
    with idle(device, actor, "device.changed") as change:
        device.profile = profile
        device.save(update_fields=["profile"])
        device.probes.all().delete()
        change.note(device=device.id, profile_id=profile.id)


def set_retired(*, actor: User, device: Device, retired: bool) -> None:
    """A retired device keeps its runs, loses its credentials and is offered for no new run."""
    require_operator(actor, device)
    if device.client_id and not retired:
        raise Refusal(_("Register the endpoint again."))
    with idle(device, actor, "device.retired") as change:
        device.retired = retired
        if retired:
            device.credentials = ""
            device.probes.all().delete()
        device.save(update_fields=["retired", "credentials"])
        change.note(device=device.id, retired=retired)


def require_free(device: Device) -> None:
    if is_held(device):
        raise Refusal(_("A run holds %s. Let it finish or cancel it first.") % device)


def is_held(device: Device) -> bool:
    return device.auto_runs.filter(state__in=UNDER_WAY).exists() or device.leases.exists()


@contextmanager
def idle(device: Device, actor: User, action: str) -> Iterator[chains.Change]:
    """A change on the lab's chain, under the commission's lock, which a starting run takes too."""
    with (
        chains.change(device.sample.commission_id, actor, action),
        chains.change(chains.LAB, actor, action) as change,
    ):
        if not device._state.adding:
            device.refresh_from_db()
            require_free(device)
        yield change


def address_holds_secret(url: str) -> bool:
    return any(sign in url for sign in "@?#")


def mentions_secret(text: str) -> bool:
    return bool(_SECRET_NAME.search(text) or _SECRET_VALUE.search(text))


def blank_secrets(options: str) -> str:
    return "" if _SECRET_IN_OPTIONS.search(options) else options


def without_secrets(value: Any) -> Any:
    """Capabilities, less whatever is named or shaped like a secret."""
    if isinstance(value, dict):
        return {
            name: without_secrets(item)
            for name, item in value.items()
            if not _is_secret(item) and (isinstance(item, bool) or not _SECRET_NAME.search(name))
        }
    if isinstance(value, list):
        return [without_secrets(item) for item in value if not _is_secret(item)]
    return value


def _is_secret(value: Any) -> bool:
    return isinstance(value, str) and bool(_SECRET_VALUE.search(value))


def check_connection(
    standard: Standard,
    kind: str,
    url: str,
    options: dict[str, Any],
    credentials: str,
    capacity: int,
) -> None:
    if kind not in ADAPTERS or not serves(kind, standard.method):
        raise FieldRefusal("kind", _("Write %s.") % ", ".join(kinds_serving(standard.method)))
    adapter = adapter_class(kind)
    if address_holds_secret(url):
        message = _("An address has no @, ? or #. Put a user name and password under Credentials.")
        raise FieldRefusal("url", message)
    if adapter.schemes and (len(url.split()) != 1 or not is_address(url, adapter.schemes)):
        message = _("Enter the server's address, like %s://127.0.0.1:4723.")
        raise FieldRefusal("url", message % adapter.schemes[0])
    if not 1 <= capacity <= (most := adapter.most_at_once):
        raise FieldRefusal("capacity", _("This kind of device takes at most %d at once.") % most)
    if issubclass(adapter, Remote):
        _check_options(adapter, options)
    else:
        _check_capabilities(options, credentials)


def _check_options(adapter: type[Remote], options: dict[str, Any]) -> None:
    try:
        adapter.Options.model_validate(options)
    except ValidationError as error:
        raise FieldRefusal("options", explain(error)) from error
    if _SECRET_IN_OPTIONS.search(json.dumps(options)):
        message = _("Options are stored in clear. Put the secret under Credentials.")
        raise FieldRefusal("options", message)


def _check_capabilities(options: dict[str, Any], credentials: str) -> None:
    if without_secrets(options) != options:
        message = _(
            "Capabilities are stored in clear, so those that look secret were taken out. Use "
            "Credentials, or set them on the Appium server with --default-capabilities."
        )
        raise FieldRefusal("options", message)
    if credentials and not all(credentials.partition(":")):
        raise FieldRefusal("credentials", _("Write them as user:password."))
