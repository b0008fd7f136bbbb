"""The lab's calls to a vendor. Each goes to a registered host, whatever a redirect or DNS says."""

import re
import socket
import ssl
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cache
from http.client import HTTPConnection, HTTPException
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import SplitResult, quote, urljoin, urlsplit

from common.errors import Refusal
from common.errors import gettext as _
from devices.adapters.contract import DeviceError, Outage
from methods.messaging.adapters.maap.wire import MEDIA_BYTES, Request, Response

_PORTS = {"http": 80, "https": 443}
_CONNECT_SECONDS = 10
_ANSWER_BYTES = 2**16
_REDIRECTS = 4


@dataclass
class Call:
    # The system clock as the request's last part was written: after DNS, TCP and TLS.
    sent: float = 0
    # None if the vendor took the request and then stayed silent or hung up.
    response: Response | None = None


def host_entry(typed: str) -> str:
    """A host as it is registered: `name` for ports 80 and 443, else `name:port`."""
    typed = typed.strip().replace("：", ":")
    try:
        parts = urlsplit(typed if "//" in typed else f"//{typed}")
        name, port = (parts.hostname or "").rstrip(".").encode("idna").decode(), parts.port
        if not _address(name) and not re.fullmatch(r"[\w-]+(\.[\w-]+)*", name):
            raise ValueError
    except ValueError:
        message = _("“%s” is not a host. Write it like bot.example.com or 192.0.2.7:8080.")
        raise Refusal(message % typed[:80]) from None
    name = f"[{name}]" if ":" in name else name
    return name if port in (None, *_PORTS.values()) else f"{name}:{port}"


def is_registered(url: str, hosts: Collection[str]) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in _PORTS and "@" not in parts.netloc and host_entry(url) in hosts
    except (ValueError, Refusal):
        return False


def call(
    base: str, request: Request, hosts: Collection[str], seconds: float, most: int = _ANSWER_BYTES
) -> Call:
    """Follows no redirect, and reads `most` bytes and one more."""
    if not is_registered(base, hosts):
        message = _("A manager has not registered the host of %s on the connection page.")
        raise DeviceError(message % base[:200])
    parts, done = urlsplit(base + request.path), Call()

    def body() -> Iterator[bytes]:
        done.sent = time.time()
        yield request.body

    target = quote(parts.path or "/", safe="/%:@!$&'()*+,;=")
    target += f"?{quote(parts.query, safe='/%:@!$&()*+,;=?')}" if parts.query else ""
    headers = {
        "Host": parts.netloc.encode("idna").decode(),
        "Connection": "close",
        "Content-Length": str(len(request.body)),
        **request.headers,
    }
    with closing(HTTPConnection("unused")) as connection:
        connection.sock = line = _connect(parts, hosts)
        line.settimeout(seconds)
        # A socket's timeout starts afresh with each byte, so a trickle would never end.
        deadline = threading.Timer(seconds, _hang_up, [line])
        deadline.start()
        done.sent = time.time()
        try:
            # Without a body, the headers are the whole request.
            connection.request(request.method, target, body() if request.body else None, headers)
            with connection.getresponse() as answer:
                content = answer.read(most + 1)
                if len(content) > most or not (answer.length or deadline.finished.is_set()):
                    done.response = Response(answer.status, dict(answer.getheaders()), content)
        except (OSError, HTTPException, ValueError):
            pass
        finally:
            deadline.cancel()
    return done


def fetch(url: str, hosts: Collection[str], seconds: float = 30) -> bytes | None:
    """A file at the vendor's, or None if it cannot be had within the rules."""
    for _hop in range(_REDIRECTS + 1):
        try:
            response = call(url, Request("GET", ""), hosts, seconds, MEDIA_BYTES).response
            if response is None or len(response.body) > MEDIA_BYTES:
                return None
            if response.status not in (301, 302, 303, 307, 308):
                return response.body if response.status == 200 else None
            url = urljoin(url, response.header("location"))
        except (DeviceError, ValueError):
            return None
    return None


def _connect(parts: SplitResult, hosts: Collection[str]) -> socket.socket:
    name, port = parts.hostname or "", parts.port or _PORTS[parts.scheme]
    try:
        found = socket.getaddrinfo(name, port, type=socket.SOCK_STREAM)
        *others, last = _allowed(name, [str(entry[4][0]) for entry in found], port, hosts)
        for address in others:
            with suppress(OSError):
                return _open(address, port, parts)
        return _open(last, port, parts)
    except OSError as error:
        names = {"host": parts.netloc, "error": error.strerror or type(error).__name__}
        kind = DeviceError if isinstance(error, socket.gaierror | ssl.SSLError) else Outage
        raise kind(_("The lab cannot connect to %(host)s: %(error)s.") % names) from None


def _allowed(name: str, addresses: list[str], port: int, hosts: Collection[str]) -> list[str]:
    """The vendor controls its DNS, and could point a registered name into the lab's network."""
    allowed = [
        address
        for address in addresses
        if ((parsed := _address(address)) and parsed.is_global)
        or host_entry(f"[{address}]:{port}" if ":" in address else f"{address}:{port}") in hosts
    ]
    if not allowed:
        message = _("%(host)s leads to the private address %(address)s. Register that as well.")
        raise DeviceError(message % {"host": name, "address": addresses[0]})
    return allowed


def _open(address: str, port: int, parts: SplitResult) -> socket.socket:
    line = socket.create_connection((address, port), _CONNECT_SECONDS)
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if parts.scheme == "https":
        return _tls().wrap_socket(line, server_hostname=parts.hostname)
    return line


def _hang_up(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(name)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
