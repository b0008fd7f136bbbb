"""XLSX, XLS and ODS.

calamine lays a sheet out as a full rectangle, and aborts when that does not fit in memory: one
stray value in a far cell of a 5 kB file takes gigabytes. So it runs in a process of its own.
"""

import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterable
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from common.errors import Refusal
from common.errors import gettext as _
from common.tables import limits
from common.tables.formats import Formatted
from common.tables.headers import Header, Line, Matcher

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PROGRAM = Path(__file__).with_name("workbook_process.py")
_UNREADABLE = 3


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _COMPOUND_FILE))


class Sheet(NamedTuple):
    header: Header
    lines: Iterable[Line]
    # Empty where it is the only one that is read.
    name: str = ""


def read_workbook(
    content: bytes, file: str, matcher: Matcher, *, several: bool = False, stored: bool = False
) -> tuple[list[Sheet], list[str]]:
    """The visible sheets that hold the table, and the names of the others that hold anything.

    Cells are as the spreadsheet shows them or, with `stored`, in full and with ISO dates.
    """
    sheets = _sheets(content, file, _stored if stored else lambda cell: Formatted(**cell))
    headers = {name: matcher.find_header(lines) for name, lines in sheets.items()}
    filled = [n for n, h in headers.items() if h.complete and sheets[n][-1][0] > h.number]
    # A sheet of notes has rows too, but no heading that is known.
    filled = [name for name in filled if headers[name].found] or filled
    if len(filled) > 1 and not several:
        raise Refusal(
            _("%(file)s has such a table on several sheets: %(sheets)s. Keep one, or join them.")
            % {"file": file, "sheets": ", ".join(filled)}
        )
    if not sheets:
        return [Sheet(matcher.find_header([]), [])], []
    filled = filled or [max(headers, key=lambda n: headers[n].rank)]
    read = [Sheet(headers[name], sheets[name], name * (len(filled) > 1)) for name in filled]
    return read, [name for name, lines in sheets.items() if lines and name not in filled]


def _stored(cell: dict[str, Any]) -> object:
    """A cell that shows 45% holds 0.45, and keeps its sign."""
    shown = Formatted(**cell)
    return f"{cell['value'] * 100}%" if shown.is_percentage else shown.value


def _sheets(content: bytes, file: str, cell: Callable[[Any], object]) -> dict[str, list[Line]]:
    if _unpacked_size(content, file) > limits.MAX_UNPACKED_BYTES:
        raise _too_large(file)
    bounds = (limits.MAX_WORKBOOK_MEMORY, limits.MAX_WORKBOOK_CELLS, limits.MAX_UNPACKED_BYTES)
    try:
        process = subprocess.run(
            [sys.executable, "-P", _PROGRAM, *map(str, bounds)],
            input=content,
            capture_output=True,
            timeout=limits.MAX_WORKBOOK_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise _too_large(file) from None
    if process.returncode:
        raise _unreadable(file) if process.returncode == _UNREADABLE else _too_large(file)
    options: dict[str, Any] = {"parse_float": Decimal, "parse_constant": Decimal}
    return dict(json.loads(process.stdout, object_hook=cell, **options))


def _unpacked_size(content: bytes, file: str) -> int:
    if not content.startswith(_ZIP):
        return len(content)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise _unreadable(file) from None


def _unreadable(file: str) -> Refusal:
    return Refusal(
        _("%(file)s is damaged, has a password or is not a workbook. Save it again as XLSX or CSV.")
        % {"file": file}
    )


def _too_large(file: str) -> Refusal:
    return Refusal(
        _(
            "%(file)s is too large: a workbook may unpack to %(size)s MB and span %(cells)s "
            "cells. Copy only the table into a new file."
        )
        % {
            "file": file,
            "size": limits.MAX_UNPACKED_BYTES // limits.MEGABYTE,
            "cells": limits.MAX_WORKBOOK_CELLS,
        }
    )
