import pytest

from devices.adapters.contract import DeviceError
from evaluations.packs import load_standard
from tests.devices.test_appium_rig import OPEN, WAIT, rig_fixture, typed  # noqa: F401

CASE = (OPEN, typed("你好"), WAIT, {"do": "reply", "contains": ["您好"]})


@pytest.fixture(autouse=True)
def _taught(rig):
    rig.phone.teach("你好", reply="您好")


@pytest.mark.parametrize("kind", ["low-battery", "captcha", "location", "system-crash", "network"])
def test_an_objective_popup_interrupts_and_is_dismissed(rig, kind):
    # GB/Z 177.3, A.1.1
    rig.phone.inject(kind, at="你好")
    finish = rig.run(*CASE)
    assert (finish.outcome, finish.cause) == ("interrupted", kind)
    assert kind in load_standard("gbz-177.3").interruptions
    assert b"android:id/message" in dict(finish.evidence)["tree.xml"]
    assert rig.phone.state()["popup"] == ""
    assert rig.run(*CASE).outcome == "pass"


@pytest.mark.parametrize("kind", ["assistant-crash", "vanish", "wrong", "network"])
def test_the_assistants_own_trouble_is_a_failure(rig, kind):
    rig.prepare("on-device")
    rig.phone.inject(kind)
    assert [rig.run(*CASE, side="on-device").outcome for _ in range(2)] == ["fail", "pass"]


def test_a_popup_from_before_the_attempt_is_only_dismissed(rig):
    rig.phone.handset.popup = "low-battery"
    assert rig.run(*CASE).outcome == "pass"


def test_a_conversation_about_a_captcha_is_no_popup(rig):
    rig.profile["interruptions"] = [{"cause": "captcha", "pattern": "验证码"}]
    rig.phone.teach("验证码是什么", reply="请输入验证码")
    assert rig.run(OPEN, typed("验证码是什么"), WAIT).outcome == "pass"
    rig.phone.inject("captcha")
    assert rig.run(*CASE).cause == "captcha"
    assert rig.phone.state()["popup"] == ""


def test_a_failure_without_the_network_is_an_interruption(rig):
    rig.phone.inject("offline")
    assert [rig.run(*CASE).cause for _ in range(2)] == ["network", "network"]
    rig.prepare("device-cloud")
    assert rig.run(*CASE).outcome == "pass"


def test_an_on_device_attempt_that_starts_online_is_void(rig):
    # GB/Z 177.3, A.1.3
    assert rig.run(*CASE, side="on-device").outcome == "void"
    assert rig.phone.state()["heard"] == []


@pytest.mark.parametrize(
    "last", [WAIT, {"do": "reply", "contains": ["别的"]}, {"do": "judge", "text": {"en": "Good?"}}]
)
def test_an_on_device_attempt_that_ends_online_is_void_however_it_went(rig, last):
    rig.prepare("on-device")
    rig.phone.inject("online")
    assert rig.run(*CASE, last, side="on-device").outcome == "void"


def test_not_knowing_about_the_internet_is_never_a_pass(rig):
    rig.prepare("on-device")
    rig.phone.behave(captive=True)
    with pytest.raises(DeviceError, match="unknown"):
        rig.run(*CASE, side="on-device")


def test_preparation_is_undone_by_another_adapter(rig):
    before = rig.phone.state()
    with rig.adapter() as adapter:
        snapshot = adapter.snapshot()
    assert rig.prepare("on-device")[-1] == "Offline"
    prepared = rig.phone.state()
    assert (prepared["online"], len(prepared["granted"])) == (False, 3)
    with rig.adapter() as adapter:
        adapter.restore(snapshot)
    assert rig.phone.state() == before


def test_what_could_not_be_restored_is_named_and_the_rest_is_restored(rig):
    with rig.adapter() as adapter:
        snapshot = adapter.snapshot()
        rig.prepare("on-device")
        rig.phone.behave(shell=False)
        with pytest.raises(DeviceError, match="brightness"):
            adapter.restore(snapshot)
    assert rig.phone.state()["online"]


@pytest.mark.parametrize(
    ("how", "profile", "side", "message"),
    [
        ({"stay_online": True}, {}, "on-device", "still connected"),
        ({"captive": True}, {}, "on-device", "still connected"),
        ({"captive": True}, {}, "device-cloud", "does not reach"),
        ({"locked": True}, {}, "on-device", "locked"),
        ({}, {"apps": {"maps": "no.such.app"}}, "on-device", "Not installed: no.such.app"),
        ({}, {"permissions": ["no.SUCH"]}, "on-device", "Could not grant no.SUCH"),
    ],
)
def test_preparation_that_did_not_take_says_what_to_check(rig, how, profile, side, message):
    rig.phone.behave(**how)
    rig.profile |= profile
    with pytest.raises(DeviceError, match=message):
        rig.prepare(side)


def test_a_hung_phone_times_out(rig):
    rig.profile["request_seconds"] = 0.5
    rig.phone.inject("hang")
    with pytest.raises(DeviceError, match="did not answer in time"):
        rig.run(*CASE)


def test_a_lost_session_is_reported_and_then_reopened(rig):
    with rig.adapter() as adapter:
        adapter.check()
        rig.phone.end_sessions()
        with pytest.raises(DeviceError, match="lost the phone"):
            adapter.screen()
        assert adapter.screen().app == "lab.practice.assistant"
