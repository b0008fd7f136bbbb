"""One request to a service: retries, Retry-After, and limits on time and size."""

import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import httpx

from accounts.errors import gettext as _
from devices.adapters.contract import DeviceError, Outage
from devices.adapters.http.mapping import Options

_PASSING_FAULTS = {408, 425, 429, 500, 502, 503, 504}
_CONNECT_SECONDS = 10
_FIRST_WAIT = 0.25
_POLL_SECONDS = 0.2


@dataclass(frozen=True)
class Response:
    # None where it was too large.
    content: bytes | None
    simulated: bool
    # Of the try that succeeded: waiting to retry is not the product's time.
    seconds: float


class _Passing(Exception):
    def __init__(self, fault: str, retry_after: float | None = None) -> None:
        super().__init__(fault)
        self.retry_after = retry_after


def exchange(
    client: httpx.Client,
    request: httpx.Request,
    options: Options,
    alive: Callable[[], None],
) -> Response:
    tried, limit = 0, options.timeout_seconds
    while True:
        try:
            return _watched(lambda: _send(client, request, options, limit), limit, alive)
        except _Passing as fault:
            # Jitter keeps a device's slots from all coming back at once.
            usual = min(_FIRST_WAIT * 2**tried * random.uniform(1, 1.5), options.longest_wait)
            pause = usual if fault.retry_after is None else fault.retry_after
            if tried == options.retries or pause > options.longest_wait:
                raise Outage(str(fault)) from None
        tried, until = tried + 1, time.monotonic() + pause
        while (left := until - time.monotonic()) > 0:
            alive()
            time.sleep(min(left, _POLL_SECONDS))


def retry_after(header: str) -> float | None:
    """Seconds to wait, from either of the header's forms (RFC 9110, 10.2.3)."""
    if header.strip().isdecimal():
        return float(header)
    try:
        then = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    return max(0.0, (then.replace(tzinfo=then.tzinfo or UTC) - datetime.now(UTC)).total_seconds())


def _watched(send: Callable[[], Response], limit: float, alive: Callable[[], None]) -> Response:
    """Sends in a thread, so that a cancelled run need not wait for a slow service."""
    pool = ThreadPoolExecutor(1)
    sending, deadline = pool.submit(send), time.monotonic() + limit + 1
    pool.shutdown(wait=False)
    while not wait([sending], _POLL_SECONDS).done:
        alive()
        if time.monotonic() > deadline:
            raise _late()
    return sending.result()


def _send(client: httpx.Client, request: httpx.Request, options: Options, limit: float) -> Response:
    timeout = httpx.Timeout(limit, connect=min(limit, _CONNECT_SECONDS))
    request.extensions["timeout"] = timeout.as_dict()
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
    except httpx.ReadTimeout:
        raise _late() from None
    except httpx.LocalProtocolError:
        raise DeviceError(_("A header cannot be sent. Check the headers and the key.")) from None
    except httpx.TransportError as error:
        # Not the error's own words, which can quote the address with its key.
        raise _Passing(_("The service cannot be reached (%s).") % type(error).__name__) from None
    simulated = "GradeLab-Simulated" in response.headers
    whole = bytes(content) if len(content) <= options.most_bytes else None
    return Response(whole, simulated, time.monotonic() - began)


def _require_success(response: httpx.Response) -> None:
    status = response.status_code
    if status in _PASSING_FAULTS:
        pause = retry_after(response.headers.get("Retry-After", ""))
        raise _Passing(_("The service answered HTTP %d.") % status, pause)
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
