"""What the practice devices' servers share. They listen on the loopback address alone."""

import socket
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from common.errors import Refusal
from common.errors import gettext as _

HOST = "127.0.0.1"
JSON = {"Content-Type": "application/json"}


@contextmanager
def taking(port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(_("Port %s is not free. Choose another.") % port) from error


class Server(ThreadingHTTPServer):
    """Serves from its making until `stop`, or the end of its `with` block."""

    request_queue_size = 256

    def __init__(self, port: int, handler: type["Handler"]) -> None:
        with taking(port):
            super().__init__((HOST, port), handler)
        self.url = f"http://{HOST}:{self.server_port}"
        self.clients: set[socket.socket] = set()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_exception: object) -> None:
        self.stop()

    def stop(self) -> None:
        self.shutdown()
        self.server_close()
        for client in list(self.clients):
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)


class Handler(BaseHTTPRequestHandler):
    server: Server
    disable_nagle_algorithm = True

    def handle(self) -> None:
        self.server.clients.add(self.connection)
        # A client may time out or be killed at any moment.
        with suppress(OSError):
            super().handle()
        self.server.clients.discard(self.connection)

    def body(self, most: int) -> bytes:
        """Raises `ValueError` for a request that is too long, or comes from a web page."""
        length = self.headers.get("Content-Length", "0")
        # Only a browser sends Origin, and no web page has business here.
        if not length.isdecimal() or int(length) > most or "Origin" in self.headers:
            self.close_connection = True
            raise ValueError(f"Send at most {most} bytes, and not from a web page")
        return self.rfile.read(int(length))

    def answer(self, status: int, headers: Mapping[str, str], body: bytes = b"") -> None:
        self.send_response(status)
        for name, value in {"Content-Length": str(len(body)), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass
