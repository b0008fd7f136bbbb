"""The program that `workbooks.py` runs: a workbook in, its visible sheets out as JSON."""

import io
import json
import re
import sys
import zipfile

import xlrd
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_UNREADABLE, _TOO_LARGE = 3, 4
_SHEETS = re.compile(r"xl/worksheets/[^/]+\.xml|content\.xml")
# calamine gives each of these as an empty cell: an error in XLSX and in ODS, and a formula that a
# program wrote and no spreadsheet has calculated. Marked as text, they can be refused by place.
_HIDDEN = (
    (re.compile(rb' t="e"(?=[^<>]{0,200}>)'), b' t="str"'),
    (
        re.compile(
            rb'(?: office:[\w-]+="[^"<]*"){0,3} calcext:value-type="error"(?=[^<>]{0,200}>)'
        ),
        b' office:value-type="string"',
    ),
    (
        re.compile(rb'<c( r="\w+")(?: s="\d+")?(?: t="n")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'),
        rb'<c\1 t="str"><v>#UNSAVED!</v></c>',
    ),
)


def _errors_as_text(content: bytes) -> bytes:
    if not content.startswith(b"PK"):
        return content
    mended = {}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name in filter(_SHEETS.fullmatch, archive.namelist()):
            sheet = saved = archive.read(name)
            for pattern, shown in _HIDDEN:
                sheet = pattern.sub(shown, sheet)
            if sheet != saved:
                mended[name] = sheet
        if not mended:
            return content
        with zipfile.ZipFile(output := io.BytesIO(), "w") as copy:
            for name in dict.fromkeys(archive.namelist()):
                copy.writestr(name, mended.get(name) or archive.read(name))
    return output.getvalue()


def _xls_errors(content: bytes) -> dict[str, list[tuple[int, int, str]]]:
    """By sheet. calamine reads them as empty too, and a binary file cannot be mended first."""
    if not content.startswith(xlrd.compdoc.SIGNATURE):
        return {}
    book = xlrd.open_workbook(
        file_contents=content, ragged_rows=True, ignore_workbook_corruption=True, logfile=sys.stderr
    )
    return {
        sheet.name: [
            (row, column, xlrd.error_text_from_code[cell.value])
            for row, cells in enumerate(sheet.get_rows())
            for column, cell in enumerate(cells)
            if cell.ctype == xlrd.XL_CELL_ERROR
        ]
        for sheet in book.sheets()
    }


def _visible_sheets(content: bytes, cells_left: int) -> dict[str, list[tuple[int, list[object]]]]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(_errors_as_text(content)))
    errors, sheets = _xls_errors(content), {}
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        last_row, last_column = sheet.end or (0, 0)
        cells_left -= (last_row + 1) * (last_column + 1)
        if cells_left < 0:
            raise MemoryError
        rows = sheet.to_python(skip_empty_area=False)
        for row, column, error in errors.get(about.name, ()):
            rows[row][column] = error
        sheets[about.name] = [
            (number, [_as_shown(cell) for cell in cells])
            for number, cells in enumerate(rows, 1)
            if any(str(cell).strip() for cell in cells)
        ]
    return sheets


def _as_shown(cell: object) -> object:
    # A spreadsheet shows 15 digits; the rest is the noise of binary arithmetic.
    return float(f"{cell:.15g}") if isinstance(cell, float) and not cell.is_integer() else cell


def _main(memory: int, cells: int, size: int) -> int:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    try:
        sheets = _visible_sheets(sys.stdin.buffer.read(), cells)
        output = json.dumps(sheets, ensure_ascii=False, default=str).encode(errors="surrogatepass")
    except MemoryError:
        return _TOO_LARGE
    except BaseException as error:  # a panic in calamine is not an Exception
        return _TOO_LARGE if "limit exceeded" in str(error) else _UNREADABLE
    if len(output) > size:
        return _TOO_LARGE
    sys.stdout.buffer.write(output)
    return 0


if __name__ == "__main__":
    sys.exit(_main(*map(int, sys.argv[1:])))
