"""The languages whose answers run in the sandbox. Each has a module here under its own name."""

from importlib import import_module
from typing import cast

from methods.coding.execution.languages.base import Runner
from methods.coding.rules.languages import having

RUNNERS = {name: cast(Runner, import_module(f"{__name__}.{name}")) for name in having("tests")}
