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

Scorer = Callable[..., tuple[Any, dict[str, str]]]

# The judgements that a verifier repeats, by dimension and by the `version` of their scorer:
# (standard, conventions, case, output) gives the value and the scorer's name and versions.
# A released version stays, with its code, so that what it scored verifies without drift.
SCORERS: dict[str, dict[str, Scorer]] = {
    "score": {
        "1": _later("scoring.graders.generation:rescore"),
    },
    "messaging-checks": {
        "1": _later("scoring.metrics.messaging.checks:recheck_v1"),
        "2": _later("scoring.metrics.messaging.checks:recheck"),
    },
    "roes": {
        "1": _later("scoring.graders.coding.likeness:rescore_v1"),
        "2": _later("scoring.graders.coding.likeness:rescore"),
    },
    "voice-check": {
        "1": _later("scoring.graders.voice.checks:recheck"),
    },
}
