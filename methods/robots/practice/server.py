"""The practice policy's websocket server. Each connection is one trial."""

import threading
from contextlib import suppress
from typing import Self

import numpy as np
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import ServerConnection, serve

from devices.practice.loopback import HOST, taking
from methods.robots.adapters.simulator import wire
from methods.robots.practice.arm import ArmScript
from methods.robots.practice.base import BaseScript
from methods.robots.practice.perception import Observation


class Script:
    """The policy for one trial. If `idle`, it answers properly and does nothing."""

    def __init__(self, idle: bool = False) -> None:
        self._idle = idle
        self._script: ArmScript | BaseScript | None = None

    def act(self, observation: Observation) -> np.ndarray:
        if self._script is None:
            kind = ArmScript if observation["robot"] == "arm" else BaseScript
            self._script = kind({**observation, "prompt": ""} if self._idle else observation)
        return self._script.act(observation)


class PracticePolicy:
    """Serves on this computer for the length of a `with` block."""

    def __init__(self, port: int = 0, idle: bool = False) -> None:
        self._idle = idle
        with taking(port):
            self._server = serve(self._answer, HOST, port, compression=None, max_size=2**25)
        self.url = f"ws://{HOST}:{self._server.socket.getsockname()[1]}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_details: object) -> None:
        self._server.shutdown()

    def _answer(self, connection: ServerConnection) -> None:
        script = Script(self._idle)
        with suppress(ConnectionClosed):
            name = "GradeLab practice policy" + " (idle)" * self._idle
            connection.send(wire.pack({"name": name, "gradelab_practice": True}))
            while True:
                frame = connection.recv(decode=False)
                try:
                    connection.send(wire.pack({"actions": script.act(wire.unpack(frame))}))
                except (LookupError, TypeError, ValueError) as error:
                    connection.send(f"This is not an observation from GradeLab: {error!r}")
                    return
