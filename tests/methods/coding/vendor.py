"""An endpoint that sends what vendors' services send, chunk by chunk."""

import json
import time

from devices.practice import loopback


def chunk(finish=None, **delta):
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


def said(text, finish="stop"):
    return [chunk(content=text), chunk(finish)]


class Vendor(loopback.Server):
    """`script(request)` gives (status, body), or chunks with pauses in seconds between them."""

    def __init__(self, script):
        self.script = script
        super().__init__(0, _Handler)
        self.url += "/v1"


class _Handler(loopback.Handler):
    def do_GET(self):  # noqa: N802
        self.answer(404, {"Content-Length": "0"}, b"")

    def do_POST(self):  # noqa: N802
        reply = self.server.script(json.loads(self.body(2**20)))
        if isinstance(reply, tuple):
            body = json.dumps(reply[1]).encode()
            return self.answer(reply[0], {**loopback.JSON, "Content-Length": str(len(body))}, body)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Connection", "close")
        self.end_headers()
        for part in reply:
            if isinstance(part, float):
                time.sleep(part)
            else:
                self.wfile.write(f"data: {json.dumps(part)}\n\n".encode())
                self.wfile.flush()
        return None
