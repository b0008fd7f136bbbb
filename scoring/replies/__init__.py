"""The one reader of a model's reply, for runs, checks, judges, case writing and `score`."""

from scoring.replies.reading import Ending, Reading, read
from scoring.replies.stubs import program

__all__ = ["Ending", "Reading", "program", "read"]
