"""A chat completions endpoint that answers at once, so that a benchmark times only its clients."""

import json
from collections.abc import Callable

from devices.practice import loopback


class ChatMock(loopback.Server):
    """`answer` gives the reply to a request's last message."""

    def __init__(self, answer: Callable[[str], str]) -> None:
        self.answer, self.asked = answer, list[str]()
        super().__init__(0, _Handler)
        self.url += "/v1"


class _Handler(loopback.Handler):
    server: ChatMock
    protocol_version = "HTTP/1.1"
    # Head and body leave in one write.
    wbufsize = -1

    def do_GET(self) -> None:  # noqa: N802
        self.answer(200, loopback.JSON, b'{"object": "list", "data": []}')

    def do_POST(self) -> None:  # noqa: N802
        request = json.loads(self.body(2**20))
        self.server.asked.append(question := request["messages"][-1]["content"])
        message = {"role": "assistant", "content": self.server.answer(question)}
        streams = request.get("stream")
        choice = {"index": 0, "delta" if streams else "message": message, "finish_reason": "stop"}
        reply = {
            "id": "mock",
            "object": "chat.completion.chunk" if streams else "chat.completion",
            "created": 0,
            "model": request["model"],
            "choices": [choice],
            "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
        }
        if streams:
            events = f"data: {json.dumps(reply)}\n\ndata: [DONE]\n\n"
            self.answer(200, {"Content-Type": "text/event-stream"}, events.encode())
        else:
            self.answer(200, loopback.JSON, json.dumps(reply).encode())
