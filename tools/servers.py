"""Throwaway PostgreSQL and Redis servers, on loopback and free ports.

`python -m tools.servers COMMAND...` runs a command with DATABASE_URL and REDIS_URL set to them.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import psycopg
import redis


def postgresql_programs() -> Path | None:
    """Debian keeps the server's programs off the PATH."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return installed[-1].parent if installed else None


class Process:
    """A server that is ready inside a `with` block. It can be killed and started again."""

    def __init__(self, command: list[Any], ready: Callable[[], object], **options: Any) -> None:
        self._command, self._ready, self._options = command, ready, options

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        # Both servers take this as the order to stop at once, whoever is connected.
        self.stop(signal.SIGINT)

    def start(self) -> None:
        with tempfile.TemporaryFile("w+") as log:
            self._process = subprocess.Popen(self._command, stdout=log, stderr=log, **self._options)
            deadline = time.monotonic() + 60
            while self._process.poll() is None and time.monotonic() < deadline:
                try:
                    self._ready()
                    return
                except (psycopg.OperationalError, redis.RedisError):
                    time.sleep(0.05)
            self.stop(signal.SIGKILL)
            log.seek(0)
            raise RuntimeError(f"{self._command[0]} did not start:\n{log.read()}")

    def stop(self, how: signal.Signals) -> None:
        self._process.send_signal(how)
        self._process.wait()


@contextmanager
def running_redis() -> Iterator[tuple[str, Process]]:
    """It saves nothing, so a restart loses every message."""
    port, password = free_port(), secrets.token_hex(16)
    url = f"redis://:{password}@127.0.0.1:{port}/0"
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]

    def ready() -> None:
        with redis.Redis.from_url(url) as client:
            client.ping()

    with (
        tempfile.TemporaryDirectory(prefix="gradelab-redis-") as folder,
        Process([*command, "--requirepass", password], ready, cwd=folder) as server,
    ):
        yield url, server


@contextmanager
def running_postgresql(programs: Path) -> Iterator[str]:
    port, password = free_port(), secrets.token_hex(16)
    url = f"postgres://lab:{password}@127.0.0.1:{port}/postgres"
    with tempfile.TemporaryDirectory(prefix="gradelab-postgresql-") as folder:
        options: dict[str, Any] = {"cwd": folder}
        Path(folder, "password").write_text(password)
        # PostgreSQL refuses to run as root.
        if os.geteuid() == 0:
            options |= {"user": "postgres", "group": "postgres", "extra_groups": []}
            for path in (folder, Path(folder, "password")):
                shutil.chown(path, "postgres", "postgres")
        create = "--pgdata=data --username=lab --pwfile=password --auth=scram-sha-256 --no-sync"
        subprocess.run(
            [programs / "initdb", *create.split(), "--encoding=UTF8", "--no-locale"],
            check=True,
            stdout=subprocess.DEVNULL,
            **options,
        )
        # -F turns fsync off, and an empty -k the Unix socket.
        serve = ["-D", "data", "-h", "127.0.0.1", "-p", str(port), "-F", "-k", ""]
        with Process(
            [programs / "postgres", *serve], lambda: psycopg.connect(url).close(), **options
        ):
            yield url


def new_database(url: str, template: str = "template1") -> str:
    """The address of a new database on the same server: empty, or a copy of `template`."""
    name = f"lab_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{url.rpartition('/')[0]}/{name}"


def afresh() -> dict[str, str]:
    """This environment, for another lab: with an empty database, if it names PostgreSQL."""
    url = os.environ.get("DATABASE_URL")
    return {**os.environ, **({"DATABASE_URL": new_database(url)} if url else {})}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def main(command: list[str]) -> int:
    programs = postgresql_programs()
    if programs is None or not shutil.which("redis-server"):
        missing, required = "Redis" if programs else "PostgreSQL", bool(os.environ.get("CI"))
        print(f"{'FAILED' if required else 'SKIPPED'}: {missing} is not installed.")
        return int(required)
    # Exiting, unlike dying, stops the servers.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with running_postgresql(programs) as database, running_redis() as (broker, _server):
        servers = {"DATABASE_URL": database, "REDIS_URL": broker}
        return subprocess.run(command, env=os.environ | servers, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
