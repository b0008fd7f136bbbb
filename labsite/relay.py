"""Handing a gateway's calls to the first web process, over a private socket.

A gateway keeps its calls in order and knows whether it has lost one, so there can be only one.
"""

import asyncio
import marshal
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from typing import Any

Message = dict[str, Any]
Application = Callable[[Any, Any, Any], Awaitable[None]]
_RECEIVE = {"type": "relay.receive"}
_PLAIN = ("type", "http_version", "method", "scheme", "path", "query_string", "headers", "client")


class _Line:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    async def put(self, message: Message) -> None:
        data = marshal.dumps(message)
        self._writer.write(len(data).to_bytes(4) + data)
        await self._writer.drain()

    async def get(self) -> Message | None:
        """None once the other side has closed."""
        with suppress(asyncio.IncompleteReadError):
            size = int.from_bytes(await self._reader.readexactly(4))
            return marshal.loads(await self._reader.readexactly(size))
        return None

    def close(self) -> None:
        self._writer.close()


def to(path: str) -> Application:
    """The application for a further process to serve in a gateway's place."""

    async def relay(scope: Message, receive: Any, send: Any) -> None:
        with closing(_Line(*await asyncio.open_unix_connection(path))) as line:
            await line.put({name: scope[name] for name in _PLAIN})
            while message := await line.get():
                await (line.put(await receive()) if message == _RECEIVE else send(message))

    return relay


def serving(application: Application) -> Callable[..., Awaitable[None]]:
    """The first process's side, for `asyncio.start_unix_server`."""

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        async def receive() -> Message:
            await line.put(_RECEIVE)
            return await line.get() or {"type": "http.disconnect"}

        with closing(_Line(reader, writer)) as line, suppress(ConnectionError):
            if scope := await line.get():
                await application(scope, receive, line.put)

    return serve
