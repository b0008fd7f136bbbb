"""Rows under a table that are about it: totals, statistics, signatures and notes."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from common.tables.headers import Line

_END = r"(?![a-z])\s*[:=]?\s*(.*)"
_SUBTOTAL = re.compile(rf"(?:小计|sub-? ?totals?){_END}")
_TOTAL = re.compile(rf"(?:合 *计|总 *计|共计|总和|总数|汇总|共(?= *\d)|(?:grand )?totals?){_END}")
# Each of these could also name a case or a function.
_STATISTIC = re.compile(
    r"(?:(?:最[大小高低]|平均|均)值?|标准差|[通成][过功]率|统计(?:信息|结果)?|求和|计数"
    r"|sum(?:mary)?|count|average|avg|mean|median|m(?:ax|in)(?:imum)?|highest|lowest"
    rf"|std(?:\.? ?dev)?|pass rate|statistics)\.?{_END}"
)
_NOTE = re.compile(
    r"(?:备?注|说明|(?:制表|填表|审核|复核|校核|批准|记录|测试|检测|操作)(?:人员?|员|日期|时间)?"
    r"|日期|签[名字]|(?:导出|打印|生成|开始|结束)(?:时间|日期)|(?:数据)?来源"
    r"|notes?|remarks?|source|date|signature|tester|operator|(?:start|end|stop) time"
    r"|(?:prepared|checked|reviewed|approved|tested|signed) by) *:"
    r"|(?:exported|generated|printed|created)(?: *:| (?:by|on|at|from|with) )"
    r"|[-=*<( ]*(?:end of (?:data|file|log|report)|以下空白|page \d+ of \d+|第 *\d+ *页)"
)
_FIGURE = re.compile(r"[-–—/]+|#[a-z/0]+[!?]?|共? *[-+]?\d[\d.,:/%+te -]*[^\d]{0,8}")
_LONGEST_LABEL = 200


def without_footers(
    lines: Iterable[Line],
    headings: Sequence[str],
    read: Collection[int],
    passed_over: Callable[[int], None],
) -> Iterator[Line]:
    """A row that data follows is data too, unless it is a subtotal.

    `read` are the places of the columns that are read. The others may hold anything.
    """
    named = {_plain(heading) for heading in headings if heading}
    held: list[Line] = []
    above: Sequence[object] = ()
    for line in lines:
        label, rest, over = _label(line[1], above, read)
        if label and _sums_up(_SUBTOTAL, label, rest, named):
            passed_over(line[0])
        elif label and above and _is_footer(label, rest, over, named):
            held.append(line)
        else:
            yield from held
            yield line
            held, above = [], line[1]
    for number, _cells in held:
        passed_over(number)


def _is_footer(label: str, rest: Sequence[object], over: object, named: set[str]) -> bool:
    if _sums_up(_TOTAL, label, rest, named):
        return True
    if _sums_up(_STATISTIC, label, rest, named):
        return not _plain(over) or any(map(str.isdigit, _plain(over)))
    if len(named) < 2 or not _NOTE.match(label):
        return False
    texts = [label, *filter(None, map(_plain, rest))]
    # What is not a note itself stands after one that ends with its colon.
    return all(_NOTE.match(text) or before.endswith(":") for before, text in pairwise(texts))


def _sums_up(words: re.Pattern[str], label: str, rest: Sequence[object], named: set[str]) -> bool:
    """A label with only figures beside it. In a single column, the word alone is data."""
    if not (found := words.fullmatch(label)):
        return False
    figures = [text for text in (found[1], *map(_plain, rest)) if text]
    fit = all(text in named or _FIGURE.fullmatch(text) for text in figures)
    return fit and (bool(figures) or len(named) > 1)


def _label(
    cells: Sequence[object], above: Sequence[object], read: Collection[int]
) -> tuple[str, Sequence[object], object]:
    """A row's first text, the cells after it, and the cell above it."""
    # No label starts with a digit, and a logger's rows hold nothing else.
    if all(isinstance(cell, str) and "0" <= cell[:1] <= "9" for cell in cells):
        return "", (), ""
    after_figure = False
    for place, cell in enumerate(cells):
        if not (text := _plain(cell)):
            continue
        if text[0].isdigit() and _FIGURE.fullmatch(text):
            after_figure = True
            continue
        over = above[place] if place < len(above) else ""
        # After a row's number, a word is a label only in a column of times or numbers.
        if not after_figure or _FIGURE.fullmatch(_plain(over)):
            return text, [cells[n] for n in read if place < n < len(cells)], over
        break
    return "", (), ""


def _plain(cell: object) -> str:
    return unicodedata.normalize("NFKC", str(cell).strip()[:_LONGEST_LABEL]).casefold()
