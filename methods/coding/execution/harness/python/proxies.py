"""Stand-ins for the functions, objects and exceptions that stay in the other process."""

from __future__ import annotations

import sys

from methods.coding.execution.harness.python.values import BASES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from methods.coding.execution.harness.python.peer import Peer

_FUNCTION, _GENERATOR = type(lambda: 0), type(n for n in (0,))
_OPERATORS = "add sub mul truediv floordiv mod pow matmul and or xor lshift rshift"
_OTHERS = (
    "eq ne lt le gt ge hash bool len iter next reversed contains getitem setitem delitem call "
    "enter exit aenter aexit aiter anext neg pos abs invert int float index round repr str format "
    "instancecheck subclasscheck copy deepcopy fspath"
)
SPECIAL = frozenset(
    [f"__{side}{name}__" for name in _OPERATORS.split() for side in ("", "r", "i")]
    + [f"__{name}__" for name in _OTHERS.split()]
)
DESCRIPTIVE = ("__name__", "__qualname__", "__doc__")
_POSES = {kind.__name__: kind for kind in (*BASES, _GENERATOR)}


def describe(kind: type) -> list[Any]:
    """Its name, the built-in type that it passes for, and its special methods."""
    members = {n: m for base in reversed(kind.__mro__[:-1]) for n, m in vars(base).items()}
    own = [name for name in SPECIAL.intersection(members) if members[name] is not None]
    if "__hash__" not in members:
        own.append("__hash__")
    pose = next((base.__name__ for base in kind.__mro__ if base in _POSES.values()), "")
    return [kind.__name__, pose, sorted({*own, "__repr__", "__str__"})]


def proxy_class(peer: Peer, name: str, pose: str, special: list[str]) -> type:
    def get(proxy: object, attribute: str) -> Any:
        if attribute.startswith("__") and attribute not in (*DESCRIPTIVE, "__members__"):
            raise AttributeError(attribute)
        return peer.ask("get", proxy, attribute)

    def method(special_name: str) -> Any:
        return lambda proxy, /, *given, **named: peer.special(proxy, special_name, given, named)

    members: dict[str, Any] = {each: method(each) for each in SPECIAL.intersection(special)}
    members["__getattr__"] = get
    members["__setattr__"] = lambda proxy, key, value: peer.ask("set", proxy, key, value)
    members["__doc__"] = property(lambda proxy: get(proxy, "__doc__"))
    members["__dict__"] = property(lambda proxy: peer.ask("vars", proxy))
    members["__deepcopy__"] = lambda proxy, _memo: peer.ask("deepcopy", proxy)
    if pose:
        members["__class__"] = property(lambda _proxy: _POSES[pose])
    if name == _FUNCTION.__name__:
        members["__get__"] = _bound
    return type(name, (), members)


def _bound(function: Any, instance: object, _owner: type | None = None) -> Any:
    from types import MethodType

    return function if instance is None else MethodType(function, instance)


def standard_error(module: str, name: str) -> type | None:
    """Never a test runner's own, with which an answer could skip a test or end them all."""
    package = module.partition(".")[0]
    if package not in sys.stdlib_module_names or package == "unittest":
        return None
    kind = getattr(sys.modules.get(module), "__dict__", {}).get(name)
    return kind if isinstance(kind, type) and issubclass(kind, Exception | SystemExit) else None


def error_class(name: str, bases: list[Any]) -> type:
    kept = [b for b in bases if isinstance(b, type) and issubclass(b, Exception | SystemExit)]
    members = {"__str__": lambda error: error.__dict__.get("_text", "")}
    return type(name, tuple(dict.fromkeys(kept)) or (Exception,), members)


def error_of(kind: Any, given: tuple[Any, ...], attributes: dict[str, Any]) -> BaseException:
    if not issubclass(kind, BaseException):
        raise TypeError("This is no exception.")
    error: BaseException = kind.__new__(kind, *given)
    error.args = given
    if isinstance(error, OSError):
        OSError.__init__(error, *given)
    if isinstance(error, SystemExit):
        error.code = given[0] if given else None
    error.__dict__.update({key: value for key, value in attributes.items() if key[:2] != "__"})
    return error
