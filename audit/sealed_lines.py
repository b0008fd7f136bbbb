"""Records as the lines that their digests are over, a column at a time."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import repeat
from typing import Any

import msgspec
import orjson
from django.db import models

from audit import plain_rows
from audit.batches import Columns, split
from audit.models import Record
from common import canonical

# A JSON text past this is rewritten in parts, since its objects take six times its size.
_LARGE = 2**20
_encoder = msgspec.json.Encoder()
_parts: Any = msgspec.json.Decoder(dict[str, msgspec.Raw] | list[msgspec.Raw])


def read(rows: models.QuerySet[Any]) -> Iterator[tuple[list[str], list[bytes]]]:
    """Some rows at a time: their ids, and their lines."""
    model = rows.model
    if model.sealed is not Record.sealed:
        for some in plain_rows.sealed(rows):
            yield [row["id"] for row in some], canonical.lines_of_plain(some)
        return
    names = tuple(sorted(("id", "recorded", *model.SEALED)))
    for columns in plain_rows.columns(rows, names, _rewritten):
        yield list(columns[names.index("id")]), _lines(names, columns)


def of_columns(template: Record, columns: Columns) -> list[bytes]:
    """Of records that are like the unsaved `template`, except in `columns`."""
    shared = template.sealed()
    names = tuple(sorted(shared))
    values = (
        _encoded(columns[name])
        if name in columns
        else repeat(msgspec.Raw(canonical.text(shared[name])))
        for name in names
    )
    return _lines(names, values)


def digest(record: Record) -> str:
    """`record_digest`, for a large record whose fields are not loaded."""
    [(_ids, [line])] = read(type(record).objects.filter(id=record.id))
    return canonical.digest_of_line(record.KIND, line)


def _lines(names: tuple[str, ...], columns: Iterable[Iterable[Any]]) -> list[bytes]:
    return _encoder.encode_lines(map(_body(names), *columns)).splitlines(keepends=True)


def _encoded(values: Sequence[Any]) -> Iterable[Any]:
    """With objects and lists in their canonical form. Many rows hold the very same one."""
    if set(map(type, values)) <= {str, type(None)}:
        return values
    distinct = {id(value): value for value in values}
    return map(dict(zip(distinct, _raw(list(distinct.values())), strict=True)).get, map(id, values))


@cache
def _body(names: tuple[str, ...]) -> type[msgspec.Struct]:
    return msgspec.defstruct("Body", names, gc=False)


def _rewritten(texts: Sequence[Any]) -> list[msgspec.Raw]:
    """JSON texts in their canonical form."""
    if max(map(len, texts), default=0) > _LARGE:
        return [_in_parts(msgspec.Raw(text)) for text in texts]
    return _whole(texts)


def _whole(texts: Iterable[Any]) -> list[msgspec.Raw]:
    return _raw(list(map(orjson.loads, texts)))


def _raw(values: list[Any]) -> list[msgspec.Raw]:
    return [msgspec.Raw(line[:-1]) for line in canonical.lines_of_plain(values)]


def _in_parts(raw: msgspec.Raw) -> msgspec.Raw:
    text, parts = memoryview(raw), None
    if len(text) > _LARGE and text[0] in b"{[":
        parts = _parts.decode(text)
    if isinstance(parts, list):
        parts = [new for some in split(parts, 500) for new in _whole(map(memoryview, some))]
    elif isinstance(parts, dict):
        in_order = orjson.loads(canonical.text(dict.fromkeys(parts)))
        parts = {key: _in_parts(parts[key]) for key in in_order}
    else:
        return _whole([text])[0]
    return msgspec.Raw(_encoder.encode(parts))
