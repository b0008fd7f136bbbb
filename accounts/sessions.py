"""Django's sessions, stored under a digest of the cookie, so that the database opens none."""

import hashlib
from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from audit.compiled import compiled


def stored_key(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:40]


@compiled
def _live(key: str, now: datetime) -> QuerySet[Session, str]:
    rows = Session.objects.filter(pk=key, expire_date__gt=now)
    return rows.values_list("session_data", flat=True)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        if data := _live.first(stored_key(self.session_key or ""), timezone.now()):
            return self.decode(data)
        self._session_key = None
        return {}

    def exists(self, session_key: str) -> bool:
        return super().exists(stored_key(session_key))

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        row = super().create_model_instance(data)
        row.session_key = stored_key(row.session_key)
        return row

    def delete(self, session_key: str | None = None) -> None:
        if key := session_key or self.session_key:
            super().delete(stored_key(key))

    # The base class's call the methods above, where the parent's would use the cookie itself.
    aload, aexists, asave = SessionBase.aload, SessionBase.aexists, SessionBase.asave
    adelete = SessionBase.adelete
