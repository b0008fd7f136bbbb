"""The program that `workbooks.py` runs: a workbook in, its visible sheets out as JSON."""

import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import partial
from xml.etree import ElementTree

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
_STYLED = re.compile(rb'<(?:\w+:)?c (?=[^<>]*?\bs="(\d+)")[^<>]*?\br="([A-Z]{1,3})(\d+)"')
_ODS_VALUE = re.compile(
    rb'office:value-type="(?:float|percentage|currency|date|time)"'
    rb'|( office:(?:date-|time-)?value="[^"<]*")'
)
# General and text, by number and by code.
_PLAIN = (0, 49, "General", "@")
# A row and a column from 0, and how `formats.Formatted` is to show that cell.
Look = tuple[int, int, dict[str, object]]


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


def _open_xls(content: bytes) -> xlrd.Book:
    return xlrd.open_workbook(
        file_contents=content,
        ragged_rows=True,
        formatting_info=True,
        ignore_workbook_corruption=True,
        logfile=sys.stderr,
    )


def _xls_cells(book: xlrd.Book, name: str) -> Iterator[tuple[int, int, xlrd.sheet.Cell]]:
    for row, cells in enumerate(book.sheet_by_name(name).get_rows()):
        yield from ((row, column, cell) for column, cell in enumerate(cells))


def _xls_looks(book: xlrd.Book, name: str) -> Iterator[Look]:
    for row, column, cell in _xls_cells(book, name):
        key = book.xf_list[cell.xf_index].format_key
        # The numbers from 164 are the workbook's own.
        if (format := key if key < 164 else book.format_map[key].format_str) not in _PLAIN:
            yield row, column, {"format": format}


def _xlsx_looks(archive: zipfile.ZipFile, name: str) -> Iterator[Look]:
    def found(member: str, path: str) -> list[dict[str, str]]:
        if member not in archive.namelist():
            return []
        return [each.attrib for each in ElementTree.fromstring(archive.read(member)).findall(path)]

    own = {f["numFmtId"]: f["formatCode"] for f in found("xl/styles.xml", "{*}numFmts/{*}numFmt")}
    ids = (style.get("numFmtId", "0") for style in found("xl/styles.xml", "{*}cellXfs/{*}xf"))
    formats = {n: f for n, id in enumerate(ids) if (f := own.get(id, int(id))) not in _PLAIN}
    if not formats:
        return
    [sheet] = (s for s in found("xl/workbook.xml", "{*}sheets/{*}sheet") if s["name"] == name)
    [link] = (value for key, value in sheet.items() if key.endswith("}id"))
    [path] = (r["Target"] for r in found("xl/_rels/workbook.xml.rels", "*") if r["Id"] == link)
    for cell in _STYLED.finditer(archive.read(path[1:] if path[0] == "/" else f"xl/{path}")):
        if format := formats.get(int(cell[1])):
            column = sum(26**n * (letter - 64) for n, letter in enumerate(reversed(cell[2])))
            yield int(cell[3]) - 1, column - 1, {"format": format}


def _ods_as_text(archive: zipfile.ZipFile) -> CalamineWorkbook:
    """An ODS file holds each cell's text too, which calamine gives where there is no value."""
    with zipfile.ZipFile(output := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            member = archive.read(name)
            if name == "content.xml":
                member = _ODS_VALUE.sub(
                    lambda found: b"" if found[1] else b'office:value-type="string"', member
                )
            copy.writestr(name, member)
    return CalamineWorkbook.from_filelike(io.BytesIO(output.getvalue()))


def _ods_looks(workbook: CalamineWorkbook, name: str) -> Iterator[Look]:
    for row, cells in enumerate(workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)):
        for column, text in enumerate(cells):
            if text:
                yield row, column, {"text": text}


def _visible_sheets(content: bytes, cells_left: int) -> list[tuple[str, list[object]]]:
    content = _errors_as_text(content)
    workbook, sheets = CalamineWorkbook.from_filelike(io.BytesIO(content)), []
    if xls := content.startswith(xlrd.compdoc.SIGNATURE) and _open_xls(content):
        looks = partial(_xls_looks, xls)
    elif "content.xml" in (archive := zipfile.ZipFile(io.BytesIO(content))).namelist():
        looks = partial(_ods_looks, _ods_as_text(archive))
    else:
        looks = partial(_xlsx_looks, archive)
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        last_row, last_column = sheet.end or (0, 0)
        cells_left -= (last_row + 1) * (last_column + 1)
        if cells_left < 0:
            raise MemoryError
        rows = [list(map(_rounded, cells)) for cells in sheet.to_python(skip_empty_area=False)]
        # calamine reads errors as empty here too, and a binary file cannot be mended first.
        for row, column, cell in _xls_cells(xls, about.name) if xls else ():
            if cell.ctype == xlrd.XL_CELL_ERROR:
                rows[row][column] = xlrd.error_text_from_code[cell.value]
        for row, column, look in looks(about.name):
            if row < len(rows) and column < len(rows[row]):
                rows[row][column] = _formatted(rows[row][column], look)
        filled: list[object] = [
            (number, cells)
            for number, cells in enumerate(rows, 1)
            if any(str(cell).strip() for cell in cells)
        ]
        sheets.append((about.name, filled))
    return sheets


def _rounded(cell: object) -> object:
    # A spreadsheet shows 15 digits; the rest is the noise of binary arithmetic.
    return float(f"{cell:.15g}") if isinstance(cell, float) and not cell.is_integer() else cell


def _formatted(value: object, look: dict[str, object]) -> object:
    if isinstance(value, str | bool | dict):
        return value
    span = value
    if isinstance(span, time):
        span = datetime.combine(date.min, span)
    elif isinstance(span, date) and not isinstance(span, datetime):
        span = datetime.combine(span, time.min)
    if isinstance(span, datetime):
        span -= datetime.combine(date.min, time.min)
    seconds = span.total_seconds() if isinstance(span, timedelta) else None
    return {"value": value, "seconds": seconds, **look}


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
