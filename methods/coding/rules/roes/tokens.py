"""What each language's reader gives, and how much code it takes."""

from typing import NamedTuple

from common.errors import Refusal
from common.errors import gettext as _

MAX_CHARACTERS = 100_000
MAX_TOKENS = 20_000
STRING = '"…"'


class Token(NamedTuple):
    # What is compared, unless the token is a local name.
    text: str
    line: int
    # For a local name: a number that all uses of the same variable share.
    local: int | None = None


def check_count(tokens: int) -> None:
    if tokens > MAX_TOKENS:
        raise Refusal(_("RoES compares at most %d tokens of code.") % MAX_TOKENS)
