"""The implicit label of GB 45438 in a file's metadata. Re-saving a file drops it."""

import io
import json
import struct
from collections.abc import Iterator

from lxml import etree
from PIL import ExifTags, Image

_XMP_PROPERTY = "{http://www.tc260.org.cn/ns/AIGC/1.0/}AIGC"
_MOST_PIXELS = 50_000_000
_MOST_CHARACTERS = 4000


def read(data: bytes) -> str | None:
    """The label as written; "" if there is none, and None if the file cannot be examined."""
    try:
        if data.startswith((b"\xff\xd8", b"\x89PNG")):
            found = list(_in_picture(data))
        elif data[:4] == b"RIFF" and data[8:12] == b"WAVE":
            found = list(_in_wave(data))
        elif data[4:8] == b"ftyp":
            found = list(_in_container(data, "mp4"))
        elif data.startswith(
            (b"ID3", b"\xff\xfb", b"\xff\xfa", b"\xff\xf3", b"\xff\xf2", b"\xff\xe3")
        ):
            found = list(_in_container(data, "mp3"))
        else:
            return None
    except (OSError, ValueError, SyntaxError, struct.error, Image.DecompressionBombError):
        return None
    texts = [text.strip("\0 \r\n")[:_MOST_CHARACTERS] for text in found]
    return min(filter(None, texts), key=lambda text: bool(fault(text)), default="")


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


def _in_picture(data: bytes) -> Iterator[str]:
    with Image.open(io.BytesIO(data), formats=["JPEG", "PNG"]) as image:
        if image.width * image.height > _MOST_PIXELS:
            raise ValueError("too large to decode")
        # A PNG's text may follow its pixels.
        yield str(getattr(image, "text", {}).get("AIGC", ""))
        yield from _in_xmp(image.info.get("xmp", b""))
        comment = image.getexif().get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.UserComment, "")
    if isinstance(comment, bytes):
        # Eight bytes name the encoding. The label is JSON, whose own detection covers UTF-16.
        body = comment[8:] if comment.startswith((b"ASCII\0", b"UNICODE\0", b"\0" * 8)) else comment
        comment = body.decode(json.detect_encoding(body), errors="replace")
    if "Label" in str(comment):
        yield str(comment)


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
    import av

    try:
        # Naming the format keeps FFmpeg from following a playlist to some other file or host.
        with av.open(io.BytesIO(data), "r", format=format, metadata_errors="replace") as container:
            yield container.metadata.get("AIGC", "")
    except av.FFmpegError as error:
        raise ValueError(str(error)) from error
