"""Any list as XLSX. Its own view renders each page, so filters and permissions are the page's.

A template puts `parts/export.html` after its list, as `parts/pages.html` does. The list is the last
table before that. A list of cards marks each with `data-row`, and its parts with `data-column`.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _

from audit import files
from common.memory import gc_paused

PARAMETER = "download"
# Rows to a rendering: few enough for a view to name all their ids in one query.
PAGE_SIZE = 4000
MOST_ROWS = 200_000
_CELL_CHARACTERS = 32_000
_LINES = {"br", "div", "p", "li", "tr", "dt", "dd", "pre", "details", "summary", "h2", "h3"}
_CONTROLS = {"button", "form", "select", "script", "video"}
_SPACES = re.compile("  +")
# A heading, and how many before it are the same.
Column = tuple[str, int]
Row = dict[Column, str]


def page_wanted(request: HttpRequest) -> int:
    """The page that is being rendered for an export, or 0."""
    return getattr(request, "exported_page", 0)


def middleware(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    def respond(request: HttpRequest) -> Any:
        name = request.GET.get(PARAMETER)
        if not (name and request.method == "GET" and request.user.is_authenticated):
            return get_response(request)
        return _export(request, name, get_response)

    return respond


@gc_paused()
def _export(request: HttpRequest, name: str, get_response: Callable[[HttpRequest], Any]) -> Any:
    rows: list[Row] = []
    while True:
        request.exported_page = page_wanted(request) + 1  # type: ignore[attr-defined]
        response = get_response(request)
        if (link := _link(response, name)) is None:
            return response
        if (count := int(link.get("data-count") or 0)) > MOST_ROWS:
            message = _("An export holds at most %d rows. Narrow the list first.") % MOST_ROWS
            return render(request, "refused.html", {"message": message}, status=409)
        rows += _rows(link)
        if page_wanted(request) * PAGE_SIZE >= count:
            return _workbook(request, link, rows)


def _link(response: HttpResponse, name: str) -> Any:
    # Not `lxml.html`, which chooses each element's class in Python.
    from lxml import etree

    if response.status_code != 200 or not response["Content-Type"].startswith("text/html"):
        return None
    page = etree.fromstring(response.content, etree.HTMLParser(huge_tree=True, encoding="utf-8"))
    links = () if page is None else page.xpath("//a[@data-export]")
    return next((link for link in links if link.get("data-export") == name), None)


def _rows(link: Any) -> Iterator[Row]:
    if cards := link.xpath("preceding::*[@data-row]"):
        for card in cards:
            parts = card.findall(".//*[@data-column]")
            columns = _numbered(part.get("data-column") for part in parts)
            yield dict(zip(columns, map(_text, parts), strict=True))
        return
    [table] = link.xpath("preceding::table[not(ancestor::table)][1]")
    header = _numbered(map(_text, table.xpath("thead/tr[last()]/*")))
    for line in table.xpath("tbody/tr[not(td[@class='empty'])]"):
        # A column without a heading holds buttons.
        yield {column: _text(cell) for column, cell in zip(header, line, strict=False) if column[0]}


def _numbered(titles: Iterable[str]) -> list[Column]:
    """Two columns may have one heading, as two raters may have one name."""
    listed = list(titles)
    return [(title, listed[:place].count(title)) for place, title in enumerate(listed)]


def _text(cell: Any) -> str:
    is_plain = not len(cell) and cell.tag == "td"
    text = (cell.text or "").replace("\n", " ") if is_plain else "".join(_pieces(cell))
    if " " in text or "\n" in text:
        lines = (_SPACES.sub(" ", line).strip(" ") for line in text.split("\n"))
        text = "\n".join(filter(None, lines))
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    return text if len(text) <= _CELL_CHARACTERS else f"{text[:_CELL_CHARACTERS]}…"


def _pieces(element: Any) -> Iterator[str]:
    """As the page reads, without its controls."""
    if element.tag == "pre":
        yield "".join(element.itertext()).replace(" ", "\N{NO-BREAK SPACE}")
        return
    if element.get("type") == "checkbox" and "checked" in element.attrib:
        yield "✓ "
    yield (element.text or "").replace("\n", " ")
    for child in element:
        is_control = child.tag in _CONTROLS or {"button", "links"} & set(
            child.get("class", "").split()
        )
        if isinstance(child.tag, str) and not is_control:
            gap = "\n" if child.tag in _LINES else " " if child.tag in ("td", "th") else ""
            yield from (gap, *_pieces(child), gap)
        yield (child.tail or "").replace("\n", " ")


def _workbook(request: HttpRequest, link: Any, rows: list[Row]) -> HttpResponseBase:
    from common.tables import write_xlsx

    columns = list(dict.fromkeys(chain.from_iterable(rows)))
    cells = [[row.get(column, "") for column in columns] for row in rows]
    if marks := link.get("data-marks").strip():
        cells += [[], [marks]]
    title = link.xpath("string(/html/head/title)").rpartition("·")[0].strip() or "GradeLab"
    header = [title for title, _nth in columns] or [""]
    return files.download(request, write_xlsx(header, cells), f"{' '.join(title.split())}.xlsx")
