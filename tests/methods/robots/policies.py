"""Policies for the simulator's tests: the practice one in its own process, and faulty ones."""

import re
import subprocess
import threading
from contextlib import contextmanager, suppress
from functools import cache

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from devices.adapters.contract import Connection, Job
from evaluations import packs
from methods.robots.adapters.simulator import Simulator, wire
from tests.server import GRADELAB

BLIND = {"images": False, "detections": True, "video": False}


class Watcher:
    def __init__(self):
        self.pictures = []

    def picture(self, png):
        self.pictures.append(png)

    def alive(self):
        pass


@cache
def tasks():
    return {case.key: case for case in packs.load_cases("ydt-6770") if case.scene}


def trial(url, task, condition="baseline", *, mode="static", seed=1, watcher=None, **options):
    adapter = Simulator(Connection(url=url, options={**BLIND, **options}))
    case = tasks()[task] if isinstance(task, str) else task
    labels = {"condition": condition, "mode": mode}
    job = Job(time_limit=case.time_limit, case=case, labels=labels, seed=seed)
    return adapter.run(job, watcher or Watcher())


@contextmanager
def practice_policy(*options):
    command = [*GRADELAB, "practice-policy", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"ws://[\d.]+:\d+", process.stdout.readline())[0]
        finally:
            process.kill()


@contextmanager
def server(handler, **options):
    def handle(connection):
        with suppress(ConnectionClosed):
            handler(connection)

    with serve(handle, "127.0.0.1", 0, max_size=None, **options) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"ws://127.0.0.1:{running.socket.getsockname()[1]}"


def answering(answer):
    """Answers with `answer(observation)`: a frame, a message to pack, or None for silence."""

    def handler(connection):
        connection.send(wire.pack({}))
        for frame in connection:
            reply = answer(wire.unpack(frame))
            if reply is not None:
                connection.send(reply if isinstance(reply, str | bytes) else wire.pack(reply))

    return server(handler)
