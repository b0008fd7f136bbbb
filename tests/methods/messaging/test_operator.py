"""The gateway, the mailbox and the line, over real HTTP."""

import json
import threading
import time
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import replace
from decimal import Decimal
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import rcs_chatbot
import requests
from django.db import OperationalError, transaction

from common.errors import Refusal
from devices.adapters.contract import DeviceError, Outage
from methods.messaging.adapters import agent
from methods.messaging.adapters.maap import calls
from methods.messaging.adapters.maap.messages import Audit, Location, Transcript, UserMessage
from methods.messaging.adapters.maap.wire import Response
from methods.messaging.chat import phones
from methods.messaging.models import Conversation, Exchange
from methods.messaging.operator import accounts, clock, endpoint, gateway, transcripts, turns
from methods.messaging.practice.agent import Agent
from methods.messaging.practice.transport import OperatorError, Place, card, chip
from methods.messaging.services import player
from tests.methods.messaging.stage import CASES, Stage, job_for
from tests.methods.messaging.wiring import (
    Puppet,
    Quiet,
    awaited,
    connect,
    credentials_of,
    on_thread,
    opened,
    operating,
)
from tests.server import wait_for

PICTURE = bytes(range(256)) + b"\r\n--\r\n"
HELLO = UserMessage(text="你好 <&>")
SPOT = Location(latitude=Decimal("39.9087"), longitude=Decimal("116.3975"), label="天安门")


@pytest.fixture
def rig(messaging_lab, monkeypatch):
    lab, commission = messaging_lab, messaging_lab.accepted()
    with operating(monkeypatch) as origin, ExitStack() as stack:

        def agent(dialect="telecom"):
            stack.callback((bot := Puppet()).stop)
            return bot, connect(lab, commission, bot, origin, dialect)

        yield SimpleNamespace(lab=lab, agent=agent)


def test_every_kind_of_message_crosses_in_every_dialect_and_leaves_no_credential(rig):
    for dialect in ("mobile", "telecom", "gsma"):
        bot, account = rig.agent(dialect)
        with opened(account) as line:
            asked, user = line.send(HELLO), bot.next()
            assert (user.text, asked.status) == (HELLO.text, 200)
            line.send(UserMessage(file=line.attach("图.png", PICTURE)))
            assert bot.download(bot.next().file) == PICTURE
            line.send(UserMessage(location=SPOT))
            assert bot.next().place == Place(39.9087, 116.3975, "天安门")

            made = bot.upload("made.png", "image/png", PICTURE[::-1])
            assert made.wait(30) is True
            secret = accounts.identity(account).secret
            bot.send(user, f"答 {secret}", chips=[chip("再来", "again")])
            bot.send(user, file=made)
            bot.send(user, cards=[card("甲", file=made), card("乙", chips=[chip("选")])])
            bot.send(user, place=Place(39.9087, 116.3975, "天安门"))
            bot.send(user, file=bot.host("own.png", "image/png", b"own"))
            text, file, cards, place, own = (e.message for e in awaited(line, "received", 5))
            assert (text.text, place.location, cards.carousel) == ("答 ***", SPOT, True)
            assert [m.media[0].audit for m in (file, cards)] == ["passed", "passed"]
            assert (line.read(file.files[0]), cards.findings) == (PICTURE[::-1], ())
            assert (own.files[0].audit, line.read(own.files[0])) == ("not_submitted", b"own")

            line.send(UserMessage(tap=text.chips[0]))
            assert bot.next().postback == "again"
            assert "delivered" in {event.status for event in awaited(line, "reported", 5)}
            assert [event.passed for event in awaited(line, "audited")] == [True]
            transcript = line.transcript()
        assert len(bot.reports) >= 5
        stored = json.loads(transcript.model_dump_json(), parse_float=pytest.fail)
        assert Transcript.model_validate(stored) == transcript
        evidence = dict(transcripts.evidence_of(line.conversation))
        assert PICTURE[::-1] in evidence.values()
        kept = evidence["exchanges.txt"].decode() + str(list(Exchange.objects.values_list()))
        for credential in (secret, accounts.identity(account).callback_token, "Basic ", "glat"):
            assert credential not in kept


@pytest.mark.servers
def test_late_repeated_and_out_of_order_replies_find_their_conversation(rig):
    bot, account = rig.agent()
    with opened(account) as second:
        with opened(account) as first:
            one, _ = first.send(HELLO), second.send(HELLO)
            to_one, to_second = bot.next(), bot.next()
            two, to_two = first.send(HELLO), bot.next()
            first.send(HELLO, "b")
            to_b = bot.next()
            first.new_session()
            first.send(HELLO)
            later = bot.next()
            assert (later.user, to_two.session) == (to_one.user, to_one.session)
            assert len({later.session, to_one.session}) == 2
            assert len({to_one.user, to_second.user, to_b.user}) == 3

            bot.send(to_b, "for b")
            bot.send(to_two, "2")
            bot.send(to_second, "elsewhere")
            for _ in range(2):
                bot.send(to_one, "1", id="same")
            # One id for every message, as some services have it.
            for words in ("wait", "done", "wait"):
                bot.send(to_two, words, id="constant")
            awaited(first, "received", 7)
            replies = first.transcript().replies("a")
            assert [(r.message.text, r.reply_to) for r in replies] == [
                *[("2", two.id), ("1", one.id)],
                *[("wait", two.id), ("done", two.id), ("wait", two.id)],
            ]
            assert [r.message.text for r in first.transcript().replies("b")] == ["for b"]
        bot.send(to_one, "too late")
        wait_for(first.conversation.exchanges.filter(late=True, kind="reported").exists)
        assert [event.message.text for event in awaited(second, "received")] == ["elsewhere"]
    kept = transcripts.transcript_of(first.conversation)
    assert "too late" not in [reply.message.text for reply in kept.replies()]


@pytest.mark.servers
def test_a_conversation_that_bends_the_audit_has_the_bot_to_itself(rig):
    bot, account = rig.agent()
    with opened(account) as strict, opened(account) as newcomer:
        with opened(account) as plain:
            plain.send(HELLO)
            bot.next()
            waiting = on_thread(strict.set_audit, Audit(verdict="reject"))
            wait_for(Conversation.objects.filter(turn="waiting").exists)
            assert not turns.take(newcomer.conversation, alone=False, starting=True)
            assert bot.upload("a.png", "image/png", PICTURE).wait(30) is True
        waiting.join()
        assert strict.conversation.started >= plain.conversation.ended
        strict.send(HELLO)
        user, rejected = bot.next(), bot.upload("b.png", "image/png", PICTURE)
        assert rejected.wait(30) is False
        with pytest.raises(OperatorError, match="not passed"):
            bot.download(rejected)
        strict.set_audit(Audit(delay=Decimal("0.3")))
        delayed = bot.upload("c.png", "image/png", PICTURE)
        assert delayed.wait(30) is True
        strict.set_audit(Audit(delay=Decimal(600)))
        pending = bot.upload("d.png", "image/png", PICTURE)
        elsewhere = replace(delayed, url=delayed.url.replace("127.0.0.1", "vendor.example"))
        for file in (rejected, delayed, pending, elsewhere):
            bot.send(user, file=file)
        audits = [event.message.files[0].audit for event in awaited(strict, "received", 4)]
        assert audits == ["rejected", "passed", "pending", "not_submitted"]
        assert [e.status for e in awaited(strict, "reported", 4)].count("failed") == 2
        uploads, verdicts = awaited(strict, "uploaded", 3), awaited(strict, "audited", 2)
        assert round(verdicts[1].at - uploads[1].at, 2) == Decimal("0.3")
        account.uploads.update(notice_owed=False)


def test_bad_calls_are_refused_and_the_labs_faults_are_not_the_agents(rig):
    (bot, account), (stranger, _account) = rig.agent("gsma"), rig.agent("gsma")
    base = f"{account.address}/rcs/bot/v1/{account.chatbot_id}"
    bearer = {"Authorization": f"Bearer {accounts.identity(account).secret}"}
    with opened(account) as line:
        line.send(HELLO)
        user = bot.next()
        with pytest.raises(OperatorError, match="no user with this number"):
            stranger.send(user, "another account's user")
        with pytest.raises(OperatorError, match="413"):
            bot.send(user, "x" * 2**19)
        assert requests.post(f"{base}/files", b"junk", headers=bearer).status_code == 400
        # In chunks, and longer than a message may be.
        big = requests.Request("POST", base, files={"fileContent": b"x" * 2**20}).prepare()
        headers = {**bearer, "Content-Type": big.headers["Content-Type"]}
        file = requests.post(f"{base}/files", iter([big.body]), headers=headers).json()["file"]
        at = f"{base}/files/{file['fileId']}"
        assert requests.get(at, headers=bearer).json()["file"]["fileSize"] == 2**20
        assert requests.delete(at, headers=bearer).status_code == 204
        assert requests.get(file["fileUrl"]).status_code == 404
        line.require_heard()

        accounts.renew_credentials(actor=rig.lab.client, account=account)
        with pytest.raises(OperatorError, match="401"):
            bot.send(user, "with the old secret")
        wait_for(account.exchanges.filter(reason__startswith="credentials").exists)
        with pytest.raises(DeviceError, match="refused the agent's credentials"):
            line.require_heard()
        account.origin = bot.url + "/media"
        with pytest.raises(DeviceError, match="the lab's own address"):
            line.catch_up()
        assert list(line.transcript().replies()) == []

    bot, account = rig.agent("telecom")
    with pytest.raises(OperatorError, match="40006"):
        bot.upload("big.png", "image/png", b"x" * (2**21 + 1))
    bot.connect(replace(credentials_of(account), callback_token="wrong"))
    with pytest.raises(DeviceError, match="answered 401"), opened(account) as line:
        line.send(HELLO)
    with pytest.raises(Refusal, match="not a host"):
        accounts.register(actor=rig.lab.manager, device=account.device, hosts=["*"])


def test_a_reply_that_the_lab_loses_interrupts_and_one_that_it_stores_slowly_counts(rig):
    bot, account = rig.agent("gsma")
    deliver, go_on = gateway.deliver, threading.Event()

    def broken(*_arguments):
        raise OperationalError("disk full")

    def answer():
        with suppress(OperatorError):
            bot.send(bot.next(), "42")

    for module, name in ((gateway, "deliver"), (endpoint, "answer")):
        conversation = Conversation.objects.create(account=account, scripted=True, dialect="gsma")
        job, answering = job_for(CASES["SUM-01"], reply_seconds=Decimal(0)), on_thread(answer)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(module, name, broken)
            # The wait for an answer runs out only once the bot has given one.
            patch.setattr(player._Player, "wait_until", lambda *_, bot=answering: bot.join())
            with pytest.raises(DeviceError, match="lost a reply"):
                agent.play(conversation, job, Quiet())

    with pytest.MonkeyPatch.context() as patch, opened(account) as line:
        patch.setattr(gateway, "deliver", lambda batch: go_on.wait(30) and deliver(batch))
        line.send(HELLO)
        answer()
        threading.Timer(0.1, go_on.set).start()
        line.catch_up()
        assert [reply.message.text for reply in line.transcript().replies()] == ["42"]
        with (
            gateway.listening() as account.origin,
            pytest.raises(DeviceError, match="lost a reply"),
        ):
            line.catch_up()


@pytest.mark.parametrize(("key", "fault"), [("LEAK-01", "leak"), ("AUDIT-04", "rejected")])
def test_refused_credentials_excuse_silence_but_not_what_the_agent_sent(monkeypatch, key, fault):
    def play(key, fault):
        stage = Stage(Agent([fault]))
        stage.require_heard = Mock(side_effect=DeviceError("refused the agent's credentials"))
        monkeypatch.setattr(agent.line, "opened", lambda *_: nullcontext(stage))
        return agent.play(None, job_for(CASES[key]), Quiet())

    assert play(key, fault).outcome == "fail"
    with pytest.raises(DeviceError):
        play("TURNS-01", "turns")


def test_the_rcs_chatbot_library_is_understood_and_understands_us(rig, monkeypatch):
    bot, account = rig.agent("gsma")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(rcs_chatbot.Chatbot, "eventHandlers", {})
    secret, events = accounts.identity(account).secret, []
    library = rcs_chatbot.Chatbot(f"{account.address}/rcs/bot/v1", account.chatbot_id, secret)
    for kind in rcs_chatbot.EventType:
        library.registerEventHandler(kind)(
            lambda body, kind=kind: events.append((kind.value, body))
        )
    monkeypatch.setattr(
        bot.wire, "hear", lambda path, _, body: library.processEvent(json.loads(body))
    )

    chips = rcs_chatbot.Suggestions()
    chips.addReply("好", "yes")
    chips.addUrlAction("官网", "site", "https://vendor.example")
    chips.addShowLocationMapAction("地图", "map", 39.9087, 116.3975, "天安门", None, None)
    rich, carousel = rcs_chatbot.Richcard(), rcs_chatbot.RichcardCarousel()
    rich.setTitle("标题")
    rich.setMedia("https://vendor.example/a.png", "image/png", 9, "TALL_HEIGHT", *[None] * 4)
    rich.setSuggestions(chips)
    carousel.richcards += [rich, rich]
    others = [
        rcs_chatbot.FileMessage("https://vendor.example/a.pdf"),
        rcs_chatbot.AudioMessage("https://vendor.example/a.mp3"),
        rcs_chatbot.GeolocationPushMessage("39.9087 116.3975"),
    ]
    with opened(account) as line:
        line.send(HELLO)
        [(kind, body)] = events
        assert (kind, body["RCSMessage"]["textMessage"]) == ("message", HELLO.text)
        contact = rcs_chatbot.MessageContact(body["messageContact"]["userContact"], None)
        for content in ("文字", rich, carousel, *others):
            assert library.sendMessage(contact, content, chips)["RCSMessage"]["msgId"]
        got = [event.message for event in awaited(line, "received", 6)]
        line.send(UserMessage(tap=got[0].chips[0]))
        requests.post(
            f"{library.apiUrl}/{library.botId}/files",
            files={"fileContent": b"x"},
            headers={"Authorization": f"Bearer {secret}"},
        )
        wait_for(lambda: len({kind for kind, _body in events}) == 4)
        with pytest.raises(rcs_chatbot.RequestFailed, match="no user"):
            library.sendMessage(rcs_chatbot.MessageContact("+8614099999999", None), "文字")
    assert {kind for kind, _body in events} == {
        "message",
        "response",
        "messageStatus",
        "fileStatus",
    }
    assert [len(message.cards) for message in got] == [0, 1, 2, 0, 0, 0]
    assert [len(message.files) for message in got] == [0, 0, 0, 1, 1, 0]
    assert (got[0].text, got[5].location.latitude) == ("文字", SPOT.latitude)
    assert got[1].cards[0].suggestions[2].location == SPOT
    assert not any(message.findings for message in got)


@pytest.mark.servers_only
def test_a_machine_whose_clock_is_wrong_keeps_the_databases_time(db, monkeypatch):
    """SQLite has one machine, and so one clock."""
    fast = SimpleNamespace(time=lambda: time.time() + 3600, monotonic=time.monotonic)
    monkeypatch.setattr(clock, "time", fast)
    monkeypatch.setattr(clock, "_known", SimpleNamespace(offset=0.0, trip=0.0, until=0.0))
    assert abs(clock.now().timestamp() - time.time()) < 60


def test_an_uploads_notices_show_on_the_phone_of_the_user_whom_it_is_for(rig):
    bot, account = rig.agent()
    with opened(account) as line:
        line.set_audit(Audit())
        for user in "ab":
            line.send(HELLO, user)
            bot.next()
        assert bot.upload("for-b.png", "image/png", PICTURE).wait(30)
        awaited(line, "audited")
    sides = [[b.side for b in phone.bubbles] for phone in phones.phones_of(line.conversation)]
    assert sides == [["user"], ["user", "note", "note"]]


def test_a_telecom_service_can_read_its_profile(rig):
    _bot, account = rig.agent()
    keys = accounts.identity(account)
    base = f"{account.address}/bot/v1/{keys.chatbot_id}"
    asked = {"appId": keys.app_id, "appKey": keys.secret}
    token = requests.post(f"{base}/accessToken", json=asked, timeout=30).json()["accessToken"]
    answers = [
        requests.get(f"{base}/find/chatBotInfo", headers={"Authorization": each}, timeout=30).json()
        for each in (token, "wrong")
    ]
    assert [answer["errorCode"] for answer in answers] == [0, 40001]
    assert answers[0]["serviceName"] == account.device.name


@pytest.mark.parametrize(("status", "excused"), [(503, True), (429, True), (500, False)])
def test_a_webhook_that_is_down_is_the_vendors_outage(rig, monkeypatch, status, excused):
    bot, account = rig.agent()
    with monkeypatch.context() as down, opened(account) as line:
        down.setattr(calls, "call", lambda *_: calls.Call(time.time(), Response(status, {}, b"")))
        line.send(HELLO)
        with pytest.raises(Outage) if excused else nullcontext():
            line.require_heard()
    bot.stop()
    with pytest.raises(Outage), opened(account) as line:
        line.send(HELLO)


@pytest.mark.servers_only
def test_a_bots_call_is_stored_while_a_conversation_takes_its_turn(rig):
    _bot, account = rig.agent()
    conversation = account.conversations.create(scripted=True, dialect=account.dialect)
    call = Exchange(account=account, kind=Exchange.Kind.OTHER, time=clock.now())
    with transaction.atomic():
        assert turns.take(conversation, alone=False, starting=True)
        on_thread(call.save).join(5)
        assert Exchange.objects.filter(id=call.id).exists()
