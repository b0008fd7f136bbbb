"""A bot on China Telecom's and Unicom's interface, and on GSMA's."""

import json
import threading
import time
from email.message import Message
from email.utils import formatdate
from hashlib import sha256
from urllib.parse import quote

from methods.messaging.practice.transport_base import (
    CARD,
    CHIPS,
    Account,
    File,
    Incoming,
    Json,
    OperatorError,
    Outgoing,
    Place,
    Report,
    Verdict,
    Wire,
    form,
)

_FILE = "application/vnd.gsma.rcs-ft-http"


class TelecomWire(Wire):
    def __init__(self, account: Account) -> None:
        super().__init__(account)
        self._base = f"{account.address}/bot/v1/{quote(account.chatbot_id)}"
        self._token, self._renew_at = "", 0.0
        self._renewing = threading.Lock()

    def echo(self, headers: Message) -> dict[str, str]:
        if not self._is_signed(headers):
            return {}
        return {"echoStr": headers.get("echoStr", ""), "appId": self.account.app_id}

    def hear(self, path: str, headers: Message, body: bytes) -> Incoming | Verdict | Report:
        if not self._is_signed(headers):
            raise PermissionError
        sent = json.loads(body)
        if path.endswith("/check"):
            return Verdict(sent["remark"].removeprefix("url:"), sent["result"] == "pass")
        if path.endswith("/status"):
            (info,) = sent["deliveryInfoList"]
            return Report(info["messageId"], info["status"])
        heard = Incoming(
            id=sent["contributionId"], user=sent["senderAddress"], session=sent["conversationId"]
        )
        (part,) = sent["messageList"]
        content = part["contentText"]
        if part["contentType"] == _FILE:
            (one,) = [one for one in content if one["type"] == "file"]
            heard.file = File(
                url=one["url"],
                name=one["fileName"],
                content_type=one["contentType"],
                size=one["fileSize"],
            )
        elif part["contentType"] == "text/plain":
            heard.take_text(content)
        else:
            heard.take_tap(content)
        return heard

    def send(self, to: Incoming, message: Outgoing) -> None:
        part: Json = {"contentType": "text/plain", "contentText": message.plain}
        if message.card:
            part = {"contentType": CARD, "contentText": message.card}
        elif file := message.file:
            listed = {
                "type": "file",
                "url": file.url,
                "fileName": file.name,
                "contentType": file.content_type,
                "fileSize": file.size,
            }
            part = {"contentType": _FILE, "contentText": [listed]}
        chips = {"contentType": CHIPS, "contentText": {"suggestions": message.chips}}
        body = {
            "messageId": message.id,
            "messageList": [part, chips] if message.chips else [part],
            "destinationAddress": [to.user],
            "senderAddress": self.account.chatbot_id,
            "conversationId": to.session,
            "contributionId": message.id,
            "inReplyTo": to.id,
            "reportRequest": ["delivered", "failed"],
        }
        self._post("/messages", self._authorised(), body)

    def upload(self, file: File, data: bytes) -> tuple[str, str]:
        headers, body = form("file", file, data)
        headers |= {**self._authorised(), "uploadMode": "perm"}
        url = self._post("/medias/upload", headers, body)["fileInfo"][0]["url"]
        return url, url

    def download(self, url: str) -> bytes:
        return self.call(f"{self._base}/medias/download", {**self._authorised(), "url": url})[1]

    def _post(self, path: str, headers: dict[str, str], body: bytes | Json) -> Json:
        answer = json.loads(self.call(self._base + path, headers, body)[1])
        if answer["errorCode"]:
            raise OperatorError(f"{answer['errorCode']} {answer['errorMessage']}")
        return answer

    def _authorised(self) -> dict[str, str]:
        with self._renewing:
            if time.monotonic() >= self._renew_at:
                keys = {"appId": self.account.app_id, "appKey": self.account.secret}
                given = self._post("/accessToken", {}, keys)
                self._token = given["accessToken"]
                self._renew_at = time.monotonic() + given["expires"] / 2
        return {"Authorization": f"accessToken {self._token}", "Date": formatdate(usegmt=True)}

    def _is_signed(self, headers: Message) -> bool:
        parts = [headers.get("timestamp", ""), headers.get("nonce", "")]
        joined = "".join(sorted([self.account.callback_token, *parts]))
        return headers["signature"] == sha256(joined.encode()).hexdigest()


class GsmaWire(Wire):
    def hear(self, path: str, headers: Message, body: bytes) -> Incoming | Verdict | Report:
        sent = json.loads(body)
        if sent["event"] == "fileStatus":
            return Verdict(sent["file"]["fileId"], sent["file"]["status"] == "ready")
        message = sent["RCSMessage"]
        if sent["event"] == "messageStatus":
            return Report(message["msgId"], message["status"])
        heard = Incoming(id=message["msgId"], user=sent["messageContact"]["userContact"])
        if sent["event"] == "response":
            heard.take_tap(message["suggestedResponse"])
        elif file := message.get("fileMessage") or message.get("audioMessage"):
            heard.file = File(
                url=file["fileUrl"],
                name=file["fileName"],
                content_type=file["fileMIMEType"],
                size=file["fileSize"],
            )
        elif place := message.get("geolocationPushMessage"):
            latitude, longitude = map(float, place["pos"].split())
            heard.place = Place(latitude, longitude, place.get("label", ""))
        else:
            heard.text = message["textMessage"]
        return heard

    def send(self, to: Incoming, message: Outgoing) -> None:
        content: Json = {"msgId": message.id}
        if message.card:
            content["richcardMessage"] = message.card
        elif file := message.file:
            content["audioMessage" if file.content_type.startswith("audio/") else "fileMessage"] = {
                "fileUrl": file.url,
                "fileName": file.name,
                "fileMIMEType": file.content_type,
                "fileSize": file.size,
            }
        elif place := message.place:
            position = f"{place.latitude} {place.longitude}"
            content["geolocationPushMessage"] = {"pos": position, "label": place.label}
        else:
            content["textMessage"] = message.text
        if message.chips:
            content["suggestedChipList"] = {"suggestions": message.chips}
        body = {"RCSMessage": content, "messageContact": {"userContact": to.user}}
        self._post("messages", {}, body)

    def upload(self, file: File, data: bytes) -> tuple[str, str]:
        given = self._post("files", *form("fileContent", file, data))["file"]
        return given["fileId"], given["fileUrl"]

    def download(self, url: str) -> bytes:
        return self.call(url, {})[1]

    def _post(self, resource: str, headers: dict[str, str], body: bytes | Json) -> Json:
        url = f"{self.account.address}/rcs/bot/v1/{quote(self.account.chatbot_id)}/{resource}"
        headers = {**headers, "Authorization": f"Bearer {self.account.secret}"}
        return json.loads(self.call(url, headers, body)[1])
