"""The live page's websocket. It follows the database, so it needs no channel layer."""

import asyncio
import time
from contextlib import suppress
from importlib import import_module
from typing import Any
from urllib.parse import parse_qs

from channels.auth import get_user
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.urls import path
from django.utils import translation

from accounts.models import User
from devices import status
from devices.models import AutomaticRun, Event
from web.languages import for_reader

_INTERVAL = 0.4
_BATCH = 500
# A page that hears nothing for longer takes its connection as lost.
_KEEPALIVE_SECONDS = 10


class LiveRunConsumer(AsyncJsonWebsocketConsumer):
    """Sends `{"events": [...]}` with all after `?after=ID`, then again on every change.

    While nothing changes it sends `{}` now and then.
    """

    following: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        self.auto_run_id = self.scope["url_route"]["kwargs"]["id"]
        if not await self._allowed():
            await self.close()
            return
        after = parse_qs(self.scope["query_string"].decode("latin-1")).get("after", [""])[0]
        self.after = int(after) if after.isdecimal() and len(after) < 18 else 0
        await self.accept()
        self.following = asyncio.create_task(self._follow())

    async def disconnect(self, code: int) -> None:
        if self.following:
            self.following.cancel()

    async def _follow(self) -> None:
        seen, sent = None, time.monotonic()
        try:
            while True:
                mark, events = await self._changes()
                changed = events or mark != seen
                if changed or time.monotonic() - sent > _KEEPALIVE_SECONDS:
                    if not await self._allowed():
                        return
                    await self.send_json({"events": events} if changed else {})
                    seen, sent = mark, time.monotonic()
                await asyncio.sleep(_INTERVAL)
        finally:
            # After a database error the page reconnects, and so catches up.
            with suppress(RuntimeError, OSError):
                await self.close()

    async def _allowed(self) -> bool:
        """Asked before each message: a run lasts longer than a session or a role may."""
        store = import_module(settings.SESSION_ENGINE).SessionStore(
            self.scope["session"].session_key
        )
        viewer = await get_user({**self.scope, "session": store})
        return isinstance(viewer, User) and await self._visible_to(viewer)

    @database_sync_to_async
    def _visible_to(self, viewer: User) -> bool:
        return AutomaticRun.objects.all().visible_to(viewer).filter(pk=self.auto_run_id).exists()

    @database_sync_to_async
    def _changes(self) -> tuple[object, list[dict[str, Any]]]:
        new = Event.objects.filter(auto_run_id=self.auto_run_id, id__gt=self.after)[:_BATCH]
        events = [_sent(event) for event in new.select_related("auto_run")]
        if events:
            self.after = int(str(events[-1]["id"]))
        return status.mark(self.auto_run_id), events


def _sent(event: Event) -> dict[str, Any]:
    """A socket has no reader's language, so the text is in that of whoever started the run."""
    with translation.override(event.auto_run.language):
        text = for_reader(event.text)
    return {"id": event.id, "time": event.time.isoformat(), "state": event.state, "text": text}


routes = [path("runs/<uuid:id>/live/", LiveRunConsumer.as_asgi())]  # type: ignore[arg-type]
