"""Forks the answer's process, and only then reads the job and runs its tests."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import builtins
import os
import site
import sys

from methods.coding.execution.harness.python.answer import Answer
from methods.coding.execution.harness.python.collection import conclude, run_pytest
from methods.coding.execution.harness.python.guard import TESTS, Guard
from methods.coding.execution.harness.python.peer import scan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def main() -> None:
    report, requests, to_answer, replies, to_tests = map(int, sys.argv[1:])
    if os.fork() == 0:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        for descriptor in (report, to_answer, replies):
            os.close(descriptor)
        Answer(requests, to_tests).run()
    os.close(requests)
    os.close(to_tests)
    # Else the answer could raise KeyboardInterrupt at any line of the tests.
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    guard, job = Guard(replies, to_answer, report), scan(sys.stdin.read(), 0)[0]
    try:
        tests = compile(job["tests"], TESTS, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        guard.finish("broken", str(error))
    guard.report("started")
    try:
        if fault := guard.ask("load", job["code"], job["folder"]):
            guard.finish("syntax", str(fault))
        _test(guard, job, tests)
    except BaseException as error:
        guard.fail(error)
    guard.finish("passed")


def _test(guard: Guard, job: dict[str, Any], tests: Any) -> None:
    module = _module(guard, job["names"])
    names = vars(module)
    exec(compile(job["given"], "given.py", "exec", dont_inherit=True), names)
    if job["libraries"]:
        sys.path.append(job["libraries"])
        # Each would collect the tests and exit. They are collected below.
        for runner in ("unittest", "pytest"):
            vars(__import__(runner))["main"] = lambda *_arguments, **_options: 0
    try:
        exec(tests, names)
    except SystemExit as leaving:
        # As in `sys.exit(pytest.main())`.
        if leaving.code or id(leaving) in guard.borrowed or not job["collect"]:
            raise
    if job["check"]:
        conclude(eval(job["check"], names))
    if job["collect"]:
        run_pytest(guard, module, job["libraries"], job["helpers"])


def _module(guard: Guard, asked_for: list[str]) -> Any:
    """A name is the tests' own, else a built-in unless it was asked for, else the answer's."""

    def of_answer(name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return guard.ask("name", name)

    class Names(dict[str, object]):
        def __missing__(self, name: str) -> Any:
            try:
                value = of_answer(name)
            except AttributeError:
                raise NameError(f"The answer does not define {name}.") from None
            return self.setdefault(name, value) if callable(value) else value

    site.setquit()
    solution = sys.modules["answer"] = sys.modules["solution"] = type(sys)("solution")
    vars(solution).update(__getattr__=of_answer, __all__=[])
    real = Names({name: value for name, value in vars(builtins).items() if name not in asked_for})
    module = sys.modules["__main__"] = type(sys)("__main__")
    vars(module).update(__builtins__=real, __file__=TESTS)
    return module
