"""A small rosbridge server with a robot behind it, written from the protocol's v2 operations."""

import json
import threading
import time
from contextlib import suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve


class RosServer:
    """After a start the robot does `acts`, one a tick: a status, `help`, `drop` or `mute`."""

    def __init__(self, prefix="/gradelab"):
        self.prefix, self.status, self.acts = prefix, "idle", ["running"] * 4 + ["done"]
        self.power = {"data": 50.0}
        self.obeys_stop = True
        self.received, self.headers, self._left = [], [], []
        self._server = serve(self._serve, "127.0.0.1", 0)
        self.url = f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self):
        self._server.shutdown()

    def orders(self):
        """`start` and `stop` as they came, without repeats of a stop."""
        names = [name for name, _message in self.received if name != "alive"]
        return [n for at, n in enumerate(names) if n == "start" or names[at - 1 : at] != [n]]

    def started(self):
        return [json.loads(message["data"]) for name, message in self.received if name == "start"]

    def _serve(self, socket):
        self.headers.append(socket.request.headers)
        advertised, subscribed = set(), set()

        def publish(name, message):
            if (topic := f"{self.prefix}/{name}") in subscribed:
                socket.send(json.dumps({"op": "publish", "topic": topic, "msg": message}))

        with suppress(ConnectionClosed):
            while True:
                time.sleep(0.01)
                with suppress(TimeoutError):
                    while True:
                        self._take(json.loads(socket.recv(0)), advertised, subscribed)
                act = self._left.pop(0) if self._left else None
                if act == "drop":
                    return
                if act == "help":
                    publish("intervention", {})
                elif act:
                    self.status = act
                if self.status != "mute":
                    publish("status", {"data": self.status})
                if self.power:
                    publish("power", self.power)

    def _take(self, frame, advertised, subscribed):
        topic = frame["topic"]
        if frame["op"] != "publish":
            {"advertise": advertised, "subscribe": subscribed}[frame["op"]].add(topic)
        elif topic in advertised and topic.startswith(self.prefix):
            name = topic.rpartition("/")[2]
            self.received.append((name, frame["msg"]))
            if name == "start":
                self._left = list(self.acts)
            elif name == "stop" and self.obeys_stop:
                self._left = []
                self.status = self.status if self.status == "fault" else "idle"
