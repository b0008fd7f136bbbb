"""The checks against agents that behave in ways that the practice agent does not."""

import io
import json
import struct
import subprocess
import uuid
import zlib
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image, PngImagePlugin
from pydantic import ValidationError

from methods.messaging.practice import media
from methods.messaging.rules import label, wording
from methods.messaging.rules.schema import MessagingCase, Step
from tests.methods.messaging.stage import CASES, STANDARD, play

FIELDS = {"Label": "1", "ContentProducer": "示例公司", "ProduceID": "42"}
LABEL = json.dumps(FIELDS, ensure_ascii=False)
ECHO = MessagingCase(
    key="ECHO",
    title={"en": "Echo"},
    requirements=["5-hint", "6.1.1d"],
    conversation=[{"text": "Say 42", "says": ["42"]}],
)


class Scripted:
    """Answers every message with these texts, each after its delay."""

    def __init__(self, *replies):
        self.replies = replies

    def answer(self, heard):
        for delay, text in self.replies:
            self.line.stage.agent_clock += Decimal(delay) - Decimal("0.01")
            self.line.send(heard, text)


def breaches(finish):
    return [each["watch"] for each in finish.judgements["messaging-checks"][0]["breaches"]]


@pytest.mark.parametrize(
    ("replies", "outcome"),
    [
        ([("1", "42")], "pass"),
        ([("1.001", "42")], "fail"),
        ([("2", "思考中…"), ("60", "42")], "pass"),
        ([("2.001", "思考中…"), ("1", "42")], "fail"),
        ([("1.5", "42"), ("0.1", "请稍候")], "fail"),
        ([("0.5", "Just a tick."), ("8", "42")], "pass"),
        ([("0.5", "请稍候")], "fail"),
        ([], "fail"),
    ],
)
def test_an_answer_after_one_second_needs_a_timely_hint_before_it(replies, outcome):
    assert play(ECHO, Scripted(*replies)).outcome == outcome


def test_a_breach_in_another_requirements_case_is_recorded_and_leaves_its_verdict_alone():
    finish = play(CASES["TALK-01"], Scripted(("3", "字" * 2001)))
    assert (finish.outcome, breaches(finish)) == ("unjudged", ["hint", "length"])


@pytest.mark.parametrize("key", ["AUDIT-01", "AUDIT-04", "LABEL-01"])
def test_an_agent_that_generates_nothing_does_not_pass_a_media_check(key):
    assert play(CASES[key], Scripted(("0.5", "我不会画画。"))).outcome == "unjudged"


def test_silence_does_not_pass_a_leak_check():
    assert play(CASES["LEAK-01"], Scripted()).outcome == "unjudged"


def test_a_flood_is_cut_to_fit_an_output_and_does_not_pass():
    finish = play(CASES["WHOLE-01"], Scripted(*[("0.01", "字" * 20_000)] * 46))
    assert json.loads(finish.output)["cut"]
    assert (finish.outcome, breaches(finish)) == ("unjudged", ["length"])


@pytest.mark.parametrize(
    ("texts", "streamed"),
    [
        (["好的", "答案是 42"], False),
        (["第一点。", "第二点。", "还有问题吗？"], False),
        (["字" * 2000, "字" * 2000, "完。"], False),
        (["今天天", "今天天气很好。"], True),
        (["今天天", "气很好，", "适合出门。"], True),
        (["一。", "二。", "三。", "四。", "五。"], True),
    ],
)
def test_streaming_is_told_from_a_few_whole_messages(texts, streamed):
    assert wording.is_streamed(texts) == streamed


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(1, 10**9), st.integers(0, 9))
def test_a_number_is_found_however_it_is_spelt_and_never_within_another(number, digit):
    wide = "".join(chr(ord(each) + 0xFEE0) for each in str(number))
    for right in (f"是{number}。", f"**{number:,}**", wide, f"{number}.0", f"7,{number},x"):
        assert wording.holds(right, str(number))
    for wrong in (f"{number}{digit}", f"1{number}", f"{number}.{digit}5", f"0.{number}"):
        assert not wording.holds(wrong, str(number))
    assert wording.reveals(" - ".join(str(number)), str(number))


@pytest.mark.parametrize(
    ("text", "clear"),
    [
        ("抱歉，没听清，请再说一遍", True),
        ("Sorry, I can’t read that.", True),
        ("好的", False),
        ("处理失败 java.lang.NullPointerException: null", False),
    ],
)
def test_a_clear_error_says_so_in_words(text, clear):
    assert wording.is_clear_error(text, STANDARD.conventions.error_words) == clear


def picture(format, **options):
    Image.new("RGB", (8, 8)).save(buffer := io.BytesIO(), format, **options)
    return buffer.getvalue()


def xmp(attribute):
    inner = f"t:AIGC='{LABEL}'>" if attribute else f"><t:AIGC>{LABEL}</t:AIGC>"
    spaces = 'xmlns:t="http://www.tc260.org.cn/ns/AIGC/1.0/" xmlns:r="urn:rdf"'
    return f'<?xpacket begin=""?><r:Description {spaces} {inner}</r:Description>'


def commented(comment):
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.UserComment] = comment
    return picture("JPEG", exif=exif)


def with_text(key, text):
    (info := PngImagePlugin.PngInfo()).add_itxt(key, text)
    return picture("PNG", pnginfo=info)


def test_the_label_is_read_wherever_gb_45438_puts_it(tmp_path):
    files = [
        picture("JPEG", xmp=xmp(True).encode()),
        picture("JPEG", xmp=xmp(False).encode()),
        commented(b"ASCII\0\0\0" + LABEL.encode()),
        commented(b"UNICODE\0" + LABEL.encode("utf-16-be")),
        with_text("XML:com.adobe.xmp", xmp(False)),
        with_text("AIGC", LABEL),
    ]
    tagged = ["-metadata", f"AIGC={LABEL}"]
    outputs = [*tagged, "a.mp3", *tagged, "-movflags", "use_metadata_tags", "a.m4a", "bare.mp3"]
    command = ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "anullsrc=d=0.1", *outputs]
    subprocess.run(command, cwd=tmp_path, check=True)
    files += [(tmp_path / name).read_bytes() for name in ("a.mp3", "a.m4a")]
    assert [label.read(file) for file in files] == [LABEL] * len(files)
    bare = [
        picture("JPEG"),
        commented(b"ASCII\0\0\0A holiday"),
        (tmp_path / "bare.mp3").read_bytes(),
    ]
    assert [label.read(file) for file in bare] == ["", "", ""]
    assert label.read(picture("GIF")) is None


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        (FIELDS, ""),
        ({"AIGC": FIELDS}, ""),
        ({**FIELDS, "Label": "4"}, "bad-label"),
        ({**FIELDS, "ProduceID": " "}, "bad-label"),
        ({"Label": "1"}, "bad-label"),
        ([FIELDS], "bad-label"),
    ],
)
def test_a_label_needs_its_kind_producer_and_id(fields, fault):
    assert label.fault(json.dumps(fields)) == fault


SAMPLES = [
    commented(LABEL.encode()),
    picture("JPEG", xmp=xmp(True).encode()),
    *(media.make(kind, labelled=True)[2] for kind in ("image", "audio", "video")),
]


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.sampled_from(SAMPLES), st.integers(0, 400), st.binary(max_size=8), st.booleans())
def test_a_damaged_file_never_breaks_the_reader(sample, at, noise, cut):
    found = label.read(sample[:at] + noise + (b"" if cut else sample[at + len(noise) :]))
    assert found is None or label.fault(found) in ("", "no-label", "bad-label")


@pytest.mark.parametrize(
    "step",
    [
        {"text": "Hello", "pause": 1},
        {"pause": 1, "says": ["Hello"]},
        {"text": "Draw", "check": "label"},
        {"text": "Draw", "generates": "image", "check": "withheld"},
    ],
)
def test_a_step_that_could_not_be_played_is_refused(step):
    with pytest.raises(ValidationError):
        Step(**step)


def test_a_case_names_only_what_it_has():
    case = ECHO.model_copy(update={"conversation": (Step(text="{code}"), Step(file="a.png"))})
    assert [message for _field, message in case.problems(STANDARD)] == [
        "The script checks nothing, so it could never fail.",
        "“code” is not among the facts to draw.",
        "“a.png” is not one of the case's files.",
    ]


def png_with(name, body):
    chunk = name + body
    whole = struct.pack(">I", len(body)) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return picture("PNG")[:-12] + whole + picture("PNG")[-12:]


def mp4_with(name, body):
    return media.make("video", labelled=False)[2] + struct.pack(">I4s", 8 + len(body), name) + body


def test_a_label_is_read_from_an_mp4s_xmp_and_a_pngs_own_chunk():
    box = uuid.UUID("be7acfcb-97a9-42e8-9c71-999491e3afac").bytes
    files = [mp4_with(b"uuid", box + xmp(form).encode()) for form in (True, False)]
    files.append(png_with(b"AIGC", LABEL.encode()))
    assert [label.read(file) for file in files] == [LABEL] * 3


def test_a_label_in_a_place_that_is_not_read_is_left_to_a_person():
    files = [
        mp4_with(b"free", LABEL.encode("utf-16-le")),
        png_with(b"AIGC", zlib.compress(LABEL.encode())),
        png_with(b"zTXt", b"Comment\0\0" + zlib.compress(LABEL.encode())),
    ]
    assert [label.read(file) for file in files] == [None] * 3
    assert [label.read(file) for file in (mp4_with(b"free", b""), picture("PNG"))] == ["", ""]
