"""Cuts the reports' fonts from Debian's fonts-noto-cjk: python -m tools.build_fonts."""

from contextlib import suppress
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection, TTFont

DEBIAN = Path("/usr/share/fonts/opentype/noto")
FOLDER = Path(__file__).resolve().parents[1] / "common" / "fonts"
FAMILY = "Noto Sans CJK SC"


def face(weight: str) -> TTFont:
    faces = TTCollection(DEBIAN / f"NotoSansCJK-{weight}.ttc", lazy=True).fonts
    return next(font for font in faces if font["name"].getDebugName(1) == FAMILY)


def in_gb2312(code: int) -> bool:
    with suppress(UnicodeEncodeError):
        return bool(chr(code).encode("gb2312"))
    return False


def cut(font: TTFont, codes: list[int], name: str) -> None:
    """Without the shapes of other regions and of vertical text, which are a third of the file."""
    cutter = subset.Subsetter(
        subset.Options(layout_features=["kern"], hinting=False, name_IDs=["*"], notdef_outline=True)
    )
    cutter.populate(unicodes=codes)
    cutter.subset(font)
    font.save(FOLDER / name)


def main() -> None:
    regular = face("Regular")
    codes = sorted(regular.getBestCmap())
    cut(regular, codes, "NotoSansCJKsc-Regular.otf")
    # A rarer character in a heading is set in the regular weight.
    everyday = [code for code in codes if code < 0x3000 or in_gb2312(code)]
    cut(face("Bold"), everyday, "NotoSansCJKsc-Bold.otf")
    drawn = "".join(filter(str.isprintable, map(chr, codes)))
    (FOLDER / "characters.txt").write_text(drawn, encoding="utf-8")


if __name__ == "__main__":
    main()
