"""China Mobile: OMA's messaging API in XML, with a password digest on every call."""

import re
import uuid
from base64 import b64encode
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime, parsedate_to_datetime
from hashlib import sha256
from typing import Any

from lxml import etree
from lxml.builder import E, ElementMaker

from methods.messaging.adapters.maap import content, dialect, wire
from methods.messaging.adapters.maap.dialect import FILE_LIFE, Dialect, Envelope, Posted, Status
from methods.messaging.adapters.maap.messages import Media, UserMessage
from methods.messaging.adapters.maap.wire import Refused, Request, Response

_OMA = "urn:oma:xml:rest:netapi:messaging:1"
_COMMON = "urn:oma:xml:rest:netapi:common:1"
_FILES = "urn:gsma:params:xml:ns:rcs:rcs:fthttp"
_XML = {"Content-Type": "application/xml; charset=UTF-8"}
_SKEW = timedelta(minutes=15)
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_STATUSES = {
    "delivered": "DeliveredToTerminal",
    "displayed": "MessageDisplayed",
    "failed": "DeliveryImpossible",
}
_HTTP = {"credentials": 401, "expired": 401, "chatbot": 403, "route": 404, "file": 404}
_HTTP |= {"size": 413, "rate": 429}


class Mobile(Dialect):
    routes = (
        (
            "POST",
            r"/messaging(?:/(?:group|interaction|single))?/(?:v\d+|plain)"
            r"/outbound/(?P<bot>[^/]+)/requests",
            "send",
        ),
        ("POST", "/Content", "upload"),
        ("DELETE", "/Content", "delete"),
    )

    def authenticate(self, request: Request, now: datetime) -> None:
        date = request.header("date")
        try:
            sent = parsedate_to_datetime(date)
            skew = abs(now - sent.replace(tzinfo=sent.tzinfo or UTC))
        except (ValueError, OverflowError):
            raise Refused(
                "credentials", "Send the Date that Authorization was made with."
            ) from None
        if not wire.same(request.header("authorization"), self._authorization(date)):
            raise Refused(
                "credentials", "Authorization does not match the app id, secret and Date."
            )
        if skew > _SKEW:
            raise Refused("expired", "Date is more than 15 minutes from the lab's clock.")

    def read(self, request: Request) -> Posted:
        root = wire.read_xml(request.body)
        if etree.QName(root).localname != "outboundMessageRequest":
            raise Refused("unreadable", "The root element must be outboundMessageRequest.")

        def every(name: str) -> list[str]:
            return [
                (node.text or "").strip() for node in wire.list_of(root.findall(f".//{{*}}{name}"))
            ]

        def one(name: str) -> str:
            return next(iter(every(name)), "")

        draft = content.MessageDraft()
        draft.part(one("contentType") or content.TEXT, one("bodyText"), one("contentEncoding"))
        correlator = one("clientCorrelator")
        key = one("contributionID") + correlator
        # The operator names the message. A repeat gets the same name.
        id = uuid.uuid5(uuid.NAMESPACE_OID, sha256(request.body).hexdigest()) if key else None
        return Posted(
            id=str(id or uuid.uuid4()),
            key=key,
            numbers=dialect.numbers_in(every("destinationAddress") or every("address")),
            message=draft.message(),
            reply_to=one("inReplyToContributionID"),
            reports=dialect.reports_in(every("reportRequest")),
            echo={"clientCorrelator": correlator} if correlator else {},
        )

    def accepted(self, request: Request, posted: Posted, now: datetime) -> Response:
        if "/plain/" in request.path:
            return wire.json_response(200, {"code": "00000", "msg": "ok", "messageId": posted.id})
        fields = _fields(messageId=posted.id, **posted.echo)
        return Response(200, _XML, _document("outboundMessageRequest", *fields))

    def uploaded(self, file: Media, thumbnail: Media | None, until: datetime) -> Response:
        return wire.json_response(200, {"code": "00000", "msg": "ok"}, tid=file.upload)

    def acknowledged(self) -> Response:
        return wire.json_response(200, {"code": "00000", "msg": "ok"})

    def refusal(self, request: Request, refused: Refused) -> Response:
        status = _HTTP.get(refused.reason, 400)
        if "/plain/" in request.path or request.path == "/Content":
            return wire.json_response(status, {"code": f"00{status}", "msg": refused.detail})
        root = etree.Element(f"{{{_COMMON}}}requestError", nsmap={"common": _COMMON})
        root.append(E.serviceException(*_fields(exceptionId="SVC0001", text=refused.detail)))
        return Response(status, _XML, _serialised(root))

    def user_message(self, envelope: Envelope, message: UserMessage) -> Request:
        kind, body = content.TEXT, message.text
        if message.file:
            kind = f"{content.FILE}+xml"
            body = _file_xml(message.file, None, envelope.time).decode()
        elif message.tap:
            kind, body = content.TAP, wire.json_bytes(content.tap_json(message.tap)).decode()
        elif message.location:
            body = content.geo_text(message.location)
        encoded = bool(_NOT_XML.search(body))
        user = f"tel:+86{envelope.number}"
        fields = _fields(
            destinationAddress=self.identity.chatbot_id,
            senderAddress=user,
            origUser=user,
            dateTime=wire.beijing_time(envelope.time),
            messageId=envelope.id,
            contentType=kind,
            contentEncoding="base64" if encoded else "utf8",
            bodyText=b64encode(body.encode()).decode() if encoded else body,
            conversationID=envelope.session,
            contributionID=envelope.id,
        )
        version = _fields(capabilityId="ChatbotSA", version='+g.gsma.rcs.botversion="#=1"')
        inbound = E.inboundMessage(*fields, E.serviceCapability(*version))
        xml = _document("inboundMessageNotification", inbound)
        return self._callback("InboundMessage", envelope.time, xml, Address=f"+86{envelope.number}")

    def report(self, envelope: Envelope, status: Status) -> Request:
        fields = _fields(
            address=f"tel:+86{envelope.number}",
            messageId=envelope.id,
            deliveryStatus=_STATUSES[status],
        )
        xml = _document("deliveryInfoNotification", E.deliveryInfo(*fields))
        return self._callback("DeliveryInfo", envelope.time, xml)

    def audit_notice(self, file: Media, thumbnail: Media | None, now: datetime) -> list[Request]:
        passed = file.audit == "passed"
        xml = _file_xml(file, thumbnail, now) if passed else b""
        verdict = {"tid": file.upload, "Authstatus": "0" if passed else "1"}
        return [self._callback("InboundMessage", now, xml, **verdict)]

    def _callback(self, name: str, now: datetime, body: bytes, **extra: str) -> Request:
        date = format_datetime(now.astimezone(UTC), usegmt=True)
        headers = {**_XML, "Date": date, "Authorization": self._authorization(date), **extra}
        return Request("POST", f"/{name}Notification/{self.bot_path}", headers, body)

    def _authorization(self, date: str) -> str:
        token = sha256(self.identity.secret.encode()).hexdigest()
        pair = f"{self.identity.app_id}:{sha256((token + date).encode()).hexdigest()}"
        return f"Basic {b64encode(pair.encode()).decode()}"


def _fields(**values: str) -> list[Any]:
    return [E(name, _NOT_XML.sub("\ufffd", value)) for name, value in values.items()]


def _document(name: str, *children: Any) -> bytes:
    root = etree.Element(f"{{{_OMA}}}{name}", nsmap={"msg": _OMA})
    root.extend(children)
    return _serialised(root)


def _file_xml(file: Media, thumbnail: Media | None, now: datetime) -> bytes:
    make = ElementMaker(namespace=_FILES, nsmap={None: _FILES})
    infos = [
        make(
            "file-info",
            make("file-size", str(media.size)),
            make("file-name", _NOT_XML.sub("_", media.name)),
            make("content-type", media.content_type),
            make("data", url=media.url, until=wire.utc_time(now + FILE_LIFE)),
            type=kind,
        )
        for kind, media in (("thumbnail", thumbnail), ("file", file))
        if media
    ]
    return _serialised(make("file", *infos))


def _serialised(root: Any) -> bytes:
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + etree.tostring(root, encoding="UTF-8")
