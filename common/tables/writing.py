"""Writing a workbook in which text stays text."""

import io
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any

from common.errors import gettext as _
from common.memory import gc_paused
from common.tables.rows import refusal_at

_CELL_CHARACTERS = 32_767
_NARROWEST, _WIDEST = 8, 60


@gc_paused()
def write_xlsx(header: Sequence[str], rows: Iterable[Sequence[str | float]]) -> bytes:
    import xlsxwriter

    output, table = io.BytesIO(), [header, *rows]
    with xlsxwriter.Workbook(output, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        bold = workbook.add_format({"bold": True, "bottom": 1})
        # The text format keeps an edited 1.10 or 3-4 from turning into a number or a date.
        text = workbook.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
        number = workbook.add_format({"valign": "top"})
        for column, cells in enumerate(zip_longest(*table, fillvalue="")):
            # An empty cell is not written, and has its column's format.
            sheet.set_column(column, column, _width(cells), text)
            for row, cell in enumerate(cells):
                if isinstance(cell, int | float):
                    sheet.write_number(row, column, cell, number)
                elif len(cell) > _CELL_CHARACTERS:
                    message = _("A cell may hold at most %(limit)s characters.")
                    limit = {"limit": _CELL_CHARACTERS}
                    raise refusal_at("XLSX", row + 1, header[column], message % limit)
                elif cell:
                    _write_text(sheet, row, column, cell, text if row else bold)
        sheet.freeze_panes(1, 0)
    return output.getvalue()


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # xlsxwriter would take this for its own markup and write it unescaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
    else:
        sheet.write_string(row, column, text, style)


def _width(cells: Iterable[str | float]) -> int:
    """A character outside ASCII takes two places."""
    texts = map(str, set(cells))
    widest = max(2 * len(text) - len(text.encode("ascii", "ignore")) for text in texts)
    return min(max(widest, _NARROWEST) + 2, _WIDEST)
