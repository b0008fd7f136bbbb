"""The file store: each file is kept once, under its SHA-256."""

import hashlib
import io
import re
import secrets
from collections.abc import AsyncIterator, Iterator
from pathlib import Path, PurePath
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.handlers.asgi import ASGIRequest
from django.http import FileResponse, HttpRequest
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from common.errors import Refusal

# Only types that a browser cannot run as a page are shown in it; the rest are downloaded.
_SHOWN = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
    ".gif": "image/gif",
    ".mp4": "video/mp4",
    ".webm": "video/webm",
    ".wav": "audio/wav",
}
# Should a browser take a file for a page after all, nothing in it runs. The rest lets the
# browser's own viewer show a picture or a video.
POLICY = (
    "sandbox allow-same-origin allow-downloads; default-src 'none'; img-src 'self'; "
    "media-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'none'"
)
_RANGE = re.compile(r"bytes=([0-9]{1,18})-([0-9]{0,18})")
_LONGEST_RANGE = 2**23
_PICTURE_PIXELS = 25_000_000
# Not EPS, which Pillow hands to Ghostscript.
_PICTURE_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")


def store(file: File) -> dict[str, Any]:
    """Keep a file, and return the fields of its `FileRecord`."""
    hasher = hashlib.sha256()
    for chunk in file.chunks():
        hasher.update(chunk)
    sha256 = hasher.hexdigest()
    size = file.size
    if _size(sha256) != size:
        default_storage.save(_path(sha256), file)
    return {"name": PurePath(file.name or sha256).name, "size": size, "sha256": sha256}


def _size(sha256: str) -> int | None:
    try:
        return default_storage.size(_path(sha256))
    except FileNotFoundError:
        return None


def names() -> Iterator[str]:
    """Of all that is stored, for `default_storage`."""
    is_unused = isinstance(settings.FILES, Path) and not settings.FILES.exists()
    for folder in () if is_unused else sorted(default_storage.listdir("")[0]):
        yield from (f"{folder}/{name}" for name in sorted(default_storage.listdir(folder)[1]))


def probe() -> None:
    """Raises `OSError` unless the store takes a file."""
    if isinstance(settings.FILES, Path):
        # Without its parents: the folder of a share that is not mounted must not be made.
        settings.FILES.mkdir(exist_ok=True)
    name = f".probe-{secrets.token_hex(8)}"
    try:
        default_storage.save(name, ContentFile(secrets.token_bytes(2**16)))
    finally:
        default_storage.delete(name)


def store_picture(file: File) -> str:
    """Keep a logo or seal as a PNG, which every page and PDF can show."""
    return store(ContentFile(as_png(file)))["sha256"]


def as_png(file: File) -> bytes:
    """Upright, in RGBA, and at most 800 pixels a side."""
    converted = io.BytesIO()
    try:
        with Image.open(file, formats=_PICTURE_FORMATS) as picture:
            if picture.width * picture.height > _PICTURE_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise Refusal(_("The picture is over 25 megapixels. Scale it down.")) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal(_("The picture is damaged. Save it again as PNG or JPEG.")) from error
    upright.thumbnail((800, 800))
    upright.save(converted, "PNG")
    return converted.getvalue()


def open_stored(sha256: str) -> File:
    return default_storage.open(_path(sha256))


def read(sha256: str) -> bytes:
    with open_stored(sha256) as file:
        return file.read()


def is_picture(name: str) -> bool:
    return _SHOWN.get(PurePath(name).suffix.lower(), "").startswith("image/")


def file_name(text: str) -> str:
    """A lab's numbers may hold a slash, and whatever stands before one would be dropped."""
    return text.replace("/", "-")


def serve(request: HttpRequest, sha256: str, name: str) -> FileResponse:
    """A browser seeks in a sound or a video only if it can ask for a range of the file."""
    file = open_stored(sha256)
    plays = _SHOWN.get(PurePath(name).suffix.lower(), "").startswith(("audio/", "video/"))
    size, asked = file.size, _RANGE.fullmatch(request.headers.get("Range", "") if plays else "")
    first = int(asked[1]) if asked else 0
    last = min(int(asked[2] or size), size - 1, first + _LONGEST_RANGE - 1) if asked else -1
    if first > last:
        response = download(request, file, name)
    else:
        with file:
            file.seek(first)
            response = download(request, file.read(last - first + 1), name)
        response.status_code = 206
        response["Content-Range"] = f"bytes {first}-{last}/{size}"
    response["Accept-Ranges"] = "bytes" if plays else "none"
    return response


def download(request: HttpRequest, content: bytes | IO[bytes], name: str) -> FileResponse:
    file = io.BytesIO(content) if isinstance(content, bytes) else content
    shown = _SHOWN.get(PurePath(name).suffix.lower())
    response = FileResponse(
        file,
        as_attachment=not shown,
        filename=file_name(name),
        content_type=shown or "application/octet-stream",
    )
    response["Cache-Control"] = "private"
    response["Content-Security-Policy"] = POLICY
    if isinstance(request, ASGIRequest):
        # Given a plain file, Django's ASGI handler reads all of it into memory first.
        response.streaming_content = _chunks(file)
    return response


async def _chunks(file: IO[bytes]) -> AsyncIterator[bytes]:
    while chunk := await sync_to_async(file.read)(2**18):
        yield chunk


def _path(sha256: str) -> str:
    return f"{sha256[:2]}/{sha256}"
