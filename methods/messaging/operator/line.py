"""A scripted conversation, played from a worker."""

import json
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from urllib.parse import urlsplit

from django.db import transaction

from audit import files
from common.errors import gettext as _
from devices.adapters.contract import DeviceError, Outage, Watcher
from jobs.connections import write_lock
from methods.messaging.adapters.maap import calls
from methods.messaging.adapters.maap.messages import (
    FIRST_USER,
    Audit,
    Event,
    Media,
    Received,
    Sent,
    Transcript,
    UserMessage,
)
from methods.messaging.models import Conversation, Exchange, Subscriber, Upload
from methods.messaging.operator import clock, media, queue, turns, webhook
from methods.messaging.operator.switchboard import Switchboard
from methods.messaging.operator.transcripts import Reader
from web.languages import in_both

LineUse = Conversation.LineUse
_TURN_POLL_SECONDS = 0.2
_ALIVE_SECONDS = 0.25
_AUDIT_POLL_SECONDS = 0.02


@contextmanager
def opened(conversation: Conversation, watcher: Watcher) -> Iterator["MailboxLine"]:
    """The conversation ends with the block. Replies after that are kept, and marked late."""
    line = MailboxLine(conversation, watcher)
    try:
        yield line
    except DeviceError as error:
        conversation.problem = in_both(error)
        raise
    finally:
        line.close()


class MailboxLine:
    """One conversation with the bot. Any call may raise `DeviceError` or `Stopped`."""

    def __init__(self, conversation: Conversation, watcher: Watcher) -> None:
        self.conversation, self._watcher = conversation, watcher
        self._account = conversation.account
        self._webhook = webhook.Webhook(self._account)
        self._reader = Reader(conversation)
        self._users: dict[str, Subscriber] = {}
        self._untold: list[Event] = []
        self._board, self._bell = Switchboard.join(conversation)

    def now(self) -> Decimal:
        """The clock of the events' `at`."""
        return clock.seconds(clock.now() - self.conversation.started)

    def attach(self, name: str, data: bytes) -> Media:
        """Put a user's file where the bot can download it. The name gives its type."""
        return attach(self.conversation, name, data)

    def send(self, message: UserMessage, user: str = FIRST_USER) -> Sent:
        """A user name not used before is another person, with a number of their own.

        Returns once the webhook has answered. Replies that came meanwhile keep their own times.
        """
        self._watcher.alive()
        if self.conversation.turn == LineUse.NONE:
            self._await_turn(alone=False)
        exchange = self._webhook.say(self._user(user), message, uuid.uuid4())
        with write_lock():
            exchange.save(force_insert=True)
        [sent] = self._reader.take([exchange])
        if exchange.reason:
            raise DeviceError(exchange.reason)
        assert isinstance(sent, Sent), "the exchange was made for one"
        return sent

    def wait(self, seconds: Decimal) -> list[Event]:
        """Every user's events since the last call, as soon as there are any, or [] after `seconds`.

        Never a `Sent` or `NewSession`. Audits and delivery reports are played meanwhile, so a
        pause is a loop over this too.
        """
        deadline = time.monotonic() + float(seconds)
        while not self._untold:
            self._watcher.alive()
            left = deadline - time.monotonic()
            nap = _AUDIT_POLL_SECONDS if self._reader.is_auditing else _ALIVE_SECONDS
            # Read once more at the deadline, since the signal comes a little after a message.
            if self._bell.rung.wait(max(0, min(left, nap))) or left <= 0:
                self._read()
            self._untold += self._reader.decided()
            if left <= 0:
                break
        events, self._untold = self._untold, []
        return events

    def set_audit(self, audit: Audit) -> None:
        """Treat the bot's uploads from now on in this way; by default they pass at once.

        An upload names no user, so the first call waits until this conversation has the bot to
        itself. Make it before the first `send`: the clock then starts after the wait. Without it,
        `Uploaded` and `Audited` show up, with their true times, only once a message uses the file.
        """
        self.conversation.audit = audit.model_dump(mode="json")
        if self.conversation.turn == LineUse.ALONE:
            with write_lock():
                self.conversation.save(update_fields=["audit"])
        else:
            self._await_turn(alone=True)

    def new_session(self, user: str = FIRST_USER) -> None:
        """The same number comes back under a new conversation id."""
        self._reader.take([new_session(self.conversation, self._user(user))])

    def read(self, file: Media) -> bytes | None:
        """The file as the bot gave it. None if it is at an unregistered host, gone or too large."""
        if file.upload:
            return files.read(self._account.uploads.get(id=file.upload).sha256)
        if data := calls.fetch(file.url, self._account.hosts):
            keep_copy(self.conversation, file, data)
        self._watcher.alive()
        return data

    def transcript(self) -> Transcript:
        if self._bell.rung.is_set():
            self._read()
        return self._reader.transcript(self._users.values())

    def catch_up(self) -> None:
        """Take in every reply that has reached the lab. Raises if the lab may have lost one."""
        if self._webhook.heard_since() > self.conversation.started:
            raise DeviceError(lost_reply())
        self._read()

    def require_heard(self) -> None:
        """Silence is the agent's failure only if it got the message and the lab took its calls."""
        events = sorted(self._reader.events, key=lambda event: event.at)
        talk = [event for event in events if isinstance(event, Sent | Received)]
        following = [*talk[1:], None]
        unanswered = [
            event
            for event, after in zip(talk, following, strict=False)
            if isinstance(event, Sent) and not isinstance(after, Received)
        ]
        if not unanswered:
            return
        if (status := unanswered[0].status) in webhook.UNAVAILABLE:
            raise Outage(_("The service answered HTTP %d.") % status)
        refused = self._account.exchanges.filter(
            kind=Exchange.Kind.REFUSED, time__gt=self.conversation.started
        )
        reasons = refused.values_list("reason", flat=True)
        if any(reason.startswith(("credentials:", "chatbot:")) for reason in reasons):
            raise DeviceError(
                _("The lab refused the agent's credentials. See the connection page.")
            )

    def close(self) -> None:
        conversation = self.conversation
        try:
            conversation.ended, conversation.turn_until = clock.now(), None
            with write_lock():
                conversation.save(update_fields=["ended", "turn_until", "problem"])
            self._read()
            self._board.store()
        finally:
            self._board.leave(conversation)
        if not turns.is_played(self._account):
            for upload in self._account.uploads.filter(notice_owed=True):
                left = (upload.decided - clock.now()).total_seconds()
                queue.later(self._account, "notify", upload.id, max(left, 0))

    def _read(self) -> None:
        self._bell.rung.clear()
        for event in self._reader.refresh():
            self._untold.append(event)
            if isinstance(event, Received) and (asked := self._reader.reports[event.exchange]):
                user = self._users[event.user]
                self._board.call(self._webhook.report, user, event.id, event.message, asked)

    def _user(self, name: str) -> Subscriber:
        if name not in self._users:
            self._users[name] = webhook.subscriber(self.conversation, name)
        return self._users[name]

    def _await_turn(self, *, alone: bool) -> None:
        while not turns.take(self.conversation, alone=alone, starting=not self._reader.events):
            self._watcher.alive()
            time.sleep(_TURN_POLL_SECONDS)


def lost_reply() -> str:
    return _(
        "The lab's server restarted or failed during this conversation, and may have lost a reply."
    )


def attach(conversation: Conversation, name: str, data: bytes) -> Media:
    upload = _keep(conversation, name, data, source=Upload.Source.USER)
    return media.described(conversation.account, upload, upload.arrived)


def keep_copy(conversation: Conversation, file: Media, data: bytes) -> None:
    """Of a file at the vendor's own address, which no page of the lab's may load from there."""
    fields = {"source": Upload.Source.FETCHED, "url": file.url, "content_type": file.content_type}
    _keep(conversation, file.name or urlsplit(file.url).path, data, **fields)


def new_session(conversation: Conversation, user: Subscriber) -> Exchange:
    user.session = uuid.uuid4()
    with write_lock(), transaction.atomic():
        user.save(update_fields=["session"])
        return conversation.exchanges.create(
            account=conversation.account,
            kind=Exchange.Kind.SESSION,
            time=clock.now(),
            event=json.dumps({"user": user.name}),
        )


def _keep(conversation: Conversation, name: str, data: bytes, **fields: str) -> Upload:
    account = conversation.account
    upload = media.kept(account, name, data, clock.now(), conversation=conversation, **fields)
    with write_lock():
        upload.save(force_insert=True)
    return upload
