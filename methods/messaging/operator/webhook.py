"""The operator's calls to a bot: users' messages, delivery reports and the audit's notices."""

import json
import secrets
import uuid
from contextlib import suppress
from datetime import datetime, timedelta
from http.client import HTTPException
from typing import Any
from urllib.request import ProxyHandler, build_opener

from django.db import IntegrityError, transaction

from common.errors import gettext as _
from devices.adapters.contract import DeviceError, Outage
from jobs.connections import write_lock
from methods.messaging.adapters.maap import calls
from methods.messaging.adapters.maap.dialect import Envelope, Status
from methods.messaging.adapters.maap.messages import BotMessage, UserMessage
from methods.messaging.adapters.maap.wire import Request, Response, shown
from methods.messaging.models import ChatbotAccount, Conversation, Exchange, Subscriber, Upload
from methods.messaging.operator import accounts, clock, media

Kind = Exchange.Kind
# Some services answer the webhook only when they have replied.
_MESSAGE_SECONDS = 60
_NOTICE_SECONDS = 10
_WRONG_SET_UP = (301, 302, 307, 308, 401, 403, 404, 405)
# The message did not reach the agent. A 500 is the agent's own failure to handle it.
UNAVAILABLE = (429, 502, 503, 504)


def subscriber(conversation: Conversation, name: str) -> Subscriber:
    """No subscriber has eleven digits that begin with 140, so a stray SMS reaches nobody."""
    while not (found := conversation.subscribers.filter(name=name).first()):
        with suppress(IntegrityError), write_lock(), transaction.atomic():
            number = f"140{secrets.randbelow(10**8):08}"
            return conversation.subscribers.create(number=number, name=name)
    return found


class Webhook:
    def __init__(self, account: ChatbotAccount) -> None:
        self.account, self.dialect = account, accounts.dialect(account)

    def check(self) -> Response:
        request = self.dialect.address_check(clock.now())
        response = self._call(request, _NOTICE_SECONDS).response
        if response is None:
            raise Outage(_("The webhook took the connection but gave no HTTP answer."))
        if response.status in UNAVAILABLE:
            raise Outage(_("The service answered HTTP %d.") % response.status)
        if not self.dialect.accepts_check(request, response):
            message = _(
                "GET /notifyPath answered %d without our echoStr and appId in its headers. "
                "Check the webhook's address, the app id and the callback token."
            )
            raise DeviceError(message % response.status)
        return response

    def heard_since(self) -> datetime:
        """Since when the web server, at the vendor's address for it, has stored every call."""
        address, opener = self.account.address, build_opener(ProxyHandler({}))
        try:
            with opener.open(f"{address}/ping", timeout=_NOTICE_SECONDS) as answer:
                seconds = json.load(answer)["seconds_without_loss"]
            return clock.now() - timedelta(seconds=seconds)
        except (OSError, ValueError, LookupError, TypeError, HTTPException):
            message = _("The worker cannot reach the lab's own address, %s. See GRADELAB_URL.")
            raise DeviceError(message % address) from None

    def say(self, user: Subscriber, message: UserMessage, id: uuid.UUID) -> Exchange:
        """The exchange has its event's id, and is the caller's to save."""
        request = self.dialect.user_message(_envelope(str(id), user), message)
        call = self._call(request, _MESSAGE_SECONDS)
        event = sent_event(id, user.name, message)
        event["status"] = status = call.response.status if call.response else None
        exchange = self._exchange(Kind.SENT, request, call, event, user.conversation_id)
        exchange.id = id
        if status in _WRONG_SET_UP:
            words = _(
                "The webhook answered %d. Check its address, the dialect and the credentials."
            )
            exchange.reason = words % status
        return exchange

    def report(self, user: Subscriber, id: str, message: BotMessage, asked: str) -> list[Exchange]:
        """A file that the lab never saw may be stock that the real operator has passed."""
        blocked = any(file.audit in ("pending", "rejected") for file in message.media)
        statuses: list[Status] = ["failed"] if blocked else ["delivered", "displayed"]
        made = []
        for status in (status for status in statuses if status in asked):
            request = self.dialect.report(_envelope(id, user), status)
            event = {"id": id, "status": status}
            with suppress(DeviceError):
                call = self._call(request, _NOTICE_SECONDS)
                made.append(
                    self._exchange(Kind.REPORTED, request, call, event, user.conversation_id)
                )
        return made

    def notify(self, upload_id: object) -> None:
        """Tell the bot the audit's verdict, unless another worker has taken that on."""
        rows = Upload.objects.filter(id=str(upload_id))
        with write_lock():
            if not rows.filter(notice_owed=True).update(notice_owed=False):
                return
        upload = rows.select_related("thumbnail").get()
        file = media.described(self.account, upload, upload.decided)
        small = upload.thumbnail
        thumbnail = media.described(self.account, small, upload.decided) if small else None
        for request in reversed(self.dialect.audit_notice(file, thumbnail, clock.now())):
            with suppress(DeviceError):
                call = self._call(request, _NOTICE_SECONDS)
                exchange = self._exchange(Kind.AUDIT, request, call, {}, upload.conversation_id)
                with write_lock(), transaction.atomic():
                    exchange.save(force_insert=True)
                    rows.update(notice=exchange.id)

    def _call(self, request: Request, seconds: float) -> calls.Call:
        device = self.account.device
        slash = "/" if device.options.get("final_slash") and not request.path else ""
        return calls.call(device.url + slash, request, self.account.hosts, seconds)

    def _exchange(
        self, kind: str, request: Request, call: calls.Call, event: object, conversation: Any
    ) -> Exchange:
        return Exchange(
            account=self.account,
            conversation_id=conversation,
            kind=kind,
            time=clock.shared(call.sent),
            event=json.dumps(event),
            request=shown(request, self.dialect.secrets),
            response=shown(call.response, self.dialect.secrets) if call.response else "",
        )


def sent_event(id: uuid.UUID, user: str, message: UserMessage) -> dict[str, Any]:
    said = message.model_dump(mode="json", exclude_defaults=True)
    return {"id": str(id), "user": user, "message": said}


def _envelope(id: str, user: Subscriber) -> Envelope:
    return Envelope(id=id, number=user.number, session=str(user.session), time=clock.now())
