"""The adapter that the run engine holds."""

import base64
import json
import uuid
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, ClassVar

import httpx2

from common.errors import gettext as _
from devices.adapters.contract import Connection, DeviceError, Outage, Remote, Reply, Watcher
from devices.adapters.http import mapping
from devices.adapters.http.exchange import Response, exchange
from devices.adapters.retrying import certificates


class HttpService(Remote):
    # The device's own capacity bounds the requests in flight.
    most_at_once: ClassVar[int] = 32
    Options = mapping.Options
    options: mapping.Options

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._client = httpx2.Client(verify=certificates(), trust_env=False)
        self._greeting: tuple[Response, Reply] | None = None

    def check(self) -> str:
        _response, reply = self._greet()
        if fault := reply.fields.get("fault"):
            raise DeviceError(fault)
        found = {"seconds": reply.seconds, "text": " ".join(reply.text.split())[:80]}
        return _("It answered in %(seconds)s s: “%(text)s”") % found

    def is_simulated(self) -> bool:
        return self._greet()[0].simulated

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
        response = exchange(self._client, self._request(values), options, alive)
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
            url = httpx2.URL(self.connection.url).copy_merge_params(_texts(options.query, values))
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
