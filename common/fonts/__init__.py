"""Noto Sans CJK SC, so that a PDF or a picture is the same on every machine."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
REGULAR = FOLDER / "NotoSansCJKsc-Regular.otf"


@cache
def characters() -> frozenset[str]:
    """Those that it can draw."""
    return frozenset((FOLDER / "characters.txt").read_text(encoding="utf-8"))
