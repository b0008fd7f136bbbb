"""Django's ASGI handler, fitted to synchronous views that share one interpreter."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

from jobs import connections

# One computes while the other waits for the database. More would only slow each other down.
_PAGES_AT_ONCE = 2
_TURN_SECONDS = 0.25
_MOST_THREADS = 500


class Turns:
    """First come, first served. Whoever outlasts a turn goes on, but no longer holds others up."""

    def __init__(self, at_once: int, seconds: float) -> None:
        self._free, self._seconds = asyncio.Semaphore(at_once), seconds

    def are_all_taken(self) -> bool:
        return self._free.locked()

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        await self._free.acquire()
        loop = asyncio.get_running_loop()
        over = loop.create_future()
        over.add_done_callback(lambda _over: self._free.release())
        timer = loop.call_later(self._seconds, over.cancel)
        try:
            yield
        finally:
            timer.cancel()
            over.cancel()


class Handler(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self._turns = Turns(_PAGES_AT_ONCE, _TURN_SECONDS)
        # Django would start a thread for each request, in which SQLite reads its schema anew.
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "web")

    def load_middleware(self, is_async: bool = False) -> None:
        """Django would go back to the event loop before each `process_view` and the view."""
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        is_busy = self._turns.are_all_taken()
        # A form may stop an attempt's clock, so it never waits behind pages.
        async with self._turns.take() if request.method == "GET" else nullcontext():
            answer = sync_to_async(self._answer, thread_sensitive=False, executor=self._threads)
            response = await answer(request)
        if is_busy:
            # A browser would stay with this process. A new connection goes to the first one free.
            response["Connection"] = "close"
        return response

    def _answer(self, request: HttpRequest) -> HttpResponseBase:
        with connections.kept_by_thread():
            return self.get_response(request)
