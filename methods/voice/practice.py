"""A simulated voice assistant over HTTP. It looks up the nearest case that it has been taught."""

import json
import threading
import time
import zlib
from collections import OrderedDict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Self

from rapidfuzz import fuzz, process

from devices.practice import loopback
from evaluations import packs
from methods.voice.rules.schema import VoiceCase

# Where `gradelab practice-assistant` serves by default.
PORT = 4726

# The HTTP adapter's mapping for it.
OPTIONS: dict[str, Any] = {
    "body": {"text": "{text}", "session": "{session}"},
    "reply": {
        "text": "speech",
        "intent": "nlu.intents",
        "slots": "nlu.slots",
        "action": "action",
        "candidates": "nlu.ranking",
    },
}
# The labels of the cases that each build has broken.
BUILDS: dict[str, list[dict[str, str]]] = {
    "1.0": [],
    "1.1": [{"skill_group": "navigation"}],
    "1.2": [{"semantic": "meaning/implied"}, {"semantic_group": "dialogue", "level": "L3"}],
}
# Every build gets this share of cases wrong, the same ones each time.
_WEAKNESS = {"easy": 0.01, "medium": 0.06, "hard": 0.16}
_SIMILAR = 70
_MOST_SESSIONS = 1000
_MOST_BYTES = 100_000


class PracticeAssistant:
    """Serves inside a `with` block. `per_second` makes it answer 429 beyond that rate."""

    def __init__(self, port: int = 0, build: str = "1.0", *, per_second: int = 0) -> None:
        self.build, self._port, self._per_second = build, port, per_second
        self._known: dict[str, VoiceCase] = {}
        self._sessions: OrderedDict[str, list[str]] = OrderedDict()
        self._second, self._served = 0, 0
        self._lock = threading.Lock()
        self.learn(c for c in packs.load_cases("voice-assistant") if isinstance(c, VoiceCase))

    def __enter__(self) -> Self:
        self._server = _Server(self._port, self)
        self.url = f"{self._server.url}/"
        return self

    def __exit__(self, *_exception: object) -> None:
        self._server.stop()

    def learn(self, cases: Iterable[VoiceCase]) -> None:
        for case in cases:
            for each in case.earlier:
                said = case.turns[: each.turn]
                opening = {**dict(each), "turns": said, "earlier": (), "answers": ()}
                del opening["turn"]
                # Where dialogues open alike, one that states the slots tells the most.
                known = self._known.get("\n".join(said))
                if known is None or (known.slots is None and not known.reject):
                    self._known["\n".join(said)] = case.model_copy(update=opening)
            self._known["\n".join(case.turns)] = case
        self._phrases = list(self._known)

    def admits(self) -> bool:
        with self._lock:
            now = int(time.monotonic())
            self._second, self._served = now, self._served + 1 if now == self._second else 1
            return not self._per_second or self._served <= self._per_second

    def hear(self, text: str, session: str) -> dict[str, Any]:
        with self._lock:
            turns = self._sessions[session] = [*self._sessions.get(session, [])[-19:], text]
            if len(self._sessions) > _MOST_SESSIONS:
                self._sessions.popitem(last=False)
        return self.answer(turns if session else [text])

    def answer(self, turns: Iterable[str]) -> dict[str, Any]:
        said = "\n".join(turns)
        nearest = process.extract(said, self._phrases, scorer=fuzz.ratio, limit=12)
        cases = [self._known[words] for words, _score, _place in nearest]
        ranking = list(dict.fromkeys(intent for case in cases for intent in case.intents))[:5]
        case, luck = cases[0], zlib.crc32(said.encode()) % 10_000 / 10_000
        if nearest[0][1] < _SIMILAR:
            return _reply("请继续说。", [], {}, "", ranking)
        broken = any(where.items() <= case.labels.items() for where in BUILDS[self.build])
        if broken or luck < _WEAKNESS.get(case.difficulty, 0):
            if case.slots and len(said) % 2:
                return _reply("好的。", list(case.intents), {}, case.action, ranking)
            wrong = next((i for i in ranking if i not in case.intents), "web_search")
            ranking = list(dict.fromkeys([wrong, *ranking]))[:5]
            return _reply("为你找到了这些。", [wrong], {}, "search", ranking)
        if case.reject:
            return _reply("", [], {}, "", [])
        details = "，".join([*(case.slots or {}).values(), *case.contains])
        speech = "好的，" + (case.answers[0] if case.answers else f"{details or '马上办'}。")
        return _reply(speech, list(case.intents), case.slots or {}, case.action, ranking)


def _reply(
    speech: str, intents: list[str], slots: dict[str, str], action: str, ranking: list[str]
) -> dict[str, Any]:
    nlu = {"intents": intents, "slots": slots, "ranking": ranking}
    return {"speech": speech, "nlu": nlu, "action": action}


class _Server(loopback.Server):
    def __init__(self, port: int, assistant: PracticeAssistant) -> None:
        self.assistant = assistant
        super().__init__(port, _Handler)


class _Handler(loopback.Handler):
    server: _Server

    def do_POST(self) -> None:  # noqa: N802
        status, answer = 400, {"error": "Send JSON with text, at most 100 kB, not from a web page"}
        headers = {**loopback.JSON, "GradeLab-Simulated": "yes"}
        with suppress(ValueError, KeyError, TypeError, RecursionError):
            body = json.loads(self.body(_MOST_BYTES))
            text, session = str(body["text"]), str(body.get("session", ""))
            if self.server.assistant.admits():
                status, answer = 200, self.server.assistant.hear(text, session)
            else:
                status, answer = 429, {"error": "Too many requests"}
                headers["Retry-After"] = "1"
        self.answer(status, headers, json.dumps(answer, ensure_ascii=False).encode())
