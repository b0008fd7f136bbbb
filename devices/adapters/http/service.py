"""The adapter, and its requests: what their faults mean, and limits on time and size."""

import base64
import json
import socket
import ssl
import time
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, ClassVar

import httpx2

from common.errors import gettext as _
from devices.adapters.contract import Connection, DeviceError, Outage, Remote, Reply, Watcher
from devices.adapters.http import mapping
from devices.adapters.http.mapping import Options
from devices.adapters.pinning import transport_for
from devices.adapters.retrying import Busy, certificates, retried, retry_after, timeout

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


class HttpService(Remote):
    # The device's own capacity bounds the requests in flight.
    most_at_once: ClassVar[int] = 32
    Options = mapping.Options
    options: mapping.Options

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._client = httpx2.Client(
            verify=certificates(), trust_env=False, transport=transport_for(connection.hosts)
        )
        self._greeting: tuple[Response, Reply] | None = None
        self._last: Response | None = None
        self._url: httpx2.URL | None = None

    def check(self) -> str:
        _response, reply = self._greet()
        if fault := reply.fields.get("fault"):
            raise DeviceError(fault)
        found = {"seconds": reply.seconds, "text": " ".join(reply.text.split())[:80]}
        return _("It answered in %(seconds)s s: “%(text)s”") % found

    def is_simulated(self) -> bool:
        return (self._last or self._greet()[0]).simulated

    def ask(self, turns: Sequence[str], watcher: Watcher) -> list[Reply]:
        self._client.cookies.clear()
        session, replies = uuid.uuid4().hex, []
        history: list[dict[str, str]] = []
        for turn in turns:
            _response, reply = self._say(turn, session, history, self.options, watcher.alive)
            session = reply.fields.pop("session", "") or session
            history += [
                {"role": "user", "content": turn},
                {"role": "assistant", "content": reply.text},
            ]
            replies.append(reply)
        return replies

    def close(self) -> None:
        self._client.close()

    def _greet(self) -> tuple[Response, Reply]:
        if self._greeting is None:
            # Someone may be waiting for the answer.
            brief = self.options.model_copy(update={"retries": min(self.options.retries, 2)})
            self._greeting = self._say(brief.greeting, uuid.uuid4().hex, [], brief, lambda: None)
        return self._greeting

    def _say(
        self,
        text: str,
        session: str,
        history: list[dict[str, str]],
        options: mapping.Options,
        alive: Callable[[], None],
    ) -> tuple[Response, Reply]:
        values = {
            "text": text,
            "session": session,
            "turn": len(history) // 2 + 1,
            "history": history,
            "credentials": self.connection.credentials,
        }
        response = self._last = exchange(self._client, self._request(values), options, alive)
        parts = self._parts(response)
        if parts.pop("error", ""):
            raise Outage(_("The service reported an error of its own."))
        seconds = Decimal(f"{response.seconds:.3f}")
        return response, Reply(text=parts.pop("text", ""), seconds=seconds, fields=parts)

    def _request(self, values: dict[str, Any]) -> httpx2.Request:
        options = self.options
        try:
            headers = httpx2.Headers(self._authorisation())
            headers.update(_texts(options.headers, values))
            headers["Accept-Encoding"] = "identity"
            url = self._url = self._url or httpx2.URL(self.connection.url)
            if options.query:
                url = url.copy_merge_params(_texts(options.query, values))
            body = None if options.method == "GET" else mapping.fill(options.body, values)
            return self._client.build_request(options.method, url, headers=headers, json=body)
        except (httpx2.InvalidURL, ValueError):
            message = _("The request cannot be made. Check the address; headers take ASCII only.")
            raise DeviceError(message) from None

    def _authorisation(self) -> dict[str, str]:
        secret, options = self.connection.credentials, self.options
        if not secret or "{credentials}" in str([options.headers, options.query, options.body]):
            return {}
        basic = "Basic " + base64.b64encode(secret.encode()).decode()
        return {"Authorization": basic if ":" in secret else f"Bearer {secret}"}

    def _parts(self, response: Response) -> dict[str, Any]:
        if response.content is None:
            return {"fault": _("The reply is larger than %d bytes.") % self.options.most_bytes}
        try:
            return mapping.read_parts(self.options, self._hide(json.loads(response.content)))
        except (ValueError, RecursionError):
            return {"fault": _("The reply is not JSON.")}

    def _hide(self, part: Any) -> Any:
        """A service may echo its key, which must not enter the evidence."""
        if isinstance(part, dict):
            return {name: self._hide(value) for name, value in part.items()}
        if isinstance(part, list):
            return [self._hide(value) for value in part]
        secret = self.connection.credentials
        return part.replace(secret, "…") if isinstance(part, str) and len(secret) >= 8 else part


def _texts(templates: dict[str, str], values: dict[str, Any]) -> dict[str, str]:
    return {name: mapping.as_text(value) for name, value in mapping.fill(templates, values).items()}
