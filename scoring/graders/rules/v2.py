"""Attempt rules, version 2: a reviewer decides on an interruption past the time limit."""

from decimal import Decimal

from scoring.graders.records import Outcome
from scoring.graders.rules import v1


class Rules(v1.Rules):
    fail_when_late = (Outcome.PASS,)

    def _reviews_interruption(self, earlier: int, seconds: Decimal, late: bool) -> bool:
        return late or super()._reviews_interruption(earlier, seconds, late)
