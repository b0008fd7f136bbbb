"""The implicit label of GB 45438 in a file's metadata. Re-saving a file drops it."""

import io
import json
import struct
from collections.abc import Iterator

from lxml import etree
from PIL import ExifTags, Image

from common import extras
from devices.adapters.contract import DeviceError

_XMP_PROPERTY = "{http://www.tc260.org.cn/ns/AIGC/1.0/}AIGC"
_XMP_BOX = bytes.fromhex("be7acfcb97a942e89c71999491e3afac")
_SIGNS = [
    word.encode(encoding)
    for word in ("AIGC", "ContentProducer")
    for encoding in ("ascii", "utf-16-le", "utf-16-be")
]
_MOST_PIXELS = 50_000_000
_MOST_CHARACTERS = 4000


def read(data: bytes) -> str | None:
    """The label as written; "" if there is none, and None if the file cannot be examined."""
    unpacked = b""
    try:
        if data.startswith((b"\xff\xd8", b"\x89PNG")):
            found, unpacked = _in_picture(data)
        elif data[:4] == b"RIFF" and data[8:12] == b"WAVE":
            found = list(_in_wave(data))
        elif data[4:8] == b"ftyp":
            found = [*_in_container(data, "mp4"), *_in_boxes(memoryview(data))]
        elif data.startswith(
            (b"ID3", b"\xff\xfb", b"\xff\xfa", b"\xff\xf3", b"\xff\xf2", b"\xff\xe3")
        ):
            found = list(_in_container(data, "mp3"))
        else:
            return None
    except (OSError, ValueError, SyntaxError, struct.error, Image.DecompressionBombError):
        return None
    texts = [text.strip("\0 \r\n")[:_MOST_CHARACTERS] for text in found]
    best = min(filter(None, texts), key=lambda text: bool(fault(text)), default="")
    # A label may stand where this reader does not look, so only a file with no sign of one fails.
    return None if not best and _shows_signs(data + unpacked) else best


def fault(label: str) -> str:
    """Why this is not a label, or ""."""
    if not label:
        return "no-label"
    try:
        fields = json.loads(label)
        fields = fields.get("AIGC", fields)
        fields = json.loads(fields) if isinstance(fields, str) else fields
        named = all(str(fields[name] or "").strip() for name in ("ContentProducer", "ProduceID"))
        return "" if named and str(fields["Label"]) in ("1", "2", "3") else "bad-label"
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return "bad-label"


def _shows_signs(data: bytes) -> bool:
    return any(sign in data for sign in _SIGNS)


def _in_picture(data: bytes) -> tuple[list[str], bytes]:
    """What may be labels, and the text that a PNG holds compressed."""
    with Image.open(io.BytesIO(data), formats=["JPEG", "PNG"]) as image:
        if image.width * image.height > _MOST_PIXELS:
            raise ValueError("too large to decode")
        # A PNG's text may follow its pixels.
        texts = getattr(image, "text", {})
        found = [str(texts.get("AIGC", "")), *_in_xmp(image.info.get("xmp", b""))]
        comment = image.getexif().get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.UserComment, "")
    if isinstance(comment, bytes):
        # Eight bytes name the encoding. The label is JSON, whose own detection covers UTF-16.
        body = comment[8:] if comment.startswith((b"ASCII\0", b"UNICODE\0", b"\0" * 8)) else comment
        comment = body.decode(json.detect_encoding(body), errors="replace")
    if "Label" in str(comment):
        found.append(str(comment))
    if data.startswith(b"\x89PNG"):
        found += _in_png_chunks(data)
    return found, "".join(texts.values()).encode(errors="replace")


def _in_png_chunks(data: bytes) -> Iterator[str]:
    at = 8
    while at + 8 <= len(data):
        size, name = struct.unpack_from(">I4s", data, at)
        body = data[at + 8 : at + 8 + size] if name == b"AIGC" else b""
        if body.lstrip().startswith(b"{"):
            yield body.decode(errors="replace")
        at += 12 + size


def _in_boxes(data: memoryview, depth: int = 0) -> Iterator[str]:
    """XMP in an MP4: in a `uuid` box, or in QuickTime's `moov/udta/XMP_`."""
    at = 0
    while at + 16 <= len(data):
        (size, name), head = struct.unpack_from(">I4s", data, at), 8
        if size == 1:
            (size,), head = struct.unpack_from(">Q", data, at + 8), 16
        size = size or len(data) - at
        body = data[at + head : at + size]
        if name == b"uuid" and body[:16] == _XMP_BOX:
            yield from _in_xmp(bytes(body[16:]))
        elif name == b"XMP_":
            yield from _in_xmp(bytes(body))
        elif name in (b"moov", b"udta") and depth < 2:
            yield from _in_boxes(body, depth + 1)
        at += max(size, head)


def _in_xmp(packet: bytes) -> Iterator[str]:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True)
    root = etree.fromstring(packet, parser) if packet.strip() else None
    for element in () if root is None else root.iter(etree.Element):
        yield element.get(_XMP_PROPERTY, "")
        if element.tag == _XMP_PROPERTY:
            yield "".join(element.itertext())


def _in_wave(data: bytes) -> Iterator[str]:
    at = 12
    while at + 8 <= len(data):
        name, size = struct.unpack_from("<4sI", data, at)
        if name == b"AIGC":
            yield data[at + 8 : at + 8 + size].decode(errors="replace")
        at += 8 + size + size % 2


def _in_container(data: bytes, format: str) -> Iterator[str]:
    extras.require("messaging", "av", error=DeviceError)
    import av

    try:
        # Naming the format keeps FFmpeg from following a playlist to some other file or host.
        with av.open(io.BytesIO(data), "r", format=format, metadata_errors="replace") as container:
            yield container.metadata.get("AIGC", "")
    except av.FFmpegError as error:
        raise ValueError(str(error)) from error
