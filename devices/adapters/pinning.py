"""Sending requests only to the addresses that were checked against the lab's allowed hosts."""

import httpx2

from common.errors import Refusal
from common.hosts import AllowedHosts
from devices.adapters.contract import DeviceError
from devices.adapters.retrying import certificates


class PinnedTransport(httpx2.BaseTransport):
    """A client that is given a transport uses no proxy, and sends any redirect through it too."""

    def __init__(self, hosts: AllowedHosts) -> None:
        self._hosts = hosts
        self._inner = httpx2.HTTPTransport(verify=certificates())

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        url = request.url
        try:
            *others, last = self._hosts.addresses(f"{url.scheme}://{url.netloc.decode()}")
        except Refusal as refusal:
            raise DeviceError(str(refusal)) from refusal
        except OSError as error:
            raise httpx2.ConnectError("The name was not found.", request=request) from error
        for address in others:
            try:
                return self._send(request, address)
            except (httpx2.ConnectError, httpx2.ConnectTimeout):
                continue
        return self._send(request, last)

    def close(self) -> None:
        self._inner.close()

    def _send(self, request: httpx2.Request, address: str) -> httpx2.Response:
        url, headers = request.url, request.headers.copy()
        # A mapping's own Host header could reach another site on the same server.
        headers["Host"] = url.netloc.decode()
        pinned = httpx2.Request(
            request.method,
            url.copy_with(host=address),
            headers=headers,
            stream=request.stream,
            extensions={**request.extensions, "sni_hostname": url.raw_host.decode()},
        )
        return self._inner.handle_request(pinned)


def transport_for(hosts: AllowedHosts | None) -> PinnedTransport | None:
    return PinnedTransport(hosts) if hosts else None
