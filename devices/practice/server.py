"""The practice phone's server: JSON over HTTP, with errors in WebDriver's form."""

import json
from collections.abc import Callable
from typing import Any

from common.errors import Refusal
from devices.practice import loopback
from devices.practice.mobile import WebDriverError, invalid

Answer = Callable[[str, list[str], dict[str, Any]], Any]
_MOST_BYTES = 100_000_000


class Server(loopback.Server):
    def __init__(self, port: int, answer: Answer) -> None:
        self.answer = answer
        super().__init__(port, _Handler)


class _Handler(loopback.Handler):
    server: Server
    protocol_version = "HTTP/1.1"

    def _serve(self) -> None:
        status = 200
        try:
            value = self.server.answer(self.command, self.path.strip("/").split("/"), self._body())
        except WebDriverError as error:
            status, value = error.status, {"error": error.error, "message": str(error)}
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError, Refusal) as error:
            status, value = 400, {"error": "invalid argument", "message": str(error)}
        self.answer(status, loopback.JSON, json.dumps({"value": value}).encode())

    def _body(self) -> dict[str, Any]:
        if not isinstance(body := json.loads(self.body(_MOST_BYTES) or "{}"), dict):
            raise invalid("Send a JSON object")
        return body

    do_GET = do_POST = do_DELETE = _serve  # noqa: N815
