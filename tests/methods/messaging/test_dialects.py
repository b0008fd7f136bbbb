import json
from base64 import b64encode
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from methods.messaging.adapters.maap import content
from methods.messaging.adapters.maap.dialect import Envelope, Identity, numbers_in
from methods.messaging.adapters.maap.messages import BotMessage, Location, UserMessage
from methods.messaging.adapters.maap.wire import Refused, Request, read_xml, shown
from methods.messaging.operator.accounts import DIALECTS

BOT = "sip:12599@botplatform.example"
IDENTITY = Identity(chatbot_id=BOT, app_id="app", secret="s3cret", callback_token="t0ken")
MOBILE, TELECOM, GSMA = (DIALECTS[name](IDENTITY) for name in ("mobile", "telecom", "gsma"))
NOW, DATE = datetime(2026, 3, 2, 8, tzinfo=UTC), "Mon, 02 Mar 2026 08:00:00 GMT"
ENVELOPE = Envelope(id="m1", number="14000000001", session="s1", time=NOW)
SEND = f"/messaging/group/v1/outbound/{BOT}/requests"
CHIP = {"reply": {"displayText": "好", "postback": {"data": "yes"}}}
MEDIA = {
    "mediaUrl": "http://bot.example/a.png",
    "mediaContentType": "image/png",
    "mediaFileSize": 1,
    "height": "SHORT_HEIGHT",
}


def refusal(act, *arguments):
    with pytest.raises(Refused) as caught:
        act(*arguments)
    return caught.value.reason


def signed(password="s3cret", date=DATE):
    digest = sha256((sha256(password.encode()).hexdigest() + date).encode()).hexdigest()
    basic = b64encode(f"app:{digest}".encode()).decode()
    return {"Date": date, "Authorization": f"Basic {basic}"}


def outbound(inner, prologue="", encoding="utf-8"):
    xml = (
        f'<?xml version="1.0" encoding="{encoding}"?>{prologue}'
        '<msg:outboundMessageRequest xmlns:msg="urn:oma:xml:rest:netapi:messaging:1">'
        f"<destinationAddress> tel:+8614000000001 </destinationAddress>{inner}"
        "</msg:outboundMessageRequest>"
    )
    return Request("POST", SEND, signed(), xml.encode(encoding))


def drafted(kind, value):
    draft = content.MessageDraft()
    draft.part(kind, value)
    return draft.message()


def single(layout=None, **fields):
    card = {"layout": layout or {"cardOrientation": "VERTICAL"}, "content": fields}
    return {"message": {"generalPurposeCard": card}}


def carousel(count):
    cards = {"layout": {"cardWidth": "SMALL_WIDTH"}, "content": [{"title": "t"}] * count}
    return {"message": {"generalPurposeCardCarousel": cards}}


def test_china_mobile_wants_the_password_digest_of_a_recent_date():
    assert MOBILE.admit(Request("POST", SEND, signed()), NOW)[0] == "send"
    assert refusal(MOBILE.admit, Request("POST", SEND, signed("other")), NOW) == "credentials"
    assert refusal(MOBILE.admit, Request("POST", SEND, signed(date="soon")), NOW) == "credentials"
    later = NOW + timedelta(minutes=16)
    assert refusal(MOBILE.admit, Request("POST", SEND, signed()), later) == "expired"
    other = Request("POST", SEND.replace("12599", "1"), signed())
    assert refusal(MOBILE.admit, other, NOW) == "chatbot"


def test_a_telecom_token_needs_the_key_and_lasts_two_hours():
    def fetch(key):
        body = json.dumps({"appId": "app", "appKey": key}).encode()
        return TELECOM.token(Request("POST", "", body=body), NOW, "")

    def send(header, hours=0):
        request = Request("POST", f"/bot/v1/{BOT}/messages", {"authorization": header})
        return TELECOM.admit(request, NOW + timedelta(hours=hours))[0]

    token = json.loads(fetch("s3cret").body)["accessToken"]
    assert send(f"accessToken {token}", 2) == send(token) == "send"
    assert refusal(fetch, "wrong") == refusal(send, "") == "credentials"
    assert refusal(send, token.replace("glat1", "glat2")) == "credentials"
    assert refusal(send, token, 2.1) == "expired"
    assert token not in shown(fetch("s3cret"), TELECOM.secrets)
    mistaken = Request("POST", "/accessToken", {"X-Api-Key": "real"}, b'{"appKey": "real"}')
    assert "real" not in shown(mistaken, TELECOM.secrets)


def test_gsma_wants_the_bearer_token():
    def send(header):
        return GSMA.admit(Request("POST", f"/rcs/bot/v1/{BOT}/messages", header), NOW)[0]

    assert send({"Authorization": "bearer s3cret"}) == "send"
    assert refusal(send, {"Authorization": "Bearer 密"}) == refusal(send, {}) == "credentials"


@pytest.mark.parametrize("encoding", ["utf-8", "GBK"])
@pytest.mark.parametrize("indent", ["", "    "])
@pytest.mark.parametrize("wrapper", ["{}", "<outboundIMMessage>{}</outboundIMMessage>"])
def test_text_with_chips_reads_the_same_however_the_xml_is_laid_out(encoding, indent, wrapper):
    lines = [
        *("--next", "Content-Type:text/plain", "Content-Length:999", "", "你好 --next"),
        *("--next", f"Content-Type: {content.CHIPS}", "", json.dumps({"suggestions": [CHIP]})),
        "--next--",
    ]
    body = "".join(f"\r\n{indent}{line}" for line in lines)
    inner = (
        '<contentType> multipart/mixed;boundary="next" </contentType>'
        f"<bodyText><![CDATA[{body}]]></bodyText>"
    )
    posted = MOBILE.read(outbound(wrapper.format(inner), encoding=encoding))
    assert (posted.numbers, posted.message.text) == (["14000000001"], "你好 --next")
    assert [(chip.text, chip.postback) for chip in posted.message.chips] == [("好", "yes")]


def test_the_flat_form_is_answered_in_json():
    request = outbound("<bodyText>5L2g5aW9</bodyText><contentEncoding>base64</contentEncoding>")
    posted = MOBILE.read(request)
    flat = Request("POST", SEND.replace("v1", "plain"))
    assert posted.message.text == "你好"
    assert json.loads(MOBILE.accepted(flat, posted, NOW).body)["code"] == "00000"
    assert read_xml(MOBILE.accepted(request, posted, NOW).body).findtext("messageId") == posted.id


def test_xml_with_entities_or_great_depth_is_refused(tmp_path):
    (private := tmp_path / "private.txt").write_text("private")
    for entity in (f'SYSTEM "{private.as_uri()}"', '"words"'):
        request = outbound("<bodyText>&e;</bodyText>", f"<!DOCTYPE x [<!ENTITY e {entity}>]>")
        assert refusal(MOBILE.read, request) == "unreadable"
    assert refusal(MOBILE.read, outbound("<a>" * 5000 + "</a>" * 5000)) == "unreadable"
    assert refusal(GSMA.read, Request("POST", "", body=b"[" * 100_000)) == "unreadable"


def test_a_number_is_read_in_each_spelling():
    spellings = ["tel:+8614000000001", "14000000001", "sip:+8614000000001@ims.example "]
    assert numbers_in([*spellings, "tel:+14000000001", "8614000000001"]) == ["14000000001"]
    assert refusal(numbers_in, ["nobody"]) == refusal(numbers_in, []) == "user"


@pytest.mark.parametrize(
    ("card", "found"),
    [
        (single(title="字" * 200, media=MEDIA, suggestions=[CHIP] * 4), []),
        (single(title="t", description=None, media={**MEDIA, "thumbnailUrl": None}), []),
        (carousel(2), []),
        (carousel(12), []),
        (carousel(1), [("content", "too_few")]),
        (carousel(13), [("content", "too_many")]),
        (single(title="字" * 201), [("content.title", "too_long")]),
        (single(description="d" * 2001), [("content.description", "too_long")]),
        (single(suggestions=[CHIP]), [("content", "missing")]),
        (single(title="t", suggestions=[CHIP] * 5), [("content.suggestions", "too_many")]),
        (single(media={**MEDIA, "height": "BIG"}), [("content.media.height", "not_allowed")]),
        (
            single(media={**MEDIA, "mediaFileSize": "1"}),
            [("content.media.mediaFileSize", "wrong_type")],
        ),
        (
            single({"cardOrientation": "HORIZONTAL"}, title="t"),
            [("layout.imageAlignment", "missing")],
        ),
        (
            single(title="t", suggestions=[{"action": {"displayText": "go"}}]),
            [("content.suggestions[0].action", "missing")],
        ),
        ("{not json", [("message", "missing")]),
    ],
)
def test_a_card_that_breaks_the_schema_is_accepted_with_a_finding(card, found):
    findings = drafted(content.CARD, card).findings
    assert [(one.where, one.rule) for one in findings] == found
    assert {one.part for one in findings} <= {"card"}


def test_chips_are_limited_to_eleven_of_25_characters():
    def rules(*chips):
        return [one.rule for one in drafted(content.CHIPS, {"suggestions": list(chips)}).findings]

    assert rules(*[CHIP] * 11) == rules({"reply": {"displayText": "字" * 25}}) == []
    assert rules(*[CHIP] * 12) == ["too_many"]
    assert rules({"reply": {"displayText": "字" * 26}}) == ["too_long"]
    assert refusal(rules, *[CHIP] * 101) == "size"


def test_a_location_survives_its_text_form():
    spot = Location(latitude=Decimal("39.9087"), longitude=Decimal(120), label="天安门; 东")
    assert drafted("text/plain", content.geo_text(spot)).location == spot
    for nowhere in ("geo:91,0", "geo:nan,1", "geo:1e999,1", "geo:"):
        assert [one.part for one in drafted("text/plain", nowhere).findings] == ["location"]


def test_text_that_xml_cannot_carry_goes_in_base64():
    sent = read_xml(MOBILE.user_message(ENVELOPE, UserMessage(text="\x01<&")).body)
    assert (sent.findtext(".//contentEncoding"), sent.findtext(".//bodyText")) == ("base64", "ATwm")


_NAMES = """message generalPurposeCard generalPurposeCardCarousel layout content media mediaUrl
suggestions reply action postback data mapAction showLocation location latitude longitude url pos
title fileUrl fileSize displayText titleFontStyle"""
_LEAVES = st.sampled_from([None, True, -1, 10**30, 1e300, "", "x", "\0\ud800", "geo:1,2", "<a"])
_TREES = st.recursive(
    _LEAVES,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(_NAMES.split()), inner, max_size=4)
    ),
    max_leaves=8,
)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(_TREES)
def test_any_json_is_refused_or_becomes_a_message_that_can_be_stored(tree):
    bodies = [
        (GSMA, {"RCSMessage": {name: value}, "messageContact": {"userContact": "14000000001"}})
        for name in ("textMessage", "richcardMessage", "fileMessage", "geolocationPushMessage")
        for value in (tree, single(title=tree, media=tree, suggestions=[{"action": tree}]))
    ]
    for kind in (content.TEXT, content.FILE, content.CHIPS):
        parts = [{"contentType": kind, "contentText": tree}]
        bodies.append((TELECOM, {"messageList": parts, "destinationAddress": "14000000001"}))
    for dialect, body in [*bodies, (GSMA, tree), (TELECOM, tree)]:
        try:
            message = dialect.read(Request("POST", "", body=json.dumps(body).encode())).message
        except Refused:
            continue
        stored = message.model_dump_json()
        assert BotMessage.model_validate_json(stored) == message
        assert "\\u0000" not in stored
