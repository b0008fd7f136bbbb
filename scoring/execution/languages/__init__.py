"""The languages whose answers run in the sandbox: one module each, with a harness."""

from scoring.execution.languages import javascript, python
from scoring.execution.languages.base import Language, Launch, Suite

LANGUAGES: dict[str, Language] = {"python": python, "javascript": javascript}

__all__ = ["LANGUAGES", "Launch", "Suite"]
