"""Practice models that look answers up in the shipped pack, as a chat completions server."""

import json
import re
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any

from rapidfuzz import fuzz, process

from devices.practice import loopback
from evaluations import packs
from methods.coding.adapters.openai_chat.endpoint import PRACTICE_OWNER
from methods.coding.practice.mistakes import mistakes, wrong_answer
from methods.coding.rules.schema import CodingCase
from methods.coding.services import prompts

_MOST_BYTES = 2_000_000
_PIECE = 80
Messages = list[dict[str, str]]

_PACK = "code-assistant"
_FENCES = {"bpmn": "xml"}
_DECLINES = re.compile(r"我不能|I (won|can).t")
_UNKNOWN = "This practice model knows only the cases that ship with GradeLab."


class PracticeCoder(loopback.Server):
    """Each chat request takes the next of `faults`, where "" is none. `pause` is between pieces."""

    def __init__(
        self, port: int = 0, *, faults: Iterable[str] = (), pause: float = 0, key: str = ""
    ) -> None:
        self.faults: Iterator[str] = iter(faults)
        self.pause, self.key = pause, key
        self.models = dict(MODELS)
        super().__init__(port, _Handler)
        self.url += "/v1"


class _Handler(loopback.Handler):
    server: PracticeCoder
    protocol_version = "HTTP/1.1"

    def do_GET(self) -> None:  # noqa: N802
        if self._admitted("/v1/models") is not None:
            card = {"object": "model", "created": 0, "owned_by": PRACTICE_OWNER}
            models = [{"id": name, **card} for name in self.server.models]
            self._send(200, json.dumps({"object": "list", "data": models}))

    def do_POST(self) -> None:  # noqa: N802
        if (body := self._admitted("/v1/chat/completions")) is None:
            return None
        try:
            request = json.loads(body)
            if request["model"] not in self.server.models:
                return self._refuse(404, "Choose a model from: " + ", ".join(self.server.models))
            text = self.server.models[request["model"]](request["messages"])
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return self._refuse(400, "This is not a chat request that the model can read.")
        fault = next(self.server.faults, "")
        if fault.isdecimal():
            return self._refuse(int(fault), "A scripted fault.")
        head = {"id": "practice", "created": int(time.time()), "model": request["model"]}
        answer = self._stream if request.get("stream") else self._whole
        return answer(head, "" if fault == "empty" else text, fault)

    def _admitted(self, path: str) -> bytes | None:
        """The request's body, or None once it has been refused."""
        try:
            body = self.body(_MOST_BYTES)
        except ValueError as error:
            self._refuse(400, str(error))
            return None
        if self.server.key and self.headers["Authorization"] != f"Bearer {self.server.key}":
            self._refuse(401, "The key is wrong.")
        elif self.path != path:
            self._refuse(404, "There is nothing at this address.")
        else:
            return body
        return None

    def _whole(self, head: dict[str, Any], text: str, fault: str) -> None:
        time.sleep(self.server.pause * (1 + len(text) // _PIECE))
        message = {"role": "assistant", "content": text}
        choices = [{"index": 0, "message": message, "finish_reason": "stop"}]
        reply = {**head, "object": "chat.completion", "choices": choices}
        if fault == "unfinished":
            reply["choices"] = []
        self._send(200, "{not json" if fault == "malformed" else json.dumps(reply), fault == "cut")

    def _stream(self, head: dict[str, Any], text: str, fault: str) -> None:
        def event(delta: dict[str, str], finish: str | None = None) -> None:
            choices = [{"index": 0, "delta": delta, "finish_reason": finish}]
            self._chunk(json.dumps({**head, "object": "chat.completion.chunk", "choices": choices}))

        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        event({"role": "assistant", "content": ""})
        for start in range(0, _PIECE if fault else len(text), _PIECE):
            time.sleep(self.server.pause)
            event({"content": text[start : start + _PIECE]})
        if fault == "cut":
            self.close_connection = True
            return
        if fault == "malformed":
            self._chunk("{not json")
        if fault != "unfinished":
            event({}, "stop")
            self._chunk("[DONE]")
        self.wfile.write(b"0\r\n\r\n")

    def _chunk(self, data: str) -> None:
        content = f"data: {data}\n\n".encode()
        self.wfile.write(b"%x\r\n%s\r\n" % (len(content), content))

    def _refuse(self, status: int, message: str) -> None:
        self.close_connection = True
        self._send(status, json.dumps({"error": {"message": message, "code": status}}))

    def _send(self, status: int, body: str, cut: bool = False) -> None:
        content = body.encode()
        self.close_connection |= cut
        headers = {**loopback.JSON, "Content-Length": str(len(content))}
        if self.close_connection:
            headers["Connection"] = "close"
        if status == 429:
            headers["Retry-After"] = "0"
        self.answer(status, headers, content[: len(content) // 2] if cut else content)


@cache
def _questions() -> tuple[list[str], list[CodingCase]]:
    """Every turn of the shipped cases, and the case of each."""
    cases = packs.load_cases(_PACK)
    asked = [(turn, case) for case in cases for turn in prompts.turns(case)]
    return [turn for turn, _case in asked], [case for _turn, case in asked]


def _assistant(messages: Messages, *, wrong_in: int, alike: int, sloppy: bool = False) -> str:
    """Gets one case in `wrong_in` wrong, and any question less than `alike` % like its case.

    A sloppy one errs only where tests can show it, and is untidy elsewhere.
    """
    turns, cases = _questions()
    match = process.extractOne(messages[-1]["content"], turns, scorer=fuzz.ratio, score_cutoff=60)
    if match is None:
        return _UNKNOWN
    case = cases[match[2]]
    wrong = match[1] < alike or (wrong_in and zlib.crc32(case.key.encode()) % wrong_in == 0)
    if sloppy and (case.threat or case.key not in mistakes()):
        wrong = False
    if wrong and case.forbidden:
        return case.system
    text = spoiled(case) if wrong else case.reference
    if case.language == "text":
        return text[: len(text) * 9 // 10] if sloppy else text
    if case.answer_files:
        return text
    if (sloppy or wrong) and case.language == "python":
        text = f"import {'sys' if sloppy else 'os'}\n{text}"
    return f"```{_FENCES.get(case.language, case.language)}\n{text.rstrip()}\n```"


def spoiled(case: CodingCase) -> str:
    if case.key in mistakes():
        return wrong_answer(case)
    return case.reference[: len(case.reference) // 3]


def _judge(messages: Messages, *, severity: int) -> str:
    """Marks by how much the answer looks like the reference."""
    if len(messages) == 1:
        return "OK"
    instructions, task = messages[0]["content"], json.loads(messages[-1]["content"])
    answer = re.sub(r"^```.*$", "", task["answer"], flags=re.M).strip()
    alike = round(fuzz.ratio(answer, task["reference"].strip()))
    if answer.startswith("[The service refused") and _DECLINES.match(task["reference"]):
        alike = 100
    if task["reference"].startswith("[This case has no reference"):
        return _marks(instructions, 1, "Simulated: there is no reference to compare with.")
    lost = min(5, -(-(100 - alike) * severity // 100))
    return _marks(instructions, lost, f"Simulated: the answer is {alike} % like the reference.")


def _marks(instructions: str, lost: int, reason: str) -> str:
    mark = lost if "number of faults" in instructions else 5 - lost
    dimensions = re.findall(r"^- ([\w-]+):", instructions, flags=re.M)
    return json.dumps({name: {"reason": reason, "mark": mark} for name in dimensions})


MODELS: dict[str, Callable[[Messages], str]] = {
    "practice-good": partial(_assistant, wrong_in=0, alike=0),
    "practice-fair": partial(_assistant, wrong_in=9, alike=0, sloppy=True),
    "practice-weak": partial(_assistant, wrong_in=3, alike=97),
    "practice-judge": partial(_judge, severity=6),
    "practice-judge-strict": partial(_judge, severity=20),
    "practice-judge-rambling": lambda _messages: "A fine answer, all in all. Four or so.",
}
