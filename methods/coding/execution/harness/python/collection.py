"""Runs the test functions and classes of a module through pytest, and stops at the first fault."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from methods.coding.execution.harness.python.guard import Guard


def conclude(result: Any) -> None:
    """What a test function returned. pytest alone would only warn of `False`."""
    if hasattr(result, "__await__"):
        result = __import__("asyncio").run(result)
    assert result is not False, "The test returned False."


def run_pytest(guard: Guard, module: Any, libraries: str, helpers: list[str]) -> None:
    """`helpers` are named like tests, and the tests call them with arguments of their own."""
    import inspect

    import pytest
    from _pytest.config import main

    class InMemory(pytest.Module):
        def _getobj(self) -> Any:
            return module

        def funcnamefilter(self, name: str) -> bool:
            return name not in helpers and super().funcnamefilter(name)

    class Plugin:
        def pytest_pycollect_makemodule(self, module_path: Any, parent: Any) -> Any:
            return InMemory.from_parent(parent, path=module_path)

        def pytest_collectreport(self, report: Any) -> None:
            if not report.passed:
                guard.finish("error", report.longreprtext[-1500:])

        def pytest_pyfunc_call(self, pyfuncitem: Any) -> bool:
            names = inspect.signature(pyfuncitem.obj).parameters.keys() & pyfuncitem.funcargs.keys()
            conclude(pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in names}))
            return True

        @pytest.hookimpl(wrapper=True, tryfirst=True)
        def pytest_runtest_makereport(self, item: Any, call: Any) -> Any:
            report = yield
            if report.passed or hasattr(report, "wasxfail"):
                return report
            if call.excinfo and report.failed:
                guard.fail(call.excinfo.value, f"{item.name}: ")
            guard.finish("failed", f"{item.name}: The test {report.outcome}.")

    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    # The answer can write to /tmp, so pytest reads nothing there. Any read-only file will do as
    # the place of the tests.
    options = [f"{libraries}/py.py", "--rootdir", libraries, "-c", os.devnull, "--noconftest"]
    options += ["--assert=plain", "--capture=no"]
    unused = ("cacheprovider", "terminal", "faulthandler", "junitxml", "doctest", "pastebin")
    if status := main([*options, *(f"-pno:{name}" for name in unused)], plugins=[Plugin()]):
        guard.finish("error", f"pytest ended with {status!r}.")
