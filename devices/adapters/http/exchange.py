"""One request to a service: what its faults mean, and limits on time and size."""

import socket
import ssl
import time
from collections.abc import Callable
from dataclasses import dataclass

import httpx2

from common.errors import gettext as _
from devices.adapters.contract import DeviceError, Outage
from devices.adapters.http.mapping import Options
from devices.adapters.retrying import Busy, retried, retry_after, timeout

# Proxies and clouds add their own codes above 505.
_PASSING_FAULTS = {408, 425, 429, *range(500, 600)} - {501, 505}
_FIRST_WAIT = 0.25


@dataclass(frozen=True)
class Response:
    # None where it was too large.
    content: bytes | None
    simulated: bool
    # Of the try that succeeded: waiting to retry is not the product's time.
    seconds: float


def exchange(
    client: httpx2.Client, request: httpx2.Request, options: Options, alive: Callable[[], None]
) -> Response:
    return retried(
        lambda: _send(client, request, options),
        alive,
        time_limit=options.timeout_seconds,
        late=_late(),
        retries=options.retries,
        first_wait=_FIRST_WAIT,
        longest_wait=options.longest_wait,
    )


def _send(client: httpx2.Client, request: httpx2.Request, options: Options) -> Response:
    limit = options.timeout_seconds
    request.extensions["timeout"] = timeout(limit).as_dict()
    began, content = time.monotonic(), bytearray()
    try:
        response = client.send(request, stream=True)
        try:
            _require_success(response)
            for chunk in response.iter_raw():
                content += chunk
                if len(content) > options.most_bytes:
                    break
                if time.monotonic() - began > limit:
                    raise _late()
        finally:
            response.close()
    except httpx2.ReadTimeout:
        raise _late() from None
    except httpx2.LocalProtocolError:
        raise DeviceError(_("A header cannot be sent. Check the headers and the key.")) from None
    except httpx2.TransportError as error:
        if _is_wrong_address(error):
            message = _("The service's name is unknown, or its certificate is not trusted.")
            raise DeviceError(message) from None
        # Not the error's own words, which can quote the address with its key.
        raise Busy(_("The service cannot be reached (%s).") % type(error).__name__) from None
    simulated = "GradeLab-Simulated" in response.headers
    whole = bytes(content) if len(content) <= options.most_bytes else None
    return Response(whole, simulated, time.monotonic() - began)


def _is_wrong_address(error: BaseException | None) -> bool:
    while error and not isinstance(error, socket.gaierror | ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None and getattr(error, "errno", None) != socket.EAI_AGAIN


def _require_success(response: httpx2.Response) -> None:
    status = response.status_code
    if status in _PASSING_FAULTS:
        pause = retry_after(response.headers.get("Retry-After", ""))
        raise Busy(_("The service answered HTTP %d.") % status, pause)
    if status in (401, 403, 407):
        raise DeviceError(_("The service refused access. Check its key."))
    if response.has_redirect_location:
        raise DeviceError(_("The server redirects elsewhere. Enter its final address."))
    if not response.is_success:
        message = _("The service answered HTTP %d. Check the address and the request mapping.")
        raise DeviceError(message % status)
    # Unpacking would get round the limit on size.
    if response.headers.get("Content-Encoding", "identity").lower() != "identity":
        raise DeviceError(_("The service compresses its replies, though it was asked not to."))


def _late() -> Outage:
    # Not sent again here: the session may already hold the turn.
    return Outage(_("The service did not answer before the timeout."))
