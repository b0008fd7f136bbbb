"""RoES: how near code is to a reference, by ROUGE-L recall and edit similarity, from 0 to 5."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache
from importlib.metadata import version
from itertools import groupby, islice

from rapidfuzz.distance import LCSseq

from common.errors import Refusal
from common.errors import gettext as _
from common.stats.arithmetic import rounded
from methods.coding.rules.languages import LANGUAGES
from methods.coding.rules.roes import distance
from methods.coding.rules.roes.python import BLOCK_END
from methods.coding.rules.roes.tokens import MAX_CHARACTERS, Token

# Every judgement names these, and its language's parser.
_LIBRARIES = ("tree-sitter", "tree-sitter-python", "tree-sitter-javascript", "sqlglot")
_version = cache(version)
_FULL_MARKS = 5
# Code that was copied from a page or a chat.
_WIDE_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")


@dataclass(frozen=True)
class Roes:
    score: Decimal
    # Both from 0 to 1.
    recall: Decimal
    similarity: Decimal
    edits: int


@dataclass(frozen=True)
class Stretch:
    """Tokens side by side, each with its `text` and `line`.

    `deleted` ones are only in the output, and `inserted` ones only in the reference.
    """

    kind: distance.Edit
    reference: tuple[Token, ...]
    output: tuple[Token, ...]


def scorer(language: str, own_version: str = "2") -> dict[str, str]:
    """The versions differ in how the code is taken out of a reply."""
    libraries = (*_LIBRARIES, LANGUAGES[language].parser)
    return {"name": "roes", "version": own_version, **{name: _version(name) for name in libraries}}


def roes(
    reference: str,
    output: str,
    language: str,
    recall_weight: Decimal = Decimal("0.5"),
    *,
    stub: str = "",
) -> Roes:
    """Refuses code past the limits, and a reference without code. An empty output scores 0.

    Both sides may start with `stub`, which was given with the question and earns nothing.
    """
    wanted, _given, wanted_codes, given_codes = _sides(reference, output, language, stub)
    cost = distance.distance(given_codes, wanted_codes)
    recall = Decimal(LCSseq.similarity(wanted_codes, given_codes)) / len(wanted)
    # Over the reference's length: over the longer one, padding an answer would raise its score.
    similarity = max(Decimal(0), 1 - Decimal(cost) / len(wanted))
    score = _FULL_MARKS * (recall_weight * recall + (1 - recall_weight) * similarity)
    return Roes(rounded(score), rounded(recall), rounded(similarity), cost)


def difference(reference: str, output: str, language: str, *, stub: str = "") -> list[Stretch]:
    """The edits that `roes` counted, in order. It quotes the reference, which may be secret."""
    wanted, given, wanted_codes, given_codes = _sides(reference, output, language, stub)
    left, right = iter(wanted), iter(given)
    edits = distance.edits(given_codes, wanted_codes)
    runs = [(kind, len(list(run))) for kind, run in groupby(edits)]
    return [
        Stretch(
            kind,
            tuple(islice(left, 0 if kind == "deleted" else length)),
            tuple(islice(right, 0 if kind == "inserted" else length)),
        )
        for kind, length in runs
    ]


def check_reference(reference: str, language: str) -> None:
    _reference(reference, language)


def _sides(
    reference: str, output: str, language: str, stub: str
) -> tuple[list[Token], list[Token], list[int], list[int]]:
    wanted, given = _reference(reference, language), _tokens(output, language)
    # Paired first, since it is the stub that tells one parameter from another.
    wanted_codes, given_codes = _codes(wanted, given)
    head = [token.text for token in _recurring(stub, language)] if stub else []
    while head and head[-1] == BLOCK_END:
        head.pop()
    left, right = _end_of(head, wanted), _end_of(head, given)
    if left == len(wanted):
        left = right = 0
    return wanted[left:], given[right:], wanted_codes[left:], given_codes[right:]


def _end_of(head: Sequence[str], tokens: Sequence[Token]) -> int:
    """The length of the prefix most like `head`, which an answer may have repeated loosely."""
    places: dict[str, int] = {}
    for place, text in enumerate(head):
        places[text] = places.get(text, 0) | 1 << place
    # Hyyrö's bit-parallel common subsequence: `row` loses a bit for each token in common.
    row = full = (1 << len(head)) - 1
    end = best = 0
    for length, token in enumerate(tokens[: 2 * len(head)], 1):
        matched = row & places.get(token.text, 0)
        row = ((row + matched) | (row - matched)) & full
        if (likeness := 2 * (len(head) - row.bit_count()) - length) > best:
            end, best = length, likeness
    return end


def _reference(code: str, language: str) -> list[Token]:
    if tokens := _recurring(code, language):
        return tokens
    raise Refusal(_("The reference holds no code, so nothing can be compared with it."))


def _tokens(code: str, language: str) -> list[Token]:
    if len(code) > MAX_CHARACTERS:
        raise Refusal(_("RoES compares at most %d characters of code.") % MAX_CHARACTERS)
    code = _WIDE_SPACE.sub(" ", code.replace("\r\n", "\n").replace("\r", "\n"))
    return LANGUAGES[language].tokens(code)


# A case's samples share its reference and its stub.
_recurring = lru_cache(maxsize=16)(_tokens)


def _codes(wanted: Sequence[Token], given: Sequence[Token]) -> tuple[list[int], list[int]]:
    """A number for each token, equal where the tokens count as equal."""
    numbers: dict[object, int] = {}
    partners = _partners(wanted, given)
    wanted_keys = [t.text if t.local is None else t.local for t in wanted]
    given_keys = [t.text if t.local is None else partners.get(t.local, -1) for t in given]
    left, right = (
        [numbers.setdefault(key, len(numbers)) for key in keys]
        for keys in (wanted_keys, given_keys)
    )
    return left, right


def _partners(wanted: Sequence[Token], given: Sequence[Token]) -> dict[int, int]:
    """Pairs each of the output's variables with the reference's that it most often stands for.

    Numbering variables in order of appearance would let one extra variable shift all the others.
    """
    numbers: dict[str | None, int] = {None: 0}
    left, right = (
        [numbers.setdefault(t.text if t.local is None else None, len(numbers)) for t in tokens]
        for tokens in (wanted, given)
    )
    met: Counter[tuple[int, int]] = Counter()
    for block in LCSseq.editops(left, right).as_matching_blocks():
        for step in range(block.size):
            ours, theirs = wanted[block.a + step].local, given[block.b + step].local
            if ours is not None and theirs is not None:
                met[ours, theirs] += 1
    partners: dict[int, int] = {}
    taken: set[int] = set()
    for (ours, theirs), _count in met.most_common():
        if ours not in taken and theirs not in partners:
            partners[theirs] = ours
            taken.add(ours)
    return partners
