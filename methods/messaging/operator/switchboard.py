"""One poller of an account's messages, shared by all the conversations that a worker plays."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import Error, connection

from jobs import connections
from jobs.connections import write_lock
from methods.messaging.models import ChatbotAccount, Conversation, Exchange
from methods.messaging.operator import clock, turns
from methods.messaging.operator.webhook import Webhook

_POLL_SECONDS = 0.04
_STORE_SECONDS = 0.25
# So that a notice does not overtake the answer to its upload.
_NOTICE_AFTER = timedelta(milliseconds=100)
_CALLERS = 8
_log = logging.getLogger(__name__)
_lock = threading.Lock()
_boards: dict[UUID, "Switchboard"] = {}


@dataclass
class Bell:
    """Signals a conversation's thread that new messages are stored."""

    rung: threading.Event = field(default_factory=threading.Event)
    news: int = 0


class Switchboard:
    """It also makes the calls that no script waits for, and ends with its last conversation."""

    def __init__(self, account: ChatbotAccount) -> None:
        self._account, self._webhook = account, Webhook(account)
        self._bells: dict[Any, Bell] = {}
        self._callers = ThreadPoolExecutor(_CALLERS, "maap-callers")
        self._made: list[Exchange] = []
        self._notified: set[UUID] = set()
        self._done = threading.Event()
        self._threads = [
            threading.Thread(target=work, daemon=True)
            for work in (self._watch, self._store_and_renew)
        ]

    @classmethod
    def join(cls, conversation: Conversation) -> tuple["Switchboard", Bell]:
        account = conversation.account
        with _lock:
            if not (board := _boards.get(account.pk)):
                board = _boards[account.pk] = cls(account)
                for thread in board._threads:
                    thread.start()
            return board, board._bells.setdefault(conversation.id, Bell())

    def leave(self, conversation: Conversation) -> None:
        with _lock:
            del self._bells[conversation.id]
            if self._bells:
                return
            del _boards[self._account.pk]
        self._done.set()
        for thread in self._threads:
            thread.join()
        self._callers.shutdown()
        self.store()

    def call(self, make: Callable[..., list[Exchange] | None], *arguments: object) -> None:
        """Call the bot in the background, and store the resulting exchanges."""

        def work() -> None:
            try:
                made = make(*arguments) or []
                with _lock:
                    self._made += made
            except Exception:
                _log.exception("A call to %s failed", self._account.device)
            finally:
                connection.close()

        self._callers.submit(work)

    def _watch(self) -> None:
        while not self._done.wait(_POLL_SECONDS):
            with _surviving():
                self._poll()
        connection.close()

    def _poll(self) -> None:
        with _lock:
            bells = dict(self._bells)
        playing = self._account.conversations.filter(turn_until__isnull=False, scripted=True)
        for id, news in playing.values_list("id", "news"):
            if (bell := bells.get(id)) and bell.news != news:
                bell.news = news
                bell.rung.set()
        due = self._account.uploads.filter(
            notice_owed=True, decided__lt=clock.now() - _NOTICE_AFTER
        )
        for id in set(due.values_list("id", flat=True)) - self._notified:
            self._notified.add(id)
            self.call(self._webhook.notify, id)

    def _store_and_renew(self) -> None:
        """On its own thread: writing can wait for the database's lock, and polling must not."""
        renewed = time.monotonic()
        while not self._done.wait(_STORE_SECONDS):
            with _surviving():
                self.store()
                if time.monotonic() - renewed > settings.LEASE_SECONDS / 5:
                    renewed = time.monotonic()
                    with _lock:
                        playing = list(self._bells)
                    turns.renew(playing)
        connection.close()

    def store(self) -> None:
        with _lock:
            made, self._made = self._made, []
        if made:
            with write_lock():
                Exchange.objects.bulk_create(made)


@contextmanager
def _surviving() -> Iterator[None]:
    try:
        yield
    except Error:
        _log.warning("The mailbox could not be reached", exc_info=True)
        connection.close()
    connections.give_back()
