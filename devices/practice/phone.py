"""A simulated phone that the real Appium client drives. docs/phones.md says what it can be told."""

import threading
from collections.abc import Iterable
from typing import Any, Self

from devices.adapters.appium import settings
from devices.adapters.appium.replies import fold
from devices.practice import lessons
from devices.practice.handset import APPS, ASSISTANT, PERMISSIONS, Behaviour, Handset, Mishap
from devices.practice.webdriver import Server, WebDriver

__all__ = ["PROFILE", "PracticePhone"]


def _by_id(name: str) -> dict[str, str]:
    return {"by": "id", "value": f"{ASSISTANT}:id/{name}"}


PROFILE: dict[str, Any] = {
    "package": ASSISTANT,
    "new_conversation": [_by_id("new")],
    **{name: _by_id(name) for name in ("input", "send", "reply", "busy")},
    "attach": [_by_id("attach"), {"by": "text", "value": "{file}"}],
    "apps": dict(APPS),
    "permissions": list(PERMISSIONS),
    # It shows when it is busy and acts at once, so there is little to wait for.
    "quiet_seconds": 0.02,
    "poll_seconds": 0.01,
    "check_seconds": 0.2,
    "network_seconds": 0.2,
}


class PracticePhone:
    """Serves inside a `with` block. Keywords are those of `behave`.

    It gives `recording`, if any, as its screen recording.
    """

    def __init__(
        self, port: int = 0, speed: float = 40, *, recording: bytes = b"", **how: Any
    ) -> None:
        self.handset = Handset(Behaviour(speed=speed, **how))
        self._driver = WebDriver(self.handset, recording)
        self._port = port
        self._lock = threading.Condition()

    def __enter__(self) -> Self:
        self._server = Server(self._port, self._answer)
        self.url = self._server.url
        return self

    def __exit__(self, *_exception: object) -> None:
        self._server.stop()
        self.behave(hang=False)

    def behave(self, **how: Any) -> None:
        """Change `speed`, `delay`, `wrong`, `hang`, `stay_online`, `captive`, `shell`, `locked`."""
        with self._lock:
            self.handset.behaviour = Behaviour(**{**self.handset.behaviour.model_dump(), **how})
            self._lock.notify_all()

    def inject(self, kind: str, at: str = "", times: int | None = 1) -> None:
        """Have a pop-up or another `Mishap` at utterances that contain `at`. They queue."""
        mishap = Mishap.model_validate({"kind": kind, "at": at, "times": times})
        with self._lock:
            self.handset.mishaps.append(mishap)

    def hear(self, text: str) -> None:
        """Tell it what was said aloud."""
        with self._lock:
            self.handset.hear(text.strip())

    def teach(self, text: str, **answer: Any) -> None:
        """Answer `text` with this `reply`, `app` (a role), `elements` and `settings`."""
        lesson, said = lessons.Lesson(**answer), fold(text)
        for name, value in lesson.settings.items():
            settings.number(name, value)
        with self._lock:
            known = self.handset.lessons
            known |= {key: lesson for key in [*known, (said,)] if key[-1] == said}

    def learn(self, cases: Iterable[Any]) -> None:
        """Learn to pass these cases, as it does the shipped ones."""
        learnt = lessons.learn(cases)
        with self._lock:
            self.handset.lessons |= learnt

    def state(self) -> dict[str, Any]:
        with self._lock:
            phone = self.handset
            phone.catch_up()
            return {
                "simulated": True,
                "behaviour": phone.behaviour.model_dump(),
                "online": phone.online,
                "front": phone.front,
                "popup": phone.popup,
                "settings": dict(phone.settings),
                "granted": sorted(phone.granted),
                "files": sorted(phone.files),
                "heard": list(phone.heard),
                "sessions": len(self._driver.sessions),
            }

    def end_sessions(self) -> None:
        """As when Appium is restarted."""
        with self._lock:
            self._driver.sessions.clear()

    def _answer(self, method: str, path: list[str], body: dict[str, Any]) -> Any:
        match method, path:
            case "GET", ["practice", "state"]:
                return self.state()
            case "GET", ["practice", "profile"]:
                return PROFILE
            case "POST", ["practice", "behave" | "inject" | "hear" | "teach" as order]:
                return getattr(self, order)(**body)
        with self._lock:
            self._lock.wait_for(lambda: not self.handset.behaviour.hang)
            self.handset.catch_up()
            return self._driver.answer(method, path, body)
