"""The MaaP address, `/maap/ACCOUNT/…`, as an ASGI application beside Django's.

A call is timed as it comes in and answered before it is stored. So neither middleware nor the
database's write lock becomes part of a bot's response time. In return, `/ping` answers only once
all that came before it is stored, and says for how long no call has been lost.
"""

import asyncio
import logging
import re
import socket
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar
from uuid import UUID

from django.db import Error, connection, transaction
from django.db.models import F

from jobs.connections import write_lock
from methods.messaging.adapters.maap.wire import MESSAGE_BYTES, Request, Response, json_response
from methods.messaging.models import Conversation, Exchange
from methods.messaging.operator import endpoint, queue

Result = TypeVar("Result")
_PATH = re.compile(r"/maap/([0-9a-f]{32})(/.*)?", re.DOTALL)
_BUSY = json_response(429, {"error": "Too many calls at once."}, **{"Retry-After": "1"})
_BROKEN = json_response(500, {"error": "The lab could not take this call."})
_MOST_WAITING = 1000
_FILE_THREADS = 4
_log = logging.getLogger(__name__)
Kind = Exchange.Kind
# Of an account's calls that belong to no conversation.
_STRAYS_KEPT = 100


class Gateway:
    def __init__(self) -> None:
        # More threads for messages would only compete for the GIL with the one that times them.
        self._messages = ThreadPoolExecutor(1, "maap-messages")
        self._files = ThreadPoolExecutor(_FILE_THREADS, "maap-files")
        self._writer = ThreadPoolExecutor(1, "maap-writer")
        self._unwritten: list[Exchange] = []
        self._lock = threading.Lock()
        self._open_calls = 0
        # When calls may last have been lost: anyone's, as before the start, and one account's.
        self._all_lost = time.monotonic()
        self._lost: dict[UUID, float] = {}

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if not (found := _PATH.fullmatch(scope["path"])):
            await _respond(send, endpoint.NOT_FOUND)
            return
        headers = {
            name.decode("latin-1"): text.decode("latin-1") for name, text in scope["headers"]
        }
        # A base address is typed with a slash at its end as often as without.
        path = re.sub("/+", "/", found[2] or "")
        account, request = UUID(found[1]), Request(scope["method"], path, headers)
        if (body := await self._body(account, request, receive)) is None:
            return
        # After the last byte: a phone shows nothing before it, however early the headers came.
        arrived = time.time()
        if self._open_calls + len(self._unwritten) >= _MOST_WAITING:
            self.note_loss()
            await _respond(send, _BUSY)
            return
        self._open_calls += 1
        try:
            if path == "/ping":
                response = await self._ping(account)
            else:
                pool = self._messages if path.endswith(("/messages", "/requests")) else self._files
                response = await _on(
                    pool, self._take, account, replace(request, body=body), arrived
                )
        finally:
            self._open_calls -= 1
        await _respond(send, response)

    def note_loss(self) -> None:
        """Anyone's calls may have been lost just now, on their way here."""
        self._all_lost = time.monotonic()

    def close(self) -> None:
        """Store what is left, and give up the threads' database connections."""
        for pool, threads in ((self._messages, 1), (self._files, _FILE_THREADS), (self._writer, 1)):
            everyone = threading.Barrier(threads)
            for _ in range(threads):
                pool.submit(_disconnect, everyone)
            pool.shutdown()

    async def _body(self, account: UUID, request: Request, receive: Any) -> bytes | None:
        """Stops just past the limit, which the endpoint then refuses. None if the bot hung up."""
        body, limit, more = bytearray(), None, True
        while more and len(body) <= (limit or MESSAGE_BYTES):
            event = await receive()
            if event["type"] != "http.request":
                return None
            body += event.get("body", b"")
            more = event.get("more_body", False)
            if limit is None and len(body) > MESSAGE_BYTES:
                limit = await _on(self._files, endpoint.body_limit, account, request)
        return bytes(body)

    async def _ping(self, account: UUID) -> Response:
        # A message passes through these two threads in turn, and this follows the last one.
        for pool in (self._messages, self._writer):
            await _on(pool, lambda: None)
        lost = max(self._all_lost, self._lost.get(account, self._all_lost))
        return json_response(200, {"seconds_without_loss": time.monotonic() - lost})

    def _take(self, account: UUID, request: Request, arrived: float) -> Response:
        try:
            answer = _reconnecting(endpoint.answer, account, request, arrived)
        except Exception:
            _log.exception("A chatbot's call could not be answered")
            self._lost[account] = time.monotonic()
            return _BROKEN
        with self._lock:
            self._unwritten += answer.exchanges
        self._writer.submit(self._write)
        return answer.response

    def _write(self) -> None:
        with self._lock:
            batch, self._unwritten = self._unwritten, []
        try:
            if batch:
                _reconnecting(deliver, batch)
        except Exception:
            _log.exception("%d calls of chatbots could not be stored", len(batch))
            self._lost |= {one.account_id: time.monotonic() for one in batch}


@contextmanager
def listening() -> Iterator[str]:
    """The gateway alone on a free loopback port, where no web server runs. Yields its origin."""
    import uvicorn

    gateway = Gateway()
    server = uvicorn.Server(uvicorn.Config(gateway, log_config=None, lifespan="off", ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()
            gateway.close()


async def _on(pool: ThreadPoolExecutor, work: Callable[..., Result], *arguments: Any) -> Result:
    return await asyncio.get_running_loop().run_in_executor(pool, _reconnecting, work, *arguments)


def _reconnecting(work: Callable[..., Result], *arguments: Any) -> Result:
    """These threads keep their connections, which the database may have dropped meanwhile."""
    try:
        return work(*arguments)
    except Error:
        connection.close()
        return work(*arguments)


def _disconnect(everyone: threading.Barrier) -> None:
    connection.close()
    everyone.wait()


async def _respond(send: Any, response: Response) -> None:
    headers = {**response.headers, "X-Content-Type-Options": "nosniff"}
    if response.status != 204:
        headers["Content-Length"] = str(len(response.body))
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": response.status, "headers": encoded})
    await send({"type": "http.response.body", "body": response.body})


def deliver(exchanges: Sequence[Exchange]) -> None:
    """Store the bot's calls for the worker that plays their conversation."""
    received = [one for one in exchanges if one.kind == Kind.RECEIVED]
    counts = Counter(one.conversation_id for one in received)
    with write_lock(), transaction.atomic():
        rows = (
            Conversation.objects.filter(id__in=counts).select_for_update(no_key=True).order_by("id")
        )
        states: dict[object, Any] = {
            id: state for id, *state in rows.values_list("id", "scripted", "ended")
        }
        for one in received:
            scripted, ended = states[one.conversation_id]
            one.late = ended is not None
            if one.reports and (one.late or not scripted):
                queue.later(one.account, "report", one.id)
        Exchange.objects.bulk_create(exchanges)
        for count in set(counts.values()):
            ids = [id for id in counts if counts[id] == count]
            Conversation.objects.filter(id__in=ids).update(news=F("news") + count)
        for account in {one.account for one in exchanges if one.conversation_id is None}:
            strays = account.exchanges.filter(
                kind__in=[Kind.REFUSED, Kind.OTHER], conversation=None
            )
            old = list(strays.order_by("-time").values_list("id", flat=True)[_STRAYS_KEPT:])
            strays.filter(id__in=old).delete()
