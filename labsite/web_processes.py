"""Web processes that share one listening socket. The first starts the others, and has the gateways.

A further one runs as `python -m labsite serve --beside`.
"""

import asyncio
import gc
import socket
import tempfile
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path

import uvicorn
from django.urls import reverse

from jobs import connections
from labsite import asgi, relay
from labsite.commands.children import kept_alive


def serve_first(listener: socket.socket, others: int) -> None:
    with ExitStack() as stack:
        relayed = None
        if others:
            path = str(Path(stack.enter_context(tempfile.TemporaryDirectory()), "gateways"))
            relayed = stack.enter_context(socket.create_server(path, family=socket.AF_UNIX))
            command = ("serve", "--beside", str(listener.fileno()), path)
            for _number in range(others):
                each = kept_alive(*command, on_exit=_tell_gateways, descriptors=[listener.fileno()])
                stack.enter_context(each)
        asyncio.run(_serve(listener, relayed))


def serve_beside(descriptor: int, path: str) -> None:
    asgi.gateways.update(dict.fromkeys(asgi.gateways, relay.to(path)))
    asyncio.run(_serve(socket.socket(fileno=descriptor), None))


def warm_up() -> None:
    connections.give_back()
    # Imports every view, which the requests that wait for a restart would otherwise race to do.
    reverse("login")
    # What is loaded by now stays, and a full collection would pause every request to see that.
    gc.freeze()


async def _serve(listener: socket.socket, relayed: socket.socket | None) -> None:
    config = uvicorn.Config(asgi.application, log_level="warning", lifespan="off", ws_max_size=4096)
    answer = relay.serving(asgi.application)
    async with AsyncExitStack() as stack:
        if relayed:
            await stack.enter_async_context(await asyncio.start_unix_server(answer, sock=relayed))
        await uvicorn.Server(config).serve([listener])


def _tell_gateways() -> None:
    """A process that dies may take with it calls that it had yet to hand on."""
    for gateway in asgi.gateways.values():
        getattr(gateway, "note_loss", lambda: None)()
