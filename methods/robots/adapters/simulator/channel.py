"""A websocket on the caller's thread, on which every wait has a deadline.

The blocking client of `websockets` cannot time out while it sends, and its asyncio client costs
more than the physics. So this drives that library's protocol over a plain socket. It follows no
redirect and uses no proxy: the key and the lab's scenes go to the registered address alone.
"""

import socket
import ssl
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from websockets.client import ClientProtocol
from websockets.exceptions import WebSocketException
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from methods.robots.adapters.simulator.waiting import Wait

MOST_BYTES = 4 * 2**20
_SECONDS_BETWEEN_SIGNS_OF_LIFE = 0.2
_MOST_SECONDS_TO_CONNECT = 10


class Channel:
    """Its methods raise `OSError`, of which `TimeoutError` is one, or `WebSocketException`."""

    def __init__(self, url: str, alive: Callable[[], None]) -> None:
        self._address, self._alive = parse_uri(url), alive
        self._protocol = ClientProtocol(self._address, max_size=MOST_BYTES)
        self._frames: deque[Frame] = deque()
        self._socket: socket.socket | None = None

    def open(self, headers: dict[str, str], wait: Wait) -> None:
        address = self._address
        self._socket = socket.create_connection(
            (address.host, address.port), _MOST_SECONDS_TO_CONNECT
        )
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        if address.secure:
            context = ssl.create_default_context()
            self._socket = context.wrap_socket(self._socket, server_hostname=address.host)
        request = self._protocol.connect()
        request.headers.update(headers)
        self._protocol.send_request(request)
        while self._protocol.state is State.CONNECTING:
            self._read(wait)
            if self._protocol.handshake_exc:
                raise self._protocol.handshake_exc

    def send(self, message: bytes, wait: Wait) -> None:
        self._protocol.send_binary(message)
        self._write(wait)

    def receive(self, wait: Wait) -> str | bytes:
        parts: list[Frame] = []
        while not (parts and parts[-1].fin):
            if self._frames:
                parts.append(self._frames.popleft())
            elif self._protocol.close_sent:
                raise ConnectionError(str(self._protocol.close_sent))
            else:
                self._read(wait)
        message = b"".join(part.data for part in parts)
        return message.decode(errors="replace") if parts[0].opcode is Opcode.TEXT else message

    def close(self) -> None:
        if self._socket:
            with self._socket, suppress(OSError, WebSocketException):
                self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
                self._socket.settimeout(_SECONDS_BETWEEN_SIGNS_OF_LIFE)
                self._socket.sendall(b"".join(self._protocol.data_to_send()))
                # Leaving the server's close frame unread would reset the connection.
                self._socket.recv(2**16)

    def _read(self, wait: Wait) -> None:
        self._write(wait)
        ready = self._ready(wait)
        try:
            data = ready.recv(2**16)
        except TimeoutError:
            return
        if not data:
            raise ConnectionError
        self._protocol.receive_data(data)
        self._frames.extend(
            event
            for event in self._protocol.events_received()
            if isinstance(event, Frame) and event.opcode <= Opcode.BINARY
        )

    def _write(self, wait: Wait) -> None:
        for data in self._protocol.data_to_send():
            left = memoryview(data)
            while left:
                ready = self._ready(wait)
                with suppress(TimeoutError):
                    left = left[ready.send(left) :]

    def _ready(self, wait: Wait) -> socket.socket:
        assert self._socket, "the channel is opened first"
        self._alive()
        if (left := wait.left()) <= 0:
            raise TimeoutError
        self._socket.settimeout(min(left, _SECONDS_BETWEEN_SIGNS_OF_LIFE))
        return self._socket
