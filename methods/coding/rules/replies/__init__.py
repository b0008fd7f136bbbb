"""The one reader of a model's reply, for runs, checks, judges, case writing and `score`."""

from methods.coding.rules.replies.reading import FinishReason, Reading, read
from methods.coding.rules.replies.stubs import program

__all__ = ["FinishReason", "Reading", "program", "read"]
