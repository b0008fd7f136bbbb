"""The answer's process. It holds neither the tests nor the pipe that their result goes through."""

from __future__ import annotations

import _io
import os
import site
import sys

from methods.coding.execution.harness.python import values
from methods.coding.execution.harness.python.peer import Peer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_FILE = "answer.py"


class Answer(Peer):
    def __init__(self, reading: int, writing: int) -> None:
        super().__init__(reading, writing, 1)
        # Under this name, an answer's `if __name__ == "__main__"` part stays out of the way.
        self._module = sys.modules["answer"] = sys.modules["solution"] = type(sys)("answer")

    def run(self) -> NoReturn:
        process = os.getpid()
        site.setquit()
        # The answer's threads can call the tests back only while the tests wait for it.
        self.lock.acquire()
        while True:
            operation, given = self.receive()
            self.lock.release()
            reply = self.serve(operation, given)
            if os.getpid() != process:
                os._exit(0)
            self.lock.acquire()
            self.send(*reply)
            if operation == "forget":
                self.forget()

    def operate(self, operation: str, /, *given: Any) -> Any:
        try:
            return self._operate(operation, given)
        except BaseException as error:
            trace = error.__traceback__
            while trace:
                if trace.tb_frame.f_code.co_filename == _FILE:
                    vars(error)["_place"] = f"{_FILE}, line {trace.tb_lineno}: "
                trace = trace.tb_next
            raise

    def lost(self, error: Exception | None) -> NoReturn:
        if error:
            os.write(2, f"Its result could not be passed on: {error!r}\n".encode())
        os._exit(1)

    def _operate(self, operation: str, given: tuple[Any, ...]) -> Any:
        match operation:
            case "load":
                return self._load(*given)
            case "name":
                return getattr(self._module, given[0])
            case "plain":
                return values.plain(given[0])
            case "forget":
                return None
            case "capturing":
                before, sys.stdout = sys.stdout, (printed := _io.StringIO())
                try:
                    return self._operate(given[0], given[1:])
                finally:
                    sys.stdout = before
                    self.ask("print", printed.getvalue())
        return super().operate(operation, *given)

    def _load(self, code: str, folder: str) -> str:
        """Returns the syntax error, if there is one. `folder` has the program's other files."""
        if folder:
            sys.path.insert(0, folder)
        try:
            compiled = compile(code, _FILE, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return str(error) or type(error).__name__
        exec(compiled, vars(self._module))
        return ""
