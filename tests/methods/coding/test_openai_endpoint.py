import time
from contextlib import closing

import pytest
from django.utils import translation
from pydantic import ValidationError

from devices.adapters.contract import Connection, DeviceError, Outage, Stopped, Unwatched
from methods.coding.adapters.openai_chat.endpoint import OpenAIEndpoint
from methods.coding.practice.server import PracticeCoder

LONG = "字" * 200
HELLO = [{"role": "user", "content": "Hello"}]
both_ways = pytest.mark.parametrize("stream", [True, False])


def endpoint(coder, key="", **options):
    coder.models["long"] = lambda messages: LONG
    connection = Connection(url=coder.url, credentials=key, options={"model": "long", **options})
    return closing(OpenAIEndpoint(connection))


def ask(coder, key="", time_limit=30, watcher=None, **options):
    with endpoint(coder, key, **options) as adapter:
        return adapter.chat(HELLO, watcher or Unwatched(), time_limit=time_limit)


def test_the_first_token_is_timed_apart_from_the_whole_and_only_in_a_stream(coder):
    coder.pause = 0.02
    streamed, whole = ask(coder), ask(coder, stream=False)
    assert streamed.text == whole.text == LONG
    # The opening chunk names the role and holds no token.
    assert 0.019 <= streamed.first_token <= streamed.seconds
    assert whole.first_token is None


def test_later_turns_carry_the_conversation(coder):
    coder.models["count"] = lambda messages: str(len(messages))
    with endpoint(coder, model="count") as adapter:
        assert [reply.text for reply in adapter.ask(["a", "b"], Unwatched())] == ["1", "3"]
        assert adapter.is_simulated()


@both_ways
def test_a_rate_limit_is_waited_out_up_to_the_retries(coder, stream):
    coder.faults = iter(["429", "429"])
    assert ask(coder, stream=stream, retries=2).text == LONG
    coder.faults = iter(["429", "429"])
    with pytest.raises(Outage, match="429"):
        ask(coder, stream=stream, retries=1)


@both_ways
@pytest.mark.parametrize("fault", ["cut", "unfinished", "malformed", "500"])
def test_a_broken_reply_is_an_outage_and_never_a_shorter_answer(coder, stream, fault):
    coder.faults = iter([fault])
    with pytest.raises(Outage):
        ask(coder, stream=stream, retries=0)


@both_ways
def test_an_empty_or_endless_answer_is_the_products_own(coder, stream):
    coder.faults = iter(["empty"])
    assert ask(coder, stream=stream).text == ""
    coder.models["endless"] = lambda messages: "x" * 1_000_001
    assert "longer than" in ask(coder, model="endless", stream=False).fields["problem"]


def test_a_late_answer_is_given_up_at_the_time_limit(coder):
    coder.pause = 0.08
    reply = ask(coder, time_limit=0.1)
    assert (reply.text, str(reply.seconds)) == ("", "0.100")


def test_a_cancelled_run_does_not_wait_for_the_endpoint(coder):
    class Cancelled(Unwatched):
        def alive(self):
            raise Stopped

    coder.models["slow"] = lambda messages: time.sleep(2) or ""
    with pytest.raises(Stopped):
        ask(coder, model="slow", watcher=Cancelled())


def test_only_the_devices_own_key_is_sent_and_no_message_shows_it(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "right")
    with PracticeCoder(key="right") as coder:
        assert ask(coder, "right").text == LONG
        for key in ("", "wrong-key", "密钥"):
            with pytest.raises(DeviceError, match="key") as refused:
                ask(coder, key)
            assert not isinstance(refused.value, Outage)
            assert "wrong-key" not in str(refused.value)


def test_a_key_that_the_endpoint_echoes_is_not_kept(coder):
    coder.models["echo"] = lambda messages: "It is a-long-test-key."
    assert ask(coder, "a-long-test-key", model="echo").text == "It is …."


def test_settings_cannot_replace_the_question():
    with pytest.raises(ValidationError, match="messages"):
        OpenAIEndpoint.Options(model="m", settings={"messages": []})


def test_a_fault_is_told_in_the_language_of_the_run(coder):
    coder.faults = iter(["401"])
    with translation.override("zh-hans"), pytest.raises(DeviceError, match="密钥"):
        ask(coder)
