"""The tests' end of the pipes, which trusts nothing that the answer sends."""

from __future__ import annotations

import errno
import os
import sys

from methods.coding.execution.harness.python import proxies
from methods.coding.execution.harness.python.peer import Peer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

TESTS = "tests.py"
# These would hand the answer the expected value, and let it say how near it came.
_COMPARING = {f"__{name}__" for name in ("eq", "ne", "lt", "le", "gt", "ge", "sub", "rsub", "isub")}
# Ways from an object that the tests passed in, to the interpreter that runs them.
_NEVER_LENT = ("module", "frame", "code", "traceback")
_NEVER_READ = ("load_extension", "enable_load_extension", "mro")
# Containers stay shared between calls until they weigh this: their items, and 10 for each.
_SHARED_WEIGHT = 3000


class Guard(Peer):
    def __init__(self, reading: int, writing: int, report: int) -> None:
        super().__init__(reading, writing, 0)
        self._report = report

    def report(self, *lines: str) -> None:
        os.write(self._report, "".join(f"{line}\n" for line in lines).encode(errors="replace"))

    def finish(self, *lines: str) -> NoReturn:
        self.report(*lines)
        os._exit(0)

    def fail(self, error: BaseException, test: str = "") -> NoReturn:
        place, trace = "", error.__traceback__
        while trace:
            if trace.tb_frame.f_code.co_filename == TESTS:
                place = f"{TESTS}, line {trace.tb_lineno}: "
            trace = trace.tb_next
        detail = f"{test}{place}{vars(error).get('_place', '')}{type(error).__name__}: {error}"
        self.finish(_cause(error), detail[:1500].rstrip(": "))

    def lost(self, error: Exception | None) -> NoReturn:
        if error:
            self.fail(error)
        self.finish("exited", "The answer's process ended.")

    def ask(self, operation: str, *given: Any) -> Any:
        with self.lock:
            if not self.depth and self._weight() > _SHARED_WEIGHT:
                super().ask("forget")
                self.forget()
            if sys.stdout is not sys.__stdout__:
                operation, given = "capturing", (operation, *given)
            try:
                return super().ask(operation, *given)
            except StopIteration as error:
                # It would quietly end a `map` over the test's cases.
                if any(type(part) is str and part == "__next__" for part in given):
                    raise
                raise RuntimeError("The answer raised StopIteration.") from error

    def special(self, proxy: Any, name: str, given: tuple[Any, ...], named: dict[str, Any]) -> Any:
        foreign = bool(given) and id(given[0]) not in self.borrowed
        if foreign and name in ("__instancecheck__", "__subclasscheck__"):
            return False
        if name == "__contains__" or (foreign and name in _COMPARING):
            if (plain := self.ask("plain", proxy)) is not NotImplemented:
                method = getattr(type(plain), name, None)
                return method(plain, *given) if method else NotImplemented
            if name in _COMPARING:
                return NotImplemented
        if name in ("__eq__", "__contains__"):
            self._require_choosy(proxy, name)
        result = super().special(proxy, name, given, named)
        # A context manager cannot swallow a test's failure.
        return False if name in ("__exit__", "__aexit__") and _is_failure(given[1]) else result

    def operate(self, operation: str, /, *given: Any) -> Any:
        if operation == "print":
            return sys.stdout.write(given[0])
        target, name, *_rest = *given, ""
        if id(target) not in self.lent or type(name) is not str:
            raise TypeError("The tests did not pass this in.")
        closed = name.startswith("_") or name in _NEVER_READ
        if operation == "get" and closed and name not in proxies.DESCRIPTIVE:
            raise AttributeError(name)
        if operation == "set" and (closed or _is_code(target, name)):
            raise AttributeError(name)
        try:
            result = super().operate(operation, *given)
        except BaseException as error:
            # The answer could catch it.
            if _is_failure(error):
                self.fail(error)
            raise
        if type(result).__name__ in _NEVER_LENT:
            raise AttributeError(name)
        return result

    def lend(self, value: Any) -> int:
        if type(value).__name__ in _NEVER_LENT or value is type:
            raise TypeError(f"The tests cannot pass a {type(value).__name__} to the answer.")
        return super().lend(value)

    def _weight(self) -> int:
        return sum(10 + len(items) for _container, items in self.shared.values())

    def _require_choosy(self, proxy: Any, name: str) -> None:
        try:
            agrees = super().special(proxy, name, (os.urandom(8).hex(),), {}) is True
        except Exception:
            return
        if agrees:
            self.finish("failed", "The result claims to equal or hold anything.")


def _is_code(target: object, name: str) -> bool:
    """Whether setting this attribute would change a class, a function or a method."""
    return hasattr(target, "__qualname__") or callable(getattr(type(target), name, None))


def _is_failure(error: object) -> bool:
    """`Failed` is pytest's, which is not imported unless the tests need it."""
    return isinstance(error, AssertionError) or type(error).__name__ == "Failed"


def _cause(error: BaseException) -> str:
    if isinstance(error, OSError):
        return {errno.ENOSPC: "disk", errno.ENOMEM: "memory"}.get(error.errno or 0, "error")
    causes = {SystemExit: "exited", MemoryError: "memory"}
    other = "failed" if _is_failure(error) else "error"
    return next((cause for kind, cause in causes.items() if isinstance(error, kind)), other)
