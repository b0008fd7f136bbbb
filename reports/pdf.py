"""Setting a document's content as a PDF/A with its fonts embedded."""

import json
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

import segno

from common import fonts
from reports import pictures
from reports.verification import layout

_TEMPLATES = Path(__file__).parent / "typst"
_FONTS: dict[str, Any] = {"font_paths": [fonts.FOLDER], "ignore_system_fonts": True}


def render(template: str, content: dict[str, Any], made: datetime, manifest: bytes = b"") -> bytes:
    """The same arguments give the same bytes. A signed `manifest` is attached."""
    with _prepared(template, content, manifest) as (source, inputs):
        return typeset(source, int(made.timestamp()), **inputs)


def page_images(
    template: str, content: dict[str, Any], unsaved: Mapping[str, bytes]
) -> list[bytes]:
    """The same pages as PNGs. `unsaved` holds pictures that are not in the store, by SHA-256."""
    with _prepared(template, content, unsaved=unsaved) as (source, inputs):
        pages = _compile(source, sys_inputs=inputs, format="png", ppi=84)
    return pages if isinstance(pages, list) else [pages]


@contextmanager
def _prepared(
    template: str,
    content: dict[str, Any],
    manifest: bytes = b"",
    unsaved: Mapping[str, bytes] | None = None,
) -> Iterator[tuple[Any, dict[str, str]]]:
    """The template in a folder with all that it reads, and its inputs."""
    with tempfile.TemporaryDirectory() as folder:
        for source in _TEMPLATES.glob("*.typ"):
            Path(folder, source.name).write_bytes(source.read_bytes())
        for name, sha256 in content["pictures"].items():
            picture = (unsaved or {}).get(sha256) or pictures.read(name, sha256)
            Path(folder, f"{name}.picture").write_bytes(picture)
        if address := content.get("proof", {}).get("address"):
            segno.make_qr(address, error="m").save(f"{folder}/code.svg", light="white")
        for place, link in enumerate(content.get("codes", ())):
            segno.make_qr(link, error="m").save(f"{folder}/code-{place}.svg", light="white")
        if manifest:
            Path(folder, layout.ATTACHMENT).write_bytes(manifest)
        inputs = {
            # As data, so that no user's text is ever read as markup.
            "content": json.dumps(_printable(content)),
            "attachment": layout.ATTACHMENT if manifest else "",
        }
        yield Path(folder, f"{template}.typ"), inputs


def typeset(source: Any, timestamp: int = 0, **inputs: str) -> bytes:
    """`source` is a path or bytes."""
    options = {"pdf_standards": ["a-3b"], "pdf_tags": False}
    return _compile(source, sys_inputs=inputs, timestamp=timestamp, **options)


def _compile(source: Any, **options: Any) -> Any:
    # Loaded on use, since most processes never set a document.
    import typst

    return typst.compile(source, **_FONTS, **options)


def try_out() -> None:
    """Raises unless the font is there and sets both languages as a PDF/A."""
    source = '#set text(font: "Noto Sans CJK SC", fallback: false)\n检测报告 *Test report*'
    typeset(source.encode())


def _printable(value: Any) -> Any:
    """Under PDF/A one character that the font lacks would fail the whole document."""
    if isinstance(value, dict):
        return {key: _printable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_printable(item) for item in value]
    if not isinstance(value, str):
        return value
    text, known = value.replace("\r\n", "\n").replace("\t", " "), _characters()
    if known.issuperset(text):
        return text
    return "".join(c if c in known else f"[U+{ord(c):04X}]" for c in text)


@cache
def _characters() -> frozenset[str]:
    return fonts.characters() | {"\n", "\u00a0", "\u3000"}
