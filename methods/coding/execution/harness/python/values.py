"""The plain data that is copied between the tests and the answer."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_DAY, _CLOCK = ("year", "month", "day"), ("hour", "minute", "second", "microsecond", "tzinfo")
_ADDRESSES = [f"IPv{v}{kind}" for v in "46" for kind in ("Address", "Network", "Interface")]
_AS_TEXT = (
    *("decimal.Decimal", "fractions.Fraction", "uuid.UUID", "zoneinfo.ZoneInfo"),
    *("pathlib.PosixPath", "pathlib.PurePosixPath", *(f"ipaddress.{name}" for name in _ADDRESSES)),
)
_NUMPY_SCALARS = (
    *(f"{kind}{bits}" for kind in ("int", "uint") for bits in (8, 16, 32, 64)),
    *("float16", "float32", "float64", "complex64", "complex128", "bool", "bool_", "str_"),
)


def _fields(*names: str) -> Callable[[Any], list[Any]]:
    return lambda value: [getattr(value, name) for name in names]


# An immutable type to the arguments that make a value again.
IMMUTABLE: dict[str, Callable[[Any], list[Any]]] = {
    "builtins.int": lambda value: [hex(value), 16],
    "builtins.bytes": lambda value: [value.decode("latin-1"), "latin-1"],
    "builtins.complex": _fields("real", "imag"),
    "builtins.range": _fields("start", "stop", "step"),
    "builtins.slice": _fields("start", "stop", "step"),
    "datetime.date": _fields(*_DAY),
    "datetime.time": _fields(*_CLOCK),
    "datetime.datetime": _fields(*_DAY, *_CLOCK),
    "datetime.timedelta": _fields("days", "seconds", "microseconds"),
    "datetime.timezone": lambda value: list(value.__getinitargs__()),
    **dict.fromkeys(_AS_TEXT, lambda value: [str(value)]),
    **{f"numpy.{name}": lambda value: [value.item()] for name in _NUMPY_SCALARS},
    # A copy, so a change in place does not carry over.
    "numpy.ndarray": lambda value: [(*value.ravel().tolist(),), value.dtype.str, value.shape],
}
# A mutable type to the arguments that make an empty one.
MUTABLE: dict[str, Callable[[Any], list[Any]]] = {
    **dict.fromkeys(("builtins.list", "builtins.dict", "builtins.set"), _fields()),
    **dict.fromkeys(("collections.OrderedDict", "collections.Counter"), _fields()),
    "builtins.bytearray": _fields(),
    "collections.defaultdict": _fields("default_factory"),
    "collections.deque": lambda value: [(), value.maxlen],
}
# The classes that are the same on both sides.
CLASSES = {
    *IMMUTABLE,
    *MUTABLE,
    *(f"builtins.{name}" for name in ("str", "float", "bool", "tuple", "frozenset")),
    "sqlite3.Row",
}
BASES = (int, float, str, bytes, tuple, list, dict, set, frozenset)
_VIEWS = {"dict_keys": set, "dict_items": set, "mappingproxy": dict}
_WRAPPERS = {"UserList": list, "UserString": str, "Mapping": dict, "Set": set}


def name_of(kind: type) -> str:
    return f"{str(kind.__module__).partition('.')[0]}.{kind.__name__}"


def named(name: str) -> Any:
    if name not in CLASSES:
        raise ValueError(f"{name} is not plain data.")
    module, _dot, attribute = name.partition(".")
    return getattr(sys.modules.get(module) or __import__(module), attribute)


def made(name: str, parts: list[Any]) -> Any:
    if name != "numpy.ndarray":
        return named(name)(*parts)
    items, kind, shape = parts
    return __import__("numpy").fromiter(items, kind, len(items)).reshape(shape)


def items_of(container: Any) -> list[Any]:
    return [*container, *container.values()] if isinstance(container, dict) else list(container)


def fill(container: Any, items: list[Any]) -> None:
    # Built apart first, since hashing a key may ask the other process.
    half = len(items) // 2
    if isinstance(container, dict):
        whole: Any = dict(zip(items[:half], items[half:], strict=True))
    else:
        whole = set(items) if isinstance(container, set) else items
    container.clear()
    (container.update if isinstance(container, dict | set) else container.extend)(whole)


def plain(value: Any) -> Any:
    """What a named tuple, an enum of numbers or the like stands for, or else `NotImplemented`."""
    for kind in type(value).__mro__:
        if kind is str:
            return str.__str__(value)
        if kind in BASES:
            return kind(value)
        if base := (_VIEWS | _WRAPPERS).get(kind.__name__):
            return base(value)
    return NotImplemented
