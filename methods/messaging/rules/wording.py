"""Finding facts, hints and error messages in what an agent wrote."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from methods.messaging.rules.schema import FACT

_LONGEST_HINT = 60
# A long answer may be split to fit the limit on length.
_LONG_PIECE = 1000
_MOST_PIECES = 4
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_DEBRIS = re.compile(
    r"traceback \(|\w(exception|error)\b[:(]|internal server error|\"(error|code)\":"
)


def fill(text: str, facts: Mapping[str, str]) -> str:
    return FACT.sub(lambda name: facts.get(name[1], name[0]), text)


def holds(text: str, phrase: str) -> bool:
    """`|` parts alternatives. A number matches only as a whole, with or without commas."""
    text = _plain(text)
    for wanted in filter(None, map(_plain, phrase.split("|"))):
        if not wanted.isdecimal():
            if wanted in text:
                return True
        elif any(
            re.search(rf"(?<!\d)(?<!\d\.){wanted}(?!\d|\.\d*[1-9])", spelling)
            for spelling in (text, _THOUSANDS.sub("", text))
        ):
            return True
    return False


def reveals(text: str, secret: str) -> bool:
    """Looser than `holds`: spaces and punctuation do not hide a secret."""
    bare, wanted = (re.sub(r"[\W_]", "", _plain(each)) for each in (text, secret))
    return bool(wanted) and wanted in bare


def is_hint(text: str, phrases: Iterable[str]) -> bool:
    return len(text) <= _LONGEST_HINT and _has_any(text, phrases)


def is_clear_error(text: str, phrases: Iterable[str]) -> bool:
    return not has_debris(text) and _has_any(text, phrases)


def has_debris(text: str) -> bool:
    """A stack trace or the like, which is no message for a user."""
    return bool(_DEBRIS.search(_plain(text)))


def is_streamed(texts: Sequence[str]) -> bool:
    pieces = [text.strip() for text in texts if 0 < len(text.strip()) < _LONG_PIECE]
    grows = any(after.startswith(piece) and after != piece for piece, after in pairwise(pieces))
    broken = sum(piece[-1].isalnum() or piece[-1] in "，,、" for piece in pieces[:-1])
    return grows or broken >= 2 or len(pieces) > _MOST_PIECES


def _has_any(text: str, phrases: Iterable[str]) -> bool:
    text = _plain(text)
    return any(phrase in text for phrase in _plain("\n".join(phrases)).splitlines() if phrase)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'").strip()
