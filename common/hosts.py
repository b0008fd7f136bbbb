"""The hosts that a client's endpoint may be on, and the addresses to connect to for one."""

import ipaddress
import re
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network
from urllib.parse import urlsplit

from common.errors import Refusal
from common.errors import gettext as _

Address = IPv4Address | IPv6Address
_USUAL_PORTS = {"http": 80, "https": 443}
_ENTRY = re.compile(r"(?:\[(.+)\]|([^:]+))(?::(\d{1,5})(?:-(\d{1,5}))?)?", re.ASCII)
# A resolver reads a name that ends in a number, such as 0x7f.1, as an address.
_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z][a-z0-9_-]{0,62}")
# All else in IPv6 is local, or stands for an IPv4 address, as NAT64's prefix does.
_GLOBAL_UNICAST = IPv6Network("2000::/3")
# Older Pythons call parts of the first global. The others are tunnels to IPv4 addresses.
_SPECIAL = (IPv4Network("192.0.0.0/24"), IPv6Network("2001::/32"), IPv6Network("2002::/16"))


@dataclass(frozen=True)
class Entry:
    """A name, `*.` and a domain, or a network; with its ports."""

    host: str | IPv4Network | IPv6Network
    ports: range | tuple[int, ...]

    def covers(self, host: str | Address, port: int) -> bool:
        if port not in self.ports:
            return False
        if not isinstance(self.host, str):
            return not isinstance(host, str) and host in self.host
        below = self.host.startswith("*.") and str(host).endswith(self.host[1:])
        return isinstance(host, str) and (below or host == self.host)


def read_entry(text: str) -> Entry:
    bare_ipv6 = text.count(":") > 1 and "[" not in text
    if found := _ENTRY.fullmatch(f"[{text}]" if bare_ipv6 else text.lower()):
        host, first, last = found[1] or found[2], found[3], found[4] or found[3]
        ports = range(int(first), int(last) + 1) if first else tuple(_USUAL_PORTS.values())
        if ports and ports[0] > 0 and ports[-1] < 2**16:
            if _NAME.fullmatch(host.removeprefix("*.").removesuffix(".")):
                return Entry(host.removesuffix("."), ports)
            try:
                return Entry(ipaddress.ip_network(host), ports)
            except ValueError:
                pass
    message = _("“%s” is not a host. Write it like api.example.com or 10.1.2.0/24:8000.")
    raise Refusal(message % text[:100])


class AllowedHosts:
    def __init__(self, entries: Iterable[str]) -> None:
        self._entries = [read_entry(entry) for entry in entries]

    def require_listed(self, url: str) -> tuple[str | Address, int]:
        """Its host and port. No name is looked up."""
        try:
            parts = urlsplit(url)
            name, port = parts.hostname or "", parts.port or _USUAL_PORTS[parts.scheme]
        except (ValueError, KeyError):
            raise Refusal(_("Enter an http or https address.")) from None
        host = _host(name)
        if host is None or not self._covers(host, port):
            message = _("The lab does not allow %(host)s on port %(port)d. Ask it to add the host.")
            raise Refusal(message % {"host": name[:100], "port": port})
        return host, port

    def addresses(self, url: str) -> list[str]:
        """Connect only to these: a second look-up could give others. May raise `gaierror`."""
        host, port = self.require_listed(url)
        if not isinstance(host, str):
            return [str(host)]
        answers = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        found = dict.fromkeys(_address(str(answer[4][0])) for answer in answers)
        if not all(_is_public(each) or self._covers(each, port) for each in found):
            # Not the address, which would tell the client about the lab's network.
            raise Refusal(_("%s leads to a private address that the lab has not allowed.") % host)
        return list(map(str, found))

    def _covers(self, host: str | Address, port: int) -> bool:
        return any(entry.covers(host, port) for entry in self._entries)


def _host(name: str) -> str | Address | None:
    if _NAME.fullmatch(name := name.removesuffix(".")):
        return name
    try:
        return None if "%" in name else _address(name)
    except ValueError:
        return None


def _address(text: str) -> Address:
    address = ipaddress.ip_address(text)
    return getattr(address, "ipv4_mapped", None) or address


def _is_public(address: Address) -> bool:
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    special = address.is_multicast or any(address in network for network in _SPECIAL)
    return address.is_global and not special
