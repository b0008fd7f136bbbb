"""Fenced blocks. Both versions of RoES rest on this, so a change needs a new version."""

import re
from dataclasses import dataclass

# Longer answers are not searched for code, and fail their checks.
MAX_CODE = 200_000
FENCE = re.compile(r"( *)(`{3,}|~{3,})[ \t]*([^\s`]*)[^`]*")


@dataclass(frozen=True)
class Block:
    tag: str
    code: str
    # The last line of prose before it.
    lead: str = ""


def closes(fence: re.Match[str], opening: re.Match[str]) -> bool:
    # One that is indented further is inside the code, as in a docstring.
    return not fence[3] and len(fence[1]) < len(opening[1]) + 4
