"""One end of the pipes between the tests and the answer. They take turns, a line of JSON each.

A message holds what it says, and the contents of each list, dict or set that is new or has changed.
So a function that alters its argument, or returns it, behaves as it would in one process.
"""

from __future__ import annotations

# The C half of `json`: importing the package would add a third to the time of an answer.
import _json
import _thread
from _operator import is_

from methods.coding.execution.harness.python import proxies, values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


class _Syntax:
    strict, object_hook, object_pairs_hook = True, None, None
    parse_float, parse_int, parse_constant = float, int, float


_C: Any = _json
scan = _C.make_scanner(_Syntax)
_dump = _C.make_encoder(None, None, _C.encode_basestring_ascii, None, ":", ",", False, False, True)
_SCALARS = frozenset((str, float, bool, type(None)))
_LARGE = 2**63


class Peer:
    def __init__(self, reading: int, writing: int, parity: int) -> None:
        self._reading, self._writing = open(reading, "rb"), open(writing, "wb")  # noqa: SIM115
        self._parity, self.lock, self.depth = parity, _thread.RLock(), 0
        # Containers that both sides hold, each with its items as last sent or received.
        self.shared: dict[int, tuple[Any, list[Any]]] = {}
        self._numbers: dict[int, int] = {}
        self._new: list[int] = []
        # Own objects by id, and the stand-ins for the other side's by their id over there.
        self.lent: dict[int, Any] = {}
        self._stand_ins: dict[int, Any] = {}
        self.borrowed: dict[int, int] = {}
        self._classes: dict[str, type] = {}
        self._described: dict[type, list[Any]] = {}
        self._loop: Any = None

    def ask(self, operation: str, *given: Any) -> Any:
        """Serves the other side's requests until its reply comes."""
        with self.lock:
            self.depth += 1
            try:
                self.send(operation, given)
                while (message := self.receive())[0] not in ("return", "raise"):
                    self.send(*self.serve(*message))
            finally:
                self.depth -= 1
        if message[0] == "raise":
            raise message[1][0]
        return message[1][0]

    def special(self, proxy: Any, name: str, given: tuple[Any, ...], named: dict[str, Any]) -> Any:
        if name in ("__exit__", "__aexit__"):
            given = (*given[:2], None)
        return self.ask("special", proxy, name, given, tuple(named.items()))

    def serve(self, operation: str, given: tuple[Any, ...]) -> tuple[str, tuple[Any]]:
        try:
            return "return", (self.operate(operation, *given),)
        except BaseException as error:
            return "raise", (error,)

    def operate(self, operation: str, /, *given: Any) -> Any:
        match operation, given:
            case "get", (target, name):
                return getattr(target, name)
            case "set", (target, name, value):
                return setattr(target, name, value)
            case "special", (target, name, arguments, named) if name in proxies.SPECIAL:
                return getattr(type(target), name)(target, *arguments, **dict(named))
            case "vars", (target,):
                return {name: value for name, value in target.__dict__.items() if name[:1] != "_"}
            case "deepcopy", (target,):
                return __import__("copy").deepcopy(target)
            case "await", (target,):
                return self._awaited(target)
        raise TypeError(f"There is no operation {operation}.")

    def lost(self, error: Exception | None) -> NoReturn:
        """The other side has gone, or with an `error` has sent what cannot be read."""
        raise NotImplementedError

    def lend(self, value: Any) -> int:
        self.lent[id(value)] = value
        return id(value)

    def forget(self) -> None:
        self.shared.clear()
        self._numbers.clear()

    def send(self, operation: str, given: tuple[Any, ...]) -> None:
        try:
            said, changes = [self._encoded(value) for value in given], []
            self._new = waiting = list(self.shared)
            for number in waiting:
                container, before = self.shared[number]
                items = values.items_of(container)
                if len(items) != len(before) or not all(map(is_, items, before)):
                    self.shared[number] = container, items
                    changes.append([number, [self._encoded(item) for item in items]])
            self._writing.write("".join(_dump([operation, said, changes], 0)).encode() + b"\n")
            self._writing.flush()
        except Exception as error:
            self.lost(None if isinstance(error, OSError) else error)

    def receive(self) -> tuple[str, tuple[Any, ...]]:
        try:
            if not (line := self._reading.readline()):
                self.lost(None)
            operation, said, changes = scan(line.decode(), 0)[0]
            given = tuple(self._decoded(value) for value in said)
            for number, encoded in changes:
                items, container = [self._decoded(i) for i in encoded], self.shared[number][0]
                values.fill(container, items)
                self.shared[number] = container, values.items_of(container)
            return operation, given
        except Exception as error:
            self.lost(error)

    def _encoded(self, value: Any) -> Any:
        kind = type(value)
        if kind in _SCALARS or (kind is int and -_LARGE < value < _LARGE):
            return value
        if kind is tuple or kind is frozenset:
            return [kind.__name__, *map(self._encoded, value)]
        if id(value) in self.borrowed:
            return ["yours", self.borrowed[id(value)]]
        if (name := values.name_of(kind)) in values.CLASSES and values.named(name) is kind:
            if parts := values.IMMUTABLE.get(name):
                return ["value", name, *map(self._encoded, parts(value))]
            if parts := values.MUTABLE.get(name):
                return ["shared", self._share(value), name, *map(self._encoded, parts(value))]
        if value is NotImplemented:
            return ["not-implemented"]
        return self._reference(value, kind)

    def _reference(self, value: Any, kind: type) -> list[Any]:
        if issubclass(kind, type):
            if (name := values.name_of(value)) in values.CLASSES and values.named(name) is value:
                return ["class", name]
            if issubclass(value, BaseException):
                bases = [self._encoded(b) for b in value.__bases__ if issubclass(b, BaseException)]
                return ["error-class", self.lend(value), value.__module__, value.__name__, bases]
        if issubclass(kind, BaseException):
            own = {**vars(value), "_text": str(value)}
            parts = (kind, value.args, tuple(own.items()))
            return ["error", self.lend(value), *map(self._encoded, parts)]
        if kind is not type and hasattr(kind, "__await__"):
            return ["awaitable", self.lend(value)]
        if kind not in self._described:
            self._described[kind] = proxies.describe(kind)
        return ["object", self.lend(value), *self._described[kind]]

    def _share(self, container: Any, number: int | None = None) -> int:
        if id(container) not in self._numbers:
            number = 2 * len(self.shared) + self._parity if number is None else number
            self._numbers[id(container)], self.shared[number] = number, (container, [])
            self._new.append(number)
        return self._numbers[id(container)]

    def _decoded(self, said: Any) -> Any:
        if type(said) is not list:
            return said
        match said:
            case ["tuple" | "frozenset" as kind, *items]:
                return (tuple if kind == "tuple" else frozenset)(map(self._decoded, items))
            case ["shared", int(number), name, *parts] if name in values.MUTABLE:
                if number not in self.shared:
                    self._share(values.named(name)(*map(self._decoded, parts)), number)
                return self.shared[number][0]
            case ["value", name, *parts] if name in values.IMMUTABLE:
                return values.made(name, [*map(self._decoded, parts)])
            case ["yours", number]:
                return self.lent[number]
            case ["class", name]:
                return values.named(name)
            case ["not-implemented"]:
                return NotImplemented
            case ["error-class", _, module, name, _] if same := proxies.standard_error(
                module, name
            ):
                return same
        kind, number, *parts = said
        if kind == "error":
            # Read each time, since its parts may name containers for the first time.
            parts = [self._decoded(part) for part in parts]
        if number not in self._stand_ins:
            made = self._stand_ins[number] = self._stand_in(kind, parts)
            self.borrowed[id(made)] = number
        return self._stand_ins[number]

    def _stand_in(self, kind: str, parts: list[Any]) -> Any:
        if kind == "error-class":
            return proxies.error_class(parts[1], [self._decoded(base) for base in parts[2]])
        if kind == "error":
            return proxies.error_of(parts[0], parts[1], dict(parts[2]))
        if kind == "awaitable":

            async def waiting() -> Any:
                return self.ask("await", coroutine)

            return (coroutine := waiting())
        if (key := repr(parts)) not in self._classes:
            self._classes[key] = proxies.proxy_class(self, *parts)
        return self._classes[key]()

    def _awaited(self, awaitable: Any) -> Any:
        """On one loop for all calls, or on a new one while a loop waits for this very request."""
        import asyncio

        running = asyncio._get_running_loop()
        loop = self._loop = self._loop or asyncio.new_event_loop()
        asyncio._set_running_loop(None)
        try:
            free = asyncio.new_event_loop() if loop.is_running() else loop
            return free.run_until_complete(awaitable)
        finally:
            asyncio._set_running_loop(running)
