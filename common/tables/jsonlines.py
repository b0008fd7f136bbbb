"""JSON Lines, with one object a line, or one JSON list of objects."""

import io
import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from common.errors import Refusal
from common.errors import gettext as _
from common.tables.headers import Line, Matcher
from common.tables.limits import MAX_JSON_DEPTH, MAX_READINGS, MAX_WORKBOOK_CELLS
from common.tables.rows import Row, Table, refusal_at

# Objects stay tuples of pairs, so that a repeated key is seen.
_DECODER = json.JSONDecoder(
    object_pairs_hook=tuple, parse_float=Decimal, parse_int=Decimal, parse_constant=Decimal
)
_START = re.compile(r"\s*+(?:\[\s*+)?\{")

Pairs = tuple[tuple[str, object], ...]


def is_json(text: str, file: str) -> bool:
    return file.lower().endswith((".jsonl", ".ndjson", ".json")) or bool(_START.match(text))


def json_rows(text: str, table: Table, matcher: Matcher) -> Iterator[Row]:
    layouts: dict[tuple[str, ...], dict[str, int]] = {}
    first = 0
    for number, pairs in _objects(text, table.file):
        keys = tuple(key for key, _value in pairs)
        if keys not in layouts:
            layouts[keys] = matcher.bind(table, number, keys)
        if any(value not in (None, "") for _key, value in pairs):
            first = first or number
            yield Row(table, number, {name: pairs[i][1] for name, i in layouts[keys].items()})
    if first and (missing := matcher.missing(table.headings)):
        raise matcher.refusal(table.file, first, missing)


def json_lines(text: str, file: str) -> list[Line]:
    """The objects as a grid, under a header of all their keys."""
    places: dict[str, int] = {}
    lines: list[Line] = []
    cells = 0
    for number, pairs in _objects(text, file):
        values = {places.setdefault(key, len(places)): value for key, value in pairs}
        cells += len(places)
        if len(values) < len(pairs):
            raise refusal_at(file, number, "", _("A key appears twice. Keep one."))
        if len(lines) == MAX_READINGS or cells > MAX_WORKBOOK_CELLS:
            raise refusal_at(file, number, "", _("The table is too large. Split it."))
        lines.append((number, ["" if (v := values.get(i)) is None else v for i in places.values()]))
    return [(0, list(places)), *lines]


def _objects(text: str, file: str) -> Iterator[tuple[int, Pairs]]:
    """Each with its line or, in a list, its place."""
    listed = re.match(r"\s*+\[", text)
    for number, value in enumerate(_list(text, file), 1) if listed else _lines(text, file):
        if not isinstance(value, tuple):
            raise refusal_at(file, number, "", _("This is not a JSON object."))
        if _deeper_than(value, MAX_JSON_DEPTH):
            raise refusal_at(file, number, "", str(_too_deep()))
        yield number, value


def _lines(text: str, file: str) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.isspace():
            continue
        # Files joined end to end bring their byte-order marks along.
        line = line.lstrip("\ufeff")
        try:
            if not line.lstrip().startswith("{"):
                raise Refusal(_("This is not a JSON object. Write one whole object a line."))
            yield number, _decoded(line)
        except json.JSONDecodeError as error:
            message = _("The JSON breaks at character %(position)s. Write one whole object a line.")
            raise refusal_at(file, number, "", message % {"position": error.pos + 1}) from None
        except Refusal as problem:
            raise refusal_at(file, number, "", str(problem)) from None


def _list(text: str, file: str) -> list[object]:
    try:
        return _decoded(text)
    except json.JSONDecodeError as error:
        place = {"file": file, "line": error.lineno, "position": error.colno}
        message = _("%(file)s, line %(line)s: The JSON list breaks at character %(position)s.")
        raise Refusal(message % place) from None


def _decoded(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except RecursionError:
        raise _too_deep() from None
    except ArithmeticError:
        raise Refusal(_("The number is too large.")) from None


def _too_deep() -> Refusal:
    return Refusal(_("JSON may nest at most %(limit)s levels.") % {"limit": MAX_JSON_DEPTH})


def _deeper_than(value: object, depth: int) -> bool:
    if isinstance(value, tuple):
        value = [item for _key, item in value]
    if not isinstance(value, list):
        return False
    return depth == 0 or any(_deeper_than(item, depth - 1) for item in value)
