"""Compile tools/materials/NAME.pdf.typ and NAME.png.typ into the gbz-177.3 pack's materials.

Run `python tools/build_materials.py` after editing a source, and commit both files.
"""

from pathlib import Path

import typst

from common import fonts

SOURCES = Path(__file__).resolve().parent / "materials"
MATERIALS = SOURCES.parents[1] / "evaluations" / "packs" / "gbz-177.3" / "materials"
# Cases hold their files' digests, so an unchanged source must give the same bytes.
TIMESTAMP = 1_767_225_600


def main() -> None:
    for source in sorted(SOURCES.glob("*.typ")):
        output = MATERIALS / source.stem
        typst.compile(
            str(source),
            output=str(output),
            font_paths=[str(fonts.FOLDER)],
            ignore_system_fonts=True,
            ppi=110,
            timestamp=TIMESTAMP,
            pdf_tags=False,
        )
        print(f"{output.name}: {output.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    main()
