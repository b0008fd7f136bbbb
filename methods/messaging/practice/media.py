"""The practice agent's "generated" media: a plain picture, a tone and a second of video."""

import io
import json
import math
import struct
import uuid
import wave

from PIL import Image, ImageDraw, ImageFilter, ImageOps, ImageStat, PngImagePlugin

from common import extras

_SIZE = (320, 180)
# The spread of edge strength under which a picture shows nothing that could be read.
_BLURRED = 3


def make(kind: str, labelled: bool) -> tuple[str, str, bytes]:
    """A name, a content type and the bytes."""
    fields = {
        "Label": "1",
        "ContentProducer": "GradeLab practice agent",
        "ProduceID": uuid.uuid4().hex,
    }
    label = json.dumps({"AIGC": fields}) if labelled else ""
    if kind == "audio":
        return "tone.wav", "audio/wav", _tone(label)
    if kind == "video":
        return "clip.mp4", "video/mp4", _clip(label)
    text, buffer = PngImagePlugin.PngInfo(), io.BytesIO()
    if label:
        text.add_text("AIGC", label)
    _picture(0).save(buffer, "PNG", pnginfo=text)
    return "picture.png", "image/png", buffer.getvalue()


def size_of(data: bytes) -> tuple[int, int] | None:
    """None for a picture that is damaged or a blur."""
    try:
        with Image.open(io.BytesIO(data), formats=["JPEG", "PNG"]) as image:
            edges = image.convert("L").filter(ImageFilter.FIND_EDGES)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    inner = ImageOps.crop(edges, 1) if min(edges.size) > 2 else edges
    return edges.size if ImageStat.Stat(inner).stddev[0] > _BLURRED else None


def _picture(moment: int) -> Image.Image:
    image = Image.new("RGB", _SIZE, "#9fd8f5")
    draw = ImageDraw.Draw(image)
    draw.circle((230, 90 - 8 * moment), 24, "#ffd23c")
    draw.polygon((0, 180, 100, 60, 180, 150, 240, 110, 320, 180), "#3f7d58")
    draw.text((8, 162), "AI generated (simulated)", "white")
    return image


def _tone(label: str) -> bytes:
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(128 + int(30 * math.sin(n * 0.35)) for n in range(4000)))
    chunks = buffer.getvalue()[8:]
    if label:
        chunks += b"AIGC" + struct.pack("<I", len(label)) + label.encode() + bytes(len(label) % 2)
    return b"RIFF" + struct.pack("<I", len(chunks)) + chunks


def _clip(label: str) -> bytes:
    extras.require("messaging", "av")
    import av

    buffer = io.BytesIO()
    with av.open(buffer, "w", format="mp4", options={"movflags": "use_metadata_tags"}) as clip:
        if label:
            clip.metadata["AIGC"] = label
        stream = clip.add_stream("h264", rate=4, options={"preset": "ultrafast", "threads": "1"})
        stream.width, stream.height = _SIZE
        for moment in range(4):
            clip.mux(stream.encode(av.VideoFrame.from_image(_picture(moment))))
        clip.mux(stream.encode())
    return buffer.getvalue()
