"""Graders: pure functions of a standard, a frozen plan and observations. No Django.

A pack names its grader. A released name keeps its rules; changed rules get a new name.
"""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from scoring.graders import levels


def _later(name: str) -> Callable[..., Any]:
    """Its libraries are imported only when it is used."""
    return lambda *arguments: resolve_name(name)(*arguments)


GRADERS: dict[str, Callable[..., levels.Grade]] = {
    "levels-1": levels.grade,
    "messaging-1": _later("scoring.graders.messaging:grade"),
    "robots-1": _later("scoring.graders.robots:grade"),
    "voice-1": _later("scoring.graders.voice:grade"),
    "coding-1": _later("scoring.graders.coding:grade"),
}

# A scorer's dimensions that follow from a case and an output, so that a verifier can repeat them:
# (standard, conventions, case, output) gives the judgement's value and its scorer.
RECHECKS: dict[str, Callable[..., tuple[Any, dict[str, str]]]] = {
    "score": _later("scoring.graders.generation:rescore"),
    "messaging-checks": _later("scoring.metrics.messaging.checks:recheck"),
    "roes": _later("scoring.graders.coding.likeness:rescore"),
    "voice-check": _later("scoring.graders.voice.checks:recheck"),
}
