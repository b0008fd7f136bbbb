import io

import av
import numpy as np
import pytest

from common.transcripts import cer
from devices.speech import audio, dialogues, recognisers, synthesisers
from devices.speech.engines import SpeechError
from tests.devices.voices import RATE, speech_server, syllables, wav


def encoded(sound, container, codec, rate=48_000):
    """In stereo."""
    buffer, samples = io.BytesIO(), audio.resample(sound, rate).samples
    with av.open(buffer, "w", container) as file:
        stream = file.add_stream(codec, rate=rate, layout="stereo")
        frame = av.AudioFrame.from_ndarray(np.stack([samples, samples]), "fltp", "stereo")
        frame.sample_rate = rate
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return buffer.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        ("mp3", "mp3"),
        ("mp4", "aac"),
        ("webm", "libopus"),
        ("flac", "flac"),
        ("wav", "pcm_s24le", 96_000),
    ],
)
def test_any_usual_format_gives_the_same_trimmed_and_levelled_clip(saved):
    clip = audio.prepare(audio.read(encoded(syllables(silence=1, gain=0.9), *saved)))
    assert clip.seconds == pytest.approx(0.8, abs=0.05)
    assert audio.speech_level(audio.read(audio.wav(clip))) == pytest.approx(-26, abs=0.2)


def test_the_keys_clicks_and_the_rooms_hiss_are_trimmed_off():
    sound = syllables(silence=1)
    sound.samples[:] += np.random.default_rng(1).normal(0, 0.003, len(sound.samples))
    sound.samples[800:1100:2] = sound.samples[-1100:-800:2] = 0.95
    assert audio.speech_span(sound) == pytest.approx((1, 1.6), abs=0.03)


def hiss():
    return audio.wav(audio.Sound(np.random.default_rng(1).normal(0, 0.05, RATE), RATE))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (wav(gain=0), "No speech"),
        (wav(gain=0.001), "No speech"),
        (wav(seconds=0.001), "No speech"),
        (hiss(), "No speech"),
        (wav(gain=1.5), "clipped"),
        (wav(seconds=3), "longer than 2 seconds"),
        (wav(seconds=0), "No sound"),
        (b"", "No sound"),
        (b"not a sound", "No sound"),
    ],
    ids=range(9),
)
def test_an_unusable_recording_is_refused(data, message):
    with pytest.raises(audio.BadSound, match=message):
        audio.prepare(audio.read(data, longest=2))


def test_only_lines_whose_labels_come_back_are_a_dialogue():
    assert dialogues.turns("甲：你好\n\n乙: 7:30 见\n甲：好") == [
        (0, "你好"),
        (1, "7:30 见"),
        (0, "好"),
    ]
    for text in ("提醒我：开会", "时间：明天\n地点：公司", "7:30 起床\n8:00 出门\n7:45 吃饭"):
        assert dialogues.spoken(text) == text


@pytest.mark.slow
def test_the_embedded_recogniser_hears_the_embedded_voice_on_both_sides_of_a_cut():
    voice = synthesisers.Piper(synthesisers.DEFAULT_VOICES["en"])
    first, second = "Wake me up at seven tomorrow morning.", "What is the weather like today?"
    long = audio.join([voice.speak(first), voice.speak(second)], gap=25)
    heard = recognisers.Whisper("openai/whisper-tiny").transcribe(long, "en")
    # The voice varies from one call to the next.
    assert cer(first + second, heard) < 0.2
    with pytest.raises(SpeechError, match="cannot speak Chinese"):
        voice.speak("打开蓝牙")


def test_a_missing_model_is_the_rigs_fault(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADELAB_VOICES", str(tmp_path))
    with pytest.raises(SpeechError, match="could not be loaded"):
        synthesisers.Piper("en_GB-cori-high").speak("Hello")


def test_a_speech_server_gets_a_long_text_whole_and_in_parts(monkeypatch):
    text = "今天的会议先说预算，再说排期。" * 50 + "完"
    with speech_server(monkeypatch) as server:
        synthesisers.served("anna").speak(text)
        assert "".join(request["input"] for request in server.said) == text
        assert [request["input"][-1] for request in server.said] == ["。", "。", "完"]
        monkeypatch.setenv("GRADELAB_RECOGNISER_KEY", "wrong")
        with pytest.raises(SpeechError, match="HTTP 401"):
            recognisers.configured().transcribe(syllables())
