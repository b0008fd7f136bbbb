"""A bot on China Mobile's XML interface."""

import json
from base64 import b64decode, b64encode
from email.message import Message
from email.utils import formatdate
from hashlib import sha256
from urllib.parse import quote
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

from methods.messaging.practice.transport_base import (
    CARD,
    CHIPS,
    File,
    Incoming,
    Outgoing,
    Report,
    Verdict,
    Wire,
    form,
)

_PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>'


class MobileWire(Wire):
    def hear(self, path: str, headers: Message, body: bytes) -> Incoming | Verdict | Report:
        if headers["Authorization"] != self._signed(headers.get("Date", ""))["Authorization"]:
            raise PermissionError
        if "Authstatus" in headers:
            passed = headers["Authstatus"] == "0"
            return Verdict(headers["tid"], passed, _file(body).url if passed else "")
        fields = {node.tag: node.text or "" for node in ElementTree.fromstring(body).iter()}
        if "/DeliveryInfoNotification/" in path:
            return Report(fields["messageId"], fields["deliveryStatus"])
        heard = Incoming(
            id=fields["contributionID"],
            user=fields["senderAddress"],
            session=fields["conversationID"],
        )
        content = fields["bodyText"]
        if fields["contentEncoding"] == "base64":
            content = b64decode(content).decode()
        if "rcs-ft-http" in fields["contentType"]:
            heard.file = _file(content.encode())
        elif "botsuggestion.response" in fields["contentType"]:
            heard.take_tap(json.loads(content))
        else:
            heard.take_text(content)
        return heard

    def send(self, to: Incoming, message: Outgoing) -> None:
        kind, content = "text/plain", message.plain
        if message.card:
            kind, content = CARD, json.dumps(message.card, ensure_ascii=False)
        elif file := message.file:
            kind = "application/vnd.gsma.rcs-ft-http+xml"
            content = (
                f'{_PROLOGUE}<file xmlns="urn:gsma:params:xml:ns:rcs:rcs:fthttp">'
                f'<file-info type="file"><file-size>{file.size}</file-size>'
                f"<file-name>{escape(file.name)}</file-name>"
                f"<content-type>{file.content_type}</content-type>"
                f"<data url={quoteattr(file.url)}/></file-info></file>"
            )
        if message.chips:
            parts = [(kind, content), (CHIPS, json.dumps({"suggestions": message.chips}))]
            kind = 'multipart/mixed; boundary="next"'
            content = "".join(f"--next\r\nContent-Type: {k}\r\n\r\n{c}\r\n" for k, c in parts)
            content += "--next--"
        encoding = "utf8"
        # XML cannot carry control characters.
        if any(sign < " " and sign not in "\t\r\n" for sign in content):
            encoding, content = "base64", b64encode(content.encode()).decode()
        body = f"""{_PROLOGUE}
<msg:outboundMessageRequest xmlns:msg="urn:oma:xml:rest:netapi:messaging:1">
  <address>{escape(to.user)}</address>
  <destinationAddress>{escape(to.user)}</destinationAddress>
  <senderAddress>{escape(self.account.chatbot_id)}</senderAddress>
  <outboundIMMessage>
    <conversationID>{escape(to.session)}</conversationID>
    <contributionID>{escape(message.id)}</contributionID>
    <inReplyToContributionID>{escape(to.id)}</inReplyToContributionID>
    <reportRequest>Delivered</reportRequest>
    <reportRequest>Failed</reportRequest>
    <contentType>{kind}</contentType>
    <contentEncoding>{encoding}</contentEncoding>
    <bodyText>{escape(content)}</bodyText>
  </outboundIMMessage>
</msg:outboundMessageRequest>"""
        path = f"/messaging/interaction/v1/outbound/{quote(self.account.chatbot_id)}/requests"
        headers = {**self._signed(), "Content-Type": "application/xml"}
        self.call(self.account.address + path, headers, body.encode())

    def upload(self, file: File, data: bytes) -> tuple[str, str]:
        headers, body = form("File", file, data)
        headers |= {**self._signed(), "User-Agent": f"SP/{self.account.chatbot_id}"}
        return self.call(f"{self.account.address}/Content", headers, body)[0]["tid"], ""

    def download(self, url: str) -> bytes:
        return self.call(url, self._signed())[1]

    def _signed(self, date: str = "") -> dict[str, str]:
        date = date or formatdate(usegmt=True)
        token = sha256(self.account.secret.encode()).hexdigest()
        pair = f"{self.account.app_id}:{sha256((token + date).encode()).hexdigest()}"
        return {"Date": date, "Authorization": f"Basic {b64encode(pair.encode()).decode()}"}


def _file(xml: bytes) -> File:
    (info,) = ElementTree.fromstring(xml).findall("{*}file-info[@type='file']")
    return File(
        url=info.findall("{*}data")[0].attrib["url"],
        name=info.findtext("{*}file-name", ""),
        content_type=info.findtext("{*}content-type", ""),
        size=int(info.findtext("{*}file-size", "0")),
    )
