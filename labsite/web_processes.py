"""Web processes that share one listening socket. The first starts the others, and has the gateways.

A further one runs as `python -m labsite serve --beside`.
"""

import asyncio
import gc
import socket
import tempfile
import threading
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path

import uvicorn
from django.conf import settings
from django.core.signals import request_started
from django.db import close_old_connections, reset_queries
from django.urls import reverse
from django.utils import translation

from accounts.models import Role
from evaluations import packs
from evaluations.hooks import every_method
from jobs import connections
from labsite import asgi, guides, relay
from labsite.commands.children import kept_alive

# Those who wait for a restart are answered first.
_PRELOAD_AFTER_SECONDS = 5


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
    # Django would start a thread for these two before each request, and it has no connection.
    request_started.disconnect(reset_queries)
    request_started.disconnect(close_old_connections)
    later = threading.Timer(_PRELOAD_AFTER_SECONDS, preload)
    later.daemon = True
    later.start()


def preload() -> None:
    """What the first pages and forms at the bench would load while others wait behind them."""
    for name in packs.names():
        packs.load_standard(name)
    for role in Role:
        guides.sections(role)
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            reverse("login")
    for method in every_method():
        method.pages.preload()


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
