"""A conversation laid out as its users' phones would show it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from methods.messaging.adapters.maap.messages import (
    FIRST_USER,
    Audited,
    BotMessage,
    Event,
    FormatFault,
    Media,
    NewSession,
    Received,
    Reported,
    Sent,
    Suggestion,
    Uploaded,
    UserMessage,
)
from methods.messaging.models import Conversation, Exchange, Upload
from methods.messaging.operator import clock, transcripts
from web.languages import for_reader

_AUDITS = {
    "not_submitted": gettext_lazy("Never submitted for audit"),
    "pending": gettext_lazy("Sent before its audit ended"),
    "rejected": gettext_lazy("Sent after its audit rejected it"),
}
_REPORTS = {
    "delivered": gettext_lazy("Delivered"),
    "displayed": gettext_lazy("Read"),
    "failed": gettext_lazy("Reported as undeliverable"),
}
_RULES = {
    "missing": gettext_lazy("%(where)s is missing"),
    "wrong_type": gettext_lazy("%(where)s must be of type %(limit)s"),
    "too_long": gettext_lazy("%(where)s is longer than %(limit)s characters"),
    "too_few": gettext_lazy("%(where)s has fewer than %(limit)s items"),
    "too_many": gettext_lazy("%(where)s has more than %(limit)s items"),
    "not_allowed": gettext_lazy("%(where)s must be among %(limit)s"),
}


@dataclass
class Bubble:
    # `user`, `bot` or `note`.
    side: str
    at: Decimal
    exchange: str = ""
    text: str = ""
    files: list[dict[str, Any]] = field(default_factory=list)
    location: Any = None
    cards: list[dict[str, Any]] = field(default_factory=list)
    chips: list[tuple[str, Suggestion]] = field(default_factory=list)
    # Seconds since the message that it answers.
    after: Decimal | None = None
    marks: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    faded: bool = False


@dataclass
class Phone:
    name: str
    number: str
    bubbles: list[Bubble] = field(default_factory=list)


def phones_of(conversation: Conversation) -> list[Phone]:
    return _Layout(conversation).phones()


def version_of(conversation: Conversation) -> str:
    """Changes whenever the phones would."""
    rows = list(conversation.exchanges.values_list("kind", "reason"))
    sent = sum(kind != Exchange.Kind.QUEUED for kind, _reason in rows)
    done = sum(kind == Exchange.Kind.SENT or bool(reason) for kind, reason in rows)
    return f"{len(rows)}.{sent}.{done}.{conversation.uploads.count()}"


class _Layout:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._transcript = transcripts.transcript_of(conversation, with_late=True)
        self._uploads: dict[str, Upload] = {}
        for upload in transcripts.uploads_in(conversation, self._transcript):
            self._uploads[upload.url or upload.id.hex] = upload
        late = conversation.exchanges.filter(late=True).values_list("id", flat=True)
        self._late = set(map(str, late))
        # By message id, and the last one also by its user.
        self._asked: dict[str, Decimal] = {}
        self._shown: dict[str, Bubble] = {}

    def phones(self) -> list[Phone]:
        users = self._transcript.users or {FIRST_USER: ""}
        phones = {name: Phone(name, number) for name, number in sorted(users.items())}
        for user, event in self._by_user(next(iter(phones))):
            if bubble := self._bubble(event):
                phones[user].bubbles.append(bubble)
        for user, bubble in self._unsent():
            phones[user].bubbles.append(bubble)
        for phone in phones.values():
            phone.bubbles.sort(key=lambda bubble: bubble.at)
        return list(phones.values())

    def _by_user(self, speaker: str) -> Iterator[tuple[str, Event]]:
        """An upload names no user. It goes with whoever was sent it, or else had just written."""
        events = self._transcript.events
        owners = {
            file.upload: event.user
            for event in reversed(events)
            if isinstance(event, Received)
            for file in event.message.media
        }
        for event in events:
            speaker = event.user if isinstance(event, Sent) else speaker
            if isinstance(event, Uploaded | Audited):
                upload = event.media.upload if isinstance(event, Uploaded) else event.upload
                yield owners.setdefault(upload, speaker), event
            else:
                yield getattr(event, "user", speaker), event

    def _bubble(self, event: Event) -> Bubble | None:
        note = Bubble("note", event.at, event.exchange)
        match event:
            case Sent():
                self._asked[event.id] = self._asked[event.user] = event.at
                bubble = self._from_user(event.message, event.at, event.exchange)
                if event.status is None:
                    bubble.faults.append(_("The webhook gave no answer"))
                elif event.status >= 300:
                    bubble.faults.append(_("The webhook answered %d") % event.status)
                return bubble
            case Received():
                return self._from_bot(event)
            case Reported():
                if shown := self._shown.get(event.id):
                    shown.marks.append(str(_REPORTS[event.status]))
                return None
            case Uploaded():
                note.text = _("Submitted for audit: %s") % event.media.name
            case Audited():
                note.text = _("The audit passed it") if event.passed else _("The audit rejected it")
            case NewSession():
                note.text, note.exchange = _("A later session"), ""
        return note

    def _from_user(self, message: UserMessage, at: Decimal, exchange: str) -> Bubble:
        return Bubble(
            "user",
            at,
            exchange,
            text=message.tap.text if message.tap else message.text,
            files=[self._file(message.file)] if message.file else [],
            location=message.location,
            marks=[_("Tapped")] if message.tap else [],
        )

    def _from_bot(self, event: Received) -> Bubble:
        message = event.message
        asked = self._asked.get(event.reply_to or event.user)
        taps = iter((f"{event.exchange}:{n}", one) for n, one in enumerate(message.suggestions))
        bubble = Bubble(
            "bot",
            event.at,
            event.exchange,
            text=message.text,
            files=[self._file(file) for file in message.files],
            location=message.location,
            # In the order of `BotMessage.suggestions`.
            chips=[next(taps) for _chip in message.chips],
            cards=[
                {
                    "card": card,
                    "file": card.media and self._file(card.media),
                    "buttons": [next(taps) for _button in card.suggestions],
                }
                for card in message.cards
            ],
            after=None if asked is None else event.at - asked,
            faults=list(_faults(message)),
            faded=event.repeated or event.exchange in self._late,
        )
        if event.repeated:
            bubble.marks.append(_("A repeat, which a phone would not show"))
        if event.exchange in self._late:
            bubble.marks.append(_("Came after the conversation had ended"))
        self._shown[event.id] = bubble
        return bubble

    def _unsent(self) -> Iterator[tuple[str, Bubble]]:
        conversation, kinds = self._conversation, Exchange.Kind
        for row in conversation.exchanges.filter(kind__in=[kinds.QUEUED, kinds.UNSENT]):
            event, at = json.loads(row.event), clock.seconds(row.time - conversation.started)
            bubble = self._from_user(UserMessage.model_validate(event["message"]), at, "")
            if row.reason:
                bubble.faults.append(for_reader(row.reason))
            else:
                waiting = row.kind == kinds.QUEUED
                bubble.marks.append(_("Waiting for the worker…") if waiting else _("Sending…"))
            yield event["user"], bubble

    def _file(self, media: Media) -> dict[str, Any]:
        shown = {"name": media.name or media.url, "url": media.url}
        if upload := self._uploads.get(media.upload or media.url):
            shown["link"] = reverse("chat-file", args=[self._conversation.id, upload.id])
            shown["kind"] = upload.content_type.partition("/")[0]
        return shown


def _faults(message: BotMessage) -> Iterator[str]:
    for audit in dict.fromkeys(file.audit for file in message.media if file.audit != "passed"):
        yield str(_AUDITS[audit])
    yield from map(finding_words, message.findings)


def finding_words(finding: FormatFault) -> str:
    words = _RULES[finding.rule] % {"where": finding.where, "limit": finding.limit}
    return f"{words} ({finding.limit})" if finding.rule == "missing" and finding.limit else words
