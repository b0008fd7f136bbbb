"""The WebDriver protocol, as far as the practice phone speaks it, and its HTTP server."""

import base64
import json
import uuid
from collections import deque
from collections.abc import Callable
from typing import Any

from common.errors import Refusal
from devices.adapters.appium import tree
from devices.adapters.appium.profile import Locator
from devices.practice import display, loopback
from devices.practice.handset import Handset
from devices.practice.mobile import Commands, WebDriverError, invalid

Answer = Callable[[str, list[str], dict[str, Any]], Any]
_MOST_BYTES = 100_000_000
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_CAPABILITIES = {
    "platformName": "Android",
    "platformVersion": "15",
    "automationName": "UiAutomator2",
    "deviceManufacturer": "GradeLab",
    "deviceModel": "practice phone (simulated)",
    "gradelab:simulated": True,
}


class WebDriver:
    def __init__(self, phone: Handset, recording: bytes) -> None:
        self._phone = phone
        self._mobile = Commands(phone, recording)
        # Bounded, since a killed worker never ends its session.
        self.sessions: deque[str] = deque(maxlen=100)

    def answer(self, method: str, path: list[str], body: dict[str, Any]) -> Any:
        match method, path:
            case "GET", ["status"]:
                return {"ready": True, "message": "GradeLab's simulated practice phone"}
            case "POST", ["session"]:
                self.sessions.append(str(uuid.uuid4()))
                return {"sessionId": self.sessions[-1], "capabilities": _CAPABILITIES}
            case _, ["session", session, *_] if session not in self.sessions:
                raise WebDriverError(404, "invalid session id", "The session has ended")
            case "DELETE", ["session", session]:
                return self.sessions.remove(session)
            case "GET", ["session", _, "source"]:
                return display.source(display.widgets(self._phone))
            case "GET", ["session", _, "screenshot"]:
                return base64.b64encode(display.picture(display.widgets(self._phone))).decode()
            case "POST", ["session", _, "execute", "sync"] if body["script"] == "gradelab: hear":
                self._phone.hear(str(body["args"][0]["text"]))
                return None
            case "POST", ["session", _, "execute", "sync"]:
                return self._mobile(body["script"], next(iter(body["args"]), {}))
            case "POST", ["session", _, "elements"]:
                return self._find(body)
            case "POST", ["session", _, "element"]:
                if not (found := self._find(body)):
                    raise WebDriverError(404, "no such element", "Nothing matches the locator")
                return found[0]
            case "GET", ["session", _, "element", key, "text"]:
                return self._widget(key).text
            case "POST", ["session", _, "element", key, "click"]:
                tap = self._widget(key).tap
                return tap() if tap else None
            case "POST", ["session", _, "element", key, "clear" | "value" as action]:
                if self._widget(key).kind != "EditText":
                    raise WebDriverError(400, "invalid element state", "It takes no text")
                self._phone.draft = str(body["text"]) if action == "value" else ""
                return None
        raise WebDriverError(404, "unknown command", "The practice phone has no such route")

    def _find(self, body: dict[str, Any]) -> list[dict[str, str]]:
        if body["using"] == "text":
            raise invalid("UiAutomator2 has no locator strategy 'text'")
        shown = display.widgets(self._phone)
        found = tree.find(display.tree(shown), Locator(by=body["using"], value=body["value"]))
        return [
            {_ELEMENT: shown[int(node.get("index"))].key} for node in found if node.get("index")
        ]

    def _widget(self, key: str) -> display.Widget:
        for widget in display.widgets(self._phone):
            if widget.key == key:
                return widget
        raise WebDriverError(404, "stale element reference", "The element has left the screen")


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
