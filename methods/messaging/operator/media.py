"""Files that pass through the operator: keeping them, naming them, and how their audit stands."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import PurePosixPath
from typing import Any
from uuid import UUID

from django.core.files.base import ContentFile
from django.db.models import Count, Sum

from audit import files
from methods.messaging.adapters.maap.dialect import FILE_LIFE
from methods.messaging.adapters.maap.messages import BotMessage, Media
from methods.messaging.adapters.maap.wire import Refused
from methods.messaging.models import ChatbotAccount, Upload

# What a phone plays. None of them can run as a page, so they alone are served as what they are.
TYPES = {
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".png": "image/png",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".amr": "audio/amr",
    ".mp3": "audio/mpeg",
    ".m4a": "audio/mp4",
    ".wav": "audio/wav",
    ".mp4": "video/mp4",
    ".webm": "video/webm",
}
_ENDINGS = {kind: ending for ending, kind in reversed(TYPES.items())}
_ALIASES = {"image/jpg": "image/jpeg", "audio/mp3": "audio/mpeg", "audio/x-wav": "audio/wav"}
_OTHER = "application/octet-stream"
_PATH = re.compile(r"/media/([0-9a-f]{32})(?:\.\w{1,5})?")
_DAILY_FILES, _DAILY_BYTES = 5000, 2 * 2**30
# From best to worst.
_AUDITS = ("passed", "pending", "not_submitted", "rejected")


def kept(account: ChatbotAccount, name: str, data: bytes, time: datetime, **fields: Any) -> Upload:
    """The file is in the store, and its row is the caller's to save."""
    name = "".join(filter(str.isprintable, name))[-200:] or "file"
    return Upload(
        account=account,
        name=name,
        content_type=type_of(name, fields.pop("content_type", "")),
        size=len(data),
        sha256=files.store(ContentFile(data))["sha256"],
        arrived=time,
        until=time + FILE_LIFE,
        **{"decided": time, **fields},
    )


def type_of(name: str, declared: str) -> str:
    declared = _ALIASES.get(declared.lower(), declared.lower())
    by_name = TYPES.get(PurePosixPath(name).suffix.lower(), _OTHER)
    return declared if declared in _ENDINGS else by_name


def require_room(account: ChatbotAccount, now: datetime) -> None:
    today = account.uploads.filter(arrived__gt=now - timedelta(days=1))
    used = today.aggregate(files=Count("id"), size=Sum("size", default=0))
    if used["files"] >= _DAILY_FILES or used["size"] >= _DAILY_BYTES:
        raise Refused("rate", f"An account can upload {_DAILY_FILES} files or 2 GB a day.")


def file_name(upload: Upload) -> str:
    """Its id, with the ending of its type."""
    return upload.id.hex + _ENDINGS.get(upload.content_type, "")


def described(account: ChatbotAccount, upload: Upload, time: datetime) -> Media:
    return Media.model_validate(
        {
            "url": f"{account.address}/media/{file_name(upload)}",
            "name": upload.name,
            "content_type": upload.content_type,
            "size": upload.size,
            "upload": upload.id.hex,
            "audit": upload.audit_at(time),
        }
    )


def id_in(account: ChatbotAccount, name: str) -> UUID | None:
    """Given a file's id, its path, or its whole address at this account."""
    found = _PATH.fullmatch(name.removeprefix(account.address)) or _PATH.fullmatch(f"/media/{name}")
    return UUID(found[1]) if found else None


def with_audits(account: ChatbotAccount, message: BotMessage, time: datetime) -> BotMessage:
    """The message, with how each file's audit stood at `time`. A thumbnail needs one too."""
    if not message.media:
        return message
    urls = [url for file in message.media for url in (file.url, file.thumbnail_url)]
    uploads = _at(account, urls)

    def audited(file: Media) -> Media:
        parts = [uploads.get(url) for url in (file.url, file.thumbnail_url) if url]
        states = [part.audit_at(time) if part else "not_submitted" for part in parts]
        facts: dict[str, Any] = {"audit": max(states, key=_AUDITS.index)}
        if upload := parts[0]:
            kind = file.content_type or upload.content_type
            facts |= {"upload": upload.id.hex, "content_type": kind}
        return file.model_copy(update=facts)

    cards = [
        card.model_copy(update={"media": card.media and audited(card.media)})
        for card in message.cards
    ]
    changed = {"files": tuple(map(audited, message.files)), "cards": tuple(cards)}
    return message.model_copy(update=changed)


def _at(account: ChatbotAccount, urls: Iterable[str]) -> dict[str, Upload]:
    ids = {url: id_in(account, url) for url in urls if url.startswith(account.address)}
    rows = account.uploads.in_bulk([id for id in ids.values() if id])
    return {url: rows[id] for url, id in ids.items() if id in rows}
