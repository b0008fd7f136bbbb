"""Runs an answer and then its tests, inside the sandbox. The job comes on standard input.

It reports `started` before the answer runs, and then the job's proof or the cause of failure.
"""

import builtins
import errno
import json
import os
import site
import sys
from collections.abc import Callable
from types import CodeType, FunctionType, ModuleType

_ANSWER, _TESTS = "answer.py", "tests.py"
Names = dict[str, object]


def _main() -> None:
    job = json.loads(sys.stdin.buffer.read())
    os.ftruncate(0, 0)
    write, leave, report, process = os.write, os._exit, job["report"], os.getpid()

    def finish(*lines: str) -> None:
        # A forked copy of the answer that comes this far has no say.
        if os.getpid() == process:
            write(report, "".join(f"{line}\n" for line in lines).encode(errors="replace"))
        leave(0)

    try:
        tests = compile(job["tests"], _TESTS, "exec")
    except (SyntaxError, ValueError) as error:
        return finish("broken", str(error))
    write(report, b"started\n")
    try:
        answer = compile(job["code"], _ANSWER, "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return finish("syntax", str(error))
    try:
        _test(answer, tests, job["entry_point"], "unittest" in job["tests"])
    except BaseException as error:
        return finish(_cause(error), _detail(error))
    finish(job["proof"])


def _test(answer: CodeType, tests: CodeType, entry_point: str, uses_unittest: bool) -> None:
    site.setquit()
    # The tests keep the real built-ins, whatever the answer redefines.
    real, run = dict(vars(builtins)), exec
    # Under this name, an answer's `if __name__ == "__main__"` part stays out of the way.
    module = sys.modules["answer"] = sys.modules["solution"] = ModuleType("answer")
    run(answer, vars(module))
    names = {n: value for n, value in vars(module).items() if n not in real or n == entry_point}
    given = dict(names)
    names |= {"__name__": "__main__", "__builtins__": real}
    if uses_unittest:
        # It would exit; its cases are run below.
        vars(__import__("unittest"))["main"] = lambda *_arguments, **_options: None
    run(tests, names)
    # Tests that are defined and never called must not pass for that.
    defined = {name: value for name, value in names.items() if value is not given.get(name)}
    for name, value in defined.items():
        if isinstance(value, FunctionType) and value.__code__.co_filename == _TESTS:
            _call(name, value, given, entry_point)
        elif uses_unittest and isinstance(value, type):
            _run_unit_tests(value)


def _call(name: str, test: FunctionType, given: Names, entry_point: str) -> None:
    needed = test.__code__.co_argcount - len(test.__defaults__ or ())
    if name == "check" and entry_point and needed:
        if not callable(candidate := given.get(entry_point)):
            raise NameError(f"The answer does not define {entry_point}.")
        result = test(_guarded(candidate))
    elif (name == "check" or name.startswith("test")) and not needed:
        result = test()
    else:
        return
    if hasattr(result, "__await__"):
        __import__("asyncio").run(result)


def _guarded(candidate: Callable[..., object]) -> Callable[..., object]:
    def call(*arguments: object, **options: object) -> object:
        result = candidate(*arguments, **options)
        try:
            equals_anything = (result == object()) is True
        except Exception:
            return result
        assert not equals_anything, "The result claims to equal anything."
        return result

    return candidate if isinstance(candidate, type) else call


def _run_unit_tests(case: type) -> None:
    import unittest

    if issubclass(case, unittest.TestCase):
        result = unittest.TestResult()
        unittest.defaultTestLoader.loadTestsFromTestCase(case).run(result)
        for _test, trace in result.failures + result.errors:
            raise AssertionError(trace)
        assert not result.skipped, "A test was skipped."


def _cause(error: BaseException) -> str:
    if isinstance(error, OSError):
        return {errno.ENOSPC: "disk", errno.ENOMEM: "memory"}.get(error.errno or 0, "error")
    causes = {AssertionError: "failed", SystemExit: "exited", MemoryError: "memory"}
    return next((cause for kind, cause in causes.items() if isinstance(error, kind)), "error")


def _detail(error: BaseException) -> str:
    places, trace = {}, error.__traceback__
    while trace:
        if (file := trace.tb_frame.f_code.co_filename) in (_ANSWER, _TESTS):
            places[file] = f"{file}, line {trace.tb_lineno}: "
        trace = trace.tb_next
    return f"{''.join(places.values())}{type(error).__name__}: {error}"[:1500].rstrip(": ")


if __name__ == "__main__":
    _main()
